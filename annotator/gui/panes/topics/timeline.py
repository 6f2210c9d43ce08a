"""Documents as dots along their dates, so that gaps and strays show at a glance."""

import datetime
from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from annotator.domain.catalogue import Article, Document
from annotator.domain.wording import counted
from annotator.gui.platform import theme
from annotator.gui.widgets.parts import tooltip

_LINES = 3.4


def span_words(first: datetime.date, last: datetime.date) -> str:
    days = (last - first).days + 1
    return counted(days, "day") if days < 120 else f"{round(days / 30.44)} months"


class Timeline(QWidget):
    picked = Signal(int)  # a position among the entries

    def __init__(self) -> None:
        super().__init__(mouseTracking=True)
        self.setAccessibleName("Timeline")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._dates: dict[int, datetime.date] = {}
        self._titles: list[str] = []
        self._current: int | None = None

    def sizeHint(self) -> QSize:
        return QSize(0, round(self.fontMetrics().height() * _LINES))

    def show_entries(self, entries: Sequence[Article | Document]) -> None:
        self._dates = {n: entry.date for n, entry in enumerate(entries) if entry.date}
        self._titles = [entry.title for entry in entries]
        self.setAccessibleDescription(", ".join(self._labels()))
        self.setVisible(bool(self._dates))
        self.update()

    def highlight(self, position: int | None) -> None:
        self._current = position
        self.update()

    def _labels(self) -> tuple[str, ...]:
        if not self._dates:
            return ()
        first, last = min(self._dates.values()), max(self._dates.values())
        return str(first), span_words(first, last), str(last)

    @property
    def _radius(self) -> float:
        return self.fontMetrics().height() * 0.27

    @property
    def _axis(self) -> float:
        return self.height() - self.fontMetrics().height() * 1.5

    def dots(self) -> dict[int, QPointF]:
        """Dots that would cover each other are stacked."""
        days = {n: date.toordinal() for n, date in self._dates.items()}
        first, last = min(days.values(), default=0), max(days.values(), default=0)
        edge, size = 2 * self._radius, 2 * self._radius
        places, levels, start = {}, Counter[float](), -size
        for n in sorted(days, key=days.__getitem__):
            share = (days[n] - first) / (last - first) if last > first else 0.5
            x = edge + share * (self.width() - 2 * edge)
            start = start if x - start < size else x
            places[n] = x, levels[start]
            levels[start] += 1
        step = min(size, (self._axis - edge) / max(max(levels.values(), default=0) - 1, 1))
        return {n: QPointF(x, self._axis - level * step) for n, (x, level) in places.items()}

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("line"), 2))
            painter.drawLine(QPointF(0, self._axis), QPointF(self.width(), self._axis))
            painter.setPen(theme.colour("muted"))
            sides = (
                Qt.AlignmentFlag.AlignLeft,
                Qt.AlignmentFlag.AlignHCenter,
                Qt.AlignmentFlag.AlignRight,
            )
            for text, side in zip(self._labels(), sides, strict=False):
                painter.drawText(QRectF(self.rect()), side | Qt.AlignmentFlag.AlignBottom, text)
            for n, dot in sorted(self.dots().items(), key=lambda item: item[0] == self._current):
                current = n == self._current
                painter.setPen(QPen(theme.colour("window"), 1))
                painter.setBrush(theme.colour("accent" if current else "faint"))
                radius = self._radius * (1.45 if current else 1)
                painter.drawEllipse(dot, radius, radius)

    def _under(self, event: QMouseEvent) -> int | None:
        gaps = {n: (dot - event.position()).manhattanLength() for n, dot in self.dots().items()}
        near = (n for n, gap in gaps.items() if gap < 4 * self._radius)
        return min(near, key=gaps.__getitem__, default=None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        n = self._under(event)
        self.setToolTip("" if n is None else tooltip(f"{self._dates[n]}\n{self._titles[n]}"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (n := self._under(event)) is not None:
            self.picked.emit(n)
