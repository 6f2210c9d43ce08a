"""A table of results as CSV, XLSX, LaTeX or text for the clipboard."""

import math
import re
from collections.abc import Iterable

from annotator.domain.tables import Cell, Table
from annotator.formats.tables.delimited import inert, write_delimited
from annotator.formats.tables.workbook import add_sheet, new_workbook, workbook_bytes

_WIDEST_COLUMN = 60
_LATEX = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        **{character: f"{{{character}}}" for character in "[]*"},  # after \\ they are options
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "–": "--",
        "−": "$-$",
        "±": r"$\pm$",
        "×": r"$\times$",
        "≤": r"$\leq$",
        "≥": r"$\geq$",
        "α": r"$\alpha$",
        "ρ": r"$\rho$",
        "τ": r"$\tau$",
    }
)
_GREEK_WORD = re.compile(r"([\u0370-\u03ff\u1f00-\u1fff]{2,})")


def to_csv(table: Table) -> bytes:
    """Numbers keep every digit. The BOM tells Excel that the text is UTF-8."""
    rows = [map(_exact, row) for row in (table.columns, *table.rows)]
    return write_delimited(rows).encode("utf-8-sig")


def to_clipboard_text(table: Table) -> str:
    """Tab-separated, with numbers as they are shown."""
    rows = [
        [table.shown(cell) if _is_float(cell) else _exact(cell) for cell in row]
        for row in (table.columns, *table.rows)
    ]
    return write_delimited(rows, "\t").replace("\r\n", "\n")


def to_xlsx(tables: Iterable[Table]) -> bytes:
    """A sheet a table. Numbers keep every digit, and show as many as the table does."""
    from openpyxl.utils import get_column_letter

    book = new_workbook()
    for table in tables:
        rows = [[_known(cell) for cell in row] for row in (table.columns, *table.rows)]
        sheet = add_sheet(book, table.title, [*rows, [], [table.note]] if table.note else rows)
        for cell in (cell for row in sheet.iter_rows() for cell in row):
            if isinstance(cell.value, float):
                cell.number_format = f"{0:.{table.decimals}f}"
        for number, column in enumerate(zip(*rows, strict=False), 1):
            width = min(max(len(table.shown(cell)) for cell in column) + 3, _WIDEST_COLUMN)
            sheet.column_dimensions[get_column_letter(number)].width = width
    return workbook_bytes(book)


def to_latex(table: Table) -> bytes:
    """A `table` environment for the booktabs package."""
    numeric = [
        not any(isinstance(row[at], str) for row in table.rows) for at in range(len(table.columns))
    ]

    def line(row: Iterable[Cell]) -> str:
        return "    " + " & ".join(_latex_cell(table, _known(cell)) for cell in row) + r" \\"

    caption = _latex(f"{table.title}. {table.note}" if table.note else table.title)
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table}",
        r"  \centering",
        rf"  \caption{{{caption}}}",
        rf"  \begin{{tabular}}{{{''.join('r' if right else 'l' for right in numeric)}}}",
        r"    \toprule",
        line(table.columns),
        r"    \midrule",
        *map(line, table.rows),
        r"    \bottomrule",
        r"  \end{tabular}",
        r"\end{table}",
    ]
    return "\n".join([*lines, ""]).encode()


def _is_float(cell: Cell) -> bool:
    return isinstance(_known(cell), float)


def _known(cell: Cell) -> Cell:
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def _exact(cell: Cell) -> str:
    if isinstance(cell, str):
        return inert(cell)
    return "" if _known(cell) is None else str(cell)


def _latex_cell(table: Table, cell: Cell) -> str:
    shown = table.shown(cell)
    return _latex(shown if isinstance(cell, str) else shown.replace("-", "−"))


def _latex(text: str) -> str:
    """A Greek letter alone is a statistic's symbol, but a Greek word stays a word."""
    pieces = _GREEK_WORD.split(re.sub(r"[\s\x00-\x1f]+", " ", text))
    return "".join(piece if at % 2 else piece.translate(_LATEX) for at, piece in enumerate(pieces))
