"""A working pane that shows one answer at a time: a summary, a grade or a verdict."""

from dataclasses import replace

from annotator.domain.bodies import Body
from annotator.domain.work import Answer, Slot, State
from annotator.gui.session.draft_keeper import DraftKeeper
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.notices import Banner
from annotator.gui.widgets.queue import Line
from annotator.gui.workbench.queue_pane import QueuePane
from annotator.gui.workbench.versions import show_change
from annotator.project.campaign.queues import QueuedItem
from annotator.project.records import work


class ItemPane(QueuePane):
    """Its controls call `self.draft_keeper.touch()` when the user changes them."""

    STALE = "The text has changed since you answered. Check your answer, then confirm it."

    def __init__(self, session: Session, id: str) -> None:
        super().__init__(session, id)
        self.tasks: dict[str, QueuedItem] = {}
        self.notice = Banner()  # the pane places it above its work
        self.draft_keeper = DraftKeeper(session, self.body, self)
        self.draft_keeper.stored.connect(self._stored)
        self.draft_keeper.drafted.connect(self._drafted)
        self.numbers: dict[str, int] = {}
        self._shown: tuple[object, ...] = ()

    def load_tasks(self) -> list[QueuedItem]:
        raise NotImplementedError

    def line(self, task: QueuedItem, number: int) -> Line:
        """`number` counts from 1 within the task's topic. The key is the slot's id."""
        raise NotImplementedError

    def show_answer(self, task: QueuedItem, answer: Answer) -> None:
        """Fills the controls. It is not called while they already show this answer."""
        raise NotImplementedError

    def body(self) -> Body:
        """What the controls say now."""
        raise NotImplementedError

    def basis_text(self, task: QueuedItem) -> str:
        """What the answer depends on now, to compare with what a stale one was written for."""
        return task.text

    def may_submit(self) -> bool:
        return True

    def compare_versions(self) -> None:
        self.session.go(Place("overview", slot_id=self.key))

    @property
    def task(self) -> QueuedItem:
        return self.tasks[self.key]

    def current_slot(self) -> Slot | None:
        return self.task.slot if self.key else None

    def lines(self) -> list[Line]:
        self.tasks = {task.slot.id: task for task in self.load_tasks()}
        unsaved = [e.slot for e in self.session.saver.waiting if e.slot.id in self.tasks]
        for answer in self.session.answers(unsaved) if unsaved else ():
            self._note(answer)
        counts: dict[str, int] = {}
        for key, task in self.tasks.items():
            self.numbers[key] = counts[task.topic.id] = counts.get(task.topic.id, 0) + 1
        return [self.line(task, self.numbers[key]) for key, task in self.tasks.items()]

    def _note(self, answer: Answer) -> None:
        slot = replace(answer.slot, head=answer.head, state=answer.state)
        self.tasks[slot.id] = replace(self.tasks[slot.id], slot=slot)

    def show_line(self, key: str) -> None:
        task = self.tasks[key]
        answer = self.session.answer(task.slot)
        self.draft_keeper.open(answer)
        self.key = key
        if self._shown != (shown := self._identity(answer)):
            self.show_answer(task, answer)
            self._shown = shown
        self._explain(answer)

    def _identity(self, answer: Answer) -> tuple[object, ...]:
        return answer.slot.id, answer.slot.basis, answer.head, self.session.settings

    def show_nothing(self) -> None:
        self.draft_keeper.open(None)
        self._shown = ()

    def _explain(self, answer: Answer) -> None:
        if answer.state is State.STALE:
            self.notice.say(self.STALE, ("Show the change", self._show_change))
        elif answer.state is State.FORKED:
            text = "This has two versions, made in different copies. Confirm the one to keep."
            self.notice.say(text, ("Compare", self.compare_versions))
        else:
            self.notice.say("")

    def _show_change(self) -> None:
        if answer := self.draft_keeper.answer:
            former = work.former_basis(self.session.project, answer)
            show_change(self, former, self.basis_text(self.task), self.language)

    def _stored(self, answer: Answer) -> None:
        self._shown = self._identity(answer)
        self._explain(answer)
        self.update_line(answer)

    def _drafted(self, answer: Answer) -> None:
        task = self.tasks.get(answer.slot.id)
        if task and task.slot.state is State.DONE and answer.state is State.DRAFT:
            self.session.told.emit(f"Changed. It counts again after “{self.primary.text()}”.")
        self.update_line(answer)

    def update_line(self, answer: Answer) -> None:
        if (key := answer.slot.id) in self.tasks:
            self._note(answer)
            self.queue.update_line(self.line(self.tasks[key], self.numbers[key]))

    def finish(self) -> None:
        if self.may_submit():
            self.draft_keeper.submit()
            self.go_on()

    def go_to(self, place: Place) -> None:
        self.choose_language(place.language)
        for wanted, field in (
            (place.slot_id, "id"),
            (place.subject, "subject"),
            (place.topic_id, "topic_id"),
        ):
            for key, task in self.tasks.items():
                if wanted and getattr(task.slot, field) == wanted:
                    self.open(key)
                    return

    def left(self) -> None:
        self.draft_keeper.clock.pause()
