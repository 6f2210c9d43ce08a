"""The translation memory and the glossary."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager

from annotator.domain.bodies import Inquiry, Kind
from annotator.domain.catalogue import Document, MemoryEntry, Reply, Segment, Sentence, Term
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Revision, Slot, State
from annotator.project.records import segments, slots
from annotator.project.records.handle import Project
from annotator.store import queries
from annotator.store.transaction import Transaction

IMPORTED = "Imported"  # the origin of entries from other tools
_DOCUMENTS_AT_ONCE = 10


def entries(
    read: Callable[[], AbstractContextManager[Transaction]], language: str
) -> Iterator[MemoryEntry]:
    """The project's finished rows, each under its segment's id, and then the imported entries.

    A few documents are read at a time, so that no save waits for it.
    """
    with read() as tx:
        titles, own = tx.rows(Document, "id title"), set[str]()
    for start in range(0, len(titles), _DOCUMENTS_AT_ONCE):
        with read() as tx:
            found = _finished(tx, language, dict(titles[start : start + _DOCUMENTS_AT_ONCE]))
        own.update(entry.id for entry in found)
        yield from (entry for entry in found if entry.source and entry.target)
    with read() as tx:
        imported = tx.all(MemoryEntry, language=language)
    yield from (it for it in imported if it.source and it.target and it.id not in own)


def _finished(tx: Transaction, language: str, titles: dict[str, str]) -> list[MemoryEntry]:
    ids = list(titles)
    groups = dict(tx.rows(Segment, "id sentence_ids", document_id=ids, language=language))
    done = queries.current_work(tx, id=list(groups), retired=False, state=State.DONE)
    sentences = tx.by_id(Sentence, document_id={slot.subject for slot, _ in done})
    return [
        MemoryEntry(
            slot.id,
            language,
            segments.source_text(groups[slot.id], sentences),
            revision.read(Translation).text,
            titles[slot.subject],
        )
        for slot, revision in done
    ]


def glossary(project: Project, language: str) -> list[Term]:
    with project.read() as tx:
        return tx.all(Term, "source target", language=language)


def set_glossary(project: Project, language: str, terms: Sequence[Term]) -> None:
    with project.organize() as tx:
        tx.delete(Term, language=language)
        tx.put(terms)


def terms_for(project: Project, person_id: str, language: str) -> list[Term]:
    """The glossary, and the person's own proposals that the organizer has not answered yet."""
    with project.read() as tx:
        log = tx.all(Revision, "time id", slot_id=slots.personal_slot(Kind.QUESTION, person_id).id)
        replies = dict(tx.rows(Reply, "question_id text", question_id=[each.id for each in log]))
        asked = [each.read(Inquiry) for each in log if not replies.get(each.id)]
        here = tx.values(Slot, "id", id=[each.about for each in asked], language=language)
    own = (Term(language, *each.term) for each in asked if each.term and each.about in here)
    return list(dict.fromkeys([*glossary(project, language), *own]))
