"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import cache
from itertools import islice

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.grid import HEADER_SEARCH_ROWS, Fit, Grid, check_shape, filled

_SEPARATORS = ",\t;|"
_SAMPLE_CHARACTERS = 100_000
_READ_AT_ONCE = 10 * limits.MEGABYTE
_FORMULA = re.compile(r"'*\s*[=+@-]")

csv.field_size_limit(limits.MAX_FILE_BYTES)


def read_delimited(source: InputFile, fit: Fit) -> list[Grid]:
    with closing(source.lines()) as lines:
        sample = "".join(line[:_SAMPLE_CHARACTERS] for line in _top(lines))
    separator = max(_SEPARATORS, key=lambda candidate: _merit(sample, candidate, fit))
    return [source.kept(separator, lambda: _grid(source, separator, sample.startswith('"')))]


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


def _top(lines: Iterable[str]) -> Iterator[str]:
    size = 0
    for line in filter(str.strip, lines):
        yield line
        if (size := size + len(line)) > _SAMPLE_CHARACTERS:
            return


def _grid(source: InputFile, separator: str, starts_quoted: bool) -> Grid:
    """A large table's rows are counted before any is kept, so that refusing it takes no memory."""
    # Scripts write tab-separated text without quoting. A quotation mark there is text, which as a
    # quote would break the table or swallow the rows up to the next one.
    bare = 0
    if separator == "\t" and not starts_quoted:
        widths = Counter(len(cells) for _, cells in _rows(source, separator, quoted=False))
        bare = widths.total() if len(widths) == 1 else 0
    if not bare and source.size < _READ_AT_ONCE:
        return _kept(source, separator, quoted=True)
    try:
        quoted = sum(1 for _ in _rows(source, separator, quoted=True)) >= bare
    except AnnotatorError:
        if not bare:
            raise
        quoted = False
    return _kept(source, separator, quoted)


def _kept(source: InputFile, separator: str, quoted: bool) -> Grid:
    """A value that comes again and again is held once."""
    once: Callable[[str], str] = cache(_revived)
    rows = [(at, list(map(once, cells))) for at, cells in _rows(source, separator, quoted)]
    return Grid(f"{source.name}, row", rows, padded=False)


def _rows(source: InputFile, separator: str, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    quote = '"' if quoted else None
    number = 0
    with closing(source.lines()) as lines:
        reader = csv.reader(
            lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
        )
        try:
            for number, cells in enumerate(reader, 1):
                check_shape(number, len(cells), source.name)
                if any(map(str.strip, cells)):
                    yield number, cells
        except csv.Error as error:
            raise AnnotatorError(
                f"{source.name}, row {number + 1}: a quotation mark is not closed, or text "
                'follows it. Inside a quoted cell, write " as "".'
            ) from error


def _revived(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
