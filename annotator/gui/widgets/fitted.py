"""Texts that are seen whole, without a scroll bar of their own."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QResizeEvent

from annotator.gui.platform import theme
from annotator.gui.widgets.text import TextView

_SCALES = (1, 0.95, 0.9, 0.85, 0.8)


class FittedView(TextView):
    """Its letters shrink a little if that makes the text fit, unless the user has enlarged them."""

    def fit(self) -> None:
        document, room = self.document(), self.maximumViewportSize()
        trial, fitting = document.clone(), self.font()
        trial.setTextWidth(room.width())
        for scale in _SCALES if theme.zoom() <= 100 and document.characterCount() < 4_000 else ():
            font = QFont(self.font())
            font.setPointSizeF(font.pointSizeF() * scale)
            trial.setDefaultFont(font)
            if trial.size().height() <= room.height():
                fitting = font
                break
        if fitting != document.defaultFont():
            document.setDefaultFont(fitting)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()


class GrowingView(TextView):
    """As tall as its text."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().documentLayout().documentSizeChanged.connect(self._grow)

    def _grow(self) -> None:
        self.setMinimumHeight(round(self.document().size().height()) + 2 * self.frameWidth() + 1)
