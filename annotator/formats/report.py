"""The report: one HTML file that needs nothing else, and holds no script."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources import files

from annotator.domain.progress import Progress, quietly
from annotator.domain.tables import Table
from annotator.formats.charts import BoxPlot, Chart, HeatMap

_HALF_SIZE, _FULL_SIZE = (470, 320), (940, 400)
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
    facts: dict[str, int] = field(default_factory=dict)


def to_html(report: Report, progress: Progress = quietly) -> bytes:
    import jinja2

    from annotator.formats.drawing import render

    figures = [b for section in report.sections for b in section.blocks if isinstance(b, Figure)]
    pictures = {}
    for done, figure in enumerate(figures):
        progress("Drawing charts", done / len(figures))
        picture = render(figure.chart, "svg", _FULL_SIZE if figure.wide else _HALF_SIZE)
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
