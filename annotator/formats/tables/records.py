"""Tables of people and of sentence orders, and the records of summaries and grades."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

import regex

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.settings import Role
from annotator.domain.wording import listed, shortened
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.cells import trimmed
from annotator.formats.tables.columns import Column, TableRow, read_table
from annotator.formats.tables.language_names import known_language, row_language

Headers = Mapping[str, str] | None

PEOPLE_COLUMNS = (
    Column("name", ("person", "full name", "volunteer")),
    Column("languages", ("language",)),
    Column("roles", ("role",)),
)
ORDER_COLUMNS = (
    Column("method", ("system", "orderer")),
    Column("order", ("ordering", "sentences")),
)

_GRADE_FILE = regex.compile(r"(?i)(.+?)[ _-]?grades\.\w+")
_WHOLE_NUMBER = regex.compile(r"\+?(\d{1,6})(?:[.,٫]0*)?(?:[eE]\+?0+)?")
_LIST_MARK = regex.compile(r"[,;/|&+\n،]|\s(?:and|or|to|into)\s")
_UNSEEN = regex.compile(r"[\u200b\ufeff\u00ad\p{Bidi_Control}]")


@dataclass(frozen=True)
class SummaryRecord:
    topic: str
    language: str
    system: str
    text: str
    place: str = field(default="", compare=False)


@dataclass(frozen=True)
class GradeRecord:
    topic: str
    language: str
    system: str
    grader: str
    grade: float
    criteria: Mapping[str, float] = field(default_factory=dict, hash=False)
    place: str = field(default="", compare=False)


@dataclass(frozen=True)
class PersonRecord:
    name: str
    languages: tuple[str, ...]
    roles: tuple[Role, ...]
    place: str = field(default="", compare=False)


@dataclass(frozen=True)
class OrderRecord:
    method: str
    order: tuple[int, ...]  # counted from 0
    place: str = field(default="", compare=False)


def grade_file_language(source: InputFile) -> str:
    """The language in a name like `greekGrades.csv`, or ""."""
    found = _GRADE_FILE.fullmatch(source.parts[-1])
    # "my grades.csv" and "new_grades.csv" are not in Burmese and Newari.
    short = found and len(found[1]) <= 3 and not source.parts[-1].startswith(f"{found[1]}Grades.")
    return known_language(found[1]) if found and not short else ""


def read_people(source: InputFile, mapping: Headers = None) -> list[PersonRecord]:
    return [
        PersonRecord(row_name(row, "name"), _languages(row), _roles(row), row.place)
        for row in read_table(source, PEOPLE_COLUMNS, mapping)
    ]


def read_orders(source: InputFile, mapping: Headers = None) -> list[OrderRecord]:
    return [
        OrderRecord(row_name(row, "method"), _order(row), row.place)
        for row in read_table(source, ORDER_COLUMNS, mapping)
    ]


def row_name(row: TableRow, column: str) -> str:
    name = row.needed(column)
    try:
        return clean_name(name, column)
    except AnnotatorError as error:
        raise row.error(str(error)) from error


def clean_name(cell: str, column: str) -> str:
    """Names that look the same are the same, whatever spaces and accents they were typed with."""
    name = limits.checked_text(trimmed(cell), f"the {column}", limits.MAX_NAME_CHARACTERS)
    name = " ".join(unicodedata.normalize("NFC", _UNSEEN.sub("", name)).split())
    if found := regex.search(r"\p{Cc}", name):
        raise AnnotatorError(f"the {column} holds the control character U+{ord(found[0]):04X}")
    return name


def _whole_number(text: str) -> int | None:
    found = _WHOLE_NUMBER.fullmatch(text)
    return int(found[1]) if found else None


def _items(cell: str) -> list[str]:
    return list(filter(None, map(trimmed, _LIST_MARK.split(cell))))


def _languages(row: TableRow) -> tuple[str, ...]:
    spellings = [
        spelling
        for item in _items(row.needed("languages"))
        for spelling in ([item] if known_language(item) else item.split())
    ]
    return tuple(dict.fromkeys(row_language(row, spelling) for spelling in spellings))


def _roles(row: TableRow) -> tuple[Role, ...]:
    roles = []
    for word in " ".join(_items(row["roles"])).split():
        try:
            roles.append(Role(word.casefold().removesuffix("s").replace("iser", "izer")))
        except ValueError:
            raise row.error(
                f'"{shortened(word)}" is not a role. The roles are {listed(Role)}'
            ) from None
    return tuple(dict.fromkeys(roles))


def _order(row: TableRow) -> tuple[int, ...]:
    text = row.needed("order").strip("[]()")
    # "3-1-2" is a list, but "1-5" may be a range.
    hyphens = regex.fullmatch(r"\d+(-\d+){2,}", text) and not regex.match(r"\d{4}", text)
    order: dict[int, None] = {}
    for piece in text.split("-") if hyphens else regex.findall(r"[^\s,;،>→]+", text):
        if not (number := _whole_number(piece)):
            raise row.error(
                f'"{shortened(piece)}" is not a sentence number. Count from 1, and put spaces '
                "between the numbers"
            )
        if number - 1 in order:
            raise row.error(f"sentence {number} occurs twice")
        order[number - 1] = None
    if not order:
        raise row.error("the order is missing")
    return tuple(order)
