"""Giving work to people, and moving it from one to another."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from annotator.domain.bodies import CAMPAIGN_WORK, ROW_WORK, Kind
from annotator.domain.catalogue import Assignment, Item, Person
from annotator.domain.errors import AnnotatorError
from annotator.domain.grouping import grouped
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.tables import Table
from annotator.domain.wording import counted
from annotator.domain.work import Slot
from annotator.project import planning, slots, work
from annotator.project.board import Board, Piece, Share, boards, holdings
from annotator.project.handle import Project
from annotator.project.planning import Plan
from annotator.project.stages import STAGES
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class Job:
    """What the organizer can move: a document, or one person's work of one kind on a topic."""

    person_id: str
    kind: Kind
    language: str
    label: str
    pieces: tuple[Piece, ...]
    done: int
    total: int
    finished: bool


def preview(
    project: Project, kinds: Collection[Kind] = CAMPAIGN_WORK, progress: Progress = quietly
) -> Plan:
    project.require_organizer()
    return planning.plan(boards(project), kinds, progress)


def assign(
    project: Project, kinds: Collection[Kind] = CAMPAIGN_WORK, progress: Progress = quietly
) -> Plan:
    """Shares out what is ready. Run again with nothing changed, it changes nothing."""
    with project.organize() as tx:
        plan = preview(project, kinds, progress)
        _store(tx, plan.released, plan.given, progress)
    return plan


def changes(project: Project, plan: Plan) -> Table:
    """Who gets what, and what is taken back."""
    with project.read() as tx:
        names = dict(tx.rows(Person, "id name"))
    rows = []
    for change, shares in (("Gets", plan.given), ("Gives up", plan.released)):
        own = grouped(((s.person_id, s.piece.kind, s.piece.language), s.piece) for s in shares)
        for (person_id, kind, language), pieces in own.items():
            stage, amount = STAGES[kind].name, f"{change} {_amount(pieces)}"
            rows.append((names[person_id], language_name(language), stage, amount))
    rows.sort(key=lambda row: row[0].casefold())
    return Table("Assignments", ("Person", "Language", "Stage", "Change"), tuple(rows))


def _amount(pieces: Sequence[Piece]) -> str:
    kind = pieces[0].kind
    amount = counted(len(pieces), STAGES[kind].piece)
    if kind in ROW_WORK:
        return f"{amount} ({counted(sum(piece.size for piece in pieces), 'word')})"
    if kind is Kind.SUMMARY:
        return amount
    return f"{amount} in {counted(len({piece.topic_id for piece in pieces}), 'topic')}"


def jobs(board: Board) -> list[Job]:
    titles = {d.id: d.title for documents in board.documents.values() for d in documents}
    found = []
    for kind in STAGES:
        own = grouped(
            ((person_id, piece.topic_id, piece.subject if kind in ROW_WORK else ""), piece)
            for piece in board.pieces(kind)
            for person_id in sorted(board.holders.get(piece, ()))
        )
        for (person_id, topic_id, document_id), pieces in own.items():
            topic, finished = board.topics[topic_id], Counter[bool]()
            finished.update(board.is_finished(piece, person_id) for piece in pieces)
            label, done, total = topic.label, finished[True], len(pieces)
            if document_id:
                label = f"{topic.code} · {titles[document_id]}"
                done, total = board.rows_done(kind, document_id), board.rows(kind, document_id)
            place = (person_id, kind, board.language, label)
            found.append(Job(*place, tuple(pieces), done, total, not finished[False]))
    return found


def successors(project: Project, job: Job) -> list[Person]:
    """Who could take some of the job's unfinished work."""
    board = Board(project, job.language, holdings(project))
    return [p for p in board.able(job.kind) if _movable(board, job, p.id)]


def _movable(board: Board, job: Job, person_id: str) -> list[Piece]:
    return [
        piece
        for piece in job.pieces
        if job.person_id in board.holders.get(piece, ())
        and not board.is_finished(piece, job.person_id)
        and board.may_take(person_id, planning.for_successor(board, piece))
    ]


def reassign(project: Project, job: Job, person_id: str) -> int:
    """Moves the unfinished pieces that the person may take, and returns how many stay behind."""
    with project.organize() as tx:
        board = Board(project, job.language, holdings(project))
        person = board.people[person_id]
        if not (moved := _move(tx, board, job, person)):
            raise AnnotatorError(f"{job.label} has no unfinished work that {person.name} may take.")
    return _unfinished(board, job) - moved


def hand_over(project: Project, giver: Person, taker: Person, code: str = "") -> tuple[int, int]:
    """Moves a person's unfinished work, or one topic's. Returns how many pieces move and stay."""
    moved = left = 0
    with project.organize() as tx:
        for board in boards(project):
            for job in jobs(board):
                in_topic = code.casefold() in (
                    "",
                    board.topics[job.pieces[0].topic_id].code.casefold(),
                )
                if job.person_id == giver.id and in_topic:
                    moving = _move(tx, board, job, taker)
                    moved, left = moved + moving, left + _unfinished(board, job) - moving
        if not moved:
            raise AnnotatorError(
                f"{giver.name} has no unfinished work{f' in {code}' * bool(code)} "
                f"that {taker.name} may take."
            )
    return moved, left


def _unfinished(board: Board, job: Job) -> int:
    return sum(not board.is_finished(piece, job.person_id) for piece in job.pieces)


def _move(tx: Transaction, board: Board, job: Job, taker: Person) -> int:
    moving = _movable(board, job, taker.id) if taker in board.able(job.kind) else []
    given = [Share(taker.id, planning.for_successor(board, piece)) for piece in moving]
    _store(tx, [Share(job.person_id, piece) for piece in moving], given)
    for share in given:
        board.give(taker.id, share.piece)
    return len(moving)


def _store(
    tx: Transaction, released: Iterable[Share], given: Iterable[Share], progress: Progress = quietly
) -> None:
    for shares, active in ((released, False), (given, True)):
        own = grouped(((s.person_id, s.piece.kind, s.piece.language), s.piece) for s in shares)
        for done, ((person_id, kind, _), pieces) in enumerate(own.items()):
            progress("Assigning", done / len(own))
            ids, role = _slot_ids(tx, person_id, pieces), slots.ROLES[kind]
            if active:
                tx.put(Assignment(id, person_id, role) for id in ids)
            else:
                where = {"slot_id": ids, "person_id": person_id, "role": role}
                tx.update(Assignment, where, active=False)


def _slot_ids(tx: Transaction, person_id: str, pieces: Sequence[Piece]) -> list[str]:
    """The slots in which the person answers pieces of one kind. Missing ones are made."""
    kind, language = pieces[0].kind, pieces[0].language
    subjects = [piece.subject for piece in pieces if piece.subject]
    ids, new = [], []
    if kind in ROW_WORK or kind is Kind.SUMMARY:
        # A reviewer's edit continues the translation's own history.
        kinds = ROW_WORK if kind is Kind.REVIEW else (kind,)
        found = tx.rows(Slot, "id kind language", subject=subjects)
        ids = [id for id, of, code in found if of in kinds and code == language]
        fresh = (piece.topic_id for piece in pieces if not piece.subject)
        new = [slots.summary_slot(tx, topic_id, language, person_id) for topic_id in fresh]
    else:
        new = [slots.item_slot(tx, item, person_id) for item in tx.all(Item, id=subjects)]
    work.add_slots(tx, new)
    return ids + [slot.id for slot in new]
