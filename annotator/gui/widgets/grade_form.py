"""The questions that a grader answers about one summary."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QFrame, QLabel, QLineEdit, QPushButton, QWidget

from annotator.domain.interface import _
from annotator.domain.study.questionnaire import Question
from annotator.domain.study.scales import YES_NO, Number, Scale, ScalePoint, plain
from annotator.domain.tasks.grade import Grade
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import (
    button,
    column,
    key_name,
    label,
    named,
    panel,
    row,
    scrolling,
    set_role,
    tooltip,
)
from annotator.gui.widgets.text import TextView


def has_keys(scale: Scale) -> bool:
    """Whether one digit gives an answer. Any other scale is answered in a field."""
    return bool(scale.points) and scale.low >= 0 and scale.high <= 9


class _Points(QWidget):
    chosen = Signal()

    def __init__(self, question: Question, *, spelled_out: bool) -> None:
        super().__init__()
        self.value: Number | None = None
        self._buttons: dict[int, QPushButton] = {}
        layout = column(spacing=2) if spelled_out else row(spacing=2)
        role = "level" if spelled_out else "point"
        for point in question.scale.points:
            text = f"{point.value}  {point.name}".strip() if spelled_out else str(point.value)
            text = _(point.name) if question.scale == YES_NO else text
            made = button(text.replace("&", "&&"), partial(self.choose, point.value), role)
            made.setCheckable(True)
            made.setAccessibleName(f"{question.name}: {point.value}, {point.name}".strip(", "))
            if not spelled_out:
                made.setMinimumWidth(self.fontMetrics().height())
                made.setToolTip(tooltip(". ".join(filter(None, (point.name, point.meaning)))))
            self._buttons[point.value] = made
            layout.addWidget(made)
            if spelled_out and point.meaning:
                layout.addWidget(label(point.meaning, "small", wrap=True))
                layout.addSpacing(4)
        self.setLayout(layout)

    def set_value(self, value: Number | None) -> None:
        self.value = value
        for own, made in self._buttons.items():
            made.setChecked(own == value)

    def choose(self, value: int) -> None:
        if value in self._buttons:
            self.set_value(value)
            self.chosen.emit()


class _Field(QLineEdit):
    chosen = Signal()

    def __init__(self, question: Question) -> None:
        low, high = question.scale.low, question.scale.high
        super().__init__(placeholderText=_("{low} to {high}", low=low, high=high))
        self.setAccessibleName(question.name)
        self._scale = question.scale
        self.returnPressed.connect(self._confirm)
        self.textChanged.connect(self._judge)

    def _judge(self) -> None:
        unfit = self.value is None and self.text().strip() not in ("", "-")
        set_role(self, "unfit" if unfit else "")

    def _confirm(self) -> None:
        if self.value is not None:
            self.chosen.emit()

    @property
    def value(self) -> Number | None:
        try:
            typed = float(self.text().translate({0x2C: ".", 0x66B: ".", 0x2212: "-"}))
        except ValueError:
            return None
        fits = self._scale.holds(typed) and (typed.is_integer() or not self._scale.points)
        return plain(typed) if fits else None

    def set_value(self, value: Number | None) -> None:
        self.setText("" if value is None else str(value))


def _explained(point: ScalePoint) -> str:
    return f"{point.value}  {'. '.join(filter(None, (point.name, point.meaning)))}"


def _rubric(question: Question) -> list[tuple[str, str]]:
    scale = question.scale
    lines = [question.help, *(_explained(it) for it in scale.points if it.name or it.meaning)]
    if scale == YES_NO:
        lines[1:] = [_("Press Y or 1 for yes, and N or 0 for no.")]
    elif not has_keys(scale):
        lines.append(
            _("Type a number from {low} to {high}, then Enter.", low=scale.low, high=scale.high)
        )
    return [("bold", question.name), ("", "".join(f"\n{line}" for line in lines if line))]


class GradeForm(QWidget):
    edited = Signal()
    finished = Signal()  # the last question was answered, and none is open
    released = Signal()  # a field has given the keyboard back

    def __init__(self, *, compact: bool = False) -> None:
        """A compact form shows no help."""
        super().__init__()
        self._compact = compact
        self._questions: Sequence[Question] = ()
        self._kept = Grade()  # it may answer questions that are no longer asked
        self._inputs: list[_Points | _Field] = []
        self._labels: list[QLabel] = []
        self._at = 0
        self._list = scrolling(QWidget())
        self._list.setFrameShape(QFrame.Shape.NoFrame)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.help = TextView(_("Help with the question"))
        self.help.setProperty("role", "small")
        self.help.document().setDocumentMargin(6)
        self.help.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.comment = named(QLineEdit(placeholderText=_("Comment (optional)")), _("Comment"))
        self.comment.textEdited.connect(self.edited)
        self.comment.returnPressed.connect(self.released)
        self._more = button(_("All the help"), self.show_rubrics, "quiet", key_name("Shift+F2"))
        self.setLayout(column((self._list, 3), (self.help, 1), self._more, self.comment, spacing=4))

    def _build(self, questions: Sequence[Question]) -> None:
        self._questions, self._inputs, self._labels = questions, [], []
        alone = len(questions) == 1 and has_keys(questions[0].scale) and not self._compact
        layout = column(spacing=2)
        for number, question in enumerate(questions):
            field: _Points | _Field
            if has_keys(question.scale):
                field = _Points(question, spelled_out=alone)
            else:
                field = _Field(question)
                field.textEdited.connect(self.edited)
            field.chosen.connect(partial(self._chosen, number))
            name = (
                _("{name} (optional)", name=question.name) if question.optional else question.name
            )
            self._labels.append(label(name, wrap=True))
            self._inputs.append(field)
            for part in (self._labels[-1], field, *field.findChildren(QPushButton)):
                part.setProperty("question", number)
                part.installEventFilter(self)
            if self._compact:
                layout.addLayout(row((self._labels[-1], 2), (field, 3)))
                continue
            layout.addWidget(self._labels[-1])
            if alone and question.help:
                layout.addWidget(label(question.help, "small", wrap=True))
                layout.addSpacing(4)
            layout.addWidget(field)
            layout.addSpacing(4)
        layout.addStretch(1)
        self._list.setWidget(content := panel(layout))
        self.help.setVisible(not (alone or self._compact))
        self._more.setVisible(not (alone or self._compact))
        needed = content.sizeHint().height()
        self._list.setMaximumHeight(16_777_215 if alone else needed)
        self._list.setMinimumHeight(needed if self._compact else 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A question is the one in hand once the keyboard or a click is on it."""
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.MouseButtonPress):
            self.point_at(min(watched.property("question"), len(self._inputs) - 1))
        return False

    def show_grade(self, grade: Grade, questions: Sequence[Question]) -> None:
        if questions != self._questions:
            self._build(questions)
        self._kept = grade
        self.comment.setText(grade.comment)
        values = [grade.answers.get(question.key) for question in questions]
        for field, value in zip(self._inputs, values, strict=True):
            field.set_value(value)
        if questions:
            self.point_at(values.index(None) if None in values else 0)

    def grade(self) -> Grade:
        given = zip(self._questions, self._inputs, strict=True)
        answers = self._kept.answers | {question.key: field.value for question, field in given}
        present = {key: value for key, value in answers.items() if value is not None}
        return Grade.of(present, self._kept.flag, self.comment.text())

    @property
    def missing(self) -> Question | None:
        """The first question that needs an answer, or whose field holds none that fits."""
        for question, field in zip(self._questions, self._inputs, strict=True):
            typed = isinstance(field, _Field) and field.text().strip()
            if field.value is None and (typed or not question.optional):
                return question
        answered = any(field.value is not None for field in self._inputs)
        return None if answered else next(iter(self._questions), None)

    @property
    def complete(self) -> bool:
        return bool(self._questions) and self.missing is None

    def press(self, value: int, *, yes_or_no: bool = False) -> None:
        """A key answers the question in bold, and moves on to the next."""
        field = self._inputs[self._at] if self._inputs else None
        if field is None or (yes_or_no and self._questions[self._at].scale != YES_NO):
            return
        if isinstance(field, _Points):
            field.choose(value)
        else:
            field.setFocus()
            field.selectAll()
            field.insert(str(value))

    def minus(self) -> None:
        if self._inputs and isinstance(field := self._inputs[self._at], _Field):
            field.setFocus()
            field.setText("-")

    def step(self, step: int) -> None:
        if self._inputs:
            self.point_at((self._at + step) % len(self._inputs))
            field = self._inputs[self._at]
            if isinstance(field, _Field):
                field.setFocus(Qt.FocusReason.TabFocusReason)
            else:
                self.released.emit()

    def _chosen(self, number: int) -> None:
        self._at = number
        self.step(1)
        self.edited.emit()
        if number == len(self._inputs) - 1 and self.complete:
            self.finished.emit()

    def point_at(self, number: int) -> None:
        self._at, question = number, self._questions[number]
        for n, name in enumerate(self._labels):
            set_role(name, "strong" if n == number and not self._compact else "")
        self._list.ensureWidgetVisible(self._inputs[number], 0, 24)
        self.help.set_pieces(_rubric(question), "")

    def show_rubrics(self) -> None:
        """Every question's help, with room to read it."""
        if not self.isVisible():
            return
        dialog, view = Dialog(self, _("Questions"), (110, 38)), TextView(_("Questions"))
        view.set_pieces(
            (piece for each in self._questions for piece in (*_rubric(each), ("", "\n"))), ""
        )
        dialog.fill(view)
        dialog.ask()
