"""Choosing one language, or several, from all that have a code."""

from collections.abc import Iterable

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QWidget

from annotator.domain.languages import language_name, language_names
from annotator.gui.widgets.parts import Choice, column

_PER_LINE = 4


class LanguageChoice(Choice):
    def __init__(self, name: str, chosen: str = "") -> None:
        """With none chosen, the list starts with its own name as a prompt."""
        super().__init__(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(22)
        self.setStyleSheet("combobox-popup: 0")  # a short list that scrolls
        every = dict(sorted(language_names().items(), key=lambda pair: pair[1]))
        first = {} if chosen in every else {chosen: language_name(chosen) if chosen else name}
        self.offer(first | every, chosen)


class LanguageTicks(QWidget):
    def __init__(self, usual: Iterable[str]) -> None:
        super().__init__()
        self._boxes: dict[str, QCheckBox] = {}
        self._grid, self._other = QGridLayout(), LanguageChoice("Add another language…")
        self._other.activated.connect(self._add_other)
        self.setLayout(column(self._grid, self._other))
        for code in usual:
            self._box(code)

    def _box(self, code: str) -> QCheckBox:
        if code not in self._boxes:
            line, place = divmod(len(self._boxes), _PER_LINE)
            self._boxes[code] = QCheckBox(language_name(code))
            self._grid.addWidget(self._boxes[code], line, place)
        return self._boxes[code]

    def _add_other(self) -> None:
        if self._other.value:
            self._box(self._other.value).setChecked(True)
            self._other.choose("")

    def exclude(self, code: str) -> None:
        for own, box in self._boxes.items():
            box.setEnabled(own != code)

    def ticked(self) -> list[str]:
        return [code for code, box in self._boxes.items() if box.isChecked() and box.isEnabled()]
