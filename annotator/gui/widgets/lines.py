"""A list of sentences that wrap, each with an icon."""

from collections.abc import Iterable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from annotator.gui import icons


class Lines(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWordWrap(True)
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
