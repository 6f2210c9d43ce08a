"""The translation memory and the glossary."""

from collections.abc import Sequence

from annotator.domain.bodies import Inquiry, Kind
from annotator.domain.catalogue import Document, MemoryEntry, Reply, Segment, Sentence, Term
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Revision, Slot, State
from annotator.project.records import segments, slots
from annotator.project.records.handle import Project
from annotator.store import queries
from annotator.store.transaction import Transaction

IMPORTED = "Imported"  # the origin of entries from other tools


def entries(tx: Transaction, language: str) -> list[MemoryEntry]:
    """The project's finished rows, each under its segment's id, and then the imported entries."""
    done = queries.current_work(
        tx, kind=Kind.TRANSLATION, language=language, retired=False, state=State.DONE
    )
    document_ids = {slot.subject for slot, _ in done}
    groups = dict(tx.rows(Segment, "id sentence_ids", document_id=document_ids, language=language))
    sentences = tx.by_id(Sentence, document_id=document_ids)
    titles = dict(tx.rows(Document, "id title"))
    own = {
        slot.id: MemoryEntry(
            slot.id,
            language,
            segments.source_text(groups[slot.id], sentences),
            revision.read(Translation).text,
            titles[slot.subject],
        )
        for slot, revision in done
    }
    imported = [entry for entry in tx.all(MemoryEntry, language=language) if entry.id not in own]
    return [entry for entry in (*own.values(), *imported) if entry.source and entry.target]


def load(project: Project, language: str) -> list[MemoryEntry]:
    with project.read() as tx:
        return entries(tx, language)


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
