"""Forks and stale work, which a person settles."""

from dataclasses import dataclass, replace

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Assignment, Item, Person, Segment, Sentence
from annotator.domain.interface import _
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.registry import BODIES, CAMPAIGN_WORK, ITEM_WORK, TASK_TYPES, TOPIC_WORK
from annotator.domain.tasks.review import Review
from annotator.domain.tasks.summary import Summary
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Answer, Revision, Slot, State
from annotator.project.records import documents, labels, segments, work
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class Conflict:
    slot: Slot
    place: str


@dataclass(frozen=True)
class Version:
    revision: Revision
    author: str
    text: str
    language: str  # of the text: a grade or a verdict is put into English words


@dataclass(frozen=True)
class Comparison:
    answer: Answer
    versions: list[Version]
    basis: str  # what the answer is about now
    former_basis: str | None  # and what it was about, if it is stale and the file knows
    basis_language: str

    @property
    def editable(self) -> bool:
        return self.answer.slot.kind in (Kind.TRANSLATION, Kind.SUMMARY)


def open_conflicts(project: Project) -> list[Conflict]:
    """Forks first. A stale review is left out: its reviewer reads the new translation anyway."""
    found: list[Conflict] = []
    for language in project.settings.languages:
        with project.read() as tx:
            where = {"language": language, "retired": False, "state": (State.FORKED, State.STALE)}
            slots = tx.all(Slot, kind=CAMPAIGN_WORK, **where)
            gone = set(tx.values(Item, "id", id={slot.subject for slot in slots}, live=False))
            slots = [
                slot
                for slot in slots
                if (slot.kind, slot.state) != (Kind.REVIEW, State.STALE)
                and (slot.kind in TOPIC_WORK or slot.subject not in gone)
            ]
            if project.is_packet:
                own = set(tx.values(Assignment, "slot_id"))
                slots = [slot for slot in slots if slot.id in own]
            places = labels.slot_labels(tx, slots)
        found += (Conflict(slot, places[slot.id]) for slot in slots)
    return sorted(found, key=lambda c: (c.slot.state is State.STALE, _natural(c.place), c.slot.id))


def _natural(place: str) -> tuple[str, int]:
    """Sorts row 2 before row 10."""
    start, _, last = place.rpartition(" ")
    return (start, int(last)) if last.isdecimal() else (place, 0)


def compare(project: Project, slot: Slot) -> Comparison:
    with project.read() as tx:
        answer = work.load(project, slot)
        basis, language = basis_text(tx, answer.slot)
        versions = [version(tx, answer.slot, revision) for revision in answer.versions]
        former = work.former_basis(project, answer) if answer.state is State.STALE else None
        if former is not None and (corrected := correction(tx, answer)):
            if former == basis:
                language = documents.language_of(tx, slot.topic_id)
                former, basis = corrected
            else:
                former, basis = f"{corrected[0]}\n\n{former}", f"{corrected[1]}\n\n{basis}"
    return Comparison(answer, versions, basis, former, language)


def correction(tx: Transaction, answer: Answer) -> tuple[str, str] | None:
    """What the sources said when the answer was given, and what they say now, if that differs."""
    topic = tx.corrected.get(answer.slot.topic_id)
    if topic and TASK_TYPES[answer.slot.kind].reads_sources:
        return topic.corrected_since(answer.heads[0].basis)
    return None


def basis_text(tx: Transaction, slot: Slot) -> tuple[str, str]:
    """What a slot's answer is about, and the language of that."""
    if slot.kind in ITEM_WORK:
        return "".join(tx.values(Item, "text", id=slot.subject)), slot.language
    language = documents.language_of(tx, slot.topic_id)
    if slot.kind in TOPIC_WORK:
        titles = (document.title for document in documents.of_topic(tx, slot.topic_id))
        return "\n".join(titles), language
    rows = tx.all(Segment, document_id=slot.subject, language=slot.language)
    ids = tuple(id for row in rows if slot.id in (row.id, row.review_id) for id in row.sentence_ids)
    return segments.source_text(ids, tx.by_id(Sentence, id=ids)), language


def version(tx: Transaction, slot: Slot, revision: Revision) -> Version:
    unknown = _("Somebody else") if revision.time else _("Imported")
    author = "".join(tx.values(Person, "name", id=revision.author)) or unknown
    body = revision.read(BODIES[slot.kind])
    language = "en" if isinstance(body, Review | Grade) else slot.language
    return Version(revision, author, body.in_words(basis_text(tx, slot)[0]), language)


def settle(
    project: Project, shown: Comparison, chosen: Version, person_id: str, text: str | None = None
) -> None:
    """Keeps one version, perhaps with a new text, in place of those that were shown.

    This confirms stale work. Choosing between forks does not: a stale version stays stale.
    """
    answer, kept = shown.answer, chosen.revision
    body = kept.read(BODIES[answer.slot.kind])
    if text is not None and isinstance(body, Translation | Summary):
        body = replace(body, text=text)
    if answer.state is State.FORKED:
        answer = Answer(replace(answer.slot, basis=kept.basis), answer.heads)
    [revision] = answer.revised(body, person_id, submitted=kept.submitted).heads
    work.save(project, [work.Edit(shown.answer.slot, revision)])
