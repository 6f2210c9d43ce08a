"""A study's results as plain values: every summary that counts, and a column for each measure."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from annotator.domain.study.settings import Settings
from annotator.domain.tables import Cell, Table
from annotator.formats.charts.shapes import Chart
from annotator.project.records.systems import Peer
from annotator.project.results.exclusions import Omitted
from annotator.project.results.judged import Judged
from annotator.project.results.measures import LAG, LENGTH, OR, Measure, Origin, told_apart
from annotator.scoring.statistics.components import Observations
from annotator.scoring.statistics.inference import Codes, Floats, Mask, coded, known, ratio
from annotator.text.ordering import natural_order

NOT_ENOUGH_GRADES = "not enough grades"

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Author:
    """A system, or within one language a summarizer."""

    label: str
    is_person: bool = False

    @property
    def order(self) -> tuple[bool, str]:
        return not self.is_person, natural_order(self.label)


@dataclass(frozen=True, slots=True)
class MeasuredSummary:
    number: int  # its place among the results' entries
    peer: Peer
    author: Author
    language: str
    topic: str


@dataclass(frozen=True)
class Grader:
    id: str
    letters: Mapping[str, str]  # by language
    unnamed: bool = False  # it stands for whoever gave the grades of a table without graders


@dataclass(frozen=True, eq=False)
class Column:
    """A measure's values, each beside the numbers of its summary and of its grader."""

    measure: Measure
    summary: Codes
    grader: Codes
    value: Floats

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Column) and all(
            map(np.array_equal, vars(self).values(), vars(other).values())
        )


@dataclass(frozen=True)
class Selection:
    """The summaries behind a number. What is left empty selects all."""

    language: str = ""
    authors: tuple[Author, ...] = ()
    measure: str = ""
    grader: str = ""
    topic: str = ""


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


def kept(work: Callable[Concatenate["Results", P], T]) -> Callable[Concatenate["Results", P], T]:
    """Works a thing out once, so that tables, charts and sentences rest on the same figures."""

    @wraps(work)
    def remembered(results: "Results", /, *args: P.args, **named: P.kwargs) -> T:
        if (key := (work, args, *named.items())) not in results.worked_out:
            results.worked_out[key] = work(results, *args, **named)
        found: T = results.worked_out[key]
        return found

    return remembered


@dataclass(frozen=True)
class Results:
    """People go by their letters. Only `names` says who they are."""

    settings: Settings
    entries: Sequence[MeasuredSummary]
    columns: Mapping[str, Column]  # by the measure's key; none is empty
    graders: Sequence[Grader]
    omitted: Omitted
    # By item: each flag and comment, as in ("Grader A", "flagged: wrong language").
    remarks: Mapping[str, Sequence[tuple[str, str]]] = field(default_factory=dict)
    lengths: str = ""  # the limits in words, if there are any
    left_out: str = ""
    warnings: Sequence[str] = ()
    signatures: Sequence[str] = ()
    # By language and label, such as "Grader A". They are for the organizer's eyes only.
    names: Mapping[tuple[str, str], str] = field(default_factory=dict)
    judged: Judged = field(default_factory=Judged)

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
    def worked_out(self) -> dict[Hashable, Any]:
        return {}

    @cached_property
    def measures(self) -> dict[str, Measure]:
        """Those that have any value."""
        return {m.key: m for m in told_apart(column.measure for column in self.columns.values())}

    @property
    def questions(self) -> list[Measure]:
        return [m for m in self.measures.values() if m.origin is Origin.QUESTION]

    @property
    def graded(self) -> list[Measure]:
        return [m for m in self.measures.values() if m.graded]

    @property
    def first_question(self) -> Measure | None:
        return self.measures.get(OR) or next(iter(self.graded), None)

    @property
    def main(self) -> Measure | None:
        """What systems are ranked by, until another measure is chosen."""
        if self.settings.news_topics and LAG in self.measures:
            return self.measures[LAG]
        return self.first_question

    @cached_property
    def authors(self) -> list[Author]:
        return sorted({entry.author for entry in self.entries}, key=lambda author: author.order)

    @cached_property
    def places(self) -> Observations:
        """Where each entry belongs. Its value is 1 for a person's summary, and 0 for a system's."""
        authors = {author: n for n, author in enumerate(self.authors)}
        languages = {code: n for n, code in enumerate(self.settings.languages)}
        return Observations(
            np.array([entry.author.is_person for entry in self.entries], float),
            np.array([authors[entry.author] for entry in self.entries], np.int64),
            coded(entry.peer.item.topic_id for entry in self.entries),
            np.zeros(len(self.entries), np.int64),
            np.array([languages[entry.language] for entry in self.entries], np.int64),
        )

    def within(self, language: str, people: bool = True) -> Mask:
        """Of the entries. Across languages, only systems keep their name."""
        places = self.places
        chosen: Mask = (places.value == 0) | bool(people and language)
        if language:
            chosen &= places.language == list(self.settings.languages).index(language)
        return chosen

    def observations(self, key: str, language: str) -> Observations:
        column, places = self.columns[key], self.places
        chosen = self.within(language)[column.summary]
        at = column.summary[chosen]
        return Observations(
            column.value[chosen],
            places.system[at],
            places.topic[at],
            column.grader[chosen],
            places.language[at],
        )

    @kept
    def per_summary(self, key: str) -> Floats:
        """Each entry's mean under a measure, or NaN."""
        if (column := self.columns.get(key)) is None:
            return np.full(len(self.entries), np.nan)
        at, size = column.summary, len(self.entries)
        return ratio(np.bincount(at, column.value, size), np.bincount(at, minlength=size))

    def mean(self, entry: MeasuredSummary, key: str) -> float | None:
        return known(self.per_summary(key)[entry.number])

    @kept
    def grades(self) -> Observations:
        """One for each summary that a grader judged, on however many questions. The value is the
        summary's number."""
        width = max(len(self.graders), 1)
        given = [
            c.summary * width + c.grader for c in (self.columns[m.key] for m in self.questions)
        ]
        at, grader = np.divmod(np.unique(np.concatenate([np.zeros(0, np.int64), *given])), width)
        places = self.places
        return Observations(at, places.system[at], places.topic[at], grader, places.language[at])

    @kept
    def languages(self, key: str = LENGTH) -> list[str]:
        """Those in which the measure has any value."""
        present = np.unique(self.places.language[~np.isnan(self.per_summary(key))])
        return [code for n, code in enumerate(self.settings.languages) if n in present]

    def scopes(self, key: str = LENGTH) -> list[str]:
        """Its languages and before them, if there are several, "" for all of them."""
        found = self.languages(key)
        return ["", *found] if len(found) > 1 else found

    def selected(self, selection: Selection) -> list[MeasuredSummary]:
        """Only summaries that have the selection's measure, unless none has it."""
        held = [
            entry
            for entry in self.entries
            if selection.language in ("", entry.language)
            and selection.topic in ("", entry.topic)
            and (not selection.authors or entry.author in selection.authors)
        ]
        if selection.grader:
            theirs = [g.letters.get(selection.language) == selection.grader for g in self.graders]
            graded = set(self.grades().value[np.array(theirs, bool)[self.grades().grader]].tolist())
            held = [entry for entry in held if entry.number in graded]
        return [entry for entry in held if self.mean(entry, selection.measure) is not None] or held
