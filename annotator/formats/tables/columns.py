"""Tables as people save them: finds the header, and which column is which."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import regex

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError
from annotator.domain.wording import listed, shortened
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.delimited import read_delimited
from annotator.formats.tables.grid import HEADER_SEARCH_ROWS, Fit, Grid, check_shape, filled
from annotator.formats.tables.json_lines import read_json_lines
from annotator.formats.tables.workbook import read_workbook

_READERS: dict[str, Callable[[InputFile, Fit], list[Grid]]] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".tab": read_delimited,
    ".xlsx": read_workbook,
    ".xlsm": read_workbook,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
}
TABLE_SUFFIXES = tuple(_READERS)
_UNREAD = (".xls", ".ods", ".numbers", ".json")
_DECORATION = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
_PADDING = regex.compile(r"^[\s\p{Cf}\0]+|(?<![\s\p{Cf}\0])[\s\p{Cf}\0]+$")
# Typing "- and so on" into a spreadsheet is enough to get one.
_FAILED_FORMULAS = {"#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#NUM!", "#ERROR!"}


@dataclass(frozen=True)
class Column:
    name: str
    aliases: tuple[str, ...] = ()  # other headers that mean it, the likeliest first
    required: bool = True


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
    rows = tuple(row for part in parts if not part.missing for row in part.rows())
    source.remarks.extend(filter(None, (part.remark() for part in parts)))
    if not rows:
        raise AnnotatorError(f"{source.name} has a header, but no rows below it.")
    return Sheet(first.headers, first.mapping, rows)


def header_key(header: str) -> str:
    """What is left of a header without its case, spaces and punctuation."""
    key = _DECORATION.sub("", unicodedata.normalize("NFKC", header[:200]).casefold())
    return key or header.strip()


def trimmed(cell: str) -> str:
    return cell.strip() if cell.isascii() and "\0" not in cell else _PADDING.sub("", cell)


def _quoted(text: str) -> str:
    return f'"{shortened(text, 40)}"'


def _match(
    cells: Sequence[str], columns: Sequence[Column], mapping: Mapping[str, str]
) -> dict[str, int]:
    """The position of each column that the cells name. The user's mapping goes first."""
    keys = [header_key(cell) for cell in cells]
    found = {}
    for name, header in mapping.items():
        if header and header_key(header) in keys:
            found[name] = cells.index(header) if header in cells else keys.index(header_key(header))
    for column in columns:
        for key in map(
            header_key, () if column.name in mapping else (column.name, *column.aliases)
        ):
            if key in keys and keys.index(key) not in found.values():
                found[column.name] = keys.index(key)
                break
    return found


def _fit(columns: Sequence[Column], mapping: Mapping[str, str], cells: Sequence[str]) -> int:
    return len(_match(cells[: limits.MAX_COLUMNS], columns, mapping))


class _Part:
    """One sheet, with its header found."""

    def __init__(self, grid: Grid, columns: Sequence[Column], mapping: Mapping[str, str]) -> None:
        self._grid, self._columns = grid, columns
        top = [cells for _, cells in grid.rows[:HEADER_SEARCH_ROWS]]
        fits = [_fit(columns, mapping, cells) for cells in top]
        widest = max(map(filled, top))
        # A title above the header is narrow, and may happen to be one column's name.
        self._start = max(
            range(len(top)),
            key=lambda at: (fits[at] if fits[at] > 1 else 0, 2 * filled(top[at]) > widest, -at),
        )
        self._header = [trimmed(cell) for cell in top[self._start]]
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
        below = self._grid.rows[self._start + 1 :]
        stray = [str(number) for number, cells in below if filled(cells[named:])]
        return f"Left out cells under no header, in row {listed(stray, 5)}" if stray else ""

    def rows(self) -> Iterator[TableRow]:
        self._check_repeats()
        width = len(self._header)
        check_shape(len(self._grid.rows), width, self._grid.place.rpartition(",")[0])
        least = 0 if self._grid.padded else max(self._needed_positions(), default=-1) + 1
        for number, cells in self._grid.rows[self._start + 1 :]:
            place = f"{self._grid.place} {number}"
            if len(cells) < least or (not self._grid.padded and filled(cells[width:])):
                raise AnnotatorError(
                    f"{place}: the header has {width} columns, but this row has {len(cells)}. "
                    "A cell that holds the separator or a line break needs quotation marks."
                )
            if trimmed(cells[0]) == self._header[0] and list(map(trimmed, cells)) == self._header:
                continue  # files joined end to end repeat their header
            cells = cells + [""] * (width - len(cells))
            values = {column.name: "" for column in self._columns}
            for name, at in self._positions.items():
                values[name] = limits.checked_text(cells[at], place)
            row = TableRow(place, values)
            for column in self._columns:
                if column.required and (cell := values[column.name]) in _FAILED_FORMULAS:
                    raise row.error(f"the {column.name} cell holds a spreadsheet's error, {cell}")
            yield row

    def _needed_positions(self) -> list[int]:
        return [self._positions[column.name] for column in self._columns if column.required]

    def _check_repeats(self) -> None:
        keys = [header_key(header) for header in self._header]
        for header in self.mapping.values():
            if keys.count(header_key(header)) > 1:
                raise AnnotatorError(
                    f"{self._grid.place} {self._grid.rows[self._start][0]}: "
                    f"two columns are named {_quoted(header)}. Rename one."
                )


def _parts(source: InputFile, columns: Sequence[Column], mapping: Mapping[str, str]) -> list[_Part]:
    """The sheets that hold anything, the best-fitting first."""
    if source.suffix in _UNREAD:
        raise AnnotatorError(f"{source.name} cannot be read. Save it as XLSX, CSV or JSON Lines.")
    # Excel saves its "Unicode text", which is tab-separated, as .txt.
    grids = _READERS.get(source.suffix, read_delimited)(source, partial(_fit, columns, mapping))
    parts = [_Part(grid, columns, mapping) for grid in grids if grid.rows]
    if not parts:
        raise AnnotatorError(f"{source.name} is empty.")
    return sorted(parts, key=lambda part: len(part.missing))
