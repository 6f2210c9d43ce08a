"""Why a summary got its numbers: its grades, its references, and the words that they share."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.baselines.wets import automatic_references
from annotator.domain.languages import language_name
from annotator.domain.tables import Cell, Table
from annotator.project.records.handle import Project
from annotator.project.results import references
from annotator.project.results.measures import LAG, LENGTH, OR
from annotator.project.results.summaries import MeasuredSummary, Results, Selection
from annotator.project.vectors import installed_vectors
from annotator.scoring.topics import overlap_spans
from annotator.scoring.vectors import HOW_TO_GET

Span = tuple[int, int, int]  # start, end, and a strength from `scoring.topics`


@dataclass(frozen=True)
class Reference:
    name: str
    text: str
    shared: Sequence[Span]


@dataclass(frozen=True)
class Evidence:
    names: list[str]  # of all the summary's references
    shared: Sequence[Span] = ()  # with any of the chosen ones
    chosen: Sequence[Reference] = ()
    words: Table | None = None


def selected(results: Results, selection: Selection) -> list[MeasuredSummary]:
    """Only summaries that have the selection's measure, unless none has it."""
    held = [entry for entry in results.entries if selection.holds(entry)]
    return [entry for entry in held if selection.measure in entry.values] or held


def listing(
    results: Results, entries: Sequence[MeasuredSummary], key: str = "", named: bool = False
) -> Table:
    """A row for each summary, with the measure that led here."""
    extra = [m for m in results.measures.values() if m.key == key and m not in (OR, LAG, LENGTH)]
    shown = (*extra, OR) if extra else (OR, LAG)
    several = len({entry.language for entry in entries}) > 1
    rows = [
        (
            *[language_name(entry.language)] * several,
            entry.topic,
            results.named(entry.language, entry.author) if named else entry.author.label,
            *(entry.mean(measure.key) for measure in shown),
            int(entry.values[LENGTH.key][0]),
        )
        for entry in entries
    ]
    names = (measure.label for measure in (*shown, LENGTH))
    columns = (*["Language"] * several, "Topic", "Author", *names)
    return Table("Summaries", columns, tuple(rows), decimals=max(m.decimals for m in shown))


def grades_and_scores(results: Results, entry: MeasuredSummary, named: bool = False) -> Table:
    """Each grader's answers, then every score."""
    rows: list[tuple[Cell, Cell]] = []
    for one in entry.given:
        grader, grade = f"Grader {one.letter}", one.grade
        grader = results.named(entry.language, grader) if named else grader
        rows.append((f"{grader}, flagged: {grade.flag}" if grade.flag else grader, grade.overall))
        rows += [(f"{grader}, {name}", answer) for name, answer in grade.criteria.items()]
    scored = (m for m in results.measures.values() if m.metric and m.key in entry.values)
    rows += [(measure.label, entry.mean(measure.key)) for measure in scored]
    return Table("Grades and scores", ("This summary", "Value"), tuple(rows), decimals=3)


def evidence(
    project: Project,
    results: Results,
    entry: MeasuredSummary,
    name: str = "",
    with_words: bool = False,
) -> Evidence:
    """Against the reference of that name, or else all of them. WEEM4TS explains the first."""
    text, language, settings = entry.peer.item.text, entry.language, results.settings.scoring
    named = _references(project, results, entry)
    chosen = [
        Reference(own, theirs, overlap_spans(theirs, [text], language, settings))
        for own, theirs in named.items()
        if own == name or name not in named
    ]
    return Evidence(
        list(named),
        overlap_spans(text, [reference.text for reference in chosen], language, settings),
        chosen,
        _word_by_word(text, chosen[0], language) if with_words and chosen else None,
    )


def _references(project: Project, results: Results, entry: MeasuredSummary) -> dict[str, str]:
    """The other model summaries of the topic or, where the project allows it, WETS."""
    language, item = entry.language, entry.peer.item
    models = {
        other.author.label: other.peer.item.text
        for other in results.entries
        if other.author.is_person and (other.language, other.topic) == (language, entry.topic)
    }
    if models or not (
        results.settings.automatic_reference and installed_vectors.has_vectors(language)
    ):
        models.pop(entry.author.label if entry.author.is_person else "", None)
        return models
    bodies = [reading.body for reading in references.sources(project, item.topic_id, language)]
    if not bodies:
        return {}
    rule, loaded = results.settings.languages[language], installed_vectors.load_vectors(language)
    [extract] = automatic_references([item.text], bodies, language, rule, loaded)
    return {"Automatic reference (WETS)": extract}


def _word_by_word(text: str, reference: Reference, language: str) -> Table:
    from annotator.scoring.weem4ts import explain

    if not installed_vectors.has_vectors(language):
        return Table("WEEM4TS", (), (), f"WEEM4TS needs word vectors. {HOW_TO_GET}")
    matches = explain(text, reference.text, language, installed_vectors.load_vectors(language))
    return Table(
        f"Against {reference.name}",
        ("Word", "Nearest word there", "Weight"),
        tuple((match.word, match.nearest, match.weight) for match in matches),
        "The same word weighs 1, and another as much as it is alike in meaning. Stop words are "
        "left out.",
    )
