"""What every kind of import has in common: read everything first, then write once."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from annotator.domain.progress import Progress
from annotator.domain.scales import Scale
from annotator.domain.settings import Settings
from annotator.domain.tables import Cell, Table
from annotator.domain.wording import counted, listed, shortened
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.columns import Column
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction
from annotator.text.dates import Order

PREVIEW_ROWS = 50


@dataclass(frozen=True)
class ImportReport:
    added: Counter[str] = field(default_factory=Counter)  # by singular noun, such as "grade"
    notes: list[str] = field(default_factory=list)
    outcome: list[str] = field(default_factory=list)  # what happened, where counts cannot say it

    @property
    def headline(self) -> str:
        lines = [f"Imported {amounts(self.added)}."] if +self.added else []
        return "\n".join(lines + self.outcome) or "Nothing new to import."

    def note(self, what: str, noun: str, names: Sequence[str], most: int = 20) -> None:
        """One line for all the cases of a kind, and none if there are none."""
        if names:
            self.notes.append(f"{what} ({counted(len(names), noun)}): {listed(names, most)}.")


@dataclass(frozen=True)
class Options:
    """What the user says about the files, where they do not speak for themselves."""

    mapping: Mapping[str, str] = field(default_factory=dict)  # column name to header
    order: Order | None = None
    licence: str = ""
    encoding: str = ""
    language: str = ""  # where a file states none
    scale: Scale | None = None  # of new questions


@dataclass(frozen=True)
class ImportPlan:
    """Files that have been read. Nothing reaches the project before `write`."""

    found: str  # such as "295 articles"
    preview: Table
    write: Callable[[Transaction, Progress], ImportReport]
    notes: Sequence[str] = ()
    close: Callable[[], None] = lambda: None


@dataclass(frozen=True)
class ImportKind:
    name: str
    label: str
    expects: str  # which files it takes, in a sentence
    recognises: Callable[[Sequence[InputFile]], bool]
    read: Callable[[Project, Sequence[InputFile], Options, Progress], ImportPlan]
    columns: Callable[[Settings], Sequence[Column]] = lambda settings: ()
    unmistakable: bool = False  # so that a script need not name it
    has_articles: bool = False  # so that the order of dates and the licence apply


def amounts(counts: Mapping[str, int]) -> str:
    return listed((counted(number, noun) for noun, number in counts.items() if number), 20)


def preview(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Table:
    shown = (
        tuple(shortened(cell, 120) if isinstance(cell, str) else cell for cell in row)
        for row in islice(rows, PREVIEW_ROWS)
    )
    return Table("Preview", tuple(columns), tuple(shown))
