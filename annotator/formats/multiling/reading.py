"""Reads the MultiLing 2011 layout, or any part of it, and says what is odd about it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

import msgspec

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import base_language
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.scales import Number, plain
from annotator.domain.wording import counted, listed, shortened
from annotator.formats.files.reading import InputFile
from annotator.formats.multiling import names as layout
from annotator.formats.multiling.names import Names
from annotator.formats.multiling.record import Corpus, DocumentRecord, ModelRecord, TopicRecord
from annotator.formats.multiling.remarks import corpus_oddities
from annotator.formats.tables.cells import number
from annotator.formats.tables.columns import (
    Column,
    TableRow,
    header_key,
    headers,
    is_table,
    read_table,
)
from annotator.formats.tables.language_names import known_language, row_language
from annotator.formats.tables.records import (
    GradeRecord,
    SummaryRecord,
    grade_file_language,
    row_name,
)

_DOCUMENT = re.compile(r"(?:(.+)_([0-9]{1,6})|(.+)([0-9]))\.([A-Za-z][\w-]*)")
_MODEL = re.compile(r"(.+)\.([^.]+)\.[0-9]+")
_ACCOMPANYING = re.compile(r"(readme|licen[cs]e|source\.txt|manifest\.json)", re.IGNORECASE)
_TOPIC_COLUMNS = (
    Column("code", ("topic",)),
    Column("title", required=False),
    Column("news_type", ("type",), required=False),
)
_Record = TypeVar("_Record", DocumentRecord, ModelRecord, SummaryRecord, GradeRecord)


def read_corpus(sources: Sequence[InputFile], progress: Progress = quietly) -> Corpus:
    reader = _Reader(sources)
    for done, source in enumerate(sources):
        progress("Reading the corpus", done / len(sources))
        reader.add(source)
    corpus = reader.corpus()
    if not corpus.topic_codes():
        seen = f" among {listed((source.name for source in sources), 3)}" if sources else ""
        raise AnnotatorError(
            f"There is no part of a corpus{seen}. Expected are files such as "
            "SourceTexts/M0001.english, Model Summaries/English/M000.A.250, SYSTEM/English/M000 "
            "or englishGrades.csv."
        )
    return replace(corpus, remarks=[*reader.remarks(), *corpus_oddities(corpus)])


def is_grade_file(source: InputFile) -> bool:
    """Whether it has the name and the headers that those of 2011 have."""
    if not (is_table(source) and grade_file_language(source)):
        return False
    return {"topic", "peer", "evaluator", "grade"} <= {*map(header_key, headers(source))}


class _Reader:
    def __init__(self, sources: Sequence[InputFile]) -> None:
        lists = [source for source in sources if source.parts[-1] == layout.NAMES_FILE]
        self._names = {_path(source)[:-1]: _read_names(source) for source in lists}
        self._documents: dict[object, DocumentRecord] = {}
        self._models: dict[object, ModelRecord] = {}
        self._summaries: dict[object, SummaryRecord] = {}
        self._grades: dict[object, GradeRecord] = {}
        self._topics: dict[str, TopicRecord] = {}
        self._odd: defaultdict[str, list[str]] = defaultdict(list)

    def corpus(self) -> Corpus:
        return Corpus(
            sorted(self._documents.values(), key=lambda it: (it.topic, it.number, it.language)),
            sorted(self._models.values(), key=lambda it: (it.topic, it.language, it.letter)),
            sorted(self._summaries.values(), key=lambda it: (it.topic, it.language, it.system)),
            sorted(self._grades.values(), key=_grade_key),
            topics=sorted(self._topics.values(), key=lambda it: it.code),
        )

    def remarks(self) -> list[str]:
        return [
            f"{what} ({counted(len(files), 'file')}): {listed(files, 4)}."
            for what, files in self._odd.items()
        ]

    def add(self, source: InputFile) -> None:
        name = source.parts[-1]
        if source.hidden:
            self._note("Hidden, so left out", source)
        elif "AutomaticEvaluation" in source.parts and source.suffix in (".csv", ".txt"):
            self._note("Published scores are left out, since scores are computed afresh", source)
        elif name.casefold() == layout.TOPICS_FILE:
            self._add_topics(source)
        elif is_table(source) and grade_file_language(source):
            self._add_grades(source)
        elif name == layout.NAMES_FILE or self._add_text(source) or _ACCOMPANYING.match(name):
            pass
        else:
            self._note("Not part of the corpus layout, so left out", source)

    def _note(self, what: str, source: InputFile) -> None:
        self._odd[what].append("/".join(source.parts[-3:]))

    def _export_of(self, source: InputFile) -> Names | None:
        """The list of names of the export that the file is part of, if it is."""
        path = _path(source)
        folders = (path[:-up] for up in range(1, 5))
        return next((self._names[folder] for folder in folders if folder in self._names), None)

    def _add_text(self, source: InputFile) -> bool:
        *above, system, folder, name = ("", "", *_path(source))
        names = self._export_of(source) or Names()
        name = re.sub(r"(?i)\.txt$", "", name)
        language = _language(folder, system == layout.MODELS or layout.SUMMARIES in above[-1:])

        def topic(spelling: str) -> str:
            return names.topics.get(spelling, spelling)

        found = _DOCUMENT.fullmatch(name)
        if found and (written_in := _language(found[5], folder == layout.DOCUMENTS, short=False)):
            if found[5] != found[5].lower():
                self._note("The language in the name is not in lower case", source)
            key = (topic(found[1] or found[3]), int(found[2] or found[4]), written_in)
            document = DocumentRecord(*key, self._text(source), source.name)
            _keep(self._documents, key, document)
        elif language and (found := _MODEL.fullmatch(name)):
            slot = (topic(found[1]), language, names.peers.get(found[2], found[2]))
            _keep(self._models, slot, ModelRecord(*slot, self._text(source), source.name))
        elif language and system not in ("", layout.MODELS) and "." not in name:
            slot = (topic(name), language, names.peers.get(system, system))
            summary = SummaryRecord(*slot, self._text(source), source.name)
            _keep(self._summaries, slot, summary)
        else:
            return False
        return True

    def _text(self, source: InputFile) -> str:
        return source.prose("utf-8" if self._export_of(source) else "")

    def _add_topics(self, source: InputFile) -> None:
        names = self._export_of(source) or Names()
        for row in read_table(source, _TOPIC_COLUMNS):
            code = names.topics.get(row.needed("code"), row["code"])
            self._topics[code] = TopicRecord(code, row["title"], row["news_type"])

    def _add_grades(self, source: InputFile) -> None:
        """Any columns after the seven of 2011 are criteria."""
        names = self._export_of(source) or Names()
        found, known = headers(source), list(map(header_key, layout.GRADE_HEADERS))
        standard = [header_key(header) for header in found[: len(known)]] == known
        criteria = found[len(known) :] if standard else ()
        further = [Column(f"criterion {name}", (name,), required=False) for name in criteria]
        for row in read_table(source, (*layout.GRADE_COLUMNS, *further)):
            topic, system, grader = (row_name(row, it) for it in ("topic", "system", "grader"))
            grade = GradeRecord(
                names.topics.get(topic, topic),
                row_language(row, row["language"] or grade_file_language(source)),
                names.peers.get(system, system),
                names.graders.get(grader, grader),
                _grade(row, row.needed("grade")),
                {
                    names.criteria.get(name, name): _grade(row, row[column.name])
                    for name, column in zip(criteria, further, strict=True)
                    if row[column.name]
                },
                row.place,
            )
            _keep(self._grades, _grade_key(grade), grade)


def _grade(row: TableRow, text: str) -> Number:
    """The import holds it against its question's scale."""
    if (value := number(text)) is None:
        raise row.error(f'the grade "{shortened(text)}" is not a number')
    return plain(value)


def _path(source: InputFile) -> tuple[str, ...]:
    return (*source.above, *source.parts)


def _grade_key(grade: GradeRecord) -> tuple[str, ...]:
    return grade.topic, grade.language, grade.system, grade.grader


def _language(spelling: str, expected: bool, short: bool = True) -> str:
    """Many a folder and suffix is also some language's code ("new", "bin", "md"), so those
    count only where the layout expects a language."""
    length = len(base_language(spelling))
    return known_language(spelling) if expected or length > 3 or (short and length == 2) else ""


def _read_names(source: InputFile) -> Names:
    try:
        return msgspec.json.decode(source.read(), type=Names)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise AnnotatorError(f"{source.name} is damaged: {error}.") from error


def _keep(records: dict[object, _Record], key: object, record: _Record) -> None:
    if (first := records.setdefault(key, record)) != record:
        raise AnnotatorError(
            f"{first.place} and {record.place} stand for the same thing, but differ. Remove one."
        )
