"""Sentences as cards that can be dragged. The list only asks for a move; its owner makes it."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTextDocument,
)
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from annotator.domain.interface import _
from annotator.gui.platform import theme
from annotator.gui.widgets.table import Index
from annotator.gui.widgets.text import direction, text_option

_GAP, _PADDING = 2, 5
_LIFTED_SCALE = 0.8
_EDGE = 36  # a drag this close to the top or bottom scrolls the list
_SCROLL_MS, _FASTEST_SCROLL = 16, 28


@dataclass(frozen=True)
class SentenceCard:
    number: int  # its place before any move
    text: str
    moved: bool


@dataclass
class _Drag:
    row: int
    start: QPoint
    pointer: QPoint
    lifted: bool = False


class _Delegate(QStyledItemDelegate):
    def __init__(self, cards: "Cards") -> None:
        super().__init__(cards)
        self._cards = cards

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._cards.card_size(index.row())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setOpacity(0.35 if index.row() == self._cards.lifted_row else 1)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        self._cards.draw_card(painter, option.rect, index.row(), selected)
        painter.restore()


class Cards(QListWidget):
    dropped = Signal(int, int)  # a card's place, and the place that it should have

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Sentences"))
        self.setStyleSheet("QListView { background: transparent; border: none; }")
        self.setProperty("role", "quoting")
        self.setItemDelegate(_Delegate(self))
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        self.cards: Sequence[SentenceCard] = ()
        self.language = ""
        self._documents: dict[str, QTextDocument] = {}
        self._drag: _Drag | None = None
        self._scroller = QTimer(self, interval=_SCROLL_MS)
        self._scroller.timeout.connect(self._scroll)
        theme.current.changed.connect(self._restyle)

    def show_cards(self, cards: Sequence[SentenceCard], language: str, current: int) -> None:
        self._end_drag()
        if language != self.language or self._documents.keys() - {card.text for card in cards}:
            self._documents = {}
        self.cards, self.language = cards, language
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self.addItems([f"{card.number}. {card.text}" for card in cards])  # for screen readers
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self.setCurrentRow(current)
        self.scrollTo(self.currentIndex())

    def _restyle(self) -> None:
        self._documents = {}
        self.scheduleDelayedItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(self.fontMetrics().height())

    @property
    def _gutter(self) -> int:
        return self.fontMetrics().horizontalAdvance("0" * max(len(str(self.count())), 2)) + 10

    def _document(self, row: int) -> QTextDocument:
        text = self.cards[row].text
        if text not in self._documents:
            made = self._documents[text] = QTextDocument(documentMargin=0, defaultFont=self.font())
            made.setDefaultTextOption(text_option(self.language))
            made.setPlainText(text)
        document = self._documents[text]
        width = max(self.viewport().width() - self._gutter - 3 * _PADDING - 2, 20)
        if document.textWidth() != width:
            document.setTextWidth(width)
        return document

    def card_size(self, row: int) -> QSize:
        height = round(self._document(row).size().height()) + 2 * (_PADDING + _GAP)
        return QSize(self.viewport().width(), height)

    def draw_card(self, painter: QPainter, rect: QRect, row: int, selected: bool) -> None:
        card, document = self.cards[row], self._document(row)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        box = rect.adjusted(1, _GAP, -1, -_GAP)
        painter.setPen(theme.colour("accent" if selected and self.hasFocus() else "line"))
        painter.setBrush(theme.colour("accent_tint" if selected else "base"))
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        inner = box.adjusted(_PADDING, _PADDING, -_PADDING, -_PADDING)
        side = direction(self.language)
        badge = QRect(inner.topLeft(), QSize(self._gutter, self.fontMetrics().height() + 2))
        self._draw_number(painter, QStyle.visualRect(side, inner, badge), card)
        text = inner.adjusted(self._gutter + _PADDING, 0, 0, 0)
        painter.translate(QStyle.visualRect(side, inner, text).topLeft())
        document.drawContents(painter, QRectF(0, 0, text.width(), text.height()))

    def _draw_number(self, painter: QPainter, badge: QRect, card: SentenceCard) -> None:
        """A moved card's number is filled in, which tells it apart without colour too."""
        painter.setPen(Qt.PenStyle.NoPen)
        if card.moved:
            painter.setBrush(theme.colour("accent"))
            painter.drawRoundedRect(badge, 5, 5)
        painter.setPen(theme.colour("on_accent" if card.moved else "muted"))
        painter.setFont(self.font())
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(card.number))

    # Qt's own drag and drop blocks the event loop and cannot say "no move", so this is by hand.

    @property
    def lifted_row(self) -> int | None:
        return self._drag.row if self._drag and self._drag.lifted else None

    def _rect(self, row: int) -> QRect:
        return self.visualItemRect(self.item(row))

    def _target(self, drag: _Drag) -> int:
        """The place that the card would have: after each other card whose middle is above."""
        others = (row for row in range(self.count()) if row != drag.row)
        return sum(self._rect(row).center().y() < drag.pointer.y() for row in others)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._end_drag()
        point = event.position().toPoint()
        if event.button() is Qt.MouseButton.LeftButton and (item := self.itemAt(point)):
            # Scrolling a half-hidden card into view would pull it from under the pointer.
            self.setAutoScroll(False)
            self.setCurrentItem(item)
            self.setAutoScroll(True)
            self._drag = _Drag(self.row(item), point, point)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if drag := self._drag:
            drag.pointer = event.position().toPoint()
            far = (drag.pointer - drag.start).manhattanLength() >= QApplication.startDragDistance()
            if far and not drag.lifted:
                drag.lifted = True
                self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
                self._scroller.start()
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag = self._drag
        self._end_drag()
        if drag and drag.lifted:
            drag.pointer = event.position().toPoint()
            self.dropped.emit(drag.row, self._target(drag))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._drag:
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self._end_drag()

    def keyboardSearch(self, search: str) -> None:
        """A mistyped rating must not jump to the card with that number."""

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end_drag()
        super().focusOutEvent(event)

    def _end_drag(self) -> None:
        self._drag = None
        self._scroller.stop()
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        self.viewport().update()

    def _scroll(self) -> None:
        """The further the pointer is into the edge, the faster."""
        if self._drag:
            y, bottom = self._drag.pointer.y(), self.viewport().height()
            depth = min(y - _EDGE, 0) or max(y - bottom + _EDGE, 0)
            step = max(-_FASTEST_SCROLL, min(round(depth / 3), _FASTEST_SCROLL))
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + step)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()  # the lifted card stays with the pointer

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (drag := self._drag) and drag.lifted:
            with QPainter(self.viewport()) as painter:
                self._draw_gap(painter, drag)
                self._draw_lifted(painter, drag)

    def _draw_lifted(self, painter: QPainter, drag: _Drag) -> None:
        """Small, and its first line only, so that it does not hide where it is going."""
        line = self._document(drag.row).firstBlock().layout().lineAt(0)
        size = QSize(self.viewport().width(), round(line.height()) + 2 * (_PADDING + _GAP))
        top = max(0, min(drag.pointer.y(), self.viewport().height()) - size.height() // 2)
        painter.translate(size.width() * (1 - _LIFTED_SCALE) / 2, top)
        painter.scale(_LIFTED_SCALE, _LIFTED_SCALE)
        self.draw_card(painter, QRect(QPoint(), size), drag.row, selected=True)

    def _draw_gap(self, painter: QPainter, drag: _Drag) -> None:
        if (target := self._target(drag)) != drag.row:
            rect = self._rect(target)
            y = max(rect.top(), 1) if target < drag.row else rect.bottom()
            painter.setPen(QPen(theme.colour("accent"), 3))
            painter.drawLine(rect.left(), y, rect.right(), y)
