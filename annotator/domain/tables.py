"""A table of results, as the window, the terminal, spreadsheets and the report all show it."""

from dataclasses import dataclass

Cell = str | int | float | None


@dataclass(frozen=True)
class Table:
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    note: str = ""
    decimals: int = 2

    def shown(self, cell: Cell) -> str:
        if cell is None:
            return "–"
        return f"{cell:z.{self.decimals}f}" if isinstance(cell, float) else str(cell)
