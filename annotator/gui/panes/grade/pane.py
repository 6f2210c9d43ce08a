"""Grade: the sources beside one summary, whose author is hidden."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget

from annotator.domain.bodies import Kind
from annotator.domain.tasks.grade import Grade
from annotator.domain.wording import counted
from annotator.domain.work import Answer
from annotator.gui.panes.grade.review import review_grades
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import ask_line
from annotator.gui.widgets.grade_form import GradeForm, has_keys
from annotator.gui.widgets.markdown import show_markdown
from annotator.gui.widgets.notices import Empty, Offer
from annotator.gui.widgets.parts import (
    action,
    button,
    column,
    key_name,
    label,
    panel,
    row,
    side_by_side,
)
from annotator.gui.widgets.queue import Line
from annotator.gui.widgets.text import TextView
from annotator.gui.workbench.document_reader import SourceReader
from annotator.gui.workbench.item_pane import ItemPane
from annotator.project.campaign import queues
from annotator.project.campaign.queues import QueuedItem
from annotator.project.records import work


class GradePane(ItemPane):
    STALE = "This summary has changed since you graded it. Read it again, then grade it."

    def __init__(self, session: Session) -> None:
        super().__init__(session, "grade")
        self._grades: dict[str, Grade] = {}
        self._flag = ""
        self.reader, self.summary = SourceReader(session), TextView("Summary")
        self.heading = label(role="heading")
        self.reader.used.connect(self._reading)
        self.reader.released.connect(self.entered)
        self.form, self.gate, self._sides = GradeForm(), Empty(), QStackedWidget()
        self.form.edited.connect(self.draft_keeper.touch)
        self.form.finished.connect(self.finish)
        self.form.released.connect(self.entered)
        self.primary.setText("Confirm and next")
        self._flag_button = button("Flag…", self.flag, tip=f"Report a problem ({key_name('F9')})")
        skip = button("Skip", self.go_on, tip=key_name("Ctrl+U"))
        foot = column(row(skip, self._flag_button), self.primary, spacing=6)
        self._sides.addWidget(panel(column(self.gate), "card"))
        self._sides.addWidget(panel(column(self.heading, self.notice, (self.summary, 1))))
        self._answering = panel(column((self.form, 1), foot))
        self.tools.addWidget(button("Review grades", self.review, "quiet", key_name("F3")))
        self.lay_out(side_by_side((self.reader, 8), (self._sides, 9), (self._answering, 4)))
        for digit in range(10):
            action(self, f"Answer {digit}", partial(self._press, digit), str(digit))
        action(self, "Answer yes", partial(self._press, 1, yes_or_no=True), "Y")
        action(self, "Answer no", partial(self._press, 0, yes_or_no=True), "N")
        action(self, "Next question", partial(self.form.step, 1), "Ctrl+J")
        action(self, "Previous question", partial(self.form.step, -1), "Ctrl+Shift+J")
        action(self, "Write a comment", self.form.comment.setFocus, "Ctrl+K")
        action(self, "Skip to the next ungraded summary", self.go_on, "Ctrl+U")
        action(self, "Flag the summary", self.flag, "F9")
        action(self, "Review this topic's grades", self.review, "F3")

    def advice(self) -> tuple[str, str, Offer | None]:
        return (
            "No summaries to grade in this language",
            "Summaries come here once people submit them, or when you import a system's or add "
            "the built-in ones in Results. Nobody is given their own, or a topic that they are "
            "still summarizing.",
            self.offer_pane("results"),
        )

    def load_tasks(self) -> list[QueuedItem]:
        session = self.session
        self.reader.forget()
        tasks = queues.items(session.project, session.person_id, Kind.GRADE, self.language)
        self._grades = work.bodies(session.project, [task.slot for task in tasks], Grade)
        return tasks

    def line(self, task: QueuedItem, number: int) -> Line:
        grade = self._grades.get(task.slot.id, Grade())
        given = [grade.answers.get(question.key) for question in self.session.settings.asked]
        values = " ".join(f"{value:g}" for value in given if value is not None)
        marks = [values] * bool(values) + ["flagged"] * bool(grade.flag)
        text = f"Summary {number}" + (f" · {', '.join(marks)}" if marks else "")
        return Line(task.slot.id, text, task.slot.state, group=task.topic.label)

    def update_line(self, answer: Answer) -> None:
        self._grades[answer.slot.id] = answer.read(Grade)
        super().update_line(answer)

    def show_line(self, key: str) -> None:
        self.reader.show_topic(self.tasks[key].topic.id, self.language)
        super().show_line(key)
        self.heading.setText(f"Summary {self.numbers[key]}")
        self._show_gate()

    def show_answer(self, task: QueuedItem, answer: Answer) -> None:
        show_markdown(self.summary, task.text.strip(), self.language)
        self.summary.setPlaceholderText("This summary is empty.")
        self.form.show_grade(answer.read(Grade), self.session.settings.asked)
        self._set_flag(answer.read(Grade).flag)

    def body(self) -> Grade:
        return replace(self.form.grade(), flag=self._flag)

    @property
    def may_grade(self) -> bool:
        topic_id = self.task.topic.id
        begun = any(t.slot.head for t in self.tasks.values() if t.topic.id == topic_id)
        return self.reader.note.confirmed or begun

    def _show_gate(self) -> None:
        self._sides.setCurrentIndex(self.may_grade)
        self._answering.setVisible(self.may_grade)
        if not self.may_grade:
            unread = self.reader.unread
            left = f" {counted(unread, 'document')} to go: {key_name('F6')} marks one as read."
            self.gate.say(
                "Read the documents first" if unread else "Ready to grade?",
                "A summary is graded by how well it covers the documents." + left * bool(unread),
                ("I have read the documents", self.finish),
            )

    def _reading(self) -> None:
        self.draft_keeper.clock.tick()
        if self.key in self.tasks and not self._sides.currentIndex():
            self._show_gate()

    def entered(self) -> None:
        view = self.summary if self._sides.currentIndex() else self.reader.view
        view.setFocus(Qt.FocusReason.OtherFocusReason)

    def _press(self, value: int, yes_or_no: bool = False) -> None:
        if self.key and self.may_grade:
            self.form.press(value, yes_or_no=yes_or_no)

    def finish(self) -> None:
        if self.may_grade:
            super().finish()
        else:
            self.reader.change_note(replace(self.reader.note, confirmed=True))
            self.entered()

    def may_submit(self) -> bool:
        if self.form.complete or self._flag:
            return True
        if question := self.form.missing:
            name, low, high = question.name, question.scale.low, question.scale.high
            self.session.told.emit(
                f"Answer “{name}” with the keys {low} to {high}, or skip this summary."
                if has_keys(question.scale)
                else f"Answer “{name}” with a number from {low} to {high}, or skip this summary."
            )
        else:
            self.session.told.emit(
                "There are no questions yet. The organizer adds them in Settings."
            )
        return False

    def _set_flag(self, reason: str) -> None:
        self._flag = reason
        self._flag_button.setText("Flagged…" if reason else "Flag…")

    def flag(self) -> None:
        if not (self.key and self.may_grade):
            return
        prompt = "What is wrong with this summary? The organizer will see it. Empty means no flag."
        reason = ask_line(self, "Flag this summary", prompt, "Flag", self._flag)
        if reason is not None:
            self._set_flag(reason)
            self.draft_keeper.touch()
            self.draft_keeper.submit() if reason or self.form.complete else self.draft_keeper.seal()

    def review(self) -> None:
        if self.key and self.may_grade:
            self.session.sealing.emit()
            tasks = [task for task in self.tasks.values() if task.topic.id == self.task.topic.id]
            review_grades(self, self.session, tasks)
            self.session.settle()
            self.refresh()
