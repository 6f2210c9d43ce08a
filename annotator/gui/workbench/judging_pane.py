"""A pane for judging summaries: the practice round first, and a topic's documents before it."""

from dataclasses import replace
from functools import partial
from typing import Generic

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from annotator.domain.interface import _, ngettext
from annotator.domain.work import Answer, B, State
from annotator.gui.session.session import Session
from annotator.gui.widgets.notices import Banner, Offer
from annotator.gui.widgets.parts import action, button, column, key_name, label, panel, side_by_side
from annotator.gui.widgets.queue import Line
from annotator.gui.widgets.text import TextView
from annotator.gui.workbench.document_reader import SourceReader
from annotator.gui.workbench.item_pane import ItemPane
from annotator.gui.workbench.practice import Feedback, edit_practice
from annotator.project.campaign import queues
from annotator.project.campaign.queues import QueuedItem
from annotator.project.records import work
from annotator.project.records.handle import ORGANIZER


class JudgingPane(ItemPane, Generic[B]):
    def __init__(self, session: Session, id: str, body_type: type[B]) -> None:
        super().__init__(session, id)
        self._body_type = body_type
        self._bodies: dict[str, B] = {}
        self._explaining = False
        self.reader, self.gate, self.feedback = SourceReader(session), Banner(), Feedback()
        self.heading = label(role="heading")
        self.reader.used.connect(self._reading)
        self.reader.released.connect(self.entered)
        self.skip = button(_("Skip"), self.go_on, tip=key_name("Ctrl+U"))
        self.primary.setText(_("Confirm and next"))
        if not session.project.is_packet:
            tip = "Graders answer this one first, then see your answer and your explanation."
            self.tools.addWidget(button("Use for practice…", self.use_for_practice, "quiet", tip))
        step = self.reader.evidence.step
        action(self, _("Next sentence of the summary"), partial(step, 1), "Ctrl+Down")
        action(self, _("Previous sentence of the summary"), partial(step, -1), "Ctrl+Up")
        action(self, _("Skip to the next unfinished one"), self.go_on, "Ctrl+U")

    def lay_out_beside_sources(self, views: list[TextView], *parts: tuple[QWidget, int]) -> None:
        """`views` show the summaries. The parts' shares of the width add up to about 14."""
        self._first_view, self._parts = views[0], [part for part, _share in parts]
        self.reader.evidence.follow(*views)
        self.lay_out(side_by_side((panel(column((self.reader, 1), self.gate)), 8), *parts))

    def title(self, number: int) -> str:
        return _("Summary {n}", n=number)

    def in_brief(self, body: B) -> str:
        """For the queue."""
        raise NotImplementedError

    def in_full(self, body: B) -> str:
        """Empty if the body is not a whole answer."""
        raise NotImplementedError

    def advice(self) -> tuple[str, str, Offer | None]:
        return (
            "No summaries to judge in this language",
            "Summaries come here once people submit them, or when you import a system's or add "
            "the built-in ones in Results. Nobody is given their own, or a topic that they are "
            "still summarizing.",
            self.offer_pane("results"),
        )

    def load_tasks(self) -> list[QueuedItem]:
        session = self.session
        self.reader.forget()
        tasks = queues.items(session.project, session.person_id, self.info.work[0], self.language)
        self._bodies = work.bodies(session.project, [task.slot for task in tasks], self._body_type)
        return tasks

    def _title(self, task: QueuedItem, number: int) -> str:
        return _("Practice {n}", n=number) if task.practice else self.title(number)

    def line(self, task: QueuedItem, number: int) -> Line:
        brief = self.in_brief(self._bodies.get(task.slot.id) or self._body_type())
        text = " · ".join(filter(None, (self._title(task, number), brief)))
        group = _("Practice round") if task.practice else task.topic.label
        return Line(task.slot.id, text, task.slot.state, group=group)

    def update_line(self, answer: Answer) -> None:
        self._bodies[answer.slot.id] = answer.read(self._body_type)
        super().update_line(answer)
        if answer.slot.id == self.key:
            self._show_feedback()

    def show_line(self, key: str) -> None:
        self.reader.show_topic(self.tasks[key].topic.id, self.language)
        super().show_line(key)
        self.heading.setText(self._title(self.task, self.numbers[key]))
        self._show_gate()
        self._show_feedback()

    def _expected(self) -> B | None:
        practice = self.task.practice
        return msgspec.json.decode(practice.expected, type=self._body_type) if practice else None

    def _show_feedback(self) -> None:
        practice, expected = self.task.practice, self._expected()
        if practice and expected and self.task.slot.state is State.DONE:
            self.feedback.explain(self.in_full(expected), practice.explanation)
        else:
            self.feedback.hide()

    def _practice_due(self) -> str:
        """The practice that must come before the open task."""
        if self.task.practice or self.session.person_id == ORGANIZER:
            return ""
        due = (k for k, t in self.tasks.items() if t.practice and t.slot.state is not State.DONE)
        return next(due, "")

    @property
    def may_answer(self) -> bool:
        if not self.key or self._practice_due():
            return False
        topic_id = self.task.topic.id
        begun = any(t.slot.head for t in self.tasks.values() if t.topic.id == topic_id)
        return self.reader.note.confirmed or begun

    def _show_gate(self) -> None:
        """Until they have been read, the documents have the whole pane."""
        answering, unread = self.may_answer, self.reader.unread
        for part in self._parts:
            part.setVisible(answering)
        self.reader.set_wide(not answering)
        self.reader.evidence.setVisible(answering and self.session.settings.evidence)
        first = ngettext(
            "Read the documents first: {n} to go. {key} reads on.",
            "Read the documents first: {n} to go. {key} reads on.",
            unread,
            key=key_name("F6"),
        )
        text, offer = first if unread else _("Ready to grade?"), _("I have read the documents")
        if self._practice_due():
            text, offer = _("The practice round comes first."), _("Go to the practice round")
        self.gate.say("" if answering else text, (offer, self.finish), role="info")

    def _reading(self) -> None:
        self.draft_keeper.clock.tick()
        if self.key in self.tasks and not self.gate.isHidden():
            self._show_gate()

    def entered(self) -> None:
        view = self._first_view if self.gate.isHidden() else self.reader.view
        view.setFocus(Qt.FocusReason.OtherFocusReason)

    def finish(self) -> None:
        if self.may_answer:
            self._explaining = bool(self.task.practice) and self.feedback.isHidden()
            try:
                super().finish()
            finally:
                self._explaining = False
            return
        if due := self._practice_due():
            self.open(due)
        else:
            self.reader.change_note(replace(self.reader.note, confirmed=True))
        self.entered()

    def go_on(self) -> None:
        if self._explaining:
            self.guard.put_up(self.GLANCE_SECONDS)
            self.session.told.emit(
                _("Read the explanation. {key} goes on.", key=key_name("Ctrl+Return"))
            )
        else:
            super().go_on()

    def use_for_practice(self) -> None:
        if self.key:
            given = self._body_type(**vars(self.body()))
            expected = given if self.in_full(given) else self._expected()
            if expected:
                edit_practice(self, self.session, self.task, expected, self.in_full(expected))
            else:
                self.session.told.emit("First give the answer that you expect of your graders.")
