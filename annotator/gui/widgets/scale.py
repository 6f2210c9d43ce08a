"""A scale to pick from, with what each level means in view."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QWidget

from annotator.domain.scales import ScalePoint
from annotator.gui.widgets.parts import label, row, tooltip


class Scale(QWidget):
    chosen = Signal(int)  # by a click; the pane binds the digit keys

    def __init__(self, name: str, levels: Sequence[ScalePoint], *, compact: bool = False) -> None:
        """A compact scale is one row of numbers, with the meanings as tooltips."""
        super().__init__()
        self.setAccessibleName(name)
        self._group = QButtonGroup(self, exclusive=False)
        for level in levels:
            made = QPushButton(f"{level.value}" if compact else f"{level.value}  {level.name}")
            made.setCheckable(True)
            made.setAutoDefault(False)
            made.setProperty("role", "level")
            made.setAccessibleName(f"{name}: {level.value}, {level.name}")
            made.setToolTip(tooltip(f"{level.name}. {level.meaning}".strip()))
            made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self._group.addButton(made, level.value)
        self._group.idClicked.connect(self._click)
        if compact:
            self.setLayout(row(*self._group.buttons(), spacing=4))
            return
        grid = QGridLayout(self)
        grid.setVerticalSpacing(4)
        grid.setHorizontalSpacing(10)
        grid.setContentsMargins(0, 0, 0, 0)
        # Side by side, since height is what a laptop lacks.
        for place, level in enumerate(levels):
            meaning = label(level.meaning, "small", wrap=True)
            meaning.setAlignment(Qt.AlignmentFlag.AlignTop)
            meaning.setIndent(4)
            grid.addWidget(self._group.button(level.value), 0, place)
            grid.addWidget(meaning, 1, place)
            grid.setColumnStretch(place, 1)

    @property
    def value(self) -> int | None:
        return next((self._group.id(b) for b in self._group.buttons() if b.isChecked()), None)

    def set_value(self, value: int | None) -> None:
        for made in self._group.buttons():
            made.setChecked(self._group.id(made) == value)

    def _click(self, value: int) -> None:
        self.set_value(value)
        self.chosen.emit(value)
