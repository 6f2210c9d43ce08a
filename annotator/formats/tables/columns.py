"""Tables as people save them: finds the header, and which column is which."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import takewhile

import regex

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError
from annotator.domain.wording import listed, shortened
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.cells import items, trimmed
from annotator.formats.tables.delimited import read_delimited
from annotator.formats.tables.grid import HEADER_SEARCH_ROWS, Fit, Grid, check_shape, filled
from annotator.formats.tables.json_lines import read_json
from annotator.formats.tables.sheets import read_workbook

_READERS: dict[str, Callable[[InputFile, Fit], list[Grid]]] = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), read_delimited),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), read_workbook),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_json),
}
TABLE_SUFFIXES = tuple(_READERS)
UNREAD_SUFFIXES = (".numbers", ".parquet")
_DECORATION = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
# Typing "- and so on" into a spreadsheet is enough to get one.
FAILED_FORMULAS = {"#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#NUM!", "#ERROR!"}
_SUMS = ("total", "totals", "grandtotal", "sum", "mean", "average", "avg", "median", "sd")
_FIGURE = regex.compile(r"[-+]?[\d.,]+%?")
# How survey and crowd platforms mark a response that is not to count, by header.
_WITHDRAWN = {
    "assignmentstatus": {"rejected"},
    "status": {"rejected", "returned", "timedout", "surveypreview", "surveytest", "spam"},
    "distributionchannel": {"preview", "test"},
    "wascancelled": {"true", "1"},
}
_NESTED = regex.compile(r"(?:[^\s.]+\.)+(?=\p{L}|\d+\p{L}+\d)")


@dataclass(frozen=True)
class Column:
    name: str
    aliases: tuple[str, ...] = ()  # other headers that mean it, the likeliest first
    required: bool = True
    vital: bool = False  # though the table need not have it, a damaged cell in it is refused

    @property
    def strict(self) -> bool:
        return self.required or self.vital

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(map(header_key, (self.name, *self.aliases)))


@dataclass(frozen=True)
class TableRow:
    place: str
    values: Mapping[str, str]  # by column name, as written; "" where the table lacks the column

    def __getitem__(self, column: str) -> str:
        """The value without the space and the direction marks around it."""
        return trimmed(self.values[column])

    def needed(self, column: str) -> str:
        if not (value := self[column]):
            raise self.error(f"the {column} is missing")
        return value

    def error(self, cause: str) -> AnnotatorError:
        return AnnotatorError(f"{self.place}: {cause.rstrip('.')}.")


@dataclass(frozen=True)
class Sheet:
    headers: tuple[str, ...]
    mapping: Mapping[str, str]  # column name to header, for the columns that were found
    rows: tuple[TableRow, ...]

    def __iter__(self) -> Iterator[TableRow]:
        return iter(self.rows)


@dataclass(frozen=True)
class Frame:
    """A sheet column by column, for a reader that tells columns by what they hold."""

    name: str  # of the file, and of the sheet if there are several
    title: str  # the sheet's own, or else the file's without its suffix
    unit: str  # "file, row", which a number completes
    numbers: Sequence[int]
    columns: Sequence[tuple[str, Sequence[str]]]  # each header with its cells, as written

    def place(self, row: int) -> str:
        return f"{self.unit} {self.numbers[row]}"

    def error(self, row: int, cause: str) -> AnnotatorError:
        return AnnotatorError(f"{self.place(row)}: {cause.rstrip('.')}.")


class MissingColumn(AnnotatorError):
    def __init__(self, message: str, headers: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.headers = tuple(headers)


def is_table(source: InputFile) -> bool:
    return source.suffix in _READERS


def headers(source: InputFile, columns: Sequence[Column] = ()) -> tuple[str, ...]:
    """The table's headers. Known columns help to tell the header from a title above it."""
    return _parts(source, columns, {})[0].headers


def read_table(
    source: InputFile, columns: Sequence[Column], mapping: Mapping[str, str] | None = None
) -> Sheet:
    """The rows of every sheet that has the columns. A column mapped to "" is left unread."""
    parts = _parts(source, columns, mapping or {})
    first = parts[0]
    if first.missing:
        raise MissingColumn(
            f"{source.name} has no column {listed(_quoted(name) for name in first.missing)}. "
            f"Its columns are {listed(map(_quoted, first.headers), 12)}. "
            "Rename them, or say which is which.",
            first.headers,
        )
    rows = tuple(row for part in parts if not part.missing for row in part.rows(source))
    source.remarks.extend(filter(None, (part.remark() for part in parts)))
    if not rows:
        raise AnnotatorError(f"{source.name} has a header, but no rows below it that count.")
    return Sheet(first.headers, first.mapping, rows)


def read_frames(source: InputFile, columns: Sequence[Column]) -> list[Frame]:
    """Every sheet. The columns only help to find its header."""
    parts = _parts(source, columns, {})
    frames = [part.frame(source) for part in parts]
    source.remarks.extend(filter(None, (part.remark() for part in parts)))
    return frames


def read_cells(
    source: InputFile, columns: Sequence[Column], mapping: Mapping[str, str]
) -> list[Grid]:
    """The sheets as they are, for a table that may have no header."""
    if source.suffix in UNREAD_SUFFIXES:
        raise AnnotatorError(f"{source.name} cannot be read. Save it as XLSX, CSV or JSON Lines.")
    # Excel saves its "Unicode text", which is tab-separated, as .txt.
    return _READERS.get(source.suffix, read_delimited)(source, partial(_fit, columns, mapping))


def matched(
    found: Sequence[str], columns: Sequence[Column], mapping: Mapping[str, str]
) -> dict[str, str]:
    """The header that each column would be read from."""
    return {name: found[at] for name, at in _match(found, columns, mapping).items()}


def own_name(header: str) -> str:
    """Without the objects or the form that it stands in: "Answer.grade" is "grade"."""
    return header[found.end() :] if (found := _NESTED.match(header[:200])) else header


def header_key(header: str) -> str:
    """What is left of a header without its case, spaces and punctuation."""
    key = _DECORATION.sub("", unicodedata.normalize("NFKC", header[:200]).casefold())
    return key or header.strip()


def _quoted(text: str) -> str:
    return f'"{shortened(text, 40)}"'


def _match(
    cells: Sequence[str], columns: Sequence[Column], mapping: Mapping[str, str]
) -> dict[str, int]:
    """The position of each column that the cells name. The user's mapping goes first."""
    keys = [header_key(cell) for cell in cells]
    inner = [header_key(own_name(cell)) for cell in cells]
    found = {}
    for name, header in mapping.items():
        # A header that names a list of records means their column of this name.
        for key in map(header_key, (header, f"{header}.{name}") if header else ()):
            if key in keys:
                found[name] = cells.index(header) if header in cells else keys.index(key)
                break
    for column in columns:
        for key in () if column.name in mapping else column.keys:
            among = keys if key in keys else inner if inner.count(key) == 1 else []
            if among and (at := among.index(key)) not in found.values():
                found[column.name] = at
                break
    return found


def _fit(columns: Sequence[Column], mapping: Mapping[str, str], cells: Sequence[str]) -> int:
    return len(_match(cells[: limits.MAX_COLUMNS], columns, mapping))


def _echoes(header: Sequence[str], cells: Sequence[str]) -> bool:
    """Whether a row is one more header."""
    pairs = zip(header, cells, strict=False)
    same = sum(bool(one) and header_key(one) == header_key(other) for one, other in pairs)
    return (same > 1 and header_key(header[0]) == "startdate") or '{"ImportId"' in cells[0]


def _sums(rows: Sequence[tuple[int, list[str]]]) -> list[int]:
    """The numbers of the rows at the foot that hold only a word such as "Total", and figures."""

    def label(cells: Sequence[str]) -> str:
        first, *others = [*filter(None, map(trimmed, cells))] or [""]
        is_sum = header_key(first) in _SUMS and others and all(map(_FIGURE.fullmatch, others))
        return header_key(first) if is_sum else ""

    foot = list(takewhile(lambda row: label(row[1]), reversed(rows[1:])))
    # One that comes again is somebody's name.
    names = Counter(label(cells) for _, cells in rows) if foot else Counter()
    return [number for number, cells in reversed(foot) if names[label(cells)] == 1]


class _Part:
    """One sheet, with its header found."""

    def __init__(self, grid: Grid, columns: Sequence[Column], mapping: Mapping[str, str]) -> None:
        self._grid, self._columns = grid, columns
        top = [cells for _, cells in grid.rows[: 1 if grid.keyed else HEADER_SEARCH_ROWS]]
        fits = [_fit(columns, mapping, cells) for cells in top]
        widest = max(map(filled, top))
        # A title above the header is narrow, and may happen to be one column's name.
        self._start = max(
            range(len(top)),
            key=lambda at: (fits[at] if fits[at] > 1 else 0, 2 * filled(top[at]) > widest, -at),
        )
        # A survey's export may repeat its header in words, and then as ids.
        above = range(max(self._start - 2, 0), self._start)
        self._start = next((at for at in above if _echoes(top[at], top[at + 1])), self._start)
        self._header = [trimmed(cell) for cell in top[self._start]]
        self._body = grid.rows[self._start + 1 :]
        while self._body and not grid.keyed and _echoes(self._header, self._body[0][1]):
            del self._body[0]
        self._positions = _match(self._header, columns, mapping)
        self.headers = tuple(filter(None, self._header))
        self.mapping = {name: self._header[at] for name, at in self._positions.items()}
        self.missing = [
            mapping.get(column.name) or column.name
            for column in columns
            if (column.required or mapping.get(column.name)) and column.name not in self._positions
        ]

    def remark(self) -> str:
        """What is passed over that may have been meant as data."""
        if self.missing:
            lacks = f"Left out a sheet without a column {listed(map(_quoted, self.missing))}"
            return lacks if self.mapping else ""
        named = max((at for at, header in enumerate(self._header, 1) if header), default=0)
        stray = [str(number) for number, cells in self._body if filled(cells[named:])]
        return f"Left out cells under no header, in row {listed(stray, 5)}" if stray else ""

    def rows(self, source: InputFile) -> Iterator[TableRow]:
        self._check_repeats()
        for number, cells in self._counted(source):
            yield self._row(f"{self._grid.place} {number}", cells)

    def frame(self, source: InputFile) -> Frame:
        rows, grid = list(self._counted(source)), self._grid
        columns = [
            (header, [cells[at] for _, cells in rows])
            for at, header in enumerate(self._header)
            if header
        ]
        title = grid.title or source.parts[-1].rpartition(".")[0]
        name = grid.place.rpartition(",")[0]
        return Frame(name, title, grid.place, [number for number, _ in rows], columns)

    def _counted(self, source: InputFile) -> Iterator[tuple[int, list[str]]]:
        """The rows that hold data, each as wide as the header."""
        width, withdrawn = len(self._header), []
        check_shape(len(self._grid.rows), width, self._grid.place.rpartition(",")[0])
        least = 0 if self._grid.padded else self._least_width()
        marks = [
            (at, words)
            for at, header in enumerate(self._header)
            if (words := _WITHDRAWN.get(header_key(own_name(header))))
        ]
        if sums := [] if self._grid.keyed else _sums(self._body):
            source.remarks.append(f"Left out as a total or a mean: row {listed(map(str, sums))}")
        for number, cells in (row for row in self._body if row[0] not in sums):
            spills = len(cells) > width and not self._grid.padded and filled(cells[width:])
            if len(cells) < least or spills:
                place = f"{self._grid.place} {number}"
                raise AnnotatorError(
                    f"{place}: the header has {width} columns, but this row has {len(cells)}. "
                    "A cell that holds the separator or a line break needs quotation marks."
                )
            if trimmed(cells[0]) == self._header[0] and list(map(trimmed, cells)) == self._header:
                continue  # files joined end to end repeat their header
            if len(cells) < width:
                cells = cells + [""] * (width - len(cells))
            if marks and any(header_key(cells[at]) in words for at, words in marks):
                withdrawn.append(str(number))
            else:
                yield number, cells
        if withdrawn:
            source.remarks.append(
                f"Left out as rejected, cancelled or a preview: row {listed(withdrawn, 5)}"
            )

    def _row(self, place: str, cells: Sequence[str]) -> TableRow:
        values = {column.name: "" for column in self._columns}
        for name, at in self._positions.items():
            values[name] = cell = cells[at]
            for text in items(cell) if len(cell) > limits.MAX_TEXT_CHARACTERS else ():
                limits.checked_text(text, place)
        row = TableRow(place, values)
        for column in self._columns:
            if column.strict and (cell := values[column.name]) in FAILED_FORMULAS:
                raise row.error(f"the {column.name} cell holds a spreadsheet's error, {cell}")
        return row

    def _least_width(self) -> int:
        strict = {column.name for column in self._columns if column.strict}
        return max((at + 1 for name, at in self._positions.items() if name in strict), default=0)

    def _check_repeats(self) -> None:
        keys = [header_key(header) for header in self._header]
        strict = [
            self.mapping[it.name] for it in self._columns if it.strict and it.name in self.mapping
        ]
        for header in strict:
            if keys.count(header_key(header)) > 1:
                raise AnnotatorError(
                    f"{self._grid.place} {self._grid.rows[self._start][0]}: "
                    f"two columns are named {_quoted(header)}. Rename one."
                )


def _parts(source: InputFile, columns: Sequence[Column], mapping: Mapping[str, str]) -> list[_Part]:
    """The sheets that hold anything, the best-fitting first."""
    grids = read_cells(source, columns, mapping)
    parts = [_Part(grid, columns, mapping) for grid in grids if grid.rows]
    if not parts:
        raise AnnotatorError(f"{source.name} is empty.")
    return sorted(parts, key=lambda part: len(part.missing))
