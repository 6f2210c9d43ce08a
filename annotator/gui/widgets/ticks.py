"""Choosing some of many things."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from annotator.gui.widgets.parts import button, column, label, named, row, tooltip

_STATES = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class TickList(QWidget):
    changed = Signal()

    def __init__(self, title: str, labels: Mapping[str, str], ticked: Collection[str]) -> None:
        """`labels` are by value."""
        super().__init__()
        self._list, self._values = named(QListWidget(), title), list(labels)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for value, text in labels.items():
            item = QListWidgetItem(text, self._list)
            item.setToolTip(tooltip(text))
            item.setCheckState(_STATES[value in ticked])
        self._list.itemChanged.connect(self.changed)
        every = button("All", lambda: self._tick_all(True), "quiet")
        none = button("None", lambda: self._tick_all(False), "quiet")
        head = row(label(title, "strong"), ..., every, none, spacing=0)
        self.setLayout(column(head, (self._list, 1), spacing=2))

    def _tick_all(self, ticked: bool) -> None:
        with QSignalBlocker(self):
            for line in range(self._list.count()):
                self._list.item(line).setCheckState(_STATES[ticked])
        self.changed.emit()

    def ticked(self) -> list[str]:
        states = (self._list.item(line).checkState() for line in range(self._list.count()))
        return [
            value for value, own in zip(self._values, states, strict=True) if own == _STATES[True]
        ]
