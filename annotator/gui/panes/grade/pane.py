"""Grade: the sources beside one summary, whose author is hidden."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt

from annotator.domain.bodies import Kind
from annotator.domain.interface import N_, _, ngettext
from annotator.domain.tasks.grade import Grade
from annotator.domain.work import Answer
from annotator.gui.panes.grade.review import review_grades
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import ask_line
from annotator.gui.widgets.grade_form import GradeForm, has_keys
from annotator.gui.widgets.markdown import show_markdown
from annotator.gui.widgets.notices import Banner, Offer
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
    STALE = N_("This summary has changed since you graded it. Read it again, then grade it.")

    def __init__(self, session: Session) -> None:
        super().__init__(session, "grade")
        self._grades: dict[str, Grade] = {}
        self._flag = ""
        self.reader, self.summary = SourceReader(session), TextView(_("Summary"))
        self.heading = label(role="heading")
        self.reader.used.connect(self._reading)
        self.reader.released.connect(self.entered)
        self.reader.evidence.follow(self.summary)
        self.form, self.gate = GradeForm(), Banner()
        self.form.edited.connect(self.draft_keeper.touch)
        self.form.finished.connect(self.finish)
        self.form.released.connect(self.entered)
        self.primary.setText(_("Confirm and next"))
        self._flag_button = button(_("Flag…"), self.flag, tip=key_name("F9"))
        skip = button(_("Skip"), self.go_on, tip=key_name("Ctrl+U"))
        foot = column(row(skip, self._flag_button), self.primary, spacing=6)
        self._reading_side = panel(column(self.heading, self.notice, (self.summary, 1), spacing=4))
        self._answering = panel(column((self.form, 1), foot))
        self.tools.addWidget(button(_("Review grades"), self.review, "quiet", key_name("F3")))
        sources = panel(column((self.reader, 1), self.gate))
        self.lay_out(side_by_side((sources, 8), (self._reading_side, 10), (self._answering, 4)))
        action(
            self,
            _("Next sentence of the summary"),
            partial(self.reader.evidence.step, 1),
            "Ctrl+Down",
        )
        action(
            self,
            _("Previous sentence of the summary"),
            partial(self.reader.evidence.step, -1),
            "Ctrl+Up",
        )
        for digit in range(10):
            action(self, _("Answer {n}", n=digit), partial(self._press, digit), str(digit))
        action(self, _("Answer yes"), partial(self._press, 1, yes_or_no=True), "Y")
        action(self, _("Answer no"), partial(self._press, 0, yes_or_no=True), "N")
        action(self, _("Next question"), partial(self.form.step, 1), "Ctrl+J")
        action(self, _("Previous question"), partial(self.form.step, -1), "Ctrl+Shift+J")
        action(self, _("Write a comment"), self.form.comment.setFocus, "Ctrl+K")
        action(self, _("Skip to the next ungraded summary"), self.go_on, "Ctrl+U")
        action(self, _("Flag the summary"), self.flag, "F9")
        action(self, _("Review this topic's grades"), self.review, "F3")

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
        marks = [values] * bool(values) + [_("flagged")] * bool(grade.flag)
        text = _("Summary {n}", n=number) + (f" · {', '.join(marks)}" if marks else "")
        return Line(task.slot.id, text, task.slot.state, group=task.topic.label)

    def update_line(self, answer: Answer) -> None:
        self._grades[answer.slot.id] = answer.read(Grade)
        super().update_line(answer)

    def show_line(self, key: str) -> None:
        self.reader.show_topic(self.tasks[key].topic.id, self.language)
        super().show_line(key)
        self.heading.setText(_("Summary {n}", n=self.numbers[key]))
        self._show_gate()

    def show_answer(self, task: QueuedItem, answer: Answer) -> None:
        show_markdown(self.summary, task.text.strip(), self.language)
        self.summary.setPlaceholderText(_("This summary is empty."))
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
        """Until they have been read, the documents have the whole pane."""
        grading, unread = self.may_grade, self.reader.unread
        self._reading_side.setVisible(grading)
        self._answering.setVisible(grading)
        self.reader.set_wide(not grading)
        self.reader.evidence.setVisible(grading and self.session.settings.evidence)
        first = ngettext(
            "Read the documents first: {n} to go. {key} reads on.",
            "Read the documents first: {n} to go. {key} reads on.",
            unread,
            key=key_name("F6"),
        )
        text = first if unread else _("Ready to grade?")
        self.gate.say(
            "" if grading else text, (_("I have read the documents"), self.finish), role="info"
        )

    def _reading(self) -> None:
        self.draft_keeper.clock.tick()
        if self.key in self.tasks and not self.gate.isHidden():
            self._show_gate()

    def entered(self) -> None:
        view = self.summary if self.gate.isHidden() else self.reader.view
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
                _(
                    "Answer “{name}” with the keys {low} to {high}, or skip this summary.",
                    name=name,
                    low=low,
                    high=high,
                )
                if has_keys(question.scale)
                else _(
                    "Answer “{name}” with a number from {low} to {high}, or skip this summary.",
                    name=name,
                    low=low,
                    high=high,
                )
            )
        else:
            self.session.told.emit(
                _("There are no questions yet. The organizer adds them in Settings.")
            )
        return False

    def _set_flag(self, reason: str) -> None:
        self._flag = reason
        self._flag_button.setText(_("Flagged…") if reason else _("Flag…"))

    def flag(self) -> None:
        if not (self.key and self.may_grade):
            return
        prompt = _(
            "What is wrong with this summary? The organizer will see it. Empty means no flag."
        )
        reason = ask_line(self, _("Flag this summary"), prompt, _("Flag"), self._flag)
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
