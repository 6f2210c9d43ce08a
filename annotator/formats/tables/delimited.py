"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.grid import HEADER_SEARCH_ROWS, Fit, Grid, check_shape, filled

_SEPARATORS = ",\t;|"
_SAMPLE_CHARACTERS = 100_000
_FORMULA = re.compile(r"'*\s*[=+@-]")

csv.field_size_limit(limits.MAX_FILE_BYTES)


def read_delimited(source: InputFile, fit: Fit) -> list[Grid]:
    text = source.text()
    sample = text.lstrip()[:_SAMPLE_CHARACTERS]
    separator = max(_SEPARATORS, key=lambda candidate: _merit(sample, candidate, fit))
    # Scripts write tab-separated text without quoting. A quotation mark there is text, which as a
    # quote would break the table or swallow the rows up to the next one.
    bare = _bare_rows(text, source.name) if separator == "\t" else []
    try:
        rows = _rows(text, separator, source.name, quoted=True)
    except AnnotatorError:
        if not bare:
            raise
        rows = []
    return [Grid(f"{source.name}, row", max(rows, bare, key=len), padded=False)]


def write_delimited(rows: Iterable[Iterable[str]], separator: str = ",") -> str:
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows(rows)
    return buffer.getvalue()


def inert(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula. Reading removes it."""
    return f"'{text}" if _FORMULA.match(text) else text


def _merit(sample: str, separator: str, fit: Fit) -> tuple[int, int, int]:
    """The right separator shows the wanted headers, or else gives rows of one width."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        rows.extend(islice(filter(filled, reader), HEADER_SEARCH_ROWS))
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    return max(map(fit, rows), default=0), count, width


def _bare_rows(text: str, name: str) -> list[tuple[int, list[str]]]:
    """Every line as a row, if all of them then have the same width."""
    rows = [] if text.startswith('"') else _rows(text, "\t", name, quoted=False)
    return rows if len({len(cells) for _, cells in rows}) == 1 else []


def _rows(text: str, separator: str, name: str, quoted: bool) -> list[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    rows, number = [], 0
    try:
        for number, cells in enumerate(reader, 1):
            check_shape(number, len(cells), name)
            if filled(cells):
                rows.append((number, [_revived(cell) for cell in cells]))
    except csv.Error as error:
        raise AnnotatorError(
            f"{name}, row {number + 1}: a quotation mark is not closed, or text follows it. "
            'Inside a quoted cell, write " as "".'
        ) from error
    return rows


def _revived(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
