"""A list of sentences that wrap, each with an icon."""

from collections.abc import Iterable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from annotator.gui.platform import icons

_PADDING = QSize(24, 10)  # no less than the style puts around an item's icon and text


class _Wrapping(QStyledItemDelegate):
    """Qt measures wrapped text without the style's padding, and then cuts its last line off."""

    def __init__(self, view: QListWidget) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        metrics = self._view.fontMetrics()
        room = self._view.viewport().width() - self._view.iconSize().width() - _PADDING.width()
        text = metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, index.data())
        return QSize(room, text.height() + _PADDING.height())


class Lines(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWordWrap(True)
        self.setItemDelegate(_Wrapping(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setLayoutMode(QListWidget.LayoutMode.Batched)

    def show_lines(self, lines: Iterable[tuple[str, str, str]], current: int | None = None) -> None:
        """Each is a text, an icon's name and its colour. This emits no signal."""
        self.blockSignals(True)
        self.clear()
        self.setIconSize(QSize(1, 1) * self.fontMetrics().height())
        for text, name, colour in lines:
            item = QListWidgetItem(text, self)
            if name:
                item.setIcon(icons.icon(name, colour))
        if current is not None:
            self.setCurrentRow(min(max(current, 0), self.count() - 1))
        self.blockSignals(False)
