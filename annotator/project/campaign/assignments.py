"""Giving work to people, and moving it from one to another."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Assignment, Document, Item, Person
from annotator.domain.errors import AnnotatorError
from annotator.domain.grouping import grouped
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.settings import Quota, Settings
from annotator.domain.tables import Table
from annotator.domain.tasks.registry import (
    CAMPAIGN_WORK,
    ITEM_WORK,
    ROW_WORK,
    TASK_TYPES,
    TOPIC_WORK,
)
from annotator.domain.wording import counted
from annotator.domain.work import Slot
from annotator.project.campaign import effort, extras, planning
from annotator.project.campaign.planning import AssignmentPlan
from annotator.project.campaign.workload import Handout, Task, Workload, holdings, workloads
from annotator.project.records import pairs, questionnaires, slots, work
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction

NO_QUESTIONS = "The project has no questions, so graders are asked for one overall grade."
_HOURS = "Hours are rough until people's own work has been timed."


@dataclass(frozen=True)
class Batch:
    """What the organizer can move: a document, or one person's work of one kind on a topic."""

    person_id: str
    kind: Kind
    language: str
    label: str
    tasks: tuple[Task, ...]
    done: int
    total: int
    finished: bool


def preview(
    project: Project,
    kinds: Collection[Kind] = CAMPAIGN_WORK,
    progress: Progress = quietly,
    topics: Collection[str] = (),
    quota: Quota | None = None,
    release: bool = False,
) -> AssignmentPlan:
    project.require_organizer()
    return planning.plan(workloads(project, quota=quota), kinds, progress, topics, release)


def assign(
    project: Project,
    kinds: Collection[Kind] = CAMPAIGN_WORK,
    progress: Progress = quietly,
    topics: Collection[str] = (),
    quota: Quota | None = None,
    release: bool = False,
) -> AssignmentPlan:
    """Shares out what is ready. Run again with nothing changed, it changes nothing."""
    with project.organize() as tx:
        if quota:
            tx.describe(replace(tx.settings, quota=quota))
        plan = preview(project, kinds, progress, topics, release=release)
        _store(tx, plan.released, plan.given, progress)
        extras.follow(tx)
        if lacks_questions(tx.settings, plan):
            questionnaires.ask_overall(tx)
    return plan


def lacks_questions(settings: Settings, plan: AssignmentPlan) -> bool:
    return not settings.asked and any(share.task.kind is Kind.GRADE for share in plan.given)


def changes(project: Project, plan: AssignmentPlan) -> Table:
    """Who gets what, how long it may take them, and what is taken back."""
    with project.read() as tx:
        names, words = dict(tx.rows(Person, "id name")), Counter[str]()
        for topic_id, own in tx.rows(Document, "topic_id words", removed=False):
            words[topic_id] += own
    spent, rows = effort.measure(project), []
    for change, shares in (("Gets", plan.given), ("Gives up", plan.released)):
        own = grouped(((s.person_id, s.task.kind, s.task.language), s.task) for s in shares)
        for (person_id, kind, language), tasks in own.items():
            read = sum(words[id] for id in {task.topic_id for task in tasks})
            hours = spent.hours(kind, sum(task.size for task in tasks), read)
            what = (TASK_TYPES[kind].stage, f"{change} {_amount(tasks)}")
            given = hours if shares is plan.given else None
            rows.append((names[person_id], language_name(language), *what, given))
    rows.sort(key=lambda row: row[0].casefold())
    columns = ("Person", "Language", "Stage", "Change", "Hours")
    return Table("Assignments", columns, tuple(rows), _HOURS, decimals=1)


def _amount(tasks: Sequence[Task]) -> str:
    kind = tasks[0].kind
    amount = counted(len(tasks), TASK_TYPES[kind].task)
    if kind in ROW_WORK:
        return f"{amount} ({counted(sum(task.size for task in tasks), 'word')})"
    if kind in TOPIC_WORK:
        return amount
    return f"{amount} in {counted(len({task.topic_id for task in tasks}), 'topic')}"


def batches(workload: Workload) -> list[Batch]:
    titles = {d.id: d.title for documents in workload.documents.values() for d in documents}
    found = []
    for kind in TASK_TYPES:
        own = grouped(
            ((person_id, task.topic_id, task.subject if kind in ROW_WORK else ""), task)
            for task in workload.tasks(kind)
            for person_id in sorted(workload.holders.get(task, ()))
        )
        for (person_id, topic_id, document_id), tasks in own.items():
            topic, finished = workload.topics[topic_id], Counter[bool]()
            finished.update(workload.is_finished(task, person_id) for task in tasks)
            label, done, total = topic.label, finished[True], len(tasks)
            if document_id:
                label = f"{topic.code} · {titles[document_id]}"
                done, total = (
                    workload.rows_done(kind, document_id),
                    workload.rows(kind, document_id),
                )
            place = (person_id, kind, workload.language, label)
            found.append(Batch(*place, tuple(tasks), done, total, not finished[False]))
    return found


def successors(project: Project, batch: Batch) -> list[Person]:
    """Who could take some of the batch's unfinished work."""
    workload = Workload(project, batch.language, holdings(project))
    return [p for p in workload.able(batch.kind) if _movable(workload, batch, p.id)]


def _movable(workload: Workload, batch: Batch, person_id: str) -> list[Task]:
    return [
        task
        for task in batch.tasks
        if batch.person_id in workload.holders.get(task, ())
        and not workload.is_finished(task, batch.person_id)
        and workload.may_take(person_id, planning.for_successor(workload, task))
    ]


def reassign(project: Project, batch: Batch, person_id: str) -> int:
    """Moves the unfinished tasks that the person may take, and returns how many stay behind."""
    with project.organize() as tx:
        workload = Workload(project, batch.language, holdings(project))
        person = workload.people[person_id]
        if not (moved := _move(tx, workload, batch, person)):
            raise AnnotatorError(
                f"{batch.label} has no unfinished work that {person.name} may take."
            )
    return _unfinished(workload, batch) - moved


def hand_over(project: Project, giver: Person, taker: Person, code: str = "") -> tuple[int, int]:
    """Moves a person's unfinished work, or one topic's. Returns how many tasks move and stay."""
    moved = left = 0
    with project.organize() as tx:
        for workload in workloads(project):
            for batch in batches(workload):
                in_topic = code.casefold() in (
                    "",
                    workload.topics[batch.tasks[0].topic_id].code.casefold(),
                )
                if batch.person_id == giver.id and in_topic:
                    moving = _move(tx, workload, batch, taker)
                    moved, left = moved + moving, left + _unfinished(workload, batch) - moving
        if not moved:
            raise AnnotatorError(
                f"{giver.name} has no unfinished work{f' in {code}' * bool(code)} "
                f"that {taker.name} may take."
            )
    return moved, left


def _unfinished(workload: Workload, batch: Batch) -> int:
    return sum(not workload.is_finished(task, batch.person_id) for task in batch.tasks)


def _move(tx: Transaction, workload: Workload, batch: Batch, taker: Person) -> int:
    moving = _movable(workload, batch, taker.id) if taker in workload.able(batch.kind) else []
    given = [Handout(taker.id, planning.for_successor(workload, task)) for task in moving]
    _store(tx, [Handout(batch.person_id, task) for task in moving], given)
    for share in given:
        workload.give(taker.id, share.task)
    extras.follow(tx, (batch.person_id, taker.id))
    return len(moving)


def _store(
    tx: Transaction,
    released: Sequence[Handout],
    given: Sequence[Handout],
    progress: Progress = quietly,
) -> None:
    for language, subjects in grouped((s.task.language, s.task.subject) for s in given).items():
        pairs.store_drawn(tx, language, set(subjects))
    for shares, active in ((released, False), (given, True)):
        own = grouped(((s.person_id, s.task.kind, s.task.language), s.task) for s in shares)
        for done, ((person_id, kind, _), tasks) in enumerate(own.items()):
            progress("Assigning", done / len(own))
            ids, role = _slot_ids(tx, person_id, tasks), TASK_TYPES[kind].role
            if active:
                tx.put(Assignment(id, person_id, role) for id in ids)
            else:
                where = {"slot_id": ids, "person_id": person_id, "role": role}
                tx.update(Assignment, where, active=False)


def _slot_ids(tx: Transaction, person_id: str, tasks: Sequence[Task]) -> list[str]:
    """The slots in which the person answers tasks of one kind. Missing ones are made."""
    kind, language = tasks[0].kind, tasks[0].language
    subjects = [task.subject for task in tasks if task.subject]
    ids, new = [], []
    if kind not in ITEM_WORK:
        # A reviewer's edit continues the translation's own history.
        kinds = (kind, TASK_TYPES[kind].judges)
        found = tx.rows(Slot, "id kind language", subject=subjects)
        ids = [id for id, of, code in found if of in kinds and code == language]
        fresh = (task.topic_id for task in tasks if not task.subject)
        new = [slots.summary_slot(tx, topic_id, language, person_id) for topic_id in fresh]
    else:
        new = [slots.item_slot(tx, kind, item, person_id) for item in tx.all(Item, id=subjects)]
    work.add_slots(tx, new)
    return ids + [slot.id for slot in new]
