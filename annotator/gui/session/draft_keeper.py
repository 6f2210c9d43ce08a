"""The one answer that a pane is working on: its draft, its active time and its submission."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.domain.bodies import Body
from annotator.domain.tasks.registry import BODIES
from annotator.domain.work import Answer, State, encode
from annotator.gui.session.session import Session
from annotator.project.records.work import Edit

DRAFT_MS = 400
IDLE_SECONDS = 180  # a longer pause is time away from the task


class Clock:
    """Adds up the time between signs of life, leaving long pauses out."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._last: float | None = None
        self.seconds = 0.0

    def tick(self) -> None:
        now = self._now()
        if self._last is not None and now - self._last <= IDLE_SECONDS:
            self.seconds += now - self._last
        self._last = now

    def pause(self) -> None:
        self.tick()
        self._last = None

    def take(self) -> int:
        """The whole seconds so far. The rest is carried over."""
        self.tick()
        taken = int(self.seconds)
        self.seconds -= taken
        return taken


class DraftKeeper(QObject):
    stored = Signal(Answer)  # a revision was sealed or submitted
    drafted = Signal(Answer)  # what the file holds while typing goes on, or after that was undone
    changed = Signal()  # by the user, in the controls

    def __init__(self, session: Session, body: Callable[[], Body], parent: QObject) -> None:
        """`body` reads what the pane's controls say now."""
        super().__init__(parent)
        self.answer: Answer | None = None
        self.clock = Clock()
        self._session, self._body = session, body
        self._touched = self._drafted = False
        self._submitted: dict[str, Answer] = {}  # by slot, what counted before a change
        self._timer = QTimer(self, singleShot=True, interval=DRAFT_MS)
        self._timer.timeout.connect(self._save_draft)
        session.sealing.connect(self.seal)

    @property
    def has_draft(self) -> bool:
        return self._drafted

    def open(self, answer: Answer | None) -> None:
        """Call it before filling the controls, which must not call `touch` meanwhile."""
        self.seal()
        if not (answer and self.answer and answer.slot.id == self.answer.slot.id):
            self.clock = Clock()
        self.answer = answer
        self.clock.tick()

    def forget(self, slot_id: str) -> None:
        """The user has withdrawn this answer, so the same words do not submit it again."""
        self._submitted.pop(slot_id, None)

    def touch(self) -> None:
        """The user has changed something. The timer is not restarted, so steady typing is saved."""
        if self.answer:
            self._touched = True
            self.clock.tick()
            if not self._timer.isActive():
                self._timer.start()
            self.changed.emit()

    def _save_draft(self) -> None:
        if self.answer and self._touched and not self._came_back(self.answer, body := self._body()):
            draft = self._revised(self.answer, body, False, int(self.clock.seconds))
            self._drafted = True
            self._session.saver.put([Edit(draft.slot, draft.heads[0], draft=True)])
            self.drafted.emit(draft)

    def _came_back(self, answer: Answer, body: Body) -> bool:
        """Whether the controls say again what is stored or was submitted, which then stands."""
        kind, counted = answer.slot.kind, self._submitted.get(answer.slot.id)
        if encode(body) == (answer.heads[0].says(kind) if answer.heads else encode(BODIES[kind]())):
            drafted, self._touched, self._drafted = self._drafted, False, False
            if drafted:
                self._session.saver.put([Edit.undrafted(answer, self._session.person_id)])
                self.drafted.emit(answer)
        elif counted and counted.slot.basis == answer.slot.basis and counted.holds(body):
            self._store(answer, body, submitted=True)
        return not self._touched

    def seal(self) -> None:
        """Keeps what was typed as an unsubmitted revision."""
        if self.answer and self._touched and not self._came_back(self.answer, body := self._body()):
            self._store(self.answer, body, submitted=False)

    def submit(self, again: bool = False) -> None:
        """An answer that is done and unchanged is left as it is, unless `again`."""
        if self.answer:
            body = self._body()
            if again or not (self.answer.state is State.DONE and self.answer.holds(body)):
                self._store(self.answer, body, submitted=True)
            else:
                self.seal()

    def put(self, body: Body, submitted: bool) -> None:
        """Stores an answer that the controls do not show yet."""
        if self.answer:
            self._store(self.answer, body, submitted)
            self.forget(self.answer.slot.id)

    def _revised(self, answer: Answer, body: Body, submitted: bool, seconds: int) -> Answer:
        """Of two versions it replaces only the one in view, so no fork is settled unseen."""
        kind, heads = answer.slot.kind, answer.heads
        forked = answer.state is State.FORKED
        others = tuple(h for h in heads if forked and h.says(kind) != heads[0].says(kind))
        shown = Answer(answer.slot, tuple(head for head in heads if head not in others))
        new = shown.revised(body, self._session.person_id, submitted=submitted, seconds=seconds)
        return Answer(answer.slot, new.heads + others)

    def _store(self, answer: Answer, body: Body, submitted: bool) -> None:
        if submitted:
            self.forget(answer.slot.id)
        elif answer.state is State.DONE and answer.heads[0].submitted:
            self._submitted[answer.slot.id] = answer
        self.answer = self._revised(answer, body, submitted, self.clock.take())
        self._touched = self._drafted = False
        self._timer.stop()
        self._session.saver.put([Edit(answer.slot, self.answer.heads[0])])
        self.stored.emit(self.answer)
