"""Fields for whole numbers: quotas and the limits of a length."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from annotator.domain.study.settings import Quota
from annotator.gui.widgets.dialog import form
from annotator.gui.widgets.parts import label, named, row

_LONGEST = 999_999
_QUOTAS = {
    "documents": "Documents in a topic",
    "summarizers": "Summarizers for a topic",
    "graders": "Graders for a summary",
    "opponents": "Pairs that a summary is in",
    "comparers": "Graders for a pair",
    "markers": "Error markers for a summary",
    "judges": "Judges for an ordering",
    "shared": "Topics that get them all",
    "cap": "Most summaries a person",
    "controls": "Controls for a grader",
}
_TIPS = {
    "shared": "The other topics get one grader. Agreement is measured on the shared ones.",
    "opponents": "Over the topics, all systems meet equally often, and on both sides.",
    "controls": "Corrupted summaries, hidden among the real ones. They show who is not reading.",
}


def number(name: str, value: int, most: int, zero: str = "") -> QSpinBox:
    """It goes down to 0 only if `zero` says what that means."""
    box = QSpinBox(minimum=0 if zero else min(value, 1), maximum=max(most, value), value=value)
    box.setSpecialValueText(zero)
    return named(box, name)


class LengthLimits(QWidget):
    def __init__(self, name: str, minimum: int, maximum: int) -> None:
        super().__init__()
        self._shortest = number(f"{name} shortest", minimum, _LONGEST, "No limit")
        self._longest = number(f"{name} longest", maximum, _LONGEST, "No limit")
        self.setLayout(row(self._shortest, label("to"), self._longest))

    @property
    def ends(self) -> tuple[int, int]:
        return self._shortest.value(), self._longest.value()


class QuotaFields(QWidget):
    changed = Signal()

    def __init__(self, quota: Quota) -> None:
        super().__init__()
        self._quota, self._boxes = quota, dict[str, QSpinBox]()
        for name in _QUOTAS:
            most = {"shared": 100, "cap": _LONGEST}.get(name, 99)
            zero = {"shared": "None", "cap": "No limit", "controls": "None"}.get(name, "")
            box = self._boxes[name] = number(_QUOTAS[name], getattr(quota, name), most, zero)
            box.valueChanged.connect(self.changed)
            if name == "shared":
                box.setSuffix("%")
            box.setToolTip(_TIPS.get(name, ""))
        self._form = form(*((_QUOTAS[name], box) for name, box in self._boxes.items()))
        self._form.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._form)

    def show_only(self, names: set[str]) -> None:
        for name, box in self._boxes.items():
            self._form.setRowVisible(box, name in names)

    @property
    def quota(self) -> Quota:
        return replace(self._quota, **{name: box.value() for name, box in self._boxes.items()})
