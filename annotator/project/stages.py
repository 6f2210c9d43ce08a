"""What the stages of a campaign, and their pieces of work, are called."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Segment, Topic
from annotator.domain.languages import language_name
from annotator.domain.wording import counted, listed
from annotator.domain.work import Slot
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class Stage:
    name: str
    piece: str  # what a person is given
    answer: str  # what fills one slot
    unit: str  # what progress and effort are counted in


STAGES = {
    Kind.TRANSLATION: Stage("Translation", "document", "translated sentence", "word"),
    Kind.REVIEW: Stage("Review", "document", "reviewed sentence", "word"),
    Kind.SUMMARY: Stage("Model summaries", "model summary", "model summary", "summary"),
    Kind.GRADE: Stage("Grading", "grade", "grade", "grade"),
    Kind.ARRANGEMENT: Stage("Arranging", "arrangement", "arrangement", "arrangement"),
    Kind.VERDICT: Stage("Order judging", "verdict", "verdict", "verdict"),
}


def pieces_in_words(numbers: Mapping[Kind, int]) -> str:
    """For example "20 documents to translate and 3 grades"."""
    purposes = {Kind.TRANSLATION: " to translate", Kind.REVIEW: " to review"}
    return listed(
        counted(numbers[kind], stage.piece) + purposes.get(kind, "")
        for kind, stage in STAGES.items()
        if numbers.get(kind)
    )


def places(tx: Transaction, slots: Iterable[Slot]) -> dict[str, str]:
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
