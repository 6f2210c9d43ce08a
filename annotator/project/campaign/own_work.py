"""What a volunteer wants to know about their packet: what is left, and what has not gone back."""

from dataclasses import dataclass

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Assignment, Document, Item, Sending
from annotator.domain.grouping import grouped
from annotator.domain.tasks.registry import ITEM_WORK, TASK_TYPES
from annotator.domain.work import Revision, Slot, State, now
from annotator.project.campaign import effort
from annotator.project.campaign.tallies import Tally
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class Standing:
    hours_left: float
    unsent: int  # answers and questions
    last_sent: str  # UTC, or "" if this file was never sent back


def standing(project: Project) -> Standing:
    with project.read() as tx:
        written, sent = _written(tx), tx.find(Sending, person_id=project.owner)
        if sent and sent.number >= len(written):
            written = []
        unsent = {slot_id for slot_id, time in written if not sent or time >= sent.time}
        return Standing(_hours_left(tx), len(unsent), sent.time if sent else "")


def note_sent(project: Project) -> None:
    """Times are in whole seconds, so it also counts the revisions that went."""
    with project.write() as tx:
        tx.put([Sending(project.owner, len(_written(tx)), now())])


def _written(tx: Transaction) -> list[tuple[str, str]]:
    private = set(tx.values(Slot, "id", kind=(Kind.NOTE, Kind.DISMISSAL)))
    own = tx.rows(Revision, "slot_id time", author=tx.identity.owner)
    return [(slot_id, time) for slot_id, time in own if time and slot_id not in private]


def _hours_left(tx: Transaction) -> float:
    """At the person's own pace once there is one, and until then at a usual one."""
    given = set(tx.rows(Assignment, "slot_id role", person_id=tx.identity.owner, active=True))
    held = tx.all(Slot, id={id for id, _ in given}, retired=False)
    live, hours = set(tx.values(Item, "id", live=True)), 0.0
    own = ((s.kind, s) for s in held if (s.id, TASK_TYPES[s.kind].role) in given)
    for kind, slots in grouped(own).items():
        left = [s for s in slots if s.state not in (State.DONE, State.RETURNED)]
        left = [slot for slot in left if kind not in ITEM_WORK or slot.subject in live]
        units = sum(slot.words for slot in left) if TASK_TYPES[kind].unit == "word" else len(left)
        unread = {slot.topic_id for slot in left} - {slot.topic_id for slot in slots if slot.head}
        reading = sum(tx.values(Document, "words", topic_id=unread, removed=False))
        costs = [effort.cost(tx, code, kind, Tally()) for code in {s.language for s in slots}]
        hours += effort.Effort(costs, 0).hours(kind, units, reading)
    return hours
