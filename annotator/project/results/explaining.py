"""Why a summary got its numbers: its grades, its references, and the words that they share."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.baselines.wets import automatic_references
from annotator.domain.languages import language_name
from annotator.domain.study.scales import plain
from annotator.domain.tables import Cell, Table
from annotator.project.records.handle import Project
from annotator.project.records.people import letter_order
from annotator.project.results.judged import CLEAN
from annotator.project.results.measures import LAG, LENGTH, OR
from annotator.project.results.summaries import MeasuredSummary, Results
from annotator.project.scoring import references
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


def listing(
    results: Results, entries: Sequence[MeasuredSummary], key: str = "", named: bool = False
) -> Table:
    """A row for each summary, with the measure that led here."""
    usual = (results.measures.get(key), results.first_question, results.main)
    shown = [m for m in dict.fromkeys(usual) if m and m.key != LENGTH][:2]
    several = len({entry.language for entry in entries}) > 1
    rows = [
        (
            *[language_name(entry.language)] * several,
            entry.topic,
            results.named(entry.language, entry.author) if named else entry.author.label,
            *(results.mean(entry, measure.key) for measure in shown),
            None if (length := results.mean(entry, LENGTH)) is None else int(length),
        )
        for entry in entries
    ]
    columns = (*["Language"] * several, "Topic", "Author", *(m.label for m in shown), "Length")
    decimals = max((m.decimals for m in shown), default=2)
    return Table("Summaries", columns, tuple(rows), decimals=decimals)


def grades_and_scores(results: Results, entry: MeasuredSummary, named: bool = False) -> Table:
    """Each grader's answers and remarks, then every score."""
    given: list[tuple[str, str, Cell]] = []
    for measure in (m for m in results.graded if m.headline and m.key not in (LAG, CLEAN.key)):
        column = results.columns[measure.key]
        own = column.summary == entry.number
        what = f", {measure.label}" * (measure.key != OR)
        for n, value in zip(column.grader[own], column.value[own].tolist(), strict=True):
            letter = results.graders[n].letters[entry.language]
            given.append((f"Grader {letter}", what, plain(value)))
    given += [(who, f" {said}", "") for who, said in results.remarks.get(entry.peer.item.id, ())]
    rows: list[tuple[Cell, Cell]] = [
        ((results.named(entry.language, who) if named else who) + what, value)
        for who, what, value in sorted(given, key=lambda one: letter_order(one[0]))
    ]
    scores = ((m.label, results.mean(entry, m.key)) for m in results.measures.values() if m.scored)
    rows += [row for row in scores if row[1] is not None]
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
