"""Where the campaign stands: counts, progress, and what blocks the next stage."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from annotator.domain.bodies import ROW_WORK, Kind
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
from annotator.domain.wording import counted, listed
from annotator.domain.work import Revision, Slot, State
from annotator.project import assignments, board, people, planning, queues, tallies
from annotator.project.assignments import Job
from annotator.project.board import Board
from annotator.project.handle import Project
from annotator.project.slots import ITEM_WORK, ROLES
from annotator.project.stages import STAGES
from annotator.project.tallies import Tally
from annotator.store import queries
from annotator.store.transaction import Transaction

Tallies = dict[Kind, Tally]


@dataclass(frozen=True)
class Status:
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
class Campaign:
    people: list[Person] = field(default_factory=list)
    by_person: dict[str, Tallies] = field(default_factory=dict)
    jobs: list[Job] = field(default_factory=list)
    to_give: Counter[Kind] = field(default_factory=Counter)  # pieces, if work were assigned now
    to_take_back: Counter[Kind] = field(default_factory=Counter)
    blockers: list[str] = field(default_factory=list)
    sent: dict[str, str] = field(default_factory=dict)  # by person, the time of the last packet
    worked: dict[str, str] = field(default_factory=dict)  # and that of their latest work here


def status(project: Project) -> Status:
    slots: Counter[tuple[Kind, State]] = Counter()
    translations = 0
    for language in project.settings.languages:
        with project.read() as tx:
            where = {"kind": list(STAGES), "language": language, "retired": False}
            states = tx.tally(Slot, "kind subject state", **where)
            gone = set(tx.values(Item, "id", language=language, live=False))
        rows = defaultdict(set)
        for (kind, subject, state), number in states.items():
            if kind is Kind.SUMMARY or subject not in gone:
                slots[kind, state] += number
            if kind is Kind.TRANSLATION:
                rows[subject].add(state)
        translations += sum(own == {State.DONE} for own in rows.values())
    with project.read() as tx:
        sources = tx.count(Document, removed=False)
        return Status(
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
            sum(slots[kind, State.FORKED] for kind in STAGES),
            sum(slots[kind, State.STALE] for kind in STAGES if kind is not Kind.REVIEW),
        )


def by_language(project: Project) -> dict[str, Tallies]:
    """The whole campaign's progress or, in a packet, its owner's."""
    if project.is_packet:
        with project.read() as tx:
            own = _tallied(tx, queries.holdings(tx, person_id=project.owner), "language")
        for language, returned in returned_rows(project).items():
            own[language][Kind.TRANSLATION] += Tally(-returned)
        return own
    found = {}
    for language in project.settings.languages:
        with project.read() as tx:
            found[language] = tallies.of_language(tx, language)
    return found


def returned_rows(project: Project) -> Counter[str]:
    """By language, the rows that reviewers have sent back to a packet's owner."""
    found: Counter[str] = Counter()
    for language in project.settings.targets:
        tasks = queues.documents(project, project.owner, language)
        found[language] = sum(task.returned for task in tasks if task.translate)
    return +found


def _tallied(tx: Transaction, held: Iterable[queries.Holding], by: str) -> dict[str, Tallies]:
    """Assigned slots, so translation and review count sentences here."""
    gone = set(tx.values(Item, "id", live=False))
    found: dict[str, Tallies] = defaultdict(dict)
    for holding in held:
        withdrawn = holding.kind in ITEM_WORK.values() and holding.subject in gone
        if holding.role is ROLES[holding.kind] and not withdrawn:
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
    return Table("Progress", ("Language", *(STAGES[kind].name for kind in kinds)), rows)


def stages_in(progress: dict[str, Tallies]) -> list[Kind]:
    return [k for k in STAGES if any(own.get(k, Tally()).total for own in progress.values())]


def campaign(project: Project, progress: Progress = quietly) -> Campaign:
    """Reads in short transactions, so that it can run while the organizer works."""
    held = board.holdings(project)
    boards = []
    for language in project.settings.languages:
        progress(f"Reading {language_name(language)}", None)
        boards.append(Board(project, language, held))
    with project.read() as tx:
        by_person = _tallied(tx, held, "person_id")
        sent = dict(tx.rows(Sending, "person_id time"))
        times = tx.tally(Revision, "author time", author=tx.values(Person, "id"))
    worked = dict(sorted(times))  # the last of each author stays
    jobs = [job for own in boards for job in assignments.jobs(own)]
    holdups = [line for own in boards for line in _holdups(own)]
    plan = planning.plan(boards)
    blockers = [*holdups, *_shortages(plan.shortages)]
    blockers += (str(gap) for gap in plan.waiting if gap.until == planning.OWN_FIRST)
    given, released = (Counter(s.piece.kind for s in own) for own in (plan.given, plan.released))
    everyone = people.everyone(project)
    return Campaign(everyone, by_person, jobs, given, released, blockers, sent, worked)


def pieces_left(jobs: Iterable[Job]) -> Counter[Kind]:
    """In the pieces that were given out: documents, not their sentences."""
    left: Counter[Kind] = Counter()
    for job in jobs:
        left[job.kind] += (not job.finished) if job.kind in ROW_WORK else job.total - job.done
    return left


def _shortages(gaps: list[planning.Gap]) -> list[str]:
    """A role that nobody has takes one line, however many languages lack it."""
    gaps = sorted(gaps, key=lambda gap: list(STAGES).index(gap.kind))
    lines = [str(gap) for gap in gaps if not gap.nobody]
    for kind, own in grouped((gap.kind, gap) for gap in gaps if gap.nobody).items():
        stage, languages = STAGES[kind], listed((language_name(gap.language) for gap in own), 8)
        amount = counted(sum(gap.pieces for gap in own), stage.piece)
        lines.append(f"{stage.name}: no {ROLES[kind]} for {amount} in {languages}.")
    return lines


def _holdups(own: Board) -> list[str]:
    """Translations that keep topics from being summarized, and who has them."""
    pieces = [piece for topic_id in own.topics for piece in own.untranslated(topic_id)]
    if not pieces:
        return []
    codes = sorted({own.topics[piece.topic_id].code for piece in pieces})
    holders = Counter(
        own.people[id].name
        for piece in pieces
        for id in own.holders.get(piece, ())
        if id in own.people
    )
    who = [f"{name} has {number}" for name, number in holders.most_common()]
    if unassigned := sum(not own.holders.get(piece) for piece in pieces):
        who.insert(0, f"{unassigned} not assigned")
    return [
        f"{language_name(own.language)} summaries of {listed(codes, 4)} wait for the translation "
        f"of {counted(len(pieces), 'document')} ({'; '.join(who[:4])}{'; …' * (len(who) > 4)})."
    ]
