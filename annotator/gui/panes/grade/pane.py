"""Grade: the sources beside one summary, whose author is hidden."""

from dataclasses import replace
from functools import partial

from annotator.domain import study_texts
from annotator.domain.interface import N_, _
from annotator.domain.tasks.grade import Grade
from annotator.domain.work import Answer
from annotator.gui.panes.grade.review import review_grades
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import ask_line
from annotator.gui.widgets.fitted import FittedView
from annotator.gui.widgets.grade_form import GradeForm, has_keys
from annotator.gui.widgets.markdown import show_markdown
from annotator.gui.widgets.parts import (
    action,
    button,
    column,
    key_name,
    panel,
    row,
)
from annotator.gui.workbench.judging_pane import JudgingPane
from annotator.project.campaign.queues import QueuedItem


class GradePane(JudgingPane[Grade]):
    STALE = N_("This summary has changed since you graded it. Read it again, then grade it.")

    def __init__(self, session: Session) -> None:
        super().__init__(session, "grade", Grade)
        self._flag = ""
        self.summary, self.form = FittedView(_("Summary")), GradeForm()
        self.form.edited.connect(self.draft_keeper.touch)
        self.form.finished.connect(self.finish)
        self.form.released.connect(self.entered)
        self._flag_button = button(_("Flag…"), self.flag, tip=key_name("F9"))
        foot = column(row(self.skip, self._flag_button), self.primary, spacing=6)
        text = column(self.heading, self.notice, (self.summary, 1), self.feedback, spacing=4)
        self.tools.addWidget(button(_("Review grades"), self.review, "quiet", key_name("F3")))
        answering = panel(column((self.form, 1), foot))
        self.lay_out_beside_sources([self.summary], (panel(text), 11), (answering, 5))
        for digit in range(10):
            action(self, _("Answer {n}", n=digit), partial(self._press, digit), str(digit))
        action(self, _("Answer yes"), partial(self._press, 1, yes_or_no=True), "Y")
        action(self, _("Answer no"), partial(self._press, 0, yes_or_no=True), "N")
        action(self, _("Start a negative number"), self._minus, "-")
        action(self, _("All the help"), self.form.show_rubrics, "Shift+F2")
        action(self, _("Next question"), partial(self.form.step, 1), "Ctrl+J")
        action(self, _("Previous question"), partial(self.form.step, -1), "Ctrl+Shift+J")
        action(self, _("Write a comment"), self.form.comment.setFocus, "Ctrl+K")
        action(self, _("Flag the summary"), self.flag, "F9")
        action(self, _("Review this topic's grades"), self.review, "F3")

    def in_brief(self, body: Grade) -> str:
        given = [body.answers.get(question.key) for question in self.session.settings.asked]
        values = " ".join(f"{value:g}" for value in given if value is not None)
        return ", ".join([values] * bool(values) + [_("flagged")] * bool(body.flag))

    def in_full(self, body: Grade) -> str:
        lines = []
        for question in study_texts.questions(self.session.settings, self.language):
            if (value := body.answers.get(question.key)) is not None:
                point = "".join(
                    f" ({p.name})" for p in question.scale.points if p.value == value and p.name
                )
                lines.append(f"{question.name}: {value:g}{point}")
        return "\n".join(lines)

    def show_answer(self, task: QueuedItem, answer: Answer) -> None:
        show_markdown(self.summary, task.text.strip(), self.language)
        self.summary.fit()
        self.summary.setPlaceholderText(_("This summary is empty."))
        asked = study_texts.questions(self.session.settings, self.language)
        self.form.show_grade(answer.read(Grade), asked)
        self._set_flag(answer.read(Grade).flag)

    def body(self) -> Grade:
        return replace(self.form.grade(), flag=self._flag)

    def _press(self, value: int, yes_or_no: bool = False) -> None:
        if self.may_answer:
            self.form.press(value, yes_or_no=yes_or_no)

    def _minus(self) -> None:
        if self.may_answer:
            self.form.minus()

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
        if not self.may_answer:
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
        if self.may_answer:
            self.session.sealing.emit()
            tasks = [task for task in self.tasks.values() if task.topic.id == self.task.topic.id]
            tasks = [task for task in tasks if bool(task.practice) == bool(self.task.practice)]
            review_grades(self, self.session, tasks)
            self.session.settle()
            self.refresh()
