"""Data goes to standard output; progress and warnings go to standard error."""

import codecs
import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from annotator.domain.languages import language_code
from annotator.domain.tables import Table

_BYTES_AT_ONCE = 65_536  # a large study's results, as one text, would take much memory
_WRAPPED = 20  # a longer cell can go on in the next line

File = Annotated[Path, typer.Argument(metavar="FILE", help="The project file.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Encoding = Annotated[
    str, typer.Option("--encoding", metavar="NAME", help="Of a file that is not in Unicode.")
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace what is already there.")]


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def warn(message: str) -> None:
    tell(f"Warning: {message}")


def progress(step: str, share: float | None) -> None:
    """One line that rewrites itself, and only on a terminal."""
    if sys.stderr.isatty():
        line = step if share is None else f"{step} {share:.0%}"
        print(f"{line[:70]:<70}", end="\r", file=sys.stderr)


def print_json(value: object) -> None:
    """The hook turns a `PValue` into a plain number."""
    data = msgspec.json.encode(value, enc_hook=float)
    pieces = (data[start : start + _BYTES_AT_ONCE] for start in range(0, len(data), _BYTES_AT_ONCE))
    sys.stdout.writelines(codecs.iterdecode(pieces, "utf-8"))
    print()


def print_table(table: Table) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid

    width = None if sys.stdout.isatty() else 200
    console = Console(markup=False, emoji=False, highlight=False, width=width)
    console.print(table.title, style="bold")
    for columns in _parts(table, console.width):
        grid = Grid(box=box.SIMPLE_HEAD)
        for n in columns:
            words = all(isinstance(row[n], str | None) for row in table.rows)
            grid.add_column(table.columns[n], justify="left" if words else "right", overflow="fold")
        for row in table.rows:
            grid.add_row(*(table.shown(row[n]) for n in columns))
        console.print(grid)
    if table.note:
        console.print(table.note + "\n")


def _parts(table: Table, width: int) -> list[list[int]]:
    """Columns that fit side by side, so that no number is cut. Each part repeats the first."""
    needs = [
        3 + min(max(map(len, [title, *(table.shown(row[n]) for row in table.rows)])), _WRAPPED)
        for n, title in enumerate(table.columns)
    ]
    parts = [[0]]
    for n in range(1, len(needs)):
        if len(parts[-1]) > 1 and sum(needs[m] for m in parts[-1]) + needs[n] >= width:
            parts.append([0])
        parts[-1].append(n)
    return parts


def names(listing: str) -> list[str]:
    """The values of an option such as `--roles translator,grader`."""
    return list(dict.fromkeys(name.strip() for name in listing.split(",") if name.strip()))


def language_codes(listing: str) -> list[str]:
    return list(dict.fromkeys(map(language_code, names(listing))))
