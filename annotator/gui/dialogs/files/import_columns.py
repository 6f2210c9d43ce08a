"""Lets the user say which of a table's headers holds which column."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QWidget

from annotator.domain.wording import shortened
from annotator.gui.widgets.parts import Choice, label
from annotator.project.importing.imports import Columns

_ACROSS = 4


class ColumnPicker(QFrame):
    chosen = Signal(str, str)  # a column's name, and its header or ""

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 8, 10, 8)
        self.setProperty("role", "card")
        self._choices: dict[str, Choice] = {}

    def show_columns(self, columns: Columns) -> None:
        names = [column.name for column in columns.wanted]
        if names != list(self._choices):
            self._build(names)
        headers = {header: shortened(header, 40) for header in columns.headers}
        for column in columns.wanted:
            chosen = columns.mapping.get(column.name, "")
            self._choices[column.name].offer({"": "No column"} | headers, chosen)
        self.setVisible(bool(names))

    def _build(self, names: list[str]) -> None:
        for old in [child for child in self.children() if isinstance(child, QWidget)]:
            old.hide()
            self._grid.removeWidget(old)
            old.deleteLater()
        self._choices = {name: Choice(f"Column for {name}") for name in names}
        for number, (name, choice) in enumerate(self._choices.items()):
            down, across = divmod(number, _ACROSS)
            choice.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            choice.activated.connect(partial(self._tell, name))
            caption = label(f"{'URL' if name == 'url' else name.capitalize()} from")
            caption.setIndent(12)
            self._grid.addWidget(caption, down, 2 * across)
            self._grid.addWidget(choice, down, 2 * across + 1)
            self._grid.setColumnStretch(2 * across + 1, 1)

    def _tell(self, name: str, _: int) -> None:
        self.chosen.emit(name, self._choices[name].value)
