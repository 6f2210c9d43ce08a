"""How each kind of slot is named, and what its answer depends on."""

from collections.abc import Sequence

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Assignment, Document, Item, ItemKind
from annotator.domain.grouping import grouped
from annotator.domain.ids import digest
from annotator.domain.study.settings import Role
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.domain.work import Revision, Slot
from annotator.store.transaction import Transaction


def documents_basis(tx: Transaction, topic_id: str) -> str:
    return _documents_bases(tx, [topic_id])[topic_id]


def _documents_bases(tx: Transaction, topic_ids: Sequence[str]) -> dict[str, str]:
    held: dict[str, list[str]] = grouped(
        tx.rows(Document, "topic_id id", topic_id=topic_ids, removed=False)
    )
    return {id: _on_sources(tx, id, digest(sorted(held.get(id, ())))) for id in topic_ids}


def item_basis(tx: Transaction, kind: Kind, item: Item) -> str:
    own = digest(item.kind, item.text) if item.kind is ItemKind.PRACTICE else digest(item.text)
    return _on_sources(tx, item.topic_id, own) if TASK_TYPES[kind].reads_sources else own


def _on_sources(tx: Transaction, topic_id: str, own: str) -> str:
    return tx.corrected[topic_id].basis(own) if topic_id in tx.corrected else own


def summary_slot(tx: Transaction, topic_id: str, language: str, person_id: str) -> Slot:
    return summary_slots(tx, [topic_id], language, person_id)[0]


def summary_slots(
    tx: Transaction, topic_ids: Sequence[str], language: str, person_id: str
) -> list[Slot]:
    """A person's model summaries. The subject of each is the anonymous item that graders get."""
    given = tx.values(Assignment, "slot_id", person_id=person_id, role=Role.SUMMARIZER)
    held = tx.all(Slot, id=given, topic_id=topic_ids, language=language) if given else []
    taken_over = {
        slot.topic_id: slot
        for slot in reversed(held)
        if slot.owner != person_id and _writer(tx, slot) == person_id
    }
    bases = _documents_bases(tx, topic_ids)

    def own(topic_id: str) -> Slot:
        id, item_id = (tx.key(what, topic_id, language, person_id) for what in ("summary", "model"))
        return Slot(id, Kind.SUMMARY, language, topic_id, item_id, person_id, bases[topic_id])

    return [taken_over.get(id) or own(id) for id in topic_ids]


def writers(tx: Transaction, **where: object) -> dict[str, str]:
    """Who has the credit for each model summary, by its item. A successor keeps the old slot."""
    held = tx.by_id(Slot, kind=Kind.SUMMARY, **where)
    given = tx.rows(Assignment, "slot_id person_id", slot_id=list(held))
    passed_on = {id for id, person_id in given if person_id != held[id].owner}
    return {s.subject: _writer(tx, s) if s.id in passed_on else s.owner for s in held.values()}


def _writer(tx: Transaction, slot: Slot) -> str:
    """The last of its summarizers to change the words. An organizer's mending takes no credit."""
    summarizers = {slot.owner, *tx.values(Assignment, "person_id", slot_id=slot.id)}
    history, latest = tx.by_id(Revision, slot_id=slot.id), slot.head
    while revision := history.get(latest):
        parents = [history[id] for id in revision.parents if id in history]
        same = [p for p in parents if p.says(slot.kind) == revision.says(slot.kind)]
        if not same and revision.author in summarizers:
            return revision.author
        latest = next((parent.id for parent in same or parents), "")
    return slot.owner


def item_slot_id(tx: Transaction, kind: Kind, item_id: str, person_id: str) -> str:
    """Sorting by id shuffles items for that person."""
    return tx.key("answer" if TASK_TYPES[kind].format_1_slots else kind, item_id, person_id)


def item_slot(tx: Transaction, kind: Kind, item: Item, person_id: str) -> Slot:
    """A person's answer about an item."""
    slot_id, basis = item_slot_id(tx, kind, item.id, person_id), item_basis(tx, kind, item)
    return Slot(slot_id, kind, item.language, item.topic_id, item.id, person_id, basis)


def personal_slot(kind: Kind, person_id: str, language: str = "", topic_id: str = "") -> Slot:
    """Notes, questions and dismissals need no assignment, so any copy can name their slots."""
    return Slot(
        digest(kind, person_id, language, topic_id), kind, language, topic_id, "", person_id
    )
