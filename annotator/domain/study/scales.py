"""What an answer on a scale can be, and what it means."""

from dataclasses import dataclass

from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import N_

Number = int | float
LARGEST = 1_000_000
MOST_POINTS = 11


def plain(value: Number) -> Number:
    """4.0 and 4 are the same answer, so they are stored alike."""
    return int(value) if value == int(value) else value


@dataclass(frozen=True)
class ScalePoint:
    value: int
    name: str = ""
    meaning: str = ""


@dataclass(frozen=True)
class Scale:
    """Points to pick from or, without points, any number in a range."""

    low: int
    high: int
    points: tuple[ScalePoint, ...] = ()

    def __post_init__(self) -> None:
        if not -LARGEST <= self.low < self.high <= LARGEST:
            raise AnnotatorError(
                f"A scale cannot run from {self.low} to {self.high}. Its lowest value comes "
                f"first, and neither end may be beyond {LARGEST:,}."
            )
        values = [point.value for point in self.points]
        if values and (len(values) > MOST_POINTS or values != [*range(self.low, self.high + 1)]):
            raise AnnotatorError(
                f"A scale has at most {MOST_POINTS} points, one for each whole number from its "
                "lowest to its highest."
            )

    @classmethod
    def of(cls, *points: ScalePoint) -> "Scale":
        return cls(points[0].value, points[-1].value, points)

    @classmethod
    def between(cls, low: int, high: int) -> "Scale":
        """Unlabelled points if there are few enough, and otherwise a range."""
        values = range(low, high + 1) if high - low < MOST_POINTS else ()
        return cls(low, high, tuple(map(ScalePoint, values)))

    def __str__(self) -> str:
        if self == YES_NO:
            return "yes (1) or no (0)"
        return f"{self.low} to {self.high}"

    def holds(self, value: Number) -> bool:
        """A mean of several ratings lies between the points."""
        return self.low <= value <= self.high


YES_NO = Scale.of(ScalePoint(0, N_("No")), ScalePoint(1, N_("Yes")))

POOR = 2
RATINGS = (
    ScalePoint(
        1, N_("Unacceptable"), N_("Needs restructuring as a whole; a few moves would not mend it.")
    ),
    ScalePoint(
        POOR, N_("Poor"), N_("Loses the thread in places; a few moves would make it acceptable.")
    ),
    ScalePoint(
        3, N_("Acceptable"), N_("Makes sense and needs no revision, though it could read better.")
    ),
    ScalePoint(4, N_("Perfect"), N_("No other order would be better.")),
)
