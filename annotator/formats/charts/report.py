"""The report: one HTML file that needs nothing else, and holds no script."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from annotator.domain.progress import Progress, quietly
from annotator.domain.tables import Table
from annotator.formats.charts.shapes import BoxPlot, Chart, HeatMap, Ranking, Shares

_HALF_WIDTH, _FULL_WIDTH = 470, 940
_MOST_COLUMNS_IN_HALF, _LONGEST_CELL_IN_HALF = 6, 60


@dataclass(frozen=True, eq=False)
class Figure:
    chart: Chart
    note: str = ""

    @property
    def wide(self) -> bool:
        """Whether it needs the whole width of the page."""
        match self.chart:
            case HeatMap(columns=columns):
                return len(columns) > 8
            case BoxPlot(boxes=boxes):
                return len(boxes) > 16
        return False

    @property
    def size(self) -> tuple[int, int]:
        """A chart of rows is as tall as they need, besides its title and labels."""
        width = _FULL_WIDTH if self.wide else _HALF_WIDTH
        match self.chart:
            case Ranking(bars=bars):
                return width, 80 + 24 * len(bars)
            case HeatMap(rows=rows) | Shares(rows=rows):
                return width, 100 + 24 * len(rows)
        return width, 320


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Table | Figure]
    lead: str = ""


@dataclass(frozen=True)
class Report:
    title: str
    description: str
    sections: Sequence[Section]
    cautions: Sequence[str] = ()
    colophon: str = ""
    facts: Sequence[str] = ()  # each a number, a space and a noun


def to_html(report: Report, progress: Progress = quietly) -> bytes:
    import jinja2

    from annotator.formats.charts.drawing import render

    figures = [b for section in report.sections for b in section.blocks if isinstance(b, Figure)]
    pictures = {}
    for done, figure in enumerate(figures):
        progress("Drawing charts", done / len(figures))
        picture = render(figure.chart, "svg", figure.size)
        pictures[figure] = base64.b64encode(picture.data).decode()
    source = (files("annotator.resources") / "report.html").read_text(encoding="utf-8")
    template = jinja2.Template(
        source, autoescape=True, trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    page: str = template.render(report=report, pictures=pictures, is_wide=_is_wide)
    return page.encode()


def _is_wide(table: Table) -> bool:
    longest = max((len(table.shown(cell)) for row in table.rows for cell in row), default=0)
    return len(table.columns) > _MOST_COLUMNS_IN_HALF or longest > _LONGEST_CELL_IN_HALF
