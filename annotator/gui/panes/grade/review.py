"""A topic's summaries together, so that a grader can compare and change their grades."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QWidget

from annotator.domain import study_texts
from annotator.domain.interface import _
from annotator.domain.tasks.grade import Grade
from annotator.domain.work import Answer
from annotator.gui.session.draft_keeper import DraftKeeper
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.fitted import GrowingView
from annotator.gui.widgets.grade_form import GradeForm
from annotator.gui.widgets.markdown import show_markdown
from annotator.gui.widgets.parts import column, label, panel, row, scrolling
from annotator.project.campaign.queues import QueuedItem


class _Card(QFrame):
    def __init__(self, session: Session, number: int, task: QueuedItem, answer: Answer) -> None:
        super().__init__()
        grade, text = answer.read(Grade), GrowingView(_("Summary {n}", n=number))
        text.setProperty("role", "quoting")
        show_markdown(text, task.text.strip(), task.slot.language)
        self.form = GradeForm(compact=True)
        self.form.show_grade(grade, study_texts.questions(session.settings, task.slot.language))
        self.form.edited.connect(self._store)
        self._draft_keeper = DraftKeeper(session, self.form.grade, self)
        self._draft_keeper.open(answer)
        flag = label(
            _("Flagged: {reason}", reason=grade.flag) if grade.flag else "", "warn", wrap=True
        )
        side = column(label(text.accessibleName(), "heading"), self.form, flag, ..., spacing=2)
        flag.setVisible(bool(grade.flag))
        self.setLayout(row((text, 3), (side, 1), spacing=12))

    def _store(self) -> None:
        self._draft_keeper.touch()
        self._draft_keeper.submit() if self.form.complete else self._draft_keeper.seal()


def review_grades(parent: QWidget, session: Session, tasks: Sequence[QueuedItem]) -> None:
    answers = session.answers([task.slot for task in tasks])
    ranked = sorted(enumerate(answers), key=lambda pair: -sum(pair[1].read(Grade).answers.values()))
    cards = [_Card(session, n + 1, tasks[n], answer) for n, answer in ranked]
    dialog = Dialog(parent, _("Your grades for {topic}", topic=tasks[0].topic.label), (185, 48))
    advice = label(_("Best first. A grade that you change here is saved at once."), "muted")
    dialog.fill(advice, (scrolling(panel(column(*cards, ..., spacing=10))), 1))
    dialog.ask()
