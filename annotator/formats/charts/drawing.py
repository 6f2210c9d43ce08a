"""Draws charts with matplotlib, without pyplot or Qt. Import this late: it takes a second."""

import io
import textwrap
import threading
from collections.abc import Iterator
from itertools import cycle
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import boxplot_stats
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import Patch, Rectangle
from matplotlib.transforms import Bbox

from annotator.domain.progress import Progress, quietly
from annotator.domain.wording import shortened
from annotator.formats.charts.shapes import (
    PRINT,
    BeforeAfter,
    BoxPlot,
    Chart,
    Curves,
    HeatMap,
    Picture,
    Ranking,
    Scatter,
    Shares,
    Spot,
    Theme,
)
from annotator.formats.charts.style import style

_DPI = 96
_LONGEST_LABEL = 24
_MOST_NAMED_POINTS = 70
_POINT_REACH, _TALLEST_ROW = 7, 52  # pixels
_UNDATED: dict[str, dict[str, None]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
# matplotlib's settings and font objects are shared by all threads.
_drawing = threading.Lock()

# A thing drawn: its index, two opposite corners in data coordinates, and what it shows.
_Marks = Iterator[tuple[int, tuple[float, float], tuple[float, float], str]]


def render(
    chart: Chart,
    format: str,
    size: tuple[float, float] = (720, 420),
    *,
    theme: Theme = PRINT,
    zoom: float = 1,
    progress: Progress = quietly,
) -> Picture:
    """`size` is in pixels before `zoom`. The same chart gives the same bytes."""
    with _drawing, mpl.rc_context(style(chart, theme)):  # type: ignore[arg-type]
        progress("Drawing", None)  # a chart that waited its turn may be wanted no longer
        figure = Figure((size[0] / _DPI, size[1] / _DPI), _DPI, layout="constrained")
        axes = figure.add_subplot()
        if chart.title:
            # matplotlib's own wrapping reads dollar signs as mathematics, whatever its settings.
            title = textwrap.fill(chart.title, int(size[0] / 9))
            figure.suptitle(title, x=0.012, ha="left", size=10.5, weight="bold")
        marks = list(_DRAW[type(chart)](axes, chart, theme))
        if engine := figure.get_layout_engine():  # left to `savefig`, it would draw all twice
            engine.execute(figure)
            figure.set_layout_engine(None)
        data = io.BytesIO()
        figure.savefig(data, format=format, dpi=_DPI * zoom, metadata=_UNDATED[format])
        return Picture(data.getvalue(), tuple(_spot(figure, axes, *mark) for mark in marks))


def _spot(
    figure: Figure, axes: Axes, index: int, a: tuple[float, ...], b: tuple[float, ...], text: str
) -> Spot:
    box = Bbox(axes.transData.transform([a, b])).padded(_POINT_REACH if a == b else 0)
    box = box.transformed(figure.transFigure.inverted())
    return Spot(index, box.xmin, 1 - box.ymax, box.xmax, 1 - box.ymin, text)


def _label(text: str) -> str:
    return shortened("".join(c if c.isprintable() else " " for c in text), _LONGEST_LABEL)


def _name_people(axes: Axes, theme: Theme) -> None:
    kinds = [
        Patch(fc=(theme.system, 0.3), ec=theme.system, label="Systems"),
        Patch(fc=(theme.person, 0.3), ec=theme.person, ls="--", label="Summarizers, by letter"),
    ]
    axes.figure.legend(handles=kinds, loc="outside lower right", ncols=2)


def _slant_if_crowded(axes: Axes, labels: list[str]) -> None:
    room = (axes.figure.bbox.width - 90) / max(len(labels), 1)
    slanted = 7.5 * max(map(len, labels), default=0) > room
    turn: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(range(len(labels)), labels, **(turn if slanted else {}))


def _box_plot(axes: Axes, chart: BoxPlot, theme: Theme) -> _Marks:
    """All the boxes of a kind are drawn at one go, which is several times as fast as one by one."""
    for is_person, colour, dashes in ((False, theme.system, "-"), (True, theme.person, "--")):
        places = [n for n, box in enumerate(chart.boxes) if box.is_person == is_person]
        found = {n: boxplot_stats(np.array(chart.boxes[n].values))[0] for n in places}
        if not found:
            continue
        x = np.array(places)
        q1, q3, low, high, median, mean = (
            [own[name] for own in found.values()]
            for name in ("q1", "q3", "whislo", "whishi", "med", "mean")
        )
        corners = np.array([[x - 0.3, q1], [x + 0.3, q1], [x + 0.3, q3], [x - 0.3, q3]])
        boxes = list(corners.transpose(2, 0, 1))
        axes.add_collection(PolyCollection(boxes, fc=(colour, 0.3), ec=colour, ls=dashes))
        ends = np.tile(x, 2)
        axes.vlines(ends, low + q3, q1 + high, color=colour, lw=1)
        axes.hlines(low + high, ends - 0.15, ends + 0.15, color=colour, lw=1)
        axes.hlines(median, x - 0.3, x + 0.3, color=colour, lw=2.5)
        axes.plot(x, mean, "D", ms=4, color=theme.ink)
        far = [(n, value) for n, own in found.items() for value in np.unique(own["fliers"])]
        axes.plot(
            [n for n, _ in far], [value for _, value in far], "o", ms=4, mec=colour, mfc="none"
        )
    _slant_if_crowded(axes, [_label(box.label) for box in chart.boxes])
    axes.set(xlim=(-0.6, len(chart.boxes) - 0.4), ylabel=chart.axis)
    if chart.limits:
        axes.set_ylim(chart.limits)
        axes.locator_params("y", integer=True)
    axes.grid(axis="y")
    if any(box.is_person for box in chart.boxes):
        _name_people(axes, theme)
    bottom, top = axes.get_ylim()
    for place, box in enumerate(chart.boxes):
        yield place, (place - 0.5, bottom), (place + 0.5, top), box.label


def _heat_map(axes: Axes, chart: HeatMap, theme: Theme) -> _Marks:
    known = [value for row in chart.values for value in row if value is not None]
    low, high = min(known, default=0), max(known, default=1)
    # Numbers shrink with their cells, so that none runs into its neighbour.
    across = (axes.figure.bbox.width - 70) / max(len(chart.columns), 1) / (chart.decimals + 2)
    down = (axes.figure.bbox.height - 60) / max(len(chart.rows), 1)
    size = min(mpl.rcParams["font.size"], 1.1 * across, 0.7 * down)
    above, below = (
        LinearSegmentedColormap.from_list("", [theme.paper, end])
        for end in (theme.strong, theme.person)
    )
    for y, row in enumerate(chart.values):
        for x, value in enumerate(row):
            if value is None:
                axes.text(x, y, "–", ha="center", va="center")
                continue
            depth = (value - low) / (high - low) if high > low else 0.5
            fill = above(0.12 + 0.88 * depth)
            if chart.signed:
                depth = abs(value) / (max(high, -low) or 1)
                fill = (below if value < 0 else above)(depth)
            axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=fill, ec=theme.paper, lw=2))
            shown = f"{value:z.{chart.decimals}f}"
            ink = theme.paper if depth > 0.55 else theme.ink
            axes.text(x, y, shown, ha="center", va="center", color=ink, size=size)
            about = f"{chart.rows[y]}, {chart.columns[x]}: {shown}"
            yield y * len(row) + x, (x - 0.5, y - 0.5), (x + 0.5, y + 0.5), about
    _slant_if_crowded(axes, [_label(column) for column in chart.columns])
    axes.set_yticks(range(len(chart.rows)), [_label(row) for row in chart.rows])
    axes.set(xlim=(-0.5, len(chart.columns) - 0.5), ylim=(len(chart.rows) - 0.5, -0.5))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    _cap_row_height(axes, len(chart.rows))


def _cap_row_height(axes: Axes, rows: int) -> None:
    """A few rows stay at the top, and are not spread over a tall picture."""
    share = (rows * _TALLEST_ROW + 100) / axes.figure.bbox.height
    engine = axes.figure.get_layout_engine()
    if share < 1 and isinstance(engine, ConstrainedLayoutEngine):
        engine.set(rect=(0, 1 - share, 1, share))


def _scatter(axes: Axes, chart: Scatter, theme: Theme) -> _Marks:
    groups = list(dict.fromkeys(point.group for point in chart.points))
    few = len(chart.points) <= _MOST_NAMED_POINTS
    size, alpha = (34, 0.9) if len(chart.points) < 100 else (16, 0.65)
    drawn = []
    for number, (group, marker) in enumerate(zip(groups, cycle("osD^vPX<>*"))):
        xs, ys = zip(*((p.x, p.y) for p in chart.points if p.group == group), strict=True)
        colour = f"C{number}" if len(groups) > 1 else theme.system
        drawn.append(axes.scatter(xs, ys, size, color=colour, marker=marker, alpha=alpha, lw=0))
    if len(groups) > 1:
        columns = max(int(axes.figure.bbox.width / 105), 1)
        axes.figure.legend(
            drawn, groups, loc="outside lower center", ncols=columns, handletextpad=0.1
        )
    axes.set(xlabel=chart.x_axis, ylabel=chart.y_axis)
    axes.margins(0.12 if few else 0.05)
    axes.locator_params("x", nbins=6)
    axes.grid()
    if few:
        _name_points(axes, chart)
    for index, point in enumerate(chart.points):
        place = (point.x, point.y)
        yield index, place, place, ", ".join(filter(None, (point.label, point.group)))


def _name_points(axes: Axes, chart: Scatter) -> None:
    """Each name takes the first place around its point where it covers nothing, if there is one."""
    assert isinstance(axes.figure, Figure)
    axes.figure.draw_without_rendering()
    centres = axes.transData.transform([(point.x, point.y) for point in chart.points])
    taken = [Bbox([centre, centre]).padded(3) for centre in centres]
    for point, (x, y) in zip(chart.points, centres, strict=True):
        name = axes.annotate(
            _label(point.label), (point.x, point.y), (0, 0), textcoords="offset pixels", size=7.5
        )
        name.set_in_layout(False)
        width, height = name.get_window_extent().size
        across, up = (
            (-width / 2, 5, -width - 5),
            (5, -height - 4, -height / 2, height + 5, -2 * height - 4),
        )
        boxes = [Bbox.from_bounds(x + dx, y + dy, width, height) for dy in up for dx in across]
        inside = [box for box in boxes if axes.bbox.x0 < box.x0 and box.x1 < axes.figure.bbox.x1]
        box = min(inside or boxes, key=lambda box: box.count_overlaps(taken))
        taken.append(box)
        name.set(
            position=((box.x0 - x) * 72 / _DPI, (box.y0 - y) * 72 / _DPI),
            va="bottom",
            anncoords="offset points",
        )


def _curves(axes: Axes, chart: Curves, theme: Theme) -> _Marks:
    groups = dict.fromkeys(point.group for point in chart.points)
    for group, dashes in zip(groups, cycle(("-", "--", ":"))):
        xs, ys = zip(*((p.x, p.y) for p in chart.points if p.group == group), strict=True)
        axes.plot(xs, ys, ls=dashes, marker="o", ms=3, color=theme.system, label=group)
    marked = chart.marked
    axes.plot(marked.x, marked.y, "D", ms=7, color=theme.person, label=marked.label)
    axes.set(xlabel=chart.x_axis, ylabel=chart.y_axis, xlim=(0, None), ylim=(0, None))
    axes.legend(loc="lower left", ncols=2)
    axes.grid()
    for index, point in enumerate(chart.points):
        yield index, (point.x, point.y), (point.x, point.y), f"{point.group}, {point.label}"


def _ranking(axes: Axes, chart: Ranking, theme: Theme) -> _Marks:
    for place, bar in enumerate(chart.bars):
        colour = theme.person if bar.is_person else theme.system
        if bar.low is not None and bar.high is not None:
            axes.plot([bar.low, bar.high], [place, place], color=colour, lw=2, alpha=0.55)
        axes.plot(bar.value, place, "D" if bar.is_person else "o", color=colour)
    axes.set_yticks(range(len(chart.bars)), [_label(bar.label) for bar in chart.bars])
    axes.set(xlabel=chart.axis, ylim=(len(chart.bars) - 0.4, -0.6))
    axes.locator_params("x", nbins=6)
    axes.grid()
    _cap_row_height(axes, len(chart.bars))
    low, high = axes.get_xlim()
    for place, bar in enumerate(chart.bars):
        yield place, (low, place - 0.5), (high, place + 0.5), bar.label


def _shares(axes: Axes, chart: Shares, theme: Theme) -> _Marks:
    last = max(len(chart.parts) - 1, 1)
    fills = [mpl.colormaps["RdBu"](0.8 - 0.6 * n / last) for n in range(len(chart.parts))]
    for y, counts in enumerate(chart.counts):
        left = 0.0
        for x, count in enumerate(counts):
            if count:
                share = 100 * count / sum(counts)
                axes.barh(y, share, 0.7, left, color=fills[x], edgecolor=theme.paper)
                if share >= 7:
                    axes.text(left + share / 2, y, f"{share:.0f}", ha="center", va="center", c="k")
                about = f"{chart.rows[y]}, {chart.parts[x]}: {share:.0f}%"
                yield y * len(counts) + x, (left, y - 0.35), (left + share, y + 0.35), about
                left += share
    axes.set_yticks(range(len(chart.rows)), [_label(row) for row in chart.rows])
    axes.set(xlim=(0, 100), xlabel="Share (%)", ylim=(len(chart.rows) - 0.4, -0.6))
    keys = [Patch(facecolor=fill) for fill in fills]
    columns = len(keys) if axes.figure.bbox.width > 105 * len(keys) else 2
    axes.figure.legend(keys, chart.parts, loc="outside lower center", ncols=columns)
    _cap_row_height(axes, len(chart.rows) + 1)


def _before_after(axes: Axes, chart: BeforeAfter, theme: Theme) -> _Marks:
    size = min(9, 0.3 * axes.figure.bbox.width / len(chart.before))
    for x, number in enumerate(chart.before):
        moved, ends = number in chart.moved, [x, chart.after.index(number)]
        colour, fill = (theme.person, theme.person) if moved else (theme.system, theme.paper)
        axes.plot(ends, [0, 1], c=colour, lw=2.2 if moved else 1, ls="-" if moved else ":")
        box = {"boxstyle": "round,pad=0.45", "fc": fill, "ec": colour}
        look: dict[str, Any] = {"c": theme.paper} if moved else {}
        for y, end in enumerate(ends):
            axes.text(end, y, str(number), ha="center", va="center", size=size, bbox=box, **look)
            about = f"Sentence {number}: place {ends[0] + 1}, then {ends[1] + 1}"
            yield number, (end - 0.5, y - 0.2), (end + 0.5, y + 0.2), about
    axes.set_yticks([0, 1], chart.rows)
    axes.set(xticks=[], xlim=(-0.6, len(chart.before) - 0.4), ylim=(1.25, -0.25))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


_DRAW: dict[type, Any] = {
    BeforeAfter: _before_after,
    BoxPlot: _box_plot,
    HeatMap: _heat_map,
    Scatter: _scatter,
    Curves: _curves,
    Ranking: _ranking,
    Shares: _shares,
}
