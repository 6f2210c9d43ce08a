"""How each kind of slot is named, and what its answer depends on."""

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Item
from annotator.domain.ids import digest
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.domain.work import Slot
from annotator.store.transaction import Transaction


def documents_basis(tx: Transaction, topic_id: str) -> str:
    return digest(sorted(tx.values(Document, "id", topic_id=topic_id, removed=False)))


def summary_slot(tx: Transaction, topic_id: str, language: str, person_id: str) -> Slot:
    """A person's model summary. Its subject is the anonymous item that graders get."""
    place = (topic_id, language, person_id)
    item_id, basis = tx.key("model", *place), documents_basis(tx, topic_id)
    return Slot(
        tx.key("summary", *place), Kind.SUMMARY, language, topic_id, item_id, person_id, basis
    )


def item_slot(tx: Transaction, kind: Kind, item: Item, person_id: str) -> Slot:
    """A person's answer about an item. Sorting by id shuffles items for that person."""
    slot_id = tx.key("answer" if TASK_TYPES[kind].format_1_slots else kind, item.id, person_id)
    return Slot(slot_id, kind, item.language, item.topic_id, item.id, person_id, digest(item.text))


def personal_slot(kind: Kind, person_id: str, language: str = "", topic_id: str = "") -> Slot:
    """Notes, questions and dismissals need no assignment, so any copy can name their slots."""
    return Slot(
        digest(kind, person_id, language, topic_id), kind, language, topic_id, "", person_id
    )
