"""Makes salvaged rows fit together again, so that as much work as possible keeps its place."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from annotator.domain import catalogue as c
from annotator.domain.bodies import PERSONAL, Kind
from annotator.domain.ids import digest, new_id
from annotator.domain.tasks.registry import ITEM_WORK, TASK_TYPES
from annotator.domain.wording import counted
from annotator.domain.work import Draft, FormerBasis, Revision, Slot
from annotator.project.records import documents, segments, slots, work
from annotator.project.records.handle import ORGANIZER
from annotator.project.recovery import checking
from annotator.store import inspection, queries, upgrades
from annotator.store.transaction import Transaction
from annotator.text.search import fold

Rows = dict[type, dict[Any, Any]]  # each table's records by their keys

LOST_SENTENCE = "[This sentence was lost.]"
_ON_SLOTS = (c.Assignment, FormerBasis)


def rebuild(tx: Transaction, rows: Rows, lost: list[str]) -> list[Revision]:
    """Fills an empty file and adds to `lost`. Returns the revisions that found no slot."""
    drafts, rows[Draft] = rows[Draft], {}
    revisions = {d.id: d.sealed() for d in drafts.values()} | rows.pop(Revision)
    _stand_in(tx, rows, lost)
    _drop_orphans(rows, lost)
    _mend_sentences(rows, lost)
    _mend_rows(rows)
    for record, found in rows.items():
        if record not in _ON_SLOTS:
            tx.put(found.values())
    upgrades.upgrade_rows(tx.connection)
    _derive_slots(tx, list(revisions.values()))
    if not tx.identity.owner:
        unset = set(tx.values(Slot, "subject", kind=Kind.ARRANGEMENT)) - rows[c.SentenceSet].keys()
        tx.delete(Slot, kind=Kind.ARRANGEMENT, subject=unset)
    _settle_documents(tx, lost)
    held = tx.by_id(Slot)
    for record in _ON_SLOTS:
        tx.put(row for row in rows[record].values() if row.slot_id in held)
    kept = {
        id: revision
        for id, revision in revisions.items()
        if revision.slot_id in held and revision.is_intact(held[revision.slot_id].kind)
    }
    tx.add(kept.values())
    gaps = {parent for revision in kept.values() for parent in revision.parents} - kept.keys()
    inspection.note_gaps(tx, gaps)
    work.refresh(tx, held)
    queries.index_articles(tx, ((t.id, fold(t.text)) for t in rows[c.ArticleText].values()))
    if gaps:
        lost.append(f"{counted(len(gaps), 'earlier revision')} went missing from the history.")
    if gone := sum(bool(s.head) and s.head not in revisions for s in held.values()):
        lost.append(f"The latest answer is lost in {counted(gone, 'task')}.")
    if homeless := [revision for id, revision in revisions.items() if id not in kept]:
        lost.append(f"No task is left for {counted(len(homeless), 'revision')}.")
    return homeless


def _stand_in(tx: Transaction, rows: Rows, lost: list[str]) -> None:
    """Topics, people and documents that others name get a stand-in, which keeps the work."""
    places = {s.subject: s.topic_id for s in rows[Slot].values() if s.kind is Kind.TRANSLATION}
    for number, id in enumerate(sorted(places.keys() - rows[c.Document].keys()), 1000):
        rows[c.Document][id] = c.Document(id, places[id], "", number, "Lost title", None, 0)
        lost.append("A document has lost its title and date.")
    naming = (row for record in (Slot, c.Document, c.Item) for row in rows[record].values())
    topics = {row.topic_id for row in naming} - {""} - rows[c.Topic].keys()
    for number, id in enumerate(sorted(topics), 1):
        rows[c.Topic][id] = c.Topic(
            id, f"LOST{number}", "", opened=True, language=tx.settings.source_language
        )
    naming = (row for record in (c.Assignment, c.Letter) for row in rows[record].values())
    people = {tx.identity.owner or ORGANIZER, *(row.person_id for row in naming)}
    if not tx.identity.owner:
        people |= {slot.owner for slot in rows[Slot].values()} - {""}
    people -= rows[c.Person].keys()
    for number, id in enumerate(sorted(people), 1):
        rows[c.Person][id] = c.Person(id, f"Lost name {number}")
    for missing, noun in ((topics, "topic"), (people, "person")):
        if missing:
            lost.append(f"The name of {counted(len(missing), noun)} is lost. Give it again.")


def _drop_orphans(rows: Rows, lost: list[str]) -> None:
    def keep(record: type, kept: dict[Any, Any]) -> None:
        if dropped := len(rows[record]) - len(kept):
            noun = inspection.noun(record)
            lost.append(f"Left out {counted(dropped, 'row')} of {noun}, which needed lost rows.")
        rows[record] = kept

    keep(c.Article, {id: row for id, row in rows[c.Article].items() if id in rows[c.ArticleText]})
    for record in [record for record in rows if record not in _ON_SLOTS]:
        for name, parent in inspection.links(record).items():
            keep(
                record, {k: r for k, r in rows[record].items() if getattr(r, name) in rows[parent]}
            )


def _mend_sentences(rows: Rows, lost: list[str]) -> None:
    """A translated sentence whose source is lost keeps its row."""
    sentences, missing = rows[c.Sentence], 0
    for row in sorted(rows[c.Segment].values(), key=lambda row: row.retired):
        for id in row.sentence_ids:
            if id not in sentences:
                missing += not row.retired
                sentences[id] = c.Sentence(
                    id, row.document_id, row.position, LOST_SENTENCE, " ", retired=row.retired
                )
    if missing:
        lost.append(f'{counted(missing, "source sentence")} now read "{LOST_SENTENCE}"')


def _mend_rows(rows: Rows) -> None:
    """A row of a translation and its slot can each be worked out from the other."""
    held, sentences = rows[Slot], rows[c.Sentence]
    linked = {
        (r.language, id) for r in rows[c.Segment].values() if not r.retired for id in r.sentence_ids
    }
    by_text = defaultdict(list)
    for sentence in sentences.values():
        if not sentence.retired:
            by_text[sentence.document_id, digest(sentence.text.rstrip())].append(sentence)
    for slot in list(held.values()):
        if slot.kind is Kind.TRANSLATION and not slot.retired and slot.id not in rows[c.Segment]:
            free = (
                s for s in by_text[slot.subject, slot.basis] if (slot.language, s.id) not in linked
            )
            if source := next(free, None):
                linked.add((slot.language, source.id))
                rows[c.Segment][slot.id] = c.Segment(
                    slot.id, slot.subject, slot.language, source.position, (source.id,), new_id()
                )
            else:
                held[slot.id] = replace(slot, retired=True)
    for row in rows[c.Segment].values():
        if row.id not in held or row.review_id not in held:
            for slot in segments.slots_of(rows[c.Document][row.document_id], row, sentences):
                held.setdefault(slot.id, replace(slot, retired=row.retired))
    reviews = {row.review_id for row in rows[c.Segment].values()}
    for slot in list(held.values()):
        if slot.kind is Kind.REVIEW and slot.id not in reviews:
            held[slot.id] = replace(slot, retired=True)


def _derive_slots(tx: Transaction, revisions: list[Revision]) -> None:
    """Slots other than a translation's are named after their place, so they can be found again."""
    held = set(tx.values(Slot, "id"))
    wanted = {
        revision.slot_id: revision.author for revision in revisions if revision.slot_id not in held
    }
    possible = (slot for author in set(wanted.values()) for slot in _slots_of(tx, author))
    tx.add(slot for slot in possible if slot.id in wanted)


def _slots_of(tx: Transaction, person_id: str) -> Iterator[Slot]:
    for topic_id in ("", *tx.values(c.Topic, "id")):
        for language in ("", *tx.settings.languages):
            yield from (slots.personal_slot(k, person_id, language, topic_id) for k in PERSONAL)
            yield slots.summary_slot(tx, topic_id, language, person_id)
    for kind in ITEM_WORK:
        items = tx.all(c.Item, kind=TASK_TYPES[kind].item)
        yield from (slots.item_slot(tx, kind, item, person_id) for item in items)


def _settle_documents(tx: Transaction, lost: list[str]) -> None:
    """Gives every sentence a row in each language that has rows, and counts the words again."""
    for document in tx.all(c.Document):
        sentences = documents.sentences_of(tx, document.id)
        words = checking.words_of(document, sentences)
        if (sentences or not tx.identity.owner) and words != document.words:
            tx.put([replace(document, words=words)])
            lost.append(f'The text of "{document.title}" may be incomplete. Read it through.')
        places = {sentence.id: place for place, sentence in enumerate(sentences)}
        live = tx.all(c.Segment, "position", document_id=document.id, retired=False)
        for language in {row.language for row in live}:
            groups = [row.sentence_ids for row in live if row.language == language]
            if {id for group in groups for id in group} != places.keys():
                groups = [tuple(id for id in group if id in places) for group in groups]
                groups += [(id,) for id in places.keys() - {id for group in groups for id in group}]
                groups.sort(key=lambda group: places[group[0]] if group else len(places))
                segments.relink(tx, document, language, groups)
