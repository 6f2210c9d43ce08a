"""The practice round: what the organizer writes, and what a grader is then told."""

from PySide6.QtWidgets import QWidget

from annotator.domain.bodies import Body
from annotator.domain.interface import _
from annotator.domain.wording import counted
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import button, label, row
from annotator.gui.widgets.passages import Passages
from annotator.gui.widgets.text import TextEditor
from annotator.project.campaign import practice
from annotator.project.campaign.queues import QueuedItem


class Feedback(Passages):
    def __init__(self) -> None:
        super().__init__(_("The expected answer"))
        self.setProperty("role", "feedback")
        self.viewport().unsetCursor()
        self.hide()

    def explain(self, expected: str, explanation: str) -> None:
        self.show_entries(
            [("bold", title, ""), *(("", line, "") for line in text.splitlines())]
            for title, text in ((_("The expected answer"), expected), (_("Why"), explanation))
        )
        self.setMaximumHeight(self.fontMetrics().height() * 10)
        self.show()


def edit_practice(
    parent: QWidget, session: Session, task: QueuedItem, expected: Body, in_words: str
) -> None:
    dialog, known = Dialog(parent, "Use for practice", (70, 22)), task.practice
    explanation = TextEditor("Explanation")
    explanation.set_text(known.explanation if known else "", "")
    explanation.setPlaceholderText("Why is this the answer? Graders read it after their own try.")
    advice = "Graders answer it before their other work. It leaves the study and its results."
    if not known and (lost := practice.answers_lost(session.project, task.slot)):
        advice += f" So do the {counted(lost, 'other answer')} that it has, until you put it back."

    def put_back() -> None:
        if known:
            session.do(practice.drop, known)
            dialog.reject()

    dialog.fill(
        label(advice, "muted", wrap=True),
        label("The expected answer", "strong"),
        label(in_words, wrap=True),
        label("Explanation", "strong"),
        (explanation, 1),
        *([row(button("Put it back in the study", put_back), ...)] if known else []),
        primary="Use for practice",
        on_accept=lambda: session.do(practice.pick, task.slot, expected, explanation.text()),
    )
    dialog.ask()
