"""Verifies a file: its structure, its links, its revisions and its documents."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from annotator.domain.catalogue import Article, ArticleText, Document, Segment, Sentence
from annotator.domain.interface import _, ngettext
from annotator.domain.progress import Progress, quietly
from annotator.domain.wording import counted, listed, shortened
from annotator.domain.work import Answer, Draft, Revision, Slot
from annotator.project.records import backups
from annotator.project.records.handle import Project
from annotator.store import inspection
from annotator.store.faults import Damaged, Foreign, damaged, distrusted
from annotator.store.tables import TABLES
from annotator.store.transaction import Transaction
from annotator.text.length import measure


@dataclass(frozen=True)
class CheckReport:
    name: str
    faults: tuple[str, ...]
    revisions: int = 0
    documents: int = 0

    @property
    def verdict(self) -> str:
        if self.faults:
            return _("{name} is damaged.", name=self.name)
        return _(
            "{name} is sound. Its structure, {revisions} and {documents} were checked.",
            name=self.name,
            revisions=ngettext("{n} revision", "{n} revisions", self.revisions),
            documents=ngettext("{n} document", "{n} documents", self.documents),
        )


def is_damage(path: Path, error: Exception) -> bool:
    """Whether the error shows a damaged project, and not a lock or a file of another kind."""
    if isinstance(error, Foreign):
        return inspection.is_marked(path) or bool(backups.of_file(path))
    return isinstance(error, Damaged)


def check(path: Path, progress: Progress = quietly) -> CheckReport:
    """Only reads. A file that is missing, locked, foreign or too new raises `AnnotatorError`."""
    try:
        with (
            Project.open(path, untouched=True) as project,
            distrusted(path.name),
            project.read() as tx,
        ):
            progress(_("Checking the file's structure"), None)
            if not inspection.is_whole(tx):
                raise damaged(path.name)
            progress(_("Checking the work"), None)
            faults = [*inspection.link_faults(tx), *_work_faults(tx)]
            progress(_("Checking the documents"), None)
            faults += _document_faults(tx)
            for record in TABLES.keys() - {Revision, Slot, Sentence, Segment, ArticleText}:
                tx.all(record)  # a malformed value fails here
            if (textless := tx.count(Article) - tx.count(ArticleText)) > 0:
                faults.append(f"The text of {counted(textless, 'article')} is missing.")
            return CheckReport(path.name, tuple(faults), tx.count(Revision), tx.count(Document))
    except (Damaged, Foreign) as error:
        if not is_damage(path, error):
            raise
        return CheckReport(path.name, (_("Part of the file is missing or cannot be read."),))


def _fault(problem: str, names: Sequence[str]) -> list[str]:
    return [f"{problem}: {listed(dict.fromkeys(names), 3)}."] if names else []


def _tasks(problem: str, slots: Sequence[Slot]) -> list[str]:
    kinds = [f"{slot.kind} ({slot.language or 'any language'})" for slot in slots]
    return _fault(f"{problem} in {counted(len({slot.id for slot in slots}), 'task')}", kinds)


def _work_faults(tx: Transaction) -> list[str]:
    slots, gaps = tx.by_id(Slot), inspection.known_gaps(tx)
    history = defaultdict(list)
    for revision in tx.all(Revision):
        history[revision.slot_id].append(revision)
    every = [r for r in (*tx.all(Draft), *_flat(history)) if r.slot_id in slots]
    altered = {r.slot_id for r in every if not r.is_intact(slots[r.slot_id].kind)}
    held = {(revision.slot_id, revision.id) for revision in every}
    cut = {
        r.slot_id
        for r in every
        if any(parent not in gaps and (r.slot_id, parent) not in held for parent in r.parents)
    }
    answers = (Answer.of(slot, history[id]) for id, slot in slots.items() if id not in altered)
    astray = [a.slot for a in answers if (a.head, a.state) != (a.slot.head, a.slot.state)]
    return [
        *_tasks("A revision is not as it was written", [slots[id] for id in sorted(altered)]),
        *_tasks("An earlier revision is missing", [slots[id] for id in sorted(cut - altered)]),
        *_tasks("The current answer does not follow from the revisions", astray),
    ]


def _flat(history: dict[str, list[Revision]]) -> Iterator[Revision]:
    return (revision for revisions in history.values() for revision in revisions)


def _document_faults(tx: Transaction) -> list[str]:
    sentences, slots = tx.by_id(Sentence), set(tx.values(Slot, "id"))
    own = defaultdict(list)
    for sentence in sorted(sentences.values(), key=lambda sentence: sentence.position):
        if not sentence.retired:
            own[sentence.document_id].append(sentence)
    linked: dict[tuple[str, str], list[str]] = defaultdict(list)
    unlinked = set()
    for row in tx.all(Segment, "position"):
        if not ({row.id, row.review_id} <= slots and set(row.sentence_ids) <= sentences.keys()):
            unlinked.add(row.document_id)
        elif not row.retired:
            linked[row.document_id, row.language] += row.sentence_ids
    unlinked |= {
        id for (id, _language), ids in linked.items() if set(ids) != {s.id for s in own[id]}
    }
    # A packet holds sentences only for the documents that its owner translates.
    documents = [d for d in tx.all(Document) if own[d.id] or not tx.identity.owner]
    return [
        *_fault(
            "Sentences are missing or altered",
            [_title(d) for d in documents if d.words != words_of(d, own[d.id])],
        ),
        *_fault(
            "The rows of a translation do not match the sentences",
            [_title(d) for d in documents if d.id in unlinked],
        ),
    ]


def words_of(document: Document, sentences: Sequence[Sentence]) -> int:
    return measure(document.lead + "".join(s.text + s.after for s in sentences))


def _title(document: Document) -> str:
    return f'"{shortened(document.title, 40)}"'
