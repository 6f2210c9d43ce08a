"""What happens to the work that rests on a topic's sources when they change."""

from collections.abc import Sequence
from dataclasses import replace

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Item, Topic
from annotator.domain.tasks.registry import ITEM_WORK, TASK_TYPES
from annotator.domain.work import Slot
from annotator.project.records import documents, slots, systems, work
from annotator.project.records.handle import Project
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


def documents_matter(tx: Transaction, topic_id: str, before: Sequence[Document]) -> None:
    """The documents that came or went change what the sources say."""
    old, new = (
        {it.id: it.title for it in own} for own in (before, documents.of_topic(tx, topic_id))
    )
    if old != new:
        gone, come = (sorted(a[id] for id in a.keys() - b) for a, b in ((old, new), (new, old)))
        meaning_changed(tx, topic_id, "\n".join(gone), "\n".join(come))


def is_judged(project: Project, topic_id: str) -> bool:
    """Whether anybody has judged the topic's summaries by its sources, or has been asked to."""
    kinds = [kind for kind in ITEM_WORK if TASK_TYPES[kind].reads_sources]
    with project.read() as tx:
        return bool(tx.count(Slot, kind=kinds, topic_id=topic_id))


def outdate_summaries(tx: Transaction, topic_id: str, before: Sequence[Document]) -> None:
    summaries = tx.all(Slot, kind=Kind.SUMMARY, topic_id=topic_id)
    titles = "\n".join(document.title for document in before)
    work.rebase(tx, summaries, slots.documents_basis(tx, topic_id), titles)
    extracts = systems.built_in_items(tx, topic_id=topic_id)
    work.put_items(tx, [replace(item, live=False) for item in extracts])
