"""Where one language's work stands: what there is to do, who holds it and who may take it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Ordering, Person, Topic
from annotator.domain.grouping import grouped
from annotator.domain.study.settings import Quota
from annotator.domain.tasks.registry import (
    ITEM_WORK,
    JUDGING,
    ROW_WORK,
    TASK_TYPES,
    TOPIC_WORK,
    TRANSLATING,
    WRITING,
)
from annotator.domain.work import Slot, State
from annotator.project.campaign import queues, quotas
from annotator.project.records.handle import Project
from annotator.store import queries

# A fork waits for someone to settle it, not for more work.
ANSWERED = (State.DONE, State.FORKED)


@dataclass(frozen=True)
class Task:
    """What one person is given: a document, a model summary or an item."""

    kind: Kind
    language: str
    topic_id: str
    subject: str = ""  # a model summary that nobody has begun has none
    size: int = field(default=1, compare=False)  # in words for a document


@dataclass(frozen=True)
class Handout:
    person_id: str
    task: Task


class Workload:
    """A snapshot, which `give` and `release` change in memory only."""

    def __init__(
        self,
        project: Project,
        language: str,
        held: Iterable[queries.AssignedSlots],
        quota: Quota | None = None,
    ) -> None:
        """`quota` is tried in place of the project's."""
        self.language = language
        self.given: list[Handout] = []
        self.released: list[Handout] = []
        self._project = project
        with project.read() as tx:
            self.people = tx.by_id(Person)
            self.settings = replace(tx.settings, quota=quota or tx.settings.quota)
            self.topics = {topic.id: topic for topic in quotas.topics_in(tx, language)}
            documents = tx.all(Document, "number", topic_id=list(self.topics), removed=False)
            self._rows = tx.tally(
                Slot, "kind subject state", kind=ROW_WORK, language=language, retired=False
            )
        with project.read() as tx:
            kinds = (*TOPIC_WORK, *ITEM_WORK)
            answers = tx.all(Slot, "id", kind=kinds, language=language, retired=False)
            self.items = quotas.items_in(tx, language)
            self._sets: dict[str, str] = dict(tx.rows(Ordering, "item_id set_id"))
            self._from_summaries = queues.summaries_behind(tx, language)
            self._authors = queries.authors(tx, kind=TOPIC_WORK, language=language)
            self._shown = queues.summaries_shown(tx, language) if self._authors else {}
            self.topics |= tx.by_id(Topic, id={item.topic_id for item in self.items})
        self.documents = grouped((document.topic_id, document) for document in documents)
        self._native = {d.id for d in documents if self.topics[d.topic_id].language == language}
        self._wanted = {k: quotas.wanted(self.settings, k, self.topics) for k in TASK_TYPES}
        self.summaries = grouped((s.topic_id, s) for s in answers if s.kind in TOPIC_WORK)
        self._answers = grouped(((s.kind, s.subject), s) for s in answers)
        # Whoever was ever sent a topic's summaries, or a set's orders, can no longer write blind.
        self._exposed = {(s.owner, seen) for s in answers for seen in self._reveals(self.task(s))}
        self._open: dict[str, set[str]] = {}
        self._read_authors: set[str] = set()
        self.holders: dict[Task, set[str]] = defaultdict(set)
        self._writing: set[tuple[str, str]] = set()
        for holding in held:
            if holding.language == language and holding.role is TASK_TYPES[holding.kind].role:
                task = Task(holding.kind, language, holding.topic_id, holding.subject)
                self._hold(holding.person_id, task)

    def task(self, slot: Slot) -> Task:
        return Task(slot.kind, self.language, slot.topic_id, slot.subject)

    def tasks(self, kind: Kind) -> list[Task]:
        """All the work of a kind that exists, by topic."""
        if kind in TOPIC_WORK:
            found = [self.task(slot) for own in self.summaries.values() for slot in own]
        elif kind in ROW_WORK:
            every = (d for own in self.documents.values() for d in own if d.id not in self._native)
            found = [Task(kind, self.language, d.topic_id, d.id, d.words) for d in every]
        else:
            items = (item for item in self.items if item.kind is TASK_TYPES[kind].item)
            found = [Task(kind, self.language, item.topic_id, item.id) for item in items]
        known = (task for task in found if task.topic_id in self.topics)
        return sorted(known, key=lambda task: self.topics[task.topic_id].code)

    def group(self, task: Task) -> str:
        """What is read as one: a topic's summaries, or the orders of one set of sentences."""
        if TASK_TYPES[task.kind].reads_sources:
            return task.topic_id
        return self._sets.get(task.subject, task.subject)

    def _reveals(self, task: Task) -> list[str]:
        """The groups of which a task shows somebody else's answer."""
        summary = [task.topic_id] if task.subject in self._from_summaries else []
        return [self.group(task), *summary] if task.kind in JUDGING else summary

    def wanted(self, task: Task) -> int:
        return self._wanted[task.kind][task.topic_id]

    def rows(self, kind: Kind, document_id: str, *states: State) -> int:
        return sum(self._rows[kind, document_id, state] for state in states or State)

    def rows_done(self, kind: Kind, document_id: str) -> int:
        return self.rows(kind, document_id, State.DONE)

    def is_complete(self, kind: Kind, document_id: str) -> bool:
        return document_id in self._native or 0 < self.rows_done(kind, document_id) == self.rows(
            kind, document_id
        )

    def untranslated(self, topic_id: str) -> list[Task]:
        return [
            Task(TRANSLATING, self.language, topic_id, document.id, document.words)
            for document in self.documents.get(topic_id, ())
            if not self.is_complete(TRANSLATING, document.id)
        ]

    def answers(self, task: Task) -> list[Slot]:
        return self._answers.get((task.kind, task.subject), [])

    def is_finished(self, task: Task, person_id: str = "") -> bool:
        """An item is finished person by person, and anything else once for all."""
        if task.kind in ROW_WORK:
            left = self.rows(task.kind, task.subject) - self.rows(
                task.kind, task.subject, *ANSWERED
            )
            return not left and not any(
                self.rows(kind, task.subject, State.RETURNED) for kind in ROW_WORK
            )
        return any(
            slot.state in ANSWERED and (task.kind in TOPIC_WORK or slot.owner == person_id)
            for slot in self.answers(task)
        )

    def covered_by(self, task: Task) -> set[str]:
        """Who has answered an item, or is to."""
        done = {slot.owner for slot in self.answers(task) if slot.state in ANSWERED}
        return done | self.holders.get(task, set())

    def able(self, kind: Kind) -> list[Person]:
        found = (p for p in self.people.values() if p.can(TASK_TYPES[kind].role, self.language))
        return sorted(found, key=lambda person: person.name.casefold())

    def is_writing(self, person_id: str, task: Task) -> bool:
        """Whether the person must first submit their own summary or order."""
        return task.kind in JUDGING and (person_id, self.group(task)) in self._writing

    def is_own(self, person_id: str, task: Task) -> bool:
        if person_id not in self._open:
            with self._project.read() as tx:
                allowed = queues.open_to(tx, person_id, self.language, self.items)
            self._open[person_id] = {item.id for item in allowed}
        closed = task.subject not in self._open[person_id]
        shown = self._shown.get(task.subject, (task.subject,))
        return closed or any((id, person_id) in self._authors for id in shown)

    def may_take(self, person_id: str, task: Task) -> bool:
        if task.kind in ROW_WORK:
            return self._may_take_document(person_id, task)
        if task.kind in WRITING and (person_id, self.group(task)) in self._exposed:
            return False
        if task.kind in TOPIC_WORK:
            return not self._summarizes(person_id, task)
        taken = person_id in self.covered_by(task) or self.is_writing(person_id, task)
        return not taken and not self.is_own(person_id, task)

    def _may_take_document(self, person_id: str, task: Task) -> bool:
        both = (Task(kind, self.language, task.topic_id, task.subject) for kind in ROW_WORK)
        if any(person_id in self.holders.get(either, ()) for either in both):
            return False
        judged = TASK_TYPES[task.kind].judges
        if judged and task.topic_id not in self._read_authors:
            self._read_authors.add(task.topic_id)
            where = {"language": self.language, "topic_id": task.topic_id, "retired": False}
            with self._project.read() as tx:
                self._authors |= queries.authors(tx, kind=judged, **where)
        return not judged or (task.subject, person_id) not in self._authors

    def _summarizes(self, person_id: str, task: Task) -> bool:
        """Whether the person has a hand in another summary of the topic."""
        return (person_id, task.topic_id) in self._writing or any(
            person_id in self.holders.get(self.task(slot), ())
            or (slot.owner == person_id and slot.head and slot.subject != task.subject)
            or (slot.subject != task.subject and (slot.subject, person_id) in self._authors)
            for slot in self.summaries.get(task.topic_id, ())
        )

    def _hold(self, person_id: str, task: Task) -> None:
        self.holders[task].add(person_id)
        if task.kind in WRITING and not self.is_finished(task, person_id):
            self._writing.add((person_id, self.group(task)))

    def give(self, person_id: str, task: Task) -> None:
        self._hold(person_id, task)
        self._exposed.update((person_id, seen) for seen in self._reveals(task))
        self.given.append(Handout(person_id, task))

    def release(self, person_id: str, task: Task) -> None:
        self.holders[task].discard(person_id)
        if task.kind in WRITING:
            self._writing.discard((person_id, self.group(task)))
        self.released.append(Handout(person_id, task))

    def loads(self) -> Counter[tuple[str, Kind]]:
        """How much of each kind each person holds, finished or not."""
        found: Counter[tuple[str, Kind]] = Counter()
        for kind in TASK_TYPES:
            for task in self.tasks(kind):
                for person_id in self.holders.get(task, ()):
                    found[person_id, kind] += task.size
        return found


def holdings(project: Project) -> list[queries.AssignedSlots]:
    """Read person by person, so that no transaction keeps a save waiting."""
    with project.read() as tx:
        people = tx.values(Person, "id")
    found = []
    for person_id in people:
        with project.read() as tx:
            found += queries.holdings(tx, person_id=person_id)
    return found


def workloads(
    project: Project, held: list[queries.AssignedSlots] | None = None, quota: Quota | None = None
) -> list[Workload]:
    held = holdings(project) if held is None else held
    return [Workload(project, language, held, quota) for language in project.settings.languages]
