"""What happens to the work that rests on a topic's sources when they change."""

from collections.abc import Sequence
from dataclasses import replace

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Item, Topic
from annotator.domain.work import Slot
from annotator.project.records import documents, slots, systems, work
from annotator.store.transaction import Transaction


def meaning_changed(tx: Transaction, topic_id: str, before: str, after: str) -> None:
    """Whatever was written or judged from the sources must be confirmed, or built again."""
    made = tx.get(Topic, topic_id).corrections
    undone = made[-1:] == ((after, before),)
    tx.update(
        Topic, {"id": topic_id}, corrections=made[:-1] if undone else (*made, (before, after))
    )
    for item in tx.all(Item, topic_id=topic_id):
        work.follow_item(tx, item, item.text)
    outdate_summaries(tx, topic_id, documents.of_topic(tx, topic_id))


def outdate_summaries(tx: Transaction, topic_id: str, before: Sequence[Document]) -> None:
    summaries = tx.all(Slot, kind=Kind.SUMMARY, topic_id=topic_id)
    titles = "\n".join(document.title for document in before)
    work.rebase(tx, summaries, slots.documents_basis(tx, topic_id), titles)
    extracts = systems.built_in_items(tx, topic_id=topic_id)
    work.put_items(tx, [replace(item, live=False) for item in extracts])
