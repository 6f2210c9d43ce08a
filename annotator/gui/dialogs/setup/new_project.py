"""Starting a project, or the sample."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from annotator.domain.bodies import Kind
from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.folders import SUFFIX
from annotator.domain.languages import MULTILING_LANGUAGES
from annotator.domain.progress import Progress
from annotator.domain.study import designs
from annotator.domain.study.designs import Design
from annotator.domain.study.length import LengthRule
from annotator.domain.study.questionnaire import PRESET_NAMES, PRESETS, Question
from annotator.gui import commands
from annotator.gui.dialogs.setup.questionnaire import pick_questions
from annotator.gui.platform import file_dialogs, messages
from annotator.gui.session import jobs
from annotator.gui.session.session import Place
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.language_choice import LanguageChoice, LanguageTicks
from annotator.gui.widgets.numbers import LengthLimits
from annotator.gui.widgets.parts import Choice, check_box, column, label, panel, row
from annotator.gui.window import Window
from annotator.project.records.handle import Project

_DESIGNS = {
    Design.GRADING: (
        "Grade summaries that I have",
        "You bring documents and summaries, in any languages. People judge the summaries.",
    ),
    Design.MULTILING: (
        "Build a corpus, as MultiLing does",
        "You pick news topics. People translate them, write model summaries and grade.",
    ),
}
_WORK = {
    Kind.GRADE: "Answer questions",
    Kind.COMPARISON: "Compare pairs",
    Kind.MARKING: "Mark errors",
}
_FROM_FILE, _LATER = "file", ""


class _NewProject(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "New project", (84, 0))
        self.path: Path | None = None
        self._name = QLineEdit(placeholderText="For example, Pilot 2027")
        self._designs = {design: QRadioButton(texts[0]) for design, texts in _DESIGNS.items()}
        self._questions, self._loaded = Choice("Questions"), tuple[Question, ...]()
        self._questions.activated.connect(messages.guarded(self._load_questions))
        self._source = LanguageChoice("Language of the articles", "en")
        self._targets = LanguageTicks(MULTILING_LANGUAGES)
        self._length = LengthLimits("Summary", LengthRule().minimum, LengthRule().maximum)
        self._source.currentIndexChanged.connect(lambda: self._targets.exclude(self._source.value))
        self._targets.exclude(self._source.value)
        self._work = {kind: check_box(text, kind is Kind.GRADE) for kind, text in _WORK.items()}
        self._work[Kind.GRADE].toggled.connect(self._show_design)
        self._fields = form(
            ("Name", self._name),
            ("Graders", panel(row(*self._work.values(), ..., spacing=16))),
            ("Questions", self._questions),
            ("A summary's words", panel(row(self._length, ...))),
            ("Language of the articles", self._source),
            ("Translate them into", self._targets),
        )
        choices = (
            column(own, label(_DESIGNS[design][1], "muted", wrap=True), spacing=2)
            for design, own in self._designs.items()
        )
        later = label("All of this can be changed later, in Settings.", "muted")
        self.fill(*choices, self._fields, later, ..., primary="Create…", on_accept=self._create)
        self._designs[Design.GRADING].toggled.connect(self._show_design)
        self._designs[Design.GRADING].setChecked(True)
        self._name.setFocus()

    @property
    def is_grading(self) -> bool:
        return self._designs[Design.GRADING].isChecked()

    def _show_design(self) -> None:
        self._fields.setRowVisible(1, self.is_grading)
        self._fields.setRowVisible(2, self._work[Kind.GRADE].isChecked() or not self.is_grading)
        for line in range(3, self._fields.rowCount()):
            self._fields.setRowVisible(line, not self.is_grading)
        later = {_LATER: "From my table's ratings, or written later"} if self.is_grading else {}
        chosen = _FROM_FILE if self._questions.value == _FROM_FILE else ""
        self._questions.offer(later | PRESET_NAMES | {_FROM_FILE: "From a file…"}, chosen)
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _load_questions(self) -> None:
        if self._questions.value == _FROM_FILE:
            self._questions.setCurrentIndex(0)
            self._loaded = pick_questions(self)
            self._questions.choose(_FROM_FILE)

    def _create(self) -> None:
        if not (title := self._name.text().strip()):
            raise AnnotatorError("Give the project a name.")
        work = tuple(kind for kind, box in self._work.items() if box.isChecked())
        if self.is_grading and not work:
            raise AnnotatorError("Tick what graders are to do.")
        settings = replace(designs.grading(title), work=work)
        if not self.is_grading:
            length = LengthRule(*self._length.ends)
            settings = designs.multiling(title, self._source.value, self._targets.ticked(), length)
        questions = (PRESETS | {_LATER: (), _FROM_FILE: self._loaded})[self._questions.value]
        kinds = {SUFFIX: "MultiLing project"}
        if not (path := file_dialogs.pick_target(self, "Where to keep the project", title, kinds)):
            raise Cancelled
        if path.exists():
            raise AnnotatorError(
                f"{path.name} exists, and a project never replaces a file. Choose another name."
            )
        Project.create(path, replace(settings, questions=questions)).close()
        self.path = path


def new_project(window: Window) -> None:
    dialog = _NewProject(window)
    if dialog.ask() and dialog.path:
        is_grading = dialog.is_grading
        window.open(dialog.path)
        if window.session and is_grading:
            commands.resolve(commands.DROPPED_OTHER_FILES)(window, window.session)
        elif window.session:
            window.session.go(Place("topics"))


def try_study(window: Window) -> None:
    try_sample(window, Design.GRADING)


def try_sample(window: Window, design: Design = Design.MULTILING) -> None:
    def build(progress: Progress) -> Path:
        from annotator.project import sample

        return sample.usual(progress, design)

    window.open(jobs.wait_for("Building the sample", build))
