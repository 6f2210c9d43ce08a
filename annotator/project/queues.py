"""What a person has to do, in the order in which their panes list it.

In a packet that is their assignments. In the organizer's file it is their assignments if they
have any of that kind, and otherwise everything, so that one person can run a whole campaign.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from annotator.domain.bodies import ROW_WORK, Kind
from annotator.domain.catalogue import (
    Assignment,
    Document,
    Item,
    ItemKind,
    Ordering,
    SentenceSet,
    Topic,
)
from annotator.domain.work import Slot, State
from annotator.project import slots
from annotator.project.handle import ORGANIZER, Project
from annotator.store import queries
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class Task:
    slot: Slot
    topic: Topic
    text: str = ""  # of the item to grade, judge or arrange


@dataclass(frozen=True)
class DocumentTask:
    document: Document
    topic: Topic
    rows: int
    translated: int
    verified: int
    returned: int
    translate: bool  # whether the person is to translate it
    review: bool


def open_work(project: Project, person_id: str) -> dict[Kind, Counter[str]]:
    """For each kind of work that a person is assigned, the unfinished slots by language."""
    found: dict[Kind, Counter[str]] = defaultdict(Counter)
    with project.read() as tx:
        for held in queries.holdings(tx, person_id=person_id):
            if held.role is slots.ROLES[held.kind]:
                finished = held.state in (State.DONE, State.RETURNED)
                found[held.kind][held.language] += 0 if finished else held.slots
    return dict(found)


def _assigned(tx: Transaction, person_id: str, kind: Kind, language: str) -> list[Slot]:
    role = slots.ROLES[kind]
    ids = tx.values(Assignment, "slot_id", person_id=person_id, role=role, active=True)
    return tx.all(Slot, id=ids, kind=kind, language=language, retired=False) if ids else []


def _own(tx: Transaction, person_id: str, kind: Kind, language: str) -> dict[str, Slot]:
    return tx.by_id(Slot, owner=person_id, kind=kind, language=language, retired=False)


def _in_order(tasks: Sequence[Task]) -> list[Task]:
    return sorted(tasks, key=lambda task: (task.topic.code, task.slot.id))


def summaries(project: Project, person_id: str, language: str) -> list[Task]:
    with project.read() as tx:
        topics = tx.by_id(Topic, opened=True)
        own = _own(tx, person_id, Kind.SUMMARY, language)
        found = _assigned(tx, person_id, Kind.SUMMARY, language)
        if not found and not project.is_packet:
            fresh = (slots.summary_slot(tx, id, language, person_id) for id in topics)
            found = [own.get(slot.id, slot) for slot in fresh]
        return _in_order([Task(slot, topics[slot.topic_id]) for slot in found])


def items(project: Project, person_id: str, kind: Kind, language: str) -> list[Task]:
    """Summaries to grade, orderings to judge or sentences to arrange, a topic's together."""
    [item_kind] = [key for key, work in slots.ITEM_WORK.items() if work is kind]
    with project.read() as tx:
        live = tx.by_id(Item, language=language, kind=item_kind, live=True)
        found = _assigned(tx, person_id, kind, language)
        if not found and not project.is_packet:
            own = _own(tx, person_id, kind, language)
            allowed = open_to(tx, person_id, language, list(live.values()))
            fresh = (slots.item_slot(tx, item, person_id) for item in allowed)
            found = [own.get(slot.id, slot) for slot in fresh]
        topics = tx.by_id(Topic)
    return _in_order(
        [Task(s, topics[s.topic_id], live[s.subject].text) for s in found if s.subject in live]
    )


def open_to(tx: Transaction, person_id: str, language: str, offered: Sequence[Item]) -> list[Item]:
    """Nobody judges their own work, or sees a topic's summaries before submitting their own."""
    writing = _assigned(tx, person_id, Kind.SUMMARY, language) + [
        slot for slot in _own(tx, person_id, Kind.SUMMARY, language).values() if slot.head
    ]
    unfinished = {slot.topic_id for slot in writing if slot.state is not State.DONE}
    own = {slot.subject for slot in writing} | set(tx.values(Ordering, "item_id", author=person_id))
    behind = summaries_behind(tx, language)
    if person_id != ORGANIZER:  # who may try Reorder out on a summary of their own
        own |= {id for id, summary_id in behind.items() if summary_id in own}
    return [
        item
        for item in offered
        if item.id not in own
        and not (
            item.topic_id in unfinished and (item.kind is ItemKind.SUMMARY or item.id in behind)
        )
    ]


def summaries_behind(tx: Transaction, language: str) -> dict[str, str]:
    """For each item to judge or arrange whose sentences are a summary's, that summary."""
    sets = dict(tx.rows(SentenceSet, "id summary_id", language=language))
    orders = {id: sets[own] for id, own in tx.rows(Ordering, "item_id set_id", set_id=list(sets))}
    return {id: summary_id for id, summary_id in (sets | orders).items() if summary_id}


def documents(project: Project, person_id: str, language: str) -> list[DocumentTask]:
    with project.read() as tx:
        held = {
            (holding.kind, holding.subject)
            for holding in queries.holdings(tx, person_id=person_id)
            if holding.language == language and holding.role is slots.ROLES[holding.kind]
        }
        counts = tx.tally(
            Slot, "subject kind state", kind=ROW_WORK, language=language, retired=False
        )
        rows: Counter[str] = Counter()
        for (subject, kind, _), number in counts.items():
            rows[subject] += number if kind is Kind.TRANSLATION else 0
        assigned = {subject for kind, subject in held if kind in ROW_WORK}
        everything = not assigned and not project.is_packet
        found = tx.all(Document, id=list(rows if everything else assigned), removed=False)
        topics = tx.by_id(Topic)
    found.sort(key=lambda document: (topics[document.topic_id].code, document.chronology))
    return [
        DocumentTask(
            document,
            topics[document.topic_id],
            rows[document.id],
            counts[document.id, Kind.TRANSLATION, State.DONE],
            counts[document.id, Kind.REVIEW, State.DONE],
            counts[document.id, Kind.REVIEW, State.RETURNED],
            translate=everything or (Kind.TRANSLATION, document.id) in held,
            review=everything or (Kind.REVIEW, document.id) in held,
        )
        for document in found
    ]
