"""A chart, drawn off the interface thread to fit its room. Its marks can be clicked."""

import math
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from annotator.domain.progress import Progress
from annotator.formats.charts import shapes
from annotator.formats.charts.shapes import Chart, Picture, Spot
from annotator.formats.files.output import write_file
from annotator.gui.platform import file_dialogs, theme
from annotator.gui.session import jobs
from annotator.gui.widgets.parts import tooltip

_KINDS = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF document"}
_EXPORT_ZOOM = 3
_RESIZE_MS = 80
_SMALLEST = (300, 190)  # below this, labels would crowd the chart out


def _render(chart: Chart, format: str, *size: tuple[float, float], **style: Any) -> Picture:
    from annotator.formats.charts.drawing import render

    return render(chart, format, *size, **style)


class ChartView(QWidget):
    picked = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(accessibleName=name, mouseTracking=True)
        self.setMinimumSize(160, 110)
        self.chart: Chart | None = None
        self.image = QImage()
        self.spots: tuple[Spot, ...] = ()
        self._asked: object = None
        self._background = jobs.Background(self)
        self._resizing = QTimer(self, singleShot=True, interval=_RESIZE_MS)
        self._resizing.timeout.connect(self._draw)

    def show_chart(self, chart: Chart | None) -> None:
        if chart != self.chart:
            self.chart, self.image, self.spots = chart, QImage(), ()
            self.setAccessibleDescription(chart.title if chart else "")
            self.update()
        self._draw()

    def _draw(self) -> None:
        base = shapes.DARK if theme.current.dark else shapes.PRINT
        colours = replace(base, paper=theme.colour("base").name(), ink=theme.colour("text").name())
        width, height = self.width(), self.height()
        zoom = min(theme.zoom() / 100, width / _SMALLEST[0], height / _SMALLEST[1])
        size, scale = (width / zoom, height / zoom), zoom * self.devicePixelRatioF()
        if self._asked == (asked := (self.chart, colours, size, scale)):
            return
        self._asked = asked
        self._background.cancel()
        if self.chart:
            untitled = replace(self.chart, title="")  # its card has the title

            def job(progress: Progress) -> Picture:
                return _render(untitled, "png", size, theme=colours, zoom=scale, progress=progress)

            self._background.start(job, self._take)

    def _take(self, picture: Picture) -> None:
        self.image, self.spots = QImage.fromData(picture.data), picture.spots
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resizing.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.image.isNull():
                painter.setPen(theme.colour("muted"))
                text = "Drawing…" if self.chart else "Nothing to draw yet."
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, text)
            else:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(self.rect(), self.image)

    def _spot_at(self, position: QPointF) -> Spot | None:
        x, y = position.x() / self.width(), position.y() / self.height()
        under = [s for s in self.spots if s.left <= x <= s.right and s.top <= y <= s.bottom]
        return min(under, key=lambda s: math.dist(s.centre, (x, y)), default=None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        self.setToolTip(tooltip(spot.text) if spot else "")
        self.setCursor(Qt.CursorShape.PointingHandCursor if spot else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        if spot and event.button() is Qt.MouseButton.LeftButton:
            self.picked.emit(spot.index)

    def _printed(self, chart: Chart, format: str) -> bytes:
        """On white and with its title, whatever the window's colours."""
        return jobs.wait_for("Drawing", lambda _: _render(chart, format, zoom=_EXPORT_ZOOM)).data

    def copy(self) -> None:
        if self.chart:
            QApplication.clipboard().setImage(QImage.fromData(self._printed(self.chart, "png")))

    def export(self) -> None:
        chart = self.chart
        if chart and (path := file_dialogs.pick_target(self, "Export chart", chart.title, _KINDS)):
            write_file(path, self._printed(chart, path.suffix.lower()[1:]), overwrite=True)
