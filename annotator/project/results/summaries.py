"""A campaign's results: every summary that counts, with its grades and scores, read at one go."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean

from annotator.domain.catalogue import Item, Person
from annotator.domain.length import LengthRule
from annotator.domain.progress import Progress, quietly
from annotator.domain.questionnaire import Question
from annotator.domain.scoring import ScoringSettings
from annotator.domain.settings import Role, Settings
from annotator.domain.tables import Cell, Table
from annotator.formats.charts.shapes import Chart
from annotator.project.records import people
from annotator.project.records.handle import Project
from annotator.project.records.systems import Peer
from annotator.project.results import judgements, references, scores
from annotator.project.results.judgements import Given
from annotator.project.results.measures import LAG, LENGTH, OR, Measure, all_measures, criterion_key
from annotator.scoring.statistics.grades import lag
from annotator.store.transaction import Transaction
from annotator.text.length import measure
from annotator.text.ordering import natural_order

NOT_ENOUGH_GRADES = "not enough grades"


@dataclass(frozen=True)
class Author:
    """A system, or within one language a summarizer."""

    label: str
    is_person: bool = False

    @property
    def order(self) -> tuple[bool, str]:
        return not self.is_person, natural_order(self.label)


@dataclass(frozen=True)
class MeasuredSummary:
    """One summary. Under a measure's key it has a value for each grader, or the one score."""

    peer: Peer
    author: Author
    language: str
    topic: str
    given: Sequence[Given]
    values: Mapping[str, Sequence[float]]

    def mean(self, key: str) -> float | None:
        return fmean(self.values[key]) if key in self.values else None


@dataclass(frozen=True)
class Selection:
    """The summaries behind a number. What is left empty selects all."""

    language: str = ""
    authors: tuple[Author, ...] = ()
    measure: str = ""
    grader: str = ""
    topic: str = ""

    def holds(self, entry: MeasuredSummary) -> bool:
        return (
            self.language in ("", entry.language)
            and self.topic in ("", entry.topic)
            and (not self.authors or entry.author in self.authors)
            and (not self.grader or any(given.letter == self.grader for given in entry.given))
        )


@dataclass(frozen=True)
class ResultTable(Table):
    """A table that knows the summaries behind its cells."""

    behind_rows: tuple[Selection, ...] = ()
    behind_columns: Mapping[int, Selection] = field(default_factory=dict)

    def behind(self, row: int, column: int) -> Selection:
        narrower = vars(self.behind_columns.get(column, Selection()))
        return replace(self.behind_rows[row], **{k: v for k, v in narrower.items() if v})


@dataclass(frozen=True)
class ResultChart:
    chart: Chart
    behind: Sequence[Selection] = ()  # by the index of a picture's spot
    note: str = ""


@dataclass(frozen=True)
class Results:
    settings: Settings
    entries: Sequence[MeasuredSummary]
    left_out: str = ""
    warnings: Sequence[str] = ()
    signatures: Sequence[str] = ()
    # By language and label, such as "Grader A". They are for the organizer's eyes only.
    names: Mapping[tuple[str, str], str] = field(default_factory=dict)

    def named(self, language: str, who: Author | str) -> str:
        """A person's label with their name, as in "Grader A (Maria)"."""
        label = who if isinstance(who, str) else who.label
        name = self.names.get((language, label)) if isinstance(who, str) or who.is_person else None
        return f"{label} ({name})" if name else label

    def with_names(self, table: Table) -> Table:
        """The table as the organizer sees it."""
        if not isinstance(table, ResultTable):
            return table
        rows = []
        for row, behind in zip(table.rows, table.behind_rows, strict=True):
            names: dict[Cell, str] = {
                a.label: self.named(behind.language, a) for a in behind.authors
            }
            if name := self.names.get((behind.language, f"Grader {behind.grader}")):
                names[behind.grader] = f"{behind.grader} ({name})"
            rows.append(tuple(names.get(cell, cell) for cell in row))
        return replace(table, rows=tuple(rows))

    @cached_property
    def measures(self) -> dict[str, Measure]:
        """Those that have any value."""
        present = {key for entry in self.entries for key in entry.values}
        asked = {question.key: question for question in self.settings.questions}
        answered = {
            name for e in self.entries for given in e.given for name in given.grade.criteria
        }
        criteria = [*asked.values(), *(Question(n, n) for n in sorted(answered - asked.keys()))]
        return {found.key: found for found in all_measures(criteria) if found.key in present}

    def languages(self, key: str = LENGTH.key) -> list[str]:
        """Those in which the measure has any value."""
        present = {entry.language for entry in self.entries if key in entry.values}
        return [code for code in self.settings.languages if code in present]

    def by_author(self, key: str, language: str = "") -> dict[Author, list[MeasuredSummary]]:
        """The summaries that have the measure. Across languages, only systems keep their name."""
        found = defaultdict(list)
        for entry in self.entries:
            wanted = entry.language == language if language else not entry.author.is_person
            if wanted and key in entry.values:
                found[entry.author].append(entry)
        return dict(sorted(found.items(), key=lambda pair: pair[0].order))


def pooled_mean(entries: Iterable[MeasuredSummary], key: str) -> float | None:
    """Every grade weighs the same, as in the 2011 tables."""
    values = [value for entry in entries for value in entry.values.get(key, ())]
    return fmean(values) if values else None


def read_grades(project: Project, progress: Progress = quietly) -> Results:
    """The results without the metrics' scores, which can take a while."""
    project.require_organizer()
    settings, entries = project.settings, []
    for language in settings.languages:
        progress("Reading grades", None)
        given = defaultdict(list)
        with project.read() as tx:
            groups = references.by_topic(tx, language)
            for one in judgements.grades(tx, language):
                given[one.peer.item.id].append(one)
        entries += [
            _entry(
                peer, group.topic.code, given[peer.item.id], group.topic.rule(settings, language)
            )
            for group in groups
            for peer in (*group.models, *group.systems)
        ]
    with project.read() as tx:
        return Results(settings, entries, str(judgements.left_out(tx)), names=_names(tx))


def _names(tx: Transaction) -> dict[tuple[str, str], str]:
    """People who came from an imported table have no name but their letter."""
    names = dict(tx.rows(Person, "id name"))
    return {
        (language, label): names[person]
        for language in tx.settings.languages
        for role in (Role.SUMMARIZER, Role.GRADER)
        for person, letter in people.letters(tx, language, role).items()
        if (label := f"{role.title()} {letter}").casefold() not in names[person].casefold()
    }


def _entry(peer: Peer, topic: str, given: list[Given], rule: LengthRule) -> MeasuredSummary:
    length = measure(peer.item.text, rule.unit)
    values: dict[str, list[float]] = defaultdict(list, {LENGTH.key: [length]})
    for grade in (one.grade for one in given):
        if grade.overall is not None:
            values[OR.key].append(grade.overall)
            values[LAG.key].append(lag(grade.overall, length, rule))
        for name, answer in grade.criteria.items():
            values[criterion_key(name)].append(answer)
    author = Author(scores.author_label(peer), peer.is_model)
    return MeasuredSummary(peer, author, peer.item.language, topic, given, dict(values))


def with_scores(
    project: Project,
    results: Results,
    metrics: str | Iterable[str] | None = None,
    progress: Progress = quietly,
    *,
    jackknife: bool = False,
) -> Results:
    """By default every metric is computed, WEEM4TS wherever there are word vectors."""
    settings = results.settings
    names = scores.available_metrics(settings.languages) if metrics is None else metrics
    kinds = scores.reference_kinds(settings.automatic_reference, jackknife)
    scoring = scores.score_project(project, names, settings.scoring, progress, against=kinds)
    # Keyed by the whole item, so that a text edited meanwhile gets no other text's score.
    found: dict[Item, dict[str, Sequence[float]]] = defaultdict(dict)
    for one in scoring.summaries:
        found[one.peer.item] |= {name + one.against: (v,) for name, v in one.scores.items()}
    entries = [replace(e, values={**e.values, **found[e.peer.item]}) for e in results.entries]
    signatures = sorted({s for one in scoring.summaries for s in one.signatures.values()})
    return replace(results, entries=entries, warnings=scoring.warnings, signatures=signatures)


def load(
    project: Project,
    metrics: str | Iterable[str] | None = None,
    settings: ScoringSettings | None = None,
    progress: Progress = quietly,
    *,
    jackknife: bool = False,
    automatic: bool | None = None,
) -> Results:
    """`settings` and `automatic`, the automatic reference, default to the project's own."""
    results = read_grades(project, progress)
    own = replace(results.settings, scoring=settings or results.settings.scoring)
    if automatic is not None:
        own = replace(own, automatic_reference=automatic)
    results = replace(results, settings=own)
    return with_scores(project, results, metrics, progress, jackknife=jackknife)
