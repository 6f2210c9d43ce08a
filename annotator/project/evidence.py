"""Why a summary got its numbers: its grades, its references, and the words that they share."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.baselines.wets import automatic_references
from annotator.domain.languages import language_name
from annotator.domain.tables import Cell, Table
from annotator.project import references, vectors
from annotator.project.handle import Project
from annotator.project.measures import LAG, LENGTH, OR, Measure
from annotator.project.results import Entry, Results, Selection
from annotator.scoring.topics import overlap_spans

Span = tuple[int, int, int]  # start, end, and a strength from `scoring.topics`


@dataclass(frozen=True)
class Reference:
    name: str
    text: str
    shared: list[Span]


@dataclass(frozen=True)
class Evidence:
    shared: list[Span]  # with any of the references
    references: list[Reference]


def selected(results: Results, selection: Selection) -> list[Entry]:
    """Only summaries that have the selection's measure, unless none has it."""
    held = [entry for entry in results.entries if selection.holds(entry)]
    return [entry for entry in held if selection.measure in entry.values] or held


def listing(results: Results, entries: Sequence[Entry], key: str = "") -> Table:
    """A row for each summary, with the measure that led here."""
    extra = [m for m in results.measures.values() if m.key == key and m not in (OR, LAG, LENGTH)]
    several = len({entry.language for entry in entries}) > 1
    rows = [
        (
            *[language_name(entry.language)] * several,
            entry.topic,
            entry.author.label,
            *(entry.mean(measure.key) for measure in (*extra, OR, LAG)),
            int(entry.values[LENGTH.key][0]),
        )
        for entry in entries
    ]
    names = (measure.label for measure in (*extra, OR, LAG, LENGTH))
    columns = (*["Language"] * several, "Topic", "Author", *names)
    return Table("Summaries", columns, tuple(rows), decimals=max(m.decimals for m in (OR, *extra)))


def grades_of(entry: Entry) -> Table:
    criteria = list(dict.fromkeys(name for one in entry.given for name in one.grade.criteria))
    rows = (
        (one.letter, one.grade.overall, *map(one.grade.criteria.get, criteria), one.grade.flag)
        for one in entry.given
    )
    return Table("Grades", ("Grader", OR.label, *criteria, "Flag"), tuple(rows))


def scores_of(results: Results, entry: Entry) -> Table:
    own: list[Measure] = [
        m for m in results.measures.values() if m.metric and m.key in entry.values
    ]
    rows = tuple((measure.label, entry.mean(measure.key)) for measure in own)
    return Table("Scores", ("Metric", "Score"), rows, decimals=3)


def evidence(project: Project, results: Results, entry: Entry) -> Evidence:
    text, language, settings = entry.peer.item.text, entry.language, results.settings.scoring
    named = _references(project, results, entry)
    return Evidence(
        overlap_spans(text, list(named.values()), language, settings),
        [
            Reference(name, theirs, overlap_spans(theirs, [text], language, settings))
            for name, theirs in named.items()
        ],
    )


def _references(project: Project, results: Results, entry: Entry) -> dict[str, str]:
    """The other model summaries of the topic or, where the project allows it, WETS."""
    language, item = entry.language, entry.peer.item
    models = {
        other.author.label: other.peer.item.text
        for other in results.entries
        if other.author.is_person and (other.language, other.topic) == (language, entry.topic)
    }
    if models or not (results.settings.automatic_reference and vectors.has_vectors(language)):
        models.pop(entry.author.label if entry.author.is_person else "", None)
        return models
    bodies = [reading.body for reading in references.sources(project, item.topic_id, language)]
    if not bodies:
        return {}
    rule, loaded = results.settings.languages[language], vectors.load_vectors(language)
    [extract] = automatic_references([item.text], bodies, language, rule, loaded)
    return {"Automatic reference (WETS)": extract}


def word_by_word(entry: Entry, reference: Reference) -> Table:
    """WEEM4TS's view of the summary."""
    from annotator.scoring.weem4ts import explain

    loaded = vectors.load_vectors(entry.language)
    matches = explain(entry.peer.item.text, reference.text, entry.language, loaded)
    rows: list[tuple[Cell, ...]] = [
        (place, match.word, match.nearest, match.weight) for place, match in enumerate(matches, 1)
    ]
    return Table(
        f"WEEM4TS against {reference.name}",
        ("Place", "Word", "Nearest reference word", "Weight"),
        tuple(rows),
        "The same word weighs 1, and another as much as it is alike in meaning. Stop words are "
        "left out.",
    )
