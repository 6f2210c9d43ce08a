"""Where the campaign stands: counts, progress, and what blocks the next stage."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import (
    Article,
    Document,
    Item,
    Person,
    Sending,
    SystemSummary,
    Topic,
)
from annotator.domain.grouping import grouped
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.tables import Table
from annotator.domain.tasks.registry import ITEM_WORK, ROW_WORK, TASK_TYPES, TRANSLATING
from annotator.domain.wording import counted, listed
from annotator.domain.work import Revision, Slot, State
from annotator.project.campaign import assignments, planning
from annotator.project.campaign.assignments import Batch
from annotator.project.campaign.tallies import Tallies, Tally, of_language
from annotator.project.campaign.workload import Workload, holdings
from annotator.project.records import people
from annotator.project.records.handle import Project
from annotator.project.translation import document_queue
from annotator.store import queries
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class Counts:
    languages: int
    topics: int
    articles: int
    documents: int  # the sources and each complete translation
    source_documents: int
    model_summaries: int
    system_summaries: int
    grades: int
    verdicts: int
    people: int
    forked: int
    stale: int


@dataclass(frozen=True)
class TeamStatus:
    people: list[Person] = field(default_factory=list)
    by_person: dict[str, Tallies] = field(default_factory=dict)
    batches: list[Batch] = field(default_factory=list)
    to_give: Counter[Kind] = field(default_factory=Counter)  # tasks, if work were assigned now
    to_take_back: Counter[Kind] = field(default_factory=Counter)
    blockers: list[str] = field(default_factory=list)
    sent: dict[str, str] = field(default_factory=dict)  # by person, the time of the last packet
    worked: dict[str, str] = field(default_factory=dict)  # and that of their latest work here


def status(project: Project) -> Counts:
    slots: Counter[tuple[Kind, State]] = Counter()
    translations = 0
    for language in project.settings.languages:
        with project.read() as tx:
            where = {"kind": list(TASK_TYPES), "language": language, "retired": False}
            states = tx.tally(Slot, "kind subject state", **where)
            gone = set(tx.values(Item, "id", language=language, live=False))
        rows = defaultdict(set)
        for (kind, subject, state), number in states.items():
            if kind not in ITEM_WORK or subject not in gone:
                slots[kind, state] += number
            if kind is TRANSLATING:
                rows[subject].add(state)
        translations += sum(own == {State.DONE} for own in rows.values())
    with project.read() as tx:
        sources = tx.count(Document, removed=False)
        return Counts(
            len(tx.settings.languages),
            tx.count(Topic),
            tx.count(Article),
            sources + translations,
            sources,
            slots[Kind.SUMMARY, State.DONE],
            tx.count(Item, id=tx.values(SystemSummary, "item_id"), live=True),
            slots[Kind.GRADE, State.DONE],
            slots[Kind.VERDICT, State.DONE],
            tx.count(Person),
            sum(slots[kind, State.FORKED] for kind in TASK_TYPES),
            sum(
                slots[kind, State.STALE]
                for kind in TASK_TYPES
                if not (kind in ROW_WORK and TASK_TYPES[kind].judges)
            ),
        )


def by_language(project: Project) -> dict[str, Tallies]:
    """The whole campaign's progress or, in a packet, its owner's."""
    if project.is_packet:
        with project.read() as tx:
            own = _tallied(tx, queries.holdings(tx, person_id=project.owner), "language")
        for language, returned in document_queue.returned_rows(project).items():
            own[language][TRANSLATING] += Tally(-returned)
        return own
    found = {}
    for language in project.settings.languages:
        with project.read() as tx:
            found[language] = of_language(tx, language)
    return found


def _tallied(tx: Transaction, held: Iterable[queries.AssignedSlots], by: str) -> dict[str, Tallies]:
    """Assigned slots, so translation and review count sentences here."""
    gone = set(tx.values(Item, "id", live=False))
    found: dict[str, Tallies] = defaultdict(dict)
    for holding in held:
        withdrawn = holding.kind in ITEM_WORK and holding.subject in gone
        if holding.role is TASK_TYPES[holding.kind].role and not withdrawn:
            own, finished = (
                found[getattr(holding, by)],
                holding.state in (State.DONE, State.RETURNED),
            )
            tally = Tally(holding.slots * finished, holding.slots)
            own[holding.kind] = own.get(holding.kind, Tally()) + tally
    return dict(found)


def progress_table(progress: dict[str, Tallies]) -> Table:
    kinds = stages_in(progress)
    rows = tuple(
        (language_name(code), *(str(own[k]) if own.get(k, Tally()).total else None for k in kinds))
        for code, own in progress.items()
    )
    return Table("Progress", ("Language", *(TASK_TYPES[kind].stage for kind in kinds)), rows)


def is_finished(progress: dict[str, Tallies]) -> bool:
    total = sum((tally for own in progress.values() for tally in own.values()), Tally())
    return 0 < total.total == total.done


def stages_in(progress: dict[str, Tallies]) -> list[Kind]:
    return [k for k in TASK_TYPES if any(own.get(k, Tally()).total for own in progress.values())]


def campaign(project: Project, progress: Progress = quietly) -> TeamStatus:
    """Reads in short transactions, so that it can run while the organizer works."""
    held = holdings(project)
    by_code = []
    for language in project.settings.languages:
        progress(f"Reading {language_name(language)}", None)
        by_code.append(Workload(project, language, held))
    with project.read() as tx:
        by_person = _tallied(tx, held, "person_id")
        sent = dict(tx.rows(Sending, "person_id time"))
        times = tx.tally(Revision, "author time", author=tx.values(Person, "id"))
    worked = dict(sorted(times))  # the last of each author stays
    batches = [batch for own in by_code for batch in assignments.batches(own)]
    holdups = [line for own in by_code for line in _holdups(own)]
    plan = planning.plan(by_code)
    blockers = [*holdups, *_shortages(plan.shortages)]
    blockers += (str(gap) for gap in plan.waiting if gap.until != planning.UNTRANSLATED)
    given, released = (Counter(s.task.kind for s in own) for own in (plan.given, plan.released))
    everyone = people.everyone(project)
    return TeamStatus(everyone, by_person, batches, given, released, blockers, sent, worked)


def tasks_left(batches: Iterable[Batch]) -> Counter[Kind]:
    """In the tasks that were given out: documents, not their sentences."""
    left: Counter[Kind] = Counter()
    for batch in batches:
        left[batch.kind] += (
            (not batch.finished) if batch.kind in ROW_WORK else batch.total - batch.done
        )
    return left


def _shortages(gaps: list[planning.Gap]) -> list[str]:
    """A role that nobody has takes one line, however many languages lack it."""
    gaps = sorted(gaps, key=lambda gap: list(TASK_TYPES).index(gap.kind))
    lines = [str(gap) for gap in gaps if not gap.nobody]
    for kind, own in grouped((gap.kind, gap) for gap in gaps if gap.nobody).items():
        task_type, languages = (
            TASK_TYPES[kind],
            listed((language_name(gap.language) for gap in own), 8),
        )
        amount = counted(sum(gap.tasks for gap in own), task_type.task)
        lines.append(f"{task_type.stage}: no {TASK_TYPES[kind].role} for {amount} in {languages}.")
    return lines


def _holdups(own: Workload) -> list[str]:
    """Translations that keep topics from being summarized, and who has them."""
    tasks = [task for topic_id in own.topics for task in own.untranslated(topic_id)]
    if not tasks:
        return []
    codes = sorted({own.topics[task.topic_id].code for task in tasks})
    holders = Counter(
        own.people[id].name
        for task in tasks
        for id in own.holders.get(task, ())
        if id in own.people
    )
    who = [f"{name} has {number}" for name, number in holders.most_common()]
    if unassigned := sum(not own.holders.get(task) for task in tasks):
        who.insert(0, f"{unassigned} not assigned")
    return [
        f"{language_name(own.language)} summaries of {listed(codes, 4)} wait for the translation "
        f"of {counted(len(tasks), 'document')} ({'; '.join(who[:4])}{'; …' * (len(who) > 4)})."
    ]
