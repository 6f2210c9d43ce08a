"""Charts as plain values. `drawing.render` makes pictures of them; this module stays light."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Box:
    label: str
    values: Sequence[float]
    is_person: bool = False


@dataclass(frozen=True)
class BoxPlot:
    title: str
    axis: str
    boxes: Sequence[Box]
    limits: tuple[float, float] | None = None


@dataclass(frozen=True)
class HeatMap:
    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float | None]]
    decimals: int = 2
    signed: bool = False  # its colours part at zero


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    label: str
    group: str = ""


@dataclass(frozen=True)
class Scatter:
    title: str
    x_axis: str
    y_axis: str
    points: Sequence[Point]


@dataclass(frozen=True)
class Curves:
    """A line through each group's points, and one point that stands out."""

    title: str
    x_axis: str
    y_axis: str
    points: Sequence[Point]
    marked: Point


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    low: float | None = None
    high: float | None = None
    is_person: bool = False


@dataclass(frozen=True)
class Ranking:
    """Values with their ranges, from the top down."""

    title: str
    axis: str
    bars: Sequence[Bar]


@dataclass(frozen=True)
class Shares:
    """For each row, how a whole divides into ordered parts."""

    title: str
    rows: Sequence[str]
    parts: Sequence[str]
    counts: Sequence[Sequence[float]]


@dataclass(frozen=True)
class BeforeAfter:
    """The same numbered things in two orders. Those in `moved` stand out."""

    title: str
    rows: tuple[str, str]
    before: Sequence[int]
    after: Sequence[int]
    moved: Sequence[int]


Chart = BoxPlot | HeatMap | Scatter | Curves | Ranking | Shares | BeforeAfter


@dataclass(frozen=True)
class Theme:
    paper: str = "#ffffff"
    ink: str = "#1f2328"
    grid: str = "#dfe3e8"
    system: str = "#2f6fb7"
    person: str = "#c2620a"
    strong: str = "#0b4a9c"  # a heat map's highest value


PRINT = Theme()
DARK = Theme("#1e1f22", "#e6e8eb", "#3d4046", "#6fb0f5", "#f2a552", "#9ccaff")


@dataclass(frozen=True)
class Spot:
    """Where a box, cell, point or bar was drawn, in shares of the picture from its top left."""

    index: int  # a heat map counts its cells row by row
    left: float
    top: float
    right: float
    bottom: float
    text: str

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


@dataclass(frozen=True)
class Picture:
    data: bytes
    spots: tuple[Spot, ...]
