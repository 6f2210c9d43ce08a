"""How each kind of slot is named, and what its answer depends on."""

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Item, ItemKind
from annotator.domain.ids import digest
from annotator.domain.settings import Role
from annotator.domain.work import Slot
from annotator.store.transaction import Transaction

ROLES = {
    Kind.TRANSLATION: Role.TRANSLATOR,
    Kind.REVIEW: Role.REVIEWER,
    Kind.SUMMARY: Role.SUMMARIZER,
    Kind.GRADE: Role.GRADER,
    Kind.ARRANGEMENT: Role.JUDGE,
    Kind.VERDICT: Role.JUDGE,
}
ITEM_WORK = {
    ItemKind.SUMMARY: Kind.GRADE,
    ItemKind.ORDERING: Kind.VERDICT,
    ItemKind.SHUFFLE: Kind.ARRANGEMENT,
}


def documents_basis(tx: Transaction, topic_id: str) -> str:
    return digest(sorted(tx.values(Document, "id", topic_id=topic_id, removed=False)))


def summary_slot(tx: Transaction, topic_id: str, language: str, person_id: str) -> Slot:
    """A person's model summary. Its subject is the anonymous item that graders get."""
    place = (topic_id, language, person_id)
    item_id, basis = tx.key("model", *place), documents_basis(tx, topic_id)
    return Slot(
        tx.key("summary", *place), Kind.SUMMARY, language, topic_id, item_id, person_id, basis
    )


def item_slot(tx: Transaction, item: Item, person_id: str) -> Slot:
    """A person's grade, verdict or arrangement. Sorting by id shuffles items for that person."""
    slot_id = tx.key("answer", item.id, person_id)
    kind = ITEM_WORK[item.kind]
    return Slot(slot_id, kind, item.language, item.topic_id, item.id, person_id, digest(item.text))


def personal_slot(kind: Kind, person_id: str, language: str = "", topic_id: str = "") -> Slot:
    """Notes, questions and dismissals need no assignment, so any copy can name their slots."""
    return Slot(
        digest(kind, person_id, language, topic_id), kind, language, topic_id, "", person_id
    )
