"""What a table format hands to the table reader: rows of text, with no meaning yet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError

HEADER_SEARCH_ROWS = 30

# How many of the wanted columns a row would name, if it were the header.
Fit = Callable[[Sequence[str]], int]


class Listed(str):
    """A cell that holds a list. As a text, it has an item a line."""

    items: tuple[str, ...]

    @classmethod
    def of(cls, items: Sequence[str]) -> "Listed":
        cell = cls("\n".join(items))
        cell.items = tuple(items)
        return cell


@dataclass(frozen=True)
class Grid:
    place: str  # "file, row", which a number completes
    rows: list[tuple[int, list[str]]]  # numbered as the user sees them; none is empty
    padded: bool = True  # whether a row may leave out its last, empty cells
    title: str = ""  # of a sheet
    keyed: bool = False  # whether the first row is known to be the header


def check_shape(row: int, columns: int, name: str) -> None:
    if row > limits.MAX_ROWS or columns > limits.MAX_COLUMNS or row * columns > limits.MAX_CELLS:
        raise AnnotatorError(
            f"{name}, row {row}: a table has at most {limits.MAX_ROWS:,} rows, "
            f"{limits.MAX_COLUMNS} columns and {limits.MAX_CELLS:,} cells."
        )


def filled(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell.strip())
