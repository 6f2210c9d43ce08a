"""Writing XLSX workbooks."""

import datetime
import io
import re
import zipfile
from collections.abc import Sequence
from typing import TYPE_CHECKING

from annotator.domain.errors import AnnotatorError
from annotator.domain.tables import Cell
from annotator.domain.wording import shortened
from annotator.formats.files.output import write_zip

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.worksheet.worksheet import Worksheet

_LONGEST_CELL = 32_767
_LONGEST_SHEET_NAME = 31
# Excel spells a character that XML cannot hold as _x0005_.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
_TO_ESCAPE = re.compile(rf"[\x00-\x08\x0b-\x1f\ufffe\uffff]|(?={_ESCAPED.pattern})_", re.IGNORECASE)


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
        write_zip(
            undated := io.BytesIO(), {name: archive.read(name) for name in archive.namelist()}
        )
    return undated.getvalue()


def _escaped(text: str) -> str:
    escaped = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(escaped) > _LONGEST_CELL:
        raise AnnotatorError(
            f'"{shortened(text)}" is longer than the {_LONGEST_CELL:,} characters that a cell of '
            "a workbook holds. Choose another format."
        )
    return escaped
