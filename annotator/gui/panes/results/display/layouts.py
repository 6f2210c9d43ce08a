"""How a tab's controls and cards make do with a narrow window or large text."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from annotator.gui.panes.results.display.cards import ResultCard, TableCard

_GAP, _LINE_GAP = 16, 6
_NARROWEST_CHART = 340


class Wrapping(QWidget):
    """A row of controls that goes on in another line, and so squeezes none."""

    def __init__(self, *controls: QWidget) -> None:
        super().__init__()
        self._controls = controls
        for control in controls:
            control.setParent(self)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._place()
        return super().event(event)

    def _place(self) -> None:
        height = max(control.sizeHint().height() for control in self._controls)
        x = y = 0
        for control in (control for control in self._controls if control.isVisibleTo(self)):
            width = min(control.sizeHint().width(), self.width())
            if x + width > self.width():
                x, y = 0, y + height + _LINE_GAP
            control.setGeometry(x, y, width, height)
            x += width + _GAP
        self.setFixedHeight(y + height)


class CardPair(QSplitter):
    """Two cards in halves, unless a table needs more."""

    def __init__(self, first: ResultCard, second: ResultCard) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=12)
        self._cards = first, second
        for card in self._cards:
            self.addWidget(card)
            if isinstance(card, TableCard):
                card.view.measured.connect(self._share)

    def _share(self) -> None:
        room = self.width() - self.handleWidth()
        first, second = (
            min(card.wanted_width, room - _NARROWEST_CHART)
            if isinstance(card, TableCard)
            else _NARROWEST_CHART
            for card in self._cards
        )
        if first + second > room:
            width = min(first, room // 2)
        else:
            width = min(max(room // 2, first), room - second)
        self.setSizes([width, room - width])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share()
