"""The rows of a translation: which source sentences each one stands for."""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Assignment, Document, Segment, Sentence, Topic
from annotator.domain.ids import digest, new_id
from annotator.domain.work import Slot
from annotator.project.records import work
from annotator.store.transaction import Transaction
from annotator.text.length import measure

Group = tuple[str, ...]  # the ids of a row's sentences
_ALL = slice(0, sys.maxsize)


def source_text(ids: Group, sentences: Mapping[str, Sentence]) -> str:
    return "".join(sentences[id].text + sentences[id].after for id in ids).rstrip()


def of_document(tx: Transaction, document_id: str, language: str) -> list[Segment]:
    return tx.all(Segment, "position", document_id=document_id, language=language, retired=False)


def prepare(tx: Transaction, **topic: object) -> None:
    """Gives each document of the opened topics a row a sentence, in languages that have none."""
    if not tx.settings.targets:
        return
    opened = tx.by_id(Topic, opened=True, **topic)
    documents = tx.all(Document, topic_id=list(opened), removed=False)
    ready = tx.tally(Segment, "document_id language", retired=False)
    for document in documents:
        targets = opened[document.topic_id].targets(tx.settings)
        if missing := [code for code in targets if (document.id, code) not in ready]:
            ids = [
                s.id for s in tx.all(Sentence, "position", document_id=document.id, retired=False)
            ]
            for language in missing:
                relink(tx, document, language, [(id,) for id in ids])


def retire_language(tx: Transaction, language: str) -> None:
    tx.update(Segment, {"language": language}, retired=True)


def relink(
    tx: Transaction, document: Document, language: str, groups: Sequence[Group], span: slice = _ALL
) -> list[Segment]:
    """Makes the groups the document's rows, or puts them in the place of a span of its rows.

    A row that starts with the same sentence as before, or with its successor, keeps its slot.
    So work that is still out in a packet comes back to the right place.
    """
    sentences = tx.by_id(Sentence, document_id=document.id)
    before = of_document(tx, document.id, language)
    keepers = defaultdict(list)
    for segment in before[span]:
        keepers[segment.sentence_ids[:1]].append(segment)
    holder = {id: segment for segment in before for id in segment.sentence_ids}
    rows, kept, new = [], [], []
    for position, group in enumerate(groups, span.start):
        starts = [
            group[:1],
            *((id,) for first in group[:1] for id in sentences[first].replaces[:1]),
        ]
        if old := next((keepers[start].pop(0) for start in starts if keepers[start]), None):
            rows.append(replace(old, position=position, sentence_ids=group))
            kept.append((old, rows[-1]))
        else:
            ancestors = (id for own in group for id in (own, *sentences[own].replaces))
            replaces = tuple(dict.fromkeys(holder[id].id for id in ancestors if id in holder))
            rows.append(
                Segment(new_id(), document.id, language, position, group, new_id(), replaces)
            )
            new.append(rows[-1])
    tx.put(rows)
    later = enumerate(before[span.stop :], span.start + len(rows))
    tx.put(replace(segment, position=position) for position, segment in later)
    _add_slots(tx, document, new, sentences)
    _inherit_assignments(tx, new, before)
    for old, row in kept:
        if old.sentence_ids != row.sentence_ids:
            _follow_source(tx, old, row, sentences)
    if dropped := [segment for left in keepers.values() for segment in left]:
        tx.put(replace(segment, retired=True) for segment in dropped)
        tx.update(Slot, {"id": [id for s in dropped for id in (s.id, s.review_id)]}, retired=True)
    return rows


def _add_slots(
    tx: Transaction, document: Document, rows: Sequence[Segment], sentences: Mapping[str, Sentence]
) -> None:
    tx.add(slot for row in rows for slot in slots_of(document, row, sentences))


def slots_of(document: Document, row: Segment, sentences: Mapping[str, Sentence]) -> list[Slot]:
    """The slots of a row's translation and of its review."""
    text = source_text(row.sentence_ids, sentences)
    place, words = (row.language, document.topic_id, document.id), measure(text)
    return [
        Slot(row.id, Kind.TRANSLATION, *place, basis=digest(text), words=words),
        Slot(row.review_id, Kind.REVIEW, *place, words=words),
    ]


def _inherit_assignments(
    tx: Transaction, new: Sequence[Segment], before: Sequence[Segment]
) -> None:
    """A document's translator and reviewer also get its new rows."""
    if new and before:
        for given in tx.all(Assignment, slot_id=before[0].id, active=True):
            tx.add(replace(given, slot_id=row.id) for row in new)
        for given in tx.all(Assignment, slot_id=before[0].review_id, active=True):
            tx.add(replace(given, slot_id=row.review_id) for row in new)


def _follow_source(
    tx: Transaction, old: Segment, row: Segment, sentences: Mapping[str, Sentence]
) -> None:
    text = source_text(row.sentence_ids, sentences)
    tx.update(Slot, {"id": (row.id, row.review_id)}, words=measure(text))
    former = source_text(old.sentence_ids, sentences)
    work.rebase(tx, [tx.get(Slot, row.id)], digest(text), former)
