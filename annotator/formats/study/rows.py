"""Turns the rows of one table into a study's records."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from statistics import median
from typing import TypeVar

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError
from annotator.domain.grouping import grouped
from annotator.domain.languages import language_code
from annotator.domain.study.questionnaire import Question
from annotator.domain.study.scales import Number, Scale
from annotator.domain.wording import counted, listed, shortened
from annotator.formats.study import headers
from annotator.formats.study.answers import answers_in, question_for, rating, value_of
from annotator.formats.study.fields import Fields
from annotator.formats.study.record import (
    CONTENT,
    ONE_COLUMN,
    Field,
    RatingRecord,
    ReferenceRecord,
    ScoreRecord,
    Setting,
    SourceRecord,
    Study,
    Use,
)
from annotator.formats.tables.cells import answer, is_skipped, items, number, trimmed
from annotator.formats.tables.columns import FAILED_FORMULAS, header_key
from annotator.formats.tables.records import SummaryRecord, clean_name

T = TypeVar("T")

_LONGEST_SENTENCE = 200


def missing_column(table: Fields, name: str) -> AnnotatorError:
    found = listed((f'"{shortened(each.header, 40)}"' for each in table.all), 12)
    return AnnotatorError(
        f'{table.frame.name} has no column "{name}". Its columns are {found}. '
        "Rename them, or say which is which."
    )


def spaceless(text: str) -> str:
    """The same text, however it was wrapped."""
    return "".join(text.split())


class Codes:
    """Names the topics of a table without ids after their sources."""

    def __init__(self, study: Study, setting: Setting, known: Callable[[], dict[str, str]]) -> None:
        self._study, self._setting, self._known = study, setting, known

    def of(self, sources: Sequence[Sequence[str]]) -> list[str]:
        """Given each row's documents. A row without any belongs with the one above."""
        own = grouped((it.topic, it.text) for it in self._study.sources)
        known = self._known() | {sources_key(texts): code for code, texts in own.items()}
        taken = {code.casefold() for code in (*self._setting.topics, *own)}
        free = (code for n in count(1) if (code := f"T{n:03}").casefold() not in taken)
        codes: list[str] = []
        for texts in sources:
            if texts and (key := sources_key(texts)) not in known:
                known[key] = next(free)
            codes.append(known[key] if texts else codes[-1] if codes else "")
        return codes


def sources_key(texts: Sequence[str]) -> str:
    return "\n".join(sorted(set(map(spaceless, texts))))


class Rows:
    """Adds one table to the study."""

    def __init__(
        self, table: Fields, study: Study, setting: Setting, codes: Codes, language: str
    ) -> None:
        self._table, self._frame, self._study, self._setting = table, table.frame, study, setting
        self._rows = range(len(table.frame.numbers))
        self._check_columns()
        columns = [self._each(it, _documents) for it in table.of(Use.SOURCE)]
        self._sources = [
            [text for cell in row for text in cell] for row in zip(*columns, strict=True)
        ]
        by_source = self._sources and not table.of(Use.TOPIC)
        self._topics = codes.of(self._sources) if by_source else self._names(Use.TOPIC)
        self._languages = [code or language for code in self._cells(Use.LANGUAGE, _language)]
        self._systems = [name or table.system for name in self._names(Use.SYSTEM)]

    def _check_columns(self) -> None:
        table = self._table
        if not self._rows:
            raise AnnotatorError(
                f"{self._frame.name} has a header, but no rows below it that count."
            )
        used = [each for each in table.all if each.use is not Use.NONE]
        alike = Counter(header_key(each.header) for each in used)
        for each in used:
            if alike[header_key(each.header)] > 1:
                raise AnnotatorError(
                    f'{each.table}: two columns are named "{each.header}". Rename one.'
                )
            if each.use in ONE_COLUMN and len(table.of(each.use)) > 1:
                both = listed(f'"{it.header}"' for it in table.of(each.use))
                raise AnnotatorError(f"{each.table}: only one of {both} can hold the {each.use}.")
        for each in table.of(*CONTENT):
            if not (table.of(Use.TOPIC, Use.SOURCE) or each.topic):
                raise missing_column(table, Use.TOPIC)
            about_one = each.use in (Use.SUMMARY, Use.RATING, Use.SCORE)
            if about_one and not (table.of(Use.SYSTEM) or table.system or each.system):
                raise missing_column(table, Use.SYSTEM)

    def _each(self, column: Field, convert: Callable[[str], T]) -> list[T]:
        """Each distinct cell is converted once. A fault names its first row."""
        known: dict[str, T] = {}
        for cell in dict.fromkeys(column.cells):
            try:
                if cell in FAILED_FORMULAS and not (
                    column.use in (Use.RATING, Use.SCORE) and is_skipped(cell)
                ):
                    raise AnnotatorError(
                        f"the {column.use} cell holds a spreadsheet's error, {cell}"
                    )
                known[cell] = convert(cell)
            except AnnotatorError as error:
                raise self._frame.error(column.cells.index(cell), str(error)) from error
        return [known[cell] for cell in column.cells]

    def _cells(self, use: Use, convert: Callable[[str], str] = trimmed) -> list[str]:
        column = self._table.one(use)
        return self._each(column, convert) if column else [""] * len(self._rows)

    def _names(self, use: Use) -> list[str]:
        return self._cells(use, lambda cell: clean_name(cell, use))

    def _needed(self, values: Sequence[str], row: int, use: Use) -> str:
        if not values[row]:
            raise self._frame.error(row, f"the {use} is missing")
        return values[row]

    def _about(self, row: int, column: Field) -> tuple[str, str, str]:
        topic = column.topic or self._topics[row] or self._needed(self._topics, row, Use.TOPIC)
        system = column.system or self._systems[row] or self._needed(self._systems, row, Use.SYSTEM)
        return topic, self._languages[row], system

    def read(self) -> None:
        self._read_sources()
        for column in self._table.of(Use.REFERENCE):
            self._read_references(column)
        for column in self._table.of(Use.SUMMARY, Use.OUTPUTS):
            self._read_summaries(column)
        self._read_ratings()
        for column in self._table.of(Use.SCORE):
            self._read_scores(column)

    def _read_sources(self) -> None:
        about = [self._cells(use) for use in (Use.TITLE, Use.DATE, Use.URL)]
        own, seen = self._cells(Use.SOURCE_LANGUAGE, _language), set()
        for row, texts in enumerate(self._sources):
            for text in texts:
                key = (
                    self._needed(self._topics, row, Use.TOPIC),
                    own[row] or self._languages[row],
                    text,
                )
                if key not in seen:
                    seen.add(key)
                    title, date, url = (cells[row] for cells in about)
                    place = self._frame.place(row)
                    self._study.sources.append(SourceRecord(*key, title, date, url, place))

    def _read_references(self, column: Field) -> None:
        seen = set()
        for row, texts in enumerate(self._each(column, _texts)):
            for text in texts:
                key = self._needed(self._topics, row, Use.TOPIC), self._languages[row], text
                if key not in seen:
                    seen.add(key)
                    self._study.references.append(ReferenceRecord(*key, self._frame.place(row)))

    def _read_summaries(self, column: Field) -> None:
        if column.use is Use.OUTPUTS:
            column = replace(column, system=clean_name(headers.system_in(column.header), "system"))
        found = [
            SummaryRecord(*self._about(row, column), text, self._frame.place(row))
            for row, text in enumerate(self._each(column, _summary))
            # With a column a system, an empty cell is no summary. Nor is a row that has no system.
            if (not is_skipped(text) if column.system else text.strip() or self._systems[row])
        ]
        filled = {(it.topic, it.language, it.system) for it in found if it.text.strip()}
        self._study.summaries += (
            it
            for it in found
            if it.text.strip() or (it.topic, it.language, it.system) not in filled
        )

    def _read_scores(self, column: Field) -> None:
        metrics = self._names(Use.METRIC)
        unnamed = headers.is_plain(column.name) and not self._table.of(Use.METRIC)
        own = self._frame.title if unnamed else column.name
        by_row = self._table.of(Use.METRIC) and headers.is_plain(column.name)
        values = self._each(column, _score)
        if missing := values.count(None):
            self._study.notes.append(
                f'No value under "{column.header}": {counted(missing, "row")}.'
            )
        for row, value in enumerate(values):
            if value is not None:
                metric = (
                    self._needed(metrics, row, Use.METRIC)
                    if by_row
                    else f"{metrics[row]} {own}".strip()
                )
                place = self._frame.place(row)
                self._study.scores.append(
                    ScoreRecord(*self._about(row, column), metric, value, place)
                )

    def _read_ratings(self) -> None:
        found: dict[tuple[int, str, str, str], RatingRecord] = {}
        answered = 0
        for column in self._table.of(Use.RATING):
            for question, part in self._by_question(column):
                cells = self._each(part, self._reader(question, part))
                self._add_answers(found, column, question, cells)
                answered += sum(cell.count(None) < len(cell) for cell in cells)
        skipped = len(self._rows) * len(self._table.of(Use.RATING)) - answered
        if skipped and found:
            self._study.notes.append(f"Not answered, so left out: {counted(skipped, 'rating')}.")
        self._study.ratings += _numbered([found[key] for key in sorted(found)])

    def _add_answers(
        self,
        found: dict[tuple[int, str, str, str], RatingRecord],
        column: Field,
        question: Question,
        cells: Sequence[Sequence[Number | None]],
    ) -> None:
        graders, named = self._names(Use.GRADER), bool(self._table.of(Use.GRADER))
        comments = self._cells(Use.COMMENT, lambda cell: "" if is_skipped(cell) else trimmed(cell))
        for row, values in enumerate(cells):
            for position, value in enumerate(values, 1):
                if value is None:
                    continue
                grader = str(position) if len(values) > 1 else column.grader
                if named and not grader:
                    grader = graders[row] or self._needed(graders, row, Use.GRADER)
                if not (record := found.get(key := (row, column.topic, column.system, grader))):
                    about, place = self._about(row, column), self._frame.place(row)
                    found[key] = RatingRecord(
                        *about, grader, {question.key: value}, comments[row], place
                    )
                elif record.answers.setdefault(question.key, value) != value:
                    cause = f'another column answers "{question.name}" otherwise. Leave one out'
                    raise self._frame.error(row, cause)

    def _by_question(self, column: Field) -> Iterator[tuple[Question, Field]]:
        """The column's cells for each question that they answer."""
        parts = {column.name: column}
        if self._table.of(Use.QUESTION) and headers.is_plain(column.name):
            names = self._names(Use.QUESTION)
            pairs = list(zip(names, column.cells, strict=True))
            for row, (_, cell) in enumerate(pairs):
                if not is_skipped(cell):
                    self._needed(names, row, Use.QUESTION)
            parts = {
                name: replace(column, cells=[cell if own == name else "" for own, cell in pairs])
                for name in dict.fromkeys(filter(None, names))
            }
        for name, part in parts.items():
            if texts := {text for cell in set(part.cells) for text in answers_in(cell) if text}:
                yield self._question(name, texts, part), part

    def _question(self, name: str, texts: set[str], column: Field) -> Question:
        held, new = self._setting.questions, self._study.questions
        exact = [it for it in held if column.chosen and it.key == name]
        try:
            question = question_for(name, texts, exact or held, self._setting.scale)
        except AnnotatorError as error:
            raise AnnotatorError(f"{column.table}: {error}.") from error
        if question in held:
            return question
        if self._table.of(Use.GRADER) and any((value_of(text) or 0) % 1 for text in texts):
            # People who gave 3.5 did not pick among points.
            question = replace(question, scale=Scale(question.scale.low, question.scale.high))
        if not any(it.key == question.key for it in new):
            new.append(question)
        return next(it for it in new if it.key == question.key)

    def _reader(self, question: Question, column: Field) -> Callable[[str], list[Number | None]]:
        is_new = question in self._study.questions
        whole = bool(self._table.of(Use.GRADER)) and not is_new

        def read(cell: str) -> list[Number | None]:
            try:
                return [
                    rating(text, question, whole) if text else None for text in answers_in(cell)
                ]
            except AnnotatorError as error:
                hint = ". Give the scale, as in --scale 0-100, or leave the column out"
                raise AnnotatorError(f"{error}{hint * is_new}") from error

        return read


def _numbered(ratings: list[RatingRecord]) -> list[RatingRecord]:
    """Rows that name no grader, and rate one summary in different ways, are graders 1, 2, 3."""
    unnamed = grouped(
        ((it.topic, it.language, it.system, *it.answers), it) for it in ratings if not it.grader
    )
    if any(it.answers != own[0].answers for own in unnamed.values() for it in own):
        for own in unnamed.values():
            for position, record in enumerate(own, 1):
                record.grader = str(position)
    return ratings


def _language(cell: str) -> str:
    return language_code(shortened(trimmed(cell))) if trimmed(cell) else ""


def _checked(text: str) -> str:
    if len(text) > limits.MAX_TEXT_CHARACTERS:
        limits.checked_text(text, "too long")
    return text


def _texts(cell: str) -> list[str]:
    return [_checked(text) for text in items(cell) if not is_skipped(text) and trimmed(text)]


def _documents(cell: str) -> list[str]:
    """A long list of short texts is one document's sentences."""
    texts = _texts(cell)
    if len(texts) > 10 and median(map(len, texts)) < _LONGEST_SENTENCE:
        return [_checked("\n".join(texts))]
    return texts


def _summary(cell: str) -> str:
    """A list holds its sentences."""
    return _checked("\n".join(items(cell)) if cell.startswith(('["', "['")) else str(cell))


def _score(cell: str) -> float | None:
    if is_skipped(text := answer(cell)):
        return None
    if (value := number(text)) is None:
        raise AnnotatorError(f'the score "{shortened(text)}" is not a number')
    return value
