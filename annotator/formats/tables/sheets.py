"""Reading the sheets of XLSX, XLS and ODS workbooks."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from annotator.domain.errors import AnnotatorError
from annotator.formats.files.reading import InputFile, office_file
from annotator.formats.files.xml import PARSER_OPTIONS
from annotator.formats.tables.grid import Fit, Grid, check_shape, filled
from annotator.text.decoding import unix_lines

_Place = tuple[int, int]  # row and column, from 0
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,8})"([^<>/]*)>')
_VALUE = re.compile(rb"v>(#[^<]{1,20})<")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def read_workbook(source: InputFile, fit: Fit) -> list[Grid]:
    """The visible sheets. A formula gives the value that was last calculated."""
    return source.kept("sheets", lambda: _grids(source))


def _grids(source: InputFile) -> list[Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    kind = f"an {source.suffix[1:].upper()} workbook"
    data = io.BytesIO(source.read()) if source.suffix == ".xls" else office_file(source, kind)
    try:
        errors = dict(_errors(data, source.name)) if source.suffix in (".xlsx", ".xlsm") else {}
        spans = dict(_spans(data, source.name)) if source.suffix == ".ods" else None
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
        titles = [
            sheet.name
            for sheet in book.sheets_metadata
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]
        grids = []
        for title in titles:
            sheet = book.get_sheet_by_name(title, load_merged_cells=spans is None)
            merged = sheet.merged_cell_ranges if spans is None else spans[title]
            place = f'{source.name}, sheet "{title}"' if titles[1:] else source.name
            grids.append(_grid(sheet, place, errors.get(title, {}), merged))
        return grids
    except (AnnotatorError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a damaged file can make calamine panic, which is no Exception
        raise AnnotatorError(f"{source.name} is not {kind}, or it is damaged.") from error


def _grid(
    sheet: Any, name: str, errors: dict[_Place, str], merged: list[tuple[_Place, _Place]]
) -> Grid:
    height, width = sheet.end or (0, 0)
    check_shape(height + 1, width + 1, name)
    rows = [list(map(_text, values)) for values in sheet.to_python(skip_empty_area=False)]
    for (row, column), error in errors.items():
        rows[row][column] = error
    used = [bool(filled(cells)) for cells in rows]
    # A cell that is merged downwards holds for each of its rows.
    for (top, column), (bottom, _) in merged:
        for cells in rows[top + 1 : bottom + 1] if column <= width else ():
            cells[column] = rows[top][column]
    numbered = [(number, cells) for number, cells in enumerate(rows, 1) if used[number - 1]]
    return Grid(f"{name}, row", numbered, title=sheet.name if name.endswith('"') else "")


def _errors(data: IO[bytes], name: str) -> Iterator[tuple[str, dict[_Place, str]]]:
    """By sheet. calamine gives a failed formula as an empty cell, and makes room for every cell
    up to the farthest, so the XML is looked through first."""
    from lxml import etree

    with zipfile.ZipFile(data) as archive:
        book, links = (
            etree.fromstring(archive.read(part), etree.XMLParser(**PARSER_OPTIONS))
            for part in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
        )
        paths = {link.get("Id"): link.get("Target", "") for link in links}
        for sheet in book.iter("{*}sheet"):
            path = next(paths[str(it)] for key, it in sheet.items() if str(key).endswith("}id"))
            xml = archive.read(path[1:] if path.startswith("/") else f"xl/{path}")
            errors, height, width = {}, 0, 0
            for cell in _FILLED_CELL.finditer(xml):
                row, column = int(cell[2]), _column_number(cell[1])
                if row > height or column > width:
                    check_shape(height := max(row, height), width := max(column, width), name)
                if b't="e"' in cell[3]:
                    value = _VALUE.search(xml, cell.end(), cell.end() + 10_000)
                    errors[row - 1, column - 1] = value[1].decode() if value else "#ERROR!"
            yield sheet.get("name", ""), errors


def _column_number(letters: bytes) -> int:
    return letters[-1] - 64 + (26 * _column_number(letters[:-1]) if letters[1:] else 0)


def _spans(data: IO[bytes], name: str) -> Iterator[tuple[str, list[tuple[_Place, _Place]]]]:
    """The merged cells of each ODS sheet, which calamine does not tell."""
    from lxml import etree

    spans: list[tuple[_Place, _Place]] = []
    row, tags = 0, (f"{_TABLE}table", f"{_TABLE}table-row")
    with zipfile.ZipFile(data) as archive, archive.open("content.xml") as content:
        for _, element in etree.iterparse(content, tag=tags, **PARSER_OPTIONS):
            if element.tag == tags[0]:
                yield element.get(f"{_TABLE}name"), spans
                spans, row = [], 0
                continue
            column, below = 0, row + int(element.get(f"{_TABLE}number-rows-repeated", 1))
            for cell in element:
                if (height := int(cell.get(f"{_TABLE}number-rows-spanned", 1))) > 1:
                    spans.append(((row, column), (row + height - 1, column)))
                column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                if len(cell):
                    check_shape(below, column, name)
            row = below
            element.clear()


def _text(value: object) -> str:
    if isinstance(value, str):
        return unix_lines(value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value).removesuffix(".0")
