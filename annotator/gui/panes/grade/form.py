"""The questions that a grader answers about one summary."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QWidget

from annotator.domain.scales import GRADES, Criterion, ScalePoint
from annotator.domain.tasks.grade import Grade
from annotator.gui.widgets.parts import column, label, panel, row, set_role, tooltip
from annotator.gui.widgets.scale import Scale

_PLAIN_LEVELS = tuple(ScalePoint(level.value, level.name, "") for level in GRADES)


class GradeForm(QWidget):
    answered = Signal(bool)  # whether that was the last question

    def __init__(self, *, compact: bool = False) -> None:
        super().__init__()
        self._compact = compact
        self._criteria: Sequence[Criterion] | None = None
        self._kept: dict[str, int] = {}  # answers to criteria that have been switched off
        self._scales: list[Scale] = []
        self._labels: list[QLabel] = []
        self._at = 0
        self._content = QWidget()
        self._layout = column(self._content)
        self.setLayout(self._layout)

    def _build(self, criteria: Sequence[Criterion]) -> None:
        self._criteria = criteria
        self._scales = [Scale("Overall", GRADES, compact=self._compact)]
        self._labels = [label("Overall" if self._compact else "Overall: content and fluency")]
        first = (self._labels[0], self._scales[0])
        layout = column(
            row(first[0], ..., first[1]) if self._compact else column(*first, spacing=4), spacing=4
        )
        for criterion in criteria:
            name = criterion.name[:1].upper() + criterion.name[1:]
            self._scales.append(Scale(name, _PLAIN_LEVELS, compact=True))
            asked = (
                label(name) if self._compact else label(f"{name}: {criterion.question}", wrap=True)
            )
            asked.setToolTip(tooltip(criterion.question))
            self._labels.append(asked)
            parts = ((asked, 1), self._scales[-1])
            layout.addLayout(row(*(parts if self._compact else reversed(parts))))
        for number, scale in enumerate(self._scales):
            scale.chosen.connect(partial(self._chosen, number))
        self._content.hide()
        self._content.deleteLater()
        self._content = panel(layout)
        self._layout.addWidget(self._content)

    def show_grade(self, grade: Grade, criteria: Sequence[Criterion]) -> None:
        if criteria != self._criteria:
            self._build(criteria)
        self._kept = grade.criteria
        values = (grade.overall, *(grade.criteria.get(criterion.name) for criterion in criteria))
        for scale, value in zip(self._scales, values, strict=True):
            scale.set_value(value)
        self._point_at(values.index(None) if None in values else 0)

    def grade(self) -> Grade:
        given = zip(self._criteria or (), self._scales[1:], strict=True)
        answers = {c.name: value for c, scale in given if (value := scale.value) is not None}
        return Grade(self._scales[0].value, self._kept | answers)

    @property
    def complete(self) -> bool:
        return all(scale.value is not None for scale in self._scales)

    def press(self, value: int) -> None:
        """A digit key answers the question in bold, and moves on to the next."""
        self._scales[self._at].set_value(value)
        self._chosen(self._at, value)

    def _chosen(self, number: int, value: int) -> None:
        self._point_at((number + 1) % len(self._scales))
        self.answered.emit(number == len(self._scales) - 1)

    def _point_at(self, number: int) -> None:
        self._at = number
        for n, question in enumerate(self._labels):
            set_role(question, "strong" if n == number and not self._compact else "")
