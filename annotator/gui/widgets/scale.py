"""A scale to pick from, with what each level means in view."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QWidget

from annotator.domain.interface import _
from annotator.domain.study.scales import ScalePoint
from annotator.gui.widgets.parts import label


class Scale(QWidget):
    chosen = Signal(int)  # by a click; the pane binds the digit keys

    def __init__(self, name: str, levels: Sequence[ScalePoint]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._group = QButtonGroup(self, exclusive=False)
        self._group.idClicked.connect(self._click)
        grid = QGridLayout(self)
        grid.setVerticalSpacing(3)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        for line, level in enumerate(levels):
            made = QPushButton(f"{level.value}  {_(level.name)}", autoDefault=False)
            made.setCheckable(True)
            made.setProperty("role", "level")
            made.setAccessibleName(f"{name}: {level.value}, {_(level.name)}")
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._group.addButton(made, level.value)
            grid.addWidget(made, line, 0)
            grid.addWidget(label(_(level.meaning), "small", wrap=True), line, 1)

    @property
    def value(self) -> int | None:
        return next((self._group.id(b) for b in self._group.buttons() if b.isChecked()), None)

    def set_value(self, value: int | None) -> None:
        for made in self._group.buttons():
            made.setChecked(self._group.id(made) == value)

    def _click(self, value: int) -> None:
        self.set_value(value)
        self.chosen.emit(value)
