"""Slots, the revisions that fill them, and the rule for what the current answer is."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

import msgspec

from annotator.domain.bodies import PERSONAL, Body, Kind
from annotator.domain.ids import digest
from annotator.domain.tasks.registry import BODIES, ROW_WORK

B = TypeVar("B", bound=Body)


class State(StrEnum):
    EMPTY = "empty"
    DRAFT = "draft"
    DONE = "done"
    RETURNED = "returned"  # of a review that sends a translation back
    STALE = "stale"
    FORKED = "forked"


@dataclass(frozen=True)
class Slot:
    """A place for one answer."""

    id: str
    kind: Kind
    language: str = ""
    topic_id: str = ""
    subject: str = ""  # the document or item that the answer is about
    owner: str = ""  # the person it was made for; a translation has none
    basis: str = ""
    words: int = 0  # of source text, to price translation
    retired: bool = False
    # These two follow from the revisions. They are stored so that lists need not read history.
    head: str = ""
    state: State = State.EMPTY


@dataclass(frozen=True)
class FormerBasis:
    """What a slot's answer used to depend on, to show beside stale work."""

    slot_id: str
    basis: str
    text: str


@dataclass(frozen=True)
class LateWork:
    """Flags a revision that arrived after its slot was reassigned or retired."""

    revision_id: str


@dataclass(frozen=True)
class Revision:
    id: str
    slot_id: str
    parents: tuple[str, ...]
    basis: str
    author: str
    time: str  # UTC; empty for imported work
    seconds: int
    submitted: bool
    body: str

    @property
    def true_id(self) -> str:
        return digest(
            self.slot_id,
            self.parents,
            self.basis,
            self.author,
            self.time,
            self.seconds,
            self.submitted,
            self.body,
        )

    def read(self, body_type: type[B]) -> B:
        return msgspec.json.decode(self.body, type=body_type)

    def says(self, kind: Kind) -> str:
        """The body as this version spells it, so that a field added later makes no difference."""
        return encode(replace(self.read(BODIES[kind])))  # `replace` fills the defaults in

    def is_intact(self, kind: Kind) -> bool:
        try:
            self.read(BODIES[kind])
            if self.time:
                datetime.datetime.fromisoformat(self.time)
            return self.id == self.true_id and self.seconds >= 0
        except (msgspec.MsgspecError, TypeError, ValueError):
            return False


@dataclass(frozen=True)
class Draft(Revision):
    """What is being typed. Sealed, it becomes the unsubmitted revision with the same id."""

    def sealed(self) -> Revision:
        return Revision(**vars(self))


@dataclass(frozen=True)
class Stray:
    """Received work that has no place in the project yet, as its sender's file describes it."""

    slot_id: str
    person_id: str
    name: str
    slot: Slot
    topic: str  # its code
    titles: tuple[str, ...]  # of those of the topic's documents that the file has
    mark: str  # a digest of the words that it is about
    twins: tuple[str, ...]  # the file's other slots with that mark
    revisions: tuple[Revision, ...]


@dataclass(frozen=True)
class Placement:
    """Where a stray went if not to a slot with its own ids, so that its later revisions follow."""

    slot_id: str
    person_id: str
    home: str
    author: str
    bases: tuple[str, str]  # one in the sender's file, and what stands for it here


def imported_id(slot_id: str, basis: str, author: str, body: str) -> str:
    """The `true_id` of a slot's first revision, if it is imported."""
    return digest(slot_id, (), basis, author, "", 0, True, body)


def encode(body: Body) -> str:
    return msgspec.json.encode(body, order="deterministic").decode()


def now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Answer:
    """A slot with the revisions that no other replaces, the best one first."""

    slot: Slot
    heads: tuple[Revision, ...] = ()

    @classmethod
    def of(cls, slot: Slot, revisions: Iterable[Revision]) -> "Answer":
        revisions = list(revisions)
        replaced = {parent for revision in revisions for parent in revision.parents}
        heads = [revision for revision in revisions if revision.id not in replaced]
        heads.sort(key=lambda head: (head.basis != slot.basis, not head.submitted, head.id))
        return cls(slot, tuple(heads))

    @property
    def head(self) -> str:
        return self.heads[0].id if self.heads else ""

    @property
    def versions(self) -> list[Revision]:
        """The heads that differ in what they say."""
        return list({head.says(self.slot.kind): head for head in reversed(self.heads)}.values())[
            ::-1
        ]

    @property
    def state(self) -> State:
        if not self.heads:
            return State.EMPTY
        best = self.heads[0]
        if self.slot.kind in PERSONAL:
            return State.DONE
        if len(self.heads) > 1 and len(self.versions) > 1:
            return State.FORKED
        if best.basis != self.slot.basis:
            return State.STALE
        if not best.submitted:
            return State.DRAFT
        if self.slot.kind in ROW_WORK and best.read(BODIES[self.slot.kind]).sends_back:
            return State.RETURNED
        return State.DONE

    def read(self, body_type: type[B]) -> B:
        """The current body, or an empty one."""
        return self.heads[0].read(body_type) if self.heads else body_type()

    def holds(self, body: Body) -> bool:
        return len(self.versions) == 1 and self.heads[0].says(self.slot.kind) == encode(body)

    def revised(
        self, body: Body, author: str, *, submitted: bool, seconds: int = 0, time: str | None = None
    ) -> "Answer":
        """This answer, replaced by a new revision. Nothing is written."""
        parents = tuple(sorted(head.id for head in self.heads))
        when = now() if time is None else time
        revision = Revision(
            "",
            self.slot.id,
            parents,
            self.slot.basis,
            author,
            when,
            seconds,
            submitted,
            encode(body),
        )
        return Answer(self.slot, (replace(revision, id=revision.true_id),))
