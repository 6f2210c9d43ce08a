"""The documents that a person translates or reviews: their own, or for an organizer all."""

from collections import Counter
from dataclasses import dataclass

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Topic
from annotator.domain.tasks.registry import ROW_WORK, TASK_TYPES
from annotator.domain.work import Slot, State
from annotator.project.records.handle import Project
from annotator.store import queries


@dataclass(frozen=True)
class QueuedDocument:
    document: Document
    topic: Topic
    rows: int
    translated: int
    reviewed: int
    returned: int
    translate: bool  # whether the person is to translate it
    review: bool


def documents(project: Project, person_id: str, language: str) -> list[QueuedDocument]:
    with project.read() as tx:
        held = {
            (holding.kind, holding.subject)
            for holding in queries.holdings(tx, person_id=person_id)
            if holding.language == language and holding.role is TASK_TYPES[holding.kind].role
        }
        counts: Counter[tuple[str, Kind, State]] = Counter()
        for kind in ROW_WORK:  # in the order of the index
            own = tx.tally(
                Slot, "topic_id subject state", kind=kind, language=language, retired=False
            )
            counts.update({(subject, kind, state): n for (_, subject, state), n in own.items()})
        rows: Counter[str] = Counter()
        for (subject, kind, _), number in counts.items():
            rows[subject] += number if kind is Kind.TRANSLATION else 0
        assigned = {subject for kind, subject in held if kind in ROW_WORK}
        everything = not assigned and not project.is_packet
        found = tx.all(Document, id=list(rows if everything else assigned), removed=False)
        topics = tx.by_id(Topic)
    found.sort(key=lambda document: (topics[document.topic_id].code, document.chronology))
    return [
        QueuedDocument(
            document,
            topics[document.topic_id],
            rows[document.id],
            counts[document.id, Kind.TRANSLATION, State.DONE],
            counts[document.id, Kind.REVIEW, State.DONE],
            counts[document.id, Kind.REVIEW, State.RETURNED],
            translate=everything or (Kind.TRANSLATION, document.id) in held,
            review=everything or (Kind.REVIEW, document.id) in held,
        )
        for document in found
    ]


def returned_rows(project: Project) -> Counter[str]:
    """By language, the rows that reviewers have sent back to a packet's owner."""
    found: Counter[str] = Counter()
    for language in project.settings.targets:
        tasks = documents(project, project.owner, language)
        found[language] = sum(task.returned for task in tasks if task.translate)
    return +found
