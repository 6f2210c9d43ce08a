"""The questionnaire's editor, beside the form as graders will see it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QListWidget,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.study.questionnaire import PRESET_NAMES, PRESETS, QUALITY, Question, key_of
from annotator.domain.study.scales import LARGEST, MOST_POINTS, YES_NO, Scale, ScalePoint
from annotator.domain.study.settings import Settings
from annotator.domain.tasks.grade import Grade
from annotator.gui.platform import file_dialogs
from annotator.gui.widgets.dialog import form
from annotator.gui.widgets.encodings import decoded
from annotator.gui.widgets.grade_form import GradeForm
from annotator.gui.widgets.parts import (
    Choice,
    action,
    button,
    check_box,
    column,
    label,
    menu_button,
    named,
    panel,
    row,
)
from annotator.gui.widgets.text import TextEditor
from annotator.project.records import questionnaires

_KINDS = {"points": "Labelled points", "range": "A number in a range", "yes_no": "Yes or no"}


class _Details(QWidget):
    """One question's fields."""

    def __init__(self, on_edit: Callable[[], object]) -> None:
        super().__init__()
        self._on_edit, self._filling = on_edit, False
        self.name, self._help = named(QLineEdit(), "Question's name"), TextEditor("Help")
        self._help.setProperty("role", "")
        self._help.document().setDocumentMargin(4)
        self._help.setMaximumHeight(self.fontMetrics().height() * 5)
        self._kind = Choice("Kind of scale", _KINDS)
        self._low, self._high = (
            named(QSpinBox(minimum=-LARGEST, maximum=LARGEST), name)
            for name in ("Lowest", "Highest")
        )
        self._ends = panel(row(self._low, label("to"), self._high))
        self._optional = check_box("Graders may leave it open")
        self._points = named(QTableWidget(0, 2), "Points")
        self._points.setHorizontalHeaderLabels(["Label", "Meaning"])
        self._points.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self._points.setTabKeyNavigation(False)
        self._labels: dict[int, ScalePoint] = {}  # kept while the ends are being typed
        scale = panel(row(self._kind, self._ends, ...))
        fields = form(("Name", self.name), ("Help", self._help), ("Scale", scale))
        self.setLayout(column(fields, (self._points, 99), self._optional, ...))
        self._kind.activated.connect(self._change_kind)
        self._points.cellChanged.connect(self._label)
        for box in (self._low, self._high):
            box.valueChanged.connect(self._rescale)
        for signal in (self.name.textChanged, self._help.edited, self._optional.toggled):
            signal.connect(self._edited)

    def show_question(self, question: Question) -> None:
        self._filling, scale = True, question.scale
        self.name.setText(question.name)
        self._help.set_text(question.help, "")
        self._optional.setChecked(question.optional)
        self._kind.choose("yes_no" if scale == YES_NO else "points" if scale.points else "range")
        self._labels = {point.value: point for point in scale.points}
        self._low.setValue(scale.low)
        self._high.setValue(scale.high)
        self._show_points()
        self._filling = False

    def read(self, question: Question) -> Question:
        low, high = self._low.value(), self._high.value()
        if self._kind.value == "yes_no":
            scale = YES_NO
        elif self._kind.value == "range":
            scale = Scale(low, high)
        else:
            scale = Scale(
                low, high, tuple(self._labels.get(n, ScalePoint(n)) for n in self._values())
            )
        name, help = self.name.text().strip(), self._help.typed().strip()
        return replace(
            question, name=name, help=help, scale=scale, optional=self._optional.isChecked()
        )

    def _values(self) -> range:
        return range(self._low.value(), self._high.value() + 1)[:MOST_POINTS]

    def _show_points(self) -> None:
        self._ends.setVisible(self._kind.value != "yes_no")
        self._points.setVisible(self._kind.value == "points")
        self._points.blockSignals(True)
        self._points.setRowCount(len(self._values()))
        self._points.setVerticalHeaderLabels([str(value) for value in self._values()])
        for line, value in enumerate(self._values()):
            point = self._labels.get(value, ScalePoint(value))
            for place, text in enumerate((point.name, point.meaning)):
                self._points.setItem(line, place, QTableWidgetItem(text))
        self._points.blockSignals(False)

    def _label(self, line: int) -> None:
        cells = (self._points.item(line, place) for place in (0, 1))
        value = self._values()[line]
        self._labels[value] = ScalePoint(value, *(cell.text().strip() for cell in cells if cell))
        self._edited()

    def _change_kind(self) -> None:
        usual = Scale(0, 100) if self._kind.value == "range" else QUALITY
        self._low.setValue(usual.low)
        self._high.setValue(usual.high)
        self._rescale()

    def _rescale(self) -> None:
        self._show_points()
        self._edited()

    def _edited(self) -> None:
        if not self._filling:
            self._on_edit()


class QuestionnaireEditor(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._questions = settings.asked
        self._list = named(QListWidget(), "Questions")
        self._list.currentRowChanged.connect(self._show)
        self._details, self._preview = _Details(self._edited), GradeForm()
        self._problem = label(role="warn", wrap=True)
        adding = [
            action(self, "A question of your own", self._add_own),
            None,
            *(action(self, PRESET_NAMES[n], partial(self._add, it)) for n, it in PRESETS.items()),
            None,
            action(self, "From a file…", lambda: self._add(pick_questions(self))),
        ]
        moves = [
            named(button(arrow, partial(self._move, step)), name)
            for arrow, step, name in (("↑", -1, "Move up"), ("↓", 1, "Move down"))
        ]
        listing = column(
            self._list,
            row(menu_button("Add", adding), button("Remove", self._remove)),
            row(*moves, button("Save…", self._save)),
        )
        preview = panel(
            column(label("As graders see it", "muted"), self._preview, margin=8), "card"
        )
        middle = column((self._details, 1), self._problem)
        self.setLayout(row((listing, 2), (middle, 5), (preview, 3), margin=12, spacing=12))
        self._list_questions(0)

    def _list_questions(self, at: int) -> None:
        self._list.clear()
        self._list.addItems([question.name for question in self._questions])
        self._list.setCurrentRow(min(at, len(self._questions) - 1))
        self._details.setEnabled(bool(self._questions))
        self._preview.show_grade(Grade(), tuple(self._questions))

    def _show(self, at: int) -> None:
        self._problem.setText("")
        if 0 <= at < len(self._questions):
            self._details.show_question(self._questions[at])

    def _edited(self) -> None:
        at = self._list.currentRow()
        try:
            self._questions[at] = self._details.read(self._questions[at])
        except AnnotatorError as error:
            self._problem.setText(str(error))
            return
        self._problem.setText("")
        self._list.item(at).setText(self._questions[at].name)
        self._preview.show_grade(Grade(), tuple(self._questions))
        self._preview.point_at(at)

    def _add(self, questions: Iterable[Question]) -> None:
        """One whose name is listed already takes that one's place."""
        places = {key_of(question.name): at for at, question in enumerate(self._questions)}
        for new in questions:
            if (at := places.get(key_of(new.name))) is None:
                self._questions.append(new)
            else:
                self._questions[at] = replace(new, key=self._questions[at].key)
        self._list_questions(len(self._questions))

    def _add_own(self) -> None:
        self._questions.append(Question("", ""))
        self._list_questions(len(self._questions))
        self._details.name.setFocus()

    def _remove(self) -> None:
        if self._questions:
            del self._questions[at := self._list.currentRow()]
            self._list_questions(at)

    def _move(self, step: int) -> None:
        at = self._list.currentRow()
        if 0 <= at + step < len(self._questions):
            self._questions.insert(at + step, self._questions.pop(at))
            self._list_questions(at + step)

    def _save(self) -> None:
        questions, kinds = self._keyed(), {".json": "Questionnaire"}
        if path := file_dialogs.pick_target(self, "Save the questions", "questions", kinds):
            questionnaires.save(questions, path, overwrite=True)

    def _keyed(self) -> tuple[Question, ...]:
        if self._problem.text():
            raise AnnotatorError(self._problem.text())
        return tuple(replace(it, key=it.key or key_of(it.name)) for it in self._questions)

    def changed(self, settings: Settings) -> Settings:
        return replace(settings, questions=self._keyed())


def pick_questions(parent: QWidget) -> tuple[Question, ...]:
    kinds = "Questionnaires (*.json *.csv *.tsv *.xlsx *.xls *.ods);;All files (*)"
    if not (path := file_dialogs.pick_one(parent, "A questionnaire", kinds)):
        raise Cancelled
    return decoded(parent, partial(questionnaires.load, path))
