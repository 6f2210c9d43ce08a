"""Tasks and slots in words."""

from collections.abc import Iterable, Mapping

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Segment, Topic
from annotator.domain.languages import language_name
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.domain.wording import counted, listed
from annotator.domain.work import Slot
from annotator.store.transaction import Transaction


def tasks_in_words(numbers: Mapping[Kind, int]) -> str:
    """For example "20 documents to translate and 3 grades"."""
    return listed(
        counted(numbers[kind], own.task) + own.purpose
        for kind, own in TASK_TYPES.items()
        if numbers.get(kind)
    )


def slot_labels(tx: Transaction, slots: Iterable[Slot]) -> dict[str, str]:
    """Where each slot is, for example "Greek translation, M000, Ship sinks, row 3"."""
    slots = list(slots)
    codes = dict(tx.rows(Topic, "id code"))
    subjects = {slot.subject for slot in slots}
    titles = dict(tx.rows(Document, "id title", id=subjects))
    positions = {}
    for id, review_id, position in tx.rows(Segment, "id review_id position", document_id=titles):
        positions[id] = positions[review_id] = f"row {position + 1}"
    return {
        slot.id: ", ".join(
            filter(
                None,
                (
                    f"{language_name(slot.language)} {slot.kind}",
                    codes.get(slot.topic_id),
                    titles.get(slot.subject),
                    positions.get(slot.id),
                ),
            )
        )
        for slot in slots
    }
