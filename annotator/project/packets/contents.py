"""The allow-list: what one person's packet holds. Anything not named here stays at home."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from annotator.domain.bodies import PERSONAL, Kind
from annotator.domain.catalogue import (
    Assignment,
    Document,
    Item,
    ItemKind,
    MemoryEntry,
    Person,
    Practice,
    Reading,
    Reply,
    Segment,
    Sentence,
    Term,
    Topic,
)
from annotator.domain.grouping import grouped
from annotator.domain.layout import as_given, laid_out
from annotator.domain.study.settings import Settings
from annotator.domain.tasks.registry import JUDGING, ROW_WORK, TASK_TYPES, TOPIC_WORK
from annotator.domain.tasks.summary import Summary
from annotator.domain.work import FormerBasis, Revision, Slot, State
from annotator.project.campaign import queues
from annotator.project.records import documents, segments
from annotator.project.translation import memory
from annotator.store.transaction import Transaction
from annotator.text.translation.matching import Memory

# With the slots, these tables are a packet's catalogue, which a newer packet replaces.
CATALOGUE = (
    Person,
    Topic,
    Document,
    Sentence,
    Segment,
    Reading,
    Item,
    Practice,
    Assignment,
    Term,
    MemoryEntry,
    Reply,
)
_MATCHES_A_ROW = 3


def public_settings(settings: Settings) -> Settings:
    """An allow-list: a setting that is not named here stays with the organizer."""
    return Settings(
        settings.name,
        settings.source_language,
        settings.languages,
        settings.guidelines,
        settings.questions,
        work=settings.work,
        translate_into=settings.translate_into,
        news_topics=settings.news_topics,
        evidence=settings.evidence,
        deadline=settings.deadline,
        contact=settings.contact,
        consent=settings.consent,
        wordings=settings.wordings,
        task_guidelines=settings.task_guidelines,
        criterion=settings.criterion,
        categories=settings.categories,
        severities=settings.severities,
    )


class Packer:
    """Keeps topics' texts and translation memories from one person's packet to the next."""

    def __init__(self) -> None:
        self._readings: dict[tuple[str, str], list[Reading]] = {}
        self._memories: dict[str, tuple[Memory, dict[tuple[str, str], MemoryEntry]]] = {}

    def contents(self, tx: Transaction, person: Person) -> list[Sequence[Any]]:
        """A list of records for each table."""
        given = tx.all(Assignment, person_id=person.id, active=True)
        assigned = tx.all(Slot, id={a.slot_id for a in given}, retired=False)
        items = _items(tx, person, assigned)
        answers = [s for s in assigned if s.kind in TOPIC_WORK or s.subject in items]
        rows = _rows(tx, assigned)
        personal = tx.all(Slot, owner=person.id, kind=list(PERSONAL))
        linked = tx.all(Slot, id=[id for row in rows for id in (row.id, row.review_id)])
        slots = {slot.id: slot for slot in (*answers, *linked, *personal)}
        revisions = tx.all(Revision, slot_id=list(slots))
        translated = tx.all(Document, id={row.document_id for row in rows})
        sentences = tx.by_id(Sentence, document_id=[document.id for document in translated])
        sources, readings = self._sources(tx, answers, translated)
        logs = {slot.id for slot in personal if slot.kind is Kind.QUESTION}
        unfinished = [r for r in rows if not r.retired and slots[r.id].state is not State.DONE]
        return [
            [person],
            tx.all(Topic, id={slot.topic_id for slot in (*answers, *linked)}),
            sources,
            readings,
            list(sentences.values()),
            rows,
            [as_given(item) for item in items.values()],
            [replace(own, original_id="") for own in tx.all(Practice, id=items)],
            list(slots.values()),
            [assignment for assignment in given if assignment.slot_id in slots],
            _former_bases(tx, slots),
            revisions,
            tx.all(Reply, question_id=[r.id for r in revisions if r.slot_id in logs]),
            tx.all(Term, language={row.language for row in rows}),
            self._matches(tx, unfinished, sentences),
        ]

    def _sources(
        self, tx: Transaction, answers: Sequence[Slot], translated: Sequence[Document]
    ) -> tuple[list[Document], list[Reading]]:
        """What there is to read. Judges get nothing, since the sources give the order away."""
        read = {(s.topic_id, s.language) for s in answers if TASK_TYPES[s.kind].reads_sources}
        sources = {*translated, *tx.all(Document, topic_id={id for id, _ in read}, removed=False)}
        read |= set(tx.rows(Topic, "id language", id={document.topic_id for document in sources}))
        for topic_id, language in read - self._readings.keys():
            found = documents.readings(tx, documents.of_topic(tx, topic_id), language)
            self._readings[topic_id, language] = [reading for reading in found if reading.complete]
        ids = {document.id for document in sources}
        return list(sources), [
            r for key in read for r in self._readings[key] if r.document_id in ids
        ]

    def _matches(
        self, tx: Transaction, rows: Sequence[Segment], sentences: dict[str, Sentence]
    ) -> list[MemoryEntry]:
        found = set()
        for row in rows:
            if row.language not in self._memories:
                known = list(memory.entries(lambda: nullcontext(tx), row.language))
                index = Memory((entry.source, entry.target, entry.origin) for entry in known)
                by_text = {(entry.source, entry.target): entry for entry in reversed(known)}
                self._memories[row.language] = index, by_text
            index, by_text = self._memories[row.language]
            matches = index.matches(
                segments.source_text(row.sentence_ids, sentences), _MATCHES_A_ROW
            )
            found |= {by_text[match.source, match.target] for match in matches}
        return list(found)


def _items(tx: Transaction, person: Person, assigned: Sequence[Slot]) -> dict[str, Item]:
    """A control passes for an item of the usual kind."""
    usual = {slot.subject: kind for slot in assigned if (kind := TASK_TYPES[slot.kind].item)}
    live = grouped((item.language, item) for item in tx.all(Item, id=usual, live=True))
    return {
        item.id: replace(item, kind=usual[item.id]) if item.kind is ItemKind.CONTROL else item
        for language, offered in live.items()
        for item in queues.open_to(tx, person.id, language, offered)
    }


def _former_bases(tx: Transaction, slots: Mapping[str, Slot]) -> list[FormerBasis]:
    """A grade's former basis may be a summarizer's draft, which no grader is to see."""
    found = tx.all(FormerBasis, slot_id=list(slots))
    graded = {slots[f.slot_id].subject for f in found if slots[f.slot_id].kind in JUDGING}
    summaries = {
        id
        for id, s in slots.items()
        if s.kind in JUDGING and TASK_TYPES[s.kind].judges in TOPIC_WORK
    }
    models = tx.values(Slot, "id", kind=TOPIC_WORK, subject=graded)
    texts = grouped((r.submitted, r.read(Summary).text) for r in tx.all(Revision, slot_id=models))
    drafts = set(texts.get(False, ())) - set(texts.get(True, ()))
    return [
        replace(former, text=laid_out(former.text)) if former.slot_id in summaries else former
        for former in found
        if former.text not in drafts
    ]


def _rows(tx: Transaction, assigned: Sequence[Slot]) -> list[Segment]:
    """Whole documents, with the retired rows whose text a successor row may show."""
    held = grouped((slot.language, slot.subject) for slot in assigned if slot.kind in ROW_WORK)
    return [
        row
        for language, ids in held.items()
        for row in tx.all(Segment, document_id=set(ids), language=language)
    ]
