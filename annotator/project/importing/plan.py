"""What every kind of import has in common: read everything first, then write once."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from annotator.domain.progress import Progress
from annotator.domain.study.scales import Scale
from annotator.domain.tables import Cell, Table
from annotator.domain.wording import counted, listed, shortened
from annotator.formats.files.reading import InputFile
from annotator.formats.study.record import ONE_COLUMN, Use
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction
from annotator.text.dates import Order

PREVIEW_ROWS = 50
NO_USE = str(Use.NONE)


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
    # What columns hold, by table and header, where several may hold the same. "" is any table.
    uses: Mapping[tuple[str, str], str] = field(default_factory=dict)

    @property
    def choices(self) -> dict[tuple[str, str], str]:
        return {("", header): name for name, header in self.mapping.items() if header} | dict(
            self.uses
        )


@dataclass(frozen=True)
class ColumnUse:
    table: str
    header: str
    example: str
    use: str


@dataclass(frozen=True)
class Columns:
    """The columns of the tables, and what each is taken for."""

    offered: Mapping[str, str] = field(default_factory=dict)  # the label of each use
    found: Sequence[ColumnUse] = ()
    single: bool = False  # no two columns can have the same use

    def with_use(self, options: Options, column: ColumnUse, use: str) -> Options:
        """The options once the user has said what a column holds."""
        if self.single:
            freed = {column.use: ""} if column.use != NO_USE else {}
            taken = {use: column.header} if use != NO_USE else {}
            return replace(options, mapping={**options.mapping, **freed, **taken})
        others = (it for it in self.found if (it.table, it.use) == (column.table, use))
        displaced = {(it.table, it.header): NO_USE for it in others if use in ONE_COLUMN}
        return replace(
            options, uses={**options.uses, **displaced, (column.table, column.header): use}
        )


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
    columns: Callable[[Project, Sequence[InputFile], Options], Columns] = lambda *_: Columns()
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
