"""A working pane that shows one answer at a time: a summary, a grade or a verdict."""

from collections import deque
from dataclasses import dataclass, replace
from functools import partial

from annotator.domain.bodies import Body
from annotator.domain.interface import N_, _
from annotator.domain.work import Answer, Slot, State
from annotator.gui.session.draft_keeper import DraftKeeper
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.notices import Banner
from annotator.gui.widgets.parts import action, key_name
from annotator.gui.widgets.queue import Line
from annotator.gui.workbench.queue_pane import QueuePane
from annotator.gui.workbench.versions import settle_fork, show_change
from annotator.project.campaign import conflicts
from annotator.project.campaign.queues import QueuedItem
from annotator.project.records import work

_MOST_STEPS = 50


@dataclass(frozen=True)
class _Confirmation:
    """What an answer was just before the key or click that submitted it."""

    slot: Slot
    body: Body
    counted: bool


class ItemPane(QueuePane):
    """Its controls call `self.draft_keeper.touch()` when the user changes them."""

    STALE = N_("The text has changed since you answered. Check your answer, then confirm it.")

    def __init__(self, session: Session, id: str) -> None:
        super().__init__(session, id)
        self.tasks: dict[str, QueuedItem] = {}
        self.notice = Banner()  # the pane places it above its work
        self.draft_keeper = DraftKeeper(session, self.body, self)
        self.draft_keeper.stored.connect(self._stored)
        self.draft_keeper.drafted.connect(self._drafted)
        self.numbers: dict[str, int] = {}
        self._shown: tuple[object, ...] = ()
        self._steps: deque[Body] = deque(maxlen=_MOST_STEPS)  # what the controls said, in turn
        self._confirmations: list[_Confirmation] = []
        self._confirming = self._just_confirmed = False
        self._person_id = session.person_id
        self.draft_keeper.changed.connect(self._changed)
        action(self, _("Undo, or take the last answer back"), self.undo, "Ctrl+Z").setAutoRepeat(
            False
        )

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
        settle_fork(self, self.session, self.task.slot)

    @property
    def task(self) -> QueuedItem:
        return self.tasks[self.key]

    def current_slot(self) -> Slot | None:
        return self.task.slot if self.key else None

    def lines(self) -> list[Line]:
        if self._person_id != self.session.person_id:
            self._person_id, self._confirmations = self.session.person_id, []
        before, self.tasks = self.tasks, {task.slot.id: task for task in self.load_tasks()}
        unsaved = [e.slot for e in self.session.saver.waiting if e.slot.id in self.tasks]
        for answer in self.session.answers(unsaved) if unsaved else ():
            self._note(answer)
        counts: dict[str, int] = {}
        for key, task in self.tasks.items():
            group = "" if task.practice else task.topic.id
            self.numbers[key] = counts[group] = counts.get(group, 0) + 1
        return self.lines_of(before, self.tasks, lambda it: self.line(it, self.numbers[it.slot.id]))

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
            self._shown, self._just_confirmed = shown, False
            self._start_steps()
        self._explain(answer)

    def _identity(self, answer: Answer) -> tuple[object, ...]:
        return answer.slot.id, answer.slot.basis, answer.head, self.session.settings

    def show_nothing(self) -> None:
        self.draft_keeper.open(None)
        self._shown = ()

    def _explain(self, answer: Answer) -> None:
        if answer.state is State.STALE and (corrected := self._correction(answer)):
            text = _(
                "A document was corrected after you answered. Check your answer, then confirm it."
            )
            show = partial(show_change, self, *corrected, self.task.topic.language)
            self.notice.say(text, (_("Show the change"), show))
        elif answer.state is State.STALE:
            self.notice.say(_(self.STALE), (_("Show the change"), self._show_change))
        elif answer.state is State.FORKED:
            text = _("This has two versions, made in different copies. Compare them, and keep one.")
            self.notice.say(text, (_("Compare"), self.compare_versions))
        else:
            self.notice.say("")

    def _correction(self, answer: Answer) -> tuple[str, str] | None:
        """Unless the task's own text has changed too, which matters more."""
        if answer.slot.basis.partition("+")[0] != answer.heads[0].basis.partition("+")[0]:
            return None
        with self.session.project.read() as tx:
            return conflicts.correction(tx, answer)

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
            self.session.told.emit(
                _("Changed. It counts again after “{button}”.", button=self.primary.text())
            )
        self.update_line(answer)

    def update_line(self, answer: Answer) -> None:
        if (key := answer.slot.id) in self.tasks:
            self._note(answer)
            self.queue.update_line(self.line(self.tasks[key], self.numbers[key]))

    def _start_steps(self) -> None:
        self._steps.clear()
        self._steps.append(self.body())

    def _changed(self) -> None:
        self._just_confirmed = False
        if (body := self.body()) not in list(self._steps)[-1:]:
            self._steps.append(body)

    def confirm(self) -> None:
        self._confirming = True
        try:
            self.finish()
        finally:
            self._confirming = False

    def finish(self) -> None:
        """A pane may call it right after a change, so that one key answers and moves on."""
        answer = self.draft_keeper.answer
        if answer and answer.state is State.FORKED:
            self.compare_versions()
        elif answer and self.may_submit():
            one_key = not self._confirming and len(self._steps) > 1
            before = self._steps[-2] if one_key else self.body()
            counted = answer.state is State.DONE and answer.holds(before)
            self._confirmations.append(_Confirmation(answer.slot, before, counted))
            self.draft_keeper.submit()
            self._start_steps()
            self.session.told.emit(
                _(
                    "{item} is done. {key} takes it back.",
                    item=self.item_name(),
                    key=key_name("Ctrl+Z"),
                )
            )
            self.go_on()
            self._just_confirmed = True

    def undo(self) -> None:
        if self.key and (self._just_confirmed or not self.undo_step()):
            self._take_back()

    def undo_step(self) -> bool:
        """Undoes the last change to the answer in view, and returns whether there was one."""
        answer = self.draft_keeper.answer
        if not answer or len(self._steps) < 2:
            return False
        self._steps.pop()
        self.show_answer(self.task, answer.revised(self._steps[-1], "", submitted=False))
        self.draft_keeper.touch()
        return True

    def _take_back(self) -> None:
        if not self._confirmations:
            self.session.told.emit(_("There is nothing to undo."))
            return
        last = self._confirmations.pop()
        self.choose_language(last.slot.language)
        if last.slot.id not in self.tasks:
            self.session.told.emit(_("Your last answer is no longer in the queue."))
            return
        self.open(last.slot.id)
        answer = self.draft_keeper.answer
        if answer and answer.state is State.DONE and not (last.counted and answer.holds(last.body)):
            self.draft_keeper.put(last.body, last.counted)
        self._shown = ()
        self.open(last.slot.id)
        self.entered()
        self.session.told.emit(
            _("{item} is as it was before you confirmed it.", item=self.item_name())
        )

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
