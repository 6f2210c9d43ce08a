"""A table of results, as the window, the terminal, spreadsheets and the report all show it."""

from dataclasses import dataclass

Cell = str | int | float | None


class PValue(float):
    """A probability that is never shown as zero, however small it is."""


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
        if isinstance(cell, PValue) and cell < (least := 10**-self.decimals):
            return f"<{self.shown(least)}"
        if isinstance(cell, float):
            return f"{cell:z.{self.decimals}f}"
        return f"{cell:,}" if isinstance(cell, int) else str(cell)
