"""XLSX workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from annotator.domain.errors import AnnotatorError
from annotator.domain.tables import Cell
from annotator.domain.wording import shortened
from annotator.formats.files.output import zipped
from annotator.formats.files.reading import InputFile, office_file
from annotator.formats.tables.grid import Fit, Grid, check_shape, filled
from annotator.text.decoding import unix_lines

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.worksheet.worksheet import Worksheet

_LONGEST_CELL = 32_767
_LONGEST_SHEET_NAME = 31
# Excel spells a character that XML cannot hold as _x0005_.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
_TO_ESCAPE = re.compile(rf"[\x00-\x08\x0b-\x1f\ufffe\uffff]|(?={_ESCAPED.pattern})_", re.IGNORECASE)


def read_workbook(source: InputFile, fit: Fit) -> list[Grid]:
    """The visible sheets. A formula gives the value that was last calculated."""
    import openpyxl

    data = office_file(source, "an XLSX workbook")
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(data, read_only=True, data_only=True, keep_links=False)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [_grid(sheet, source.name, named=len(sheets) > 1) for sheet in sheets]
    except AnnotatorError:
        raise
    except Exception as error:  # openpyxl has no one exception for a damaged file
        raise AnnotatorError(f"{source.name} is not an XLSX workbook, or it is damaged.") from error


def new_workbook() -> "Workbook":
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    return book


def add_sheet(book: "Workbook", title: str, rows: Sequence[Sequence[Cell]]) -> "Worksheet":
    """A sheet whose first row is a header. Text stays text, even if it looks like a formula."""
    from openpyxl.styles import Font

    name = re.sub(r"[\[\]:*?/\\'\x00-\x1f\ufffe\uffff]", " ", title).strip() or "Sheet"
    taken = {other.casefold() for other in book.sheetnames} | {"history"}
    name = name[:_LONGEST_SHEET_NAME]
    while name.casefold() in taken:
        taken.add(str(len(taken)))
        name = f"{name[: _LONGEST_SHEET_NAME - 5]} {len(taken) - 1}"
    sheet: Worksheet = book.create_sheet(name)
    for row, cells in enumerate(rows, 1):
        for column, value in enumerate(cells, 1):
            cell = sheet.cell(row, column, _escaped(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
            if row == 1:
                cell.font = Font(bold=True)
    sheet.freeze_panes = "A2"
    return sheet


def workbook_bytes(book: "Workbook") -> bytes:
    """The same bytes for the same content: `Workbook.save` would stamp the time."""
    from openpyxl.writer.excel import ExcelWriter

    if not book.worksheets:
        book.create_sheet()
    book.properties.creator = "MultiLing Annotator"
    book.properties.created = book.properties.modified = datetime.datetime(1980, 1, 1)
    buffer = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(buffer, "w")).save()
    with zipfile.ZipFile(buffer) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()})


def _grid(sheet: Any, name: str, named: bool) -> Grid:
    name = f'{name}, sheet "{sheet.title}"' if named else name
    sheet.reset_dimensions()  # some programs state a wrong size
    rows = []
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        width = len(values)
        while width and values[width - 1] is None:
            width -= 1
        check_shape(number, width, name)
        if filled(cells := [_text(value) for value in values[:width]]):
            rows.append((number, cells))
    return Grid(f"{name}, row", rows)


def _text(value: object) -> str:
    if isinstance(value, str):
        return unix_lines(_ESCAPED.sub(lambda found: chr(int(found[1], 16)), value))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)


def _escaped(text: str) -> str:
    escaped = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(escaped) > _LONGEST_CELL:
        raise AnnotatorError(
            f'"{shortened(text)}" is longer than the {_LONGEST_CELL:,} characters that a cell of '
            "a workbook holds. Choose another format."
        )
    return escaped
