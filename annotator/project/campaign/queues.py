"""What a person has to do, in the order in which their panes list it.

In a packet that is their assignments. In the organizer's file it is their assignments if they
have any of that kind, and otherwise everything, so that one person can run a whole campaign.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import (
    Control,
    Item,
    ItemKind,
    Ordering,
    Practice,
    SentenceSet,
    Topic,
)
from annotator.domain.layout import as_given
from annotator.domain.tasks.registry import ITEM_WORK, TASK_TYPES, TOPIC_WORK
from annotator.domain.work import Slot, State
from annotator.project.campaign import quotas
from annotator.project.records import pairs, slots
from annotator.project.records.handle import ORGANIZER, Project
from annotator.store import queries
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class QueuedItem:
    slot: Slot
    topic: Topic
    item: Item | None = None  # to grade, judge or arrange
    practice: Practice | None = None
    laid_out: bool = True  # already, as in a packet

    @cached_property
    def text(self) -> str:
        return (self.item if self.laid_out else as_given(self.item)).text if self.item else ""


def open_work(project: Project, person_id: str) -> dict[Kind, Counter[str]]:
    """For each kind of work that a person is assigned, the unfinished slots by language."""
    found: dict[Kind, Counter[str]] = defaultdict(Counter)
    with project.read() as tx:
        for held in queries.holdings(tx, person_id=person_id):
            if held.role is TASK_TYPES[held.kind].role:
                finished = held.state in (State.DONE, State.RETURNED)
                found[held.kind][held.language] += 0 if finished else held.slots
    return dict(found)


def _assigned(tx: Transaction, person_id: str, kind: Kind, language: str) -> list[Slot]:
    role = TASK_TYPES[kind].role
    return queries.assigned_slots(tx, person_id, role, kind=kind, language=language)


def _own(tx: Transaction, person_id: str, kind: Kind, language: str) -> dict[str, Slot]:
    return tx.by_id(Slot, owner=person_id, kind=kind, language=language, retired=False)


def items(project: Project, person_id: str, kind: Kind, language: str) -> list[QueuedItem]:
    """The topics to write on or the items to answer about: practice, then a topic's together."""
    with project.read() as tx:
        topics, practice, usual = tx.by_id(Topic), tx.by_id(Practice), TASK_TYPES[kind].item
        kinds = (usual, ItemKind.PRACTICE, ItemKind.CONTROL) if usual else ()
        live = tx.by_id(Item, language=language, kind=kinds, live=True)
        found = _assigned(tx, person_id, kind, language)
        if not found and not project.is_packet:
            own = _own(tx, person_id, kind, language)
            if kind in ITEM_WORK:
                left_out = {it.original_id for it in practice.values()}
                if not tx.settings.grade_models:
                    left_out.update(tx.values(Slot, "subject", kind=Kind.SUMMARY))
                offered = [i for i in live.values() if i.kind is usual and i.id not in left_out]
                offered += (live[id] for id in live.keys() & practice if practice[id].kind is kind)
                allowed = open_to(tx, person_id, language, offered)
                fresh = [slots.item_slot(tx, kind, item, person_id) for item in allowed]
            else:
                opened = [topic.id for topic in quotas.topics_in(tx, language)]
                fresh = slots.summary_slots(tx, opened, language, person_id)
            found = [own.get(slot.id, slot) for slot in fresh]
    laid_out = project.is_packet
    queued = (
        QueuedItem(
            slot,
            topics[slot.topic_id],
            live.get(slot.subject),
            practice.get(slot.subject),
            laid_out,
        )
        for slot in found
        if kind not in ITEM_WORK or slot.subject in live
    )
    return sorted(queued, key=lambda item: (not item.practice, item.topic.code, item.slot.id))


def open_to(tx: Transaction, person_id: str, language: str, offered: Sequence[Item]) -> list[Item]:
    """Nobody judges their own work, or sees a topic's summaries before submitting their own."""
    writing = _writing(tx, person_id, language)
    unfinished = {slot.topic_id for slot in writing if slot.state is not State.DONE}
    own, of_summaries = made_by(tx, person_id, language), set[str]()
    if unfinished:
        of_summaries = {*summaries_behind(tx, language), *summaries_shown(tx, language)}
    return [
        item
        for item in offered
        if item.id not in own
        and not (
            item.topic_id in unfinished
            and (item.kind is ItemKind.SUMMARY or item.id in of_summaries)
        )
    ]


def _writing(tx: Transaction, person_id: str, language: str) -> list[Slot]:
    given = [slot for kind in TOPIC_WORK for slot in _assigned(tx, person_id, kind, language)]
    own = (slot for kind in TOPIC_WORK for slot in _own(tx, person_id, kind, language).values())
    return given + [slot for slot in own if slot.head]


def made_by(tx: Transaction, person_id: str, language: str) -> set[str]:
    """The items that are a person's own summaries and orders, or that show them."""
    own = {slot.subject for slot in _writing(tx, person_id, language)}
    own |= set(tx.values(Ordering, "item_id", author=person_id))
    if person_id != ORGANIZER:  # who may try Reorder out on a summary of their own
        own |= {id for id, summary in summaries_behind(tx, language).items() if summary in own}
    if own:
        own |= {id for id, ids in summaries_shown(tx, language).items() if own.intersection(ids)}
    return own


def summaries_shown(tx: Transaction, language: str) -> dict[str, tuple[str, ...]]:
    """For each pair, control and practice item, the summaries that it was made from."""
    found: dict[str, tuple[str, ...]] = {**pairs.members(tx, language)}
    for record in (Control, Practice):
        found |= {id: found.get(it, (it,)) for id, it in tx.rows(record, "id original_id")}
    return found


def summaries_behind(tx: Transaction, language: str) -> dict[str, str]:
    """For each item to judge or arrange whose sentences are a summary's, that summary."""
    sets = dict(tx.rows(SentenceSet, "id summary_id", language=language))
    orders = {id: sets[own] for id, own in tx.rows(Ordering, "item_id set_id", set_id=list(sets))}
    return {id: summary_id for id, summary_id in (sets | orders).items() if summary_id}
