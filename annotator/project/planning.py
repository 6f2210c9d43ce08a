"""Shares out the work that is ready, evenly and repeatably, and says what cannot be shared."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from annotator.domain.bodies import CAMPAIGN_WORK, ROW_WORK, Kind
from annotator.domain.grouping import grouped
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.wording import counted, listed
from annotator.project.board import Board, Piece, Share
from annotator.project.slots import ROLES
from annotator.project.stages import STAGES

_WHY = {
    Kind.TRANSLATION: "a document's reviewer does not translate it",
    Kind.REVIEW: "nobody reviews their own translation",
    Kind.SUMMARY: "nobody summarizes a topic twice, or after being sent its summaries",
    Kind.GRADE: "nobody grades their own summary, or one summary twice",
    Kind.ARRANGEMENT: "nobody arranges sentences after being sent their orders",
    Kind.VERDICT: "nobody judges their own order, or one order twice",
}
_UNTRANSLATED = "the translation is finished"
OWN_FIRST = "people have submitted their own"


@dataclass(frozen=True)
class Gap:
    """Work that was not given out, for want of people or because it is not ready."""

    kind: Kind
    language: str
    topics: tuple[str, ...]
    pieces: int
    people: int = 0  # how many more it takes
    until: str = ""  # what it waits for, if it is not people
    nobody: bool = False  # no one has the role in this language

    def __str__(self) -> str:
        stage = STAGES[self.kind]
        where = f"{language_name(self.language)} {stage.name.lower()}"
        what = f"{counted(self.pieces, stage.piece)} in {listed(self.topics, 4)}"
        if self.until:
            return f"{where}: {what} must wait until {self.until}."
        role = ROLES[self.kind]
        cure = counted(self.people, role)
        if not self.nobody:
            cure = f"{counted(self.people, f'more {role}')}: {_WHY[self.kind]}"
        return f"{where}: {what} cannot be given out. Add {cure}."


@dataclass(frozen=True)
class Plan:
    given: list[Share]
    released: list[Share]
    shortages: list[Gap]
    waiting: list[Gap]
    cautions: list[str]


def plan(
    boards: Sequence[Board], kinds: Collection[Kind] = CAMPAIGN_WORK, progress: Progress = quietly
) -> Plan:
    planner = _Planner(boards)
    for kind in (kind for kind in STAGES if kind in kinds):
        # Languages with few people choose first, so that the load of a polyglot stays even.
        for board in sorted(boards, key=lambda board: len(board.able(kind))):
            progress(f"Sharing out {STAGES[kind].name.lower()}", None)
            planner.share(board, kind)
    gaps = planner.gaps()
    return Plan(
        [share for board in boards for share in board.given],
        [share for board in boards for share in board.released],
        [gap for gap in gaps if not gap.until],
        [gap for gap in gaps if gap.until],
        [caution for board in boards for caution in _latecomers(board)],
    )


def _latecomers(board: Board) -> list[str]:
    graded = {share.piece.topic_id for share in board.given if share.piece.kind is Kind.GRADE}
    codes = {
        board.topics[piece.topic_id].code
        for piece, holders in board.holders.items()
        if piece.kind is Kind.SUMMARY and piece.topic_id in graded
        if holders and not board.is_finished(piece)
    }
    if not codes:
        return []
    return [
        f"{language_name(board.language)} grading of {listed(sorted(codes), 4)} starts before "
        "all the model summaries are in. Graders may guess that the later ones are human."
    ]


class _Planner:
    def __init__(self, boards: Sequence[Board]) -> None:
        self._boards = boards
        self._loads = sum((board.loads() for board in boards), Counter[tuple[str, Kind]]())
        self._missing: dict[tuple[str, Kind, str], list[tuple[str, int]]] = {}

    def share(self, board: Board, kind: Kind) -> None:
        self._board, self._kind = board, kind
        self._able = [person.id for person in board.able(kind)]
        pieces = board.pieces(kind)
        for piece in pieces:
            self._release_dropouts(piece)
        if kind in ROW_WORK:
            # Long documents go first, so that short ones can even the loads out.
            for piece in sorted(pieces, key=lambda piece: -piece.size):
                self._share_document(piece)
        elif kind is Kind.SUMMARY:
            for topic_id in board.topics:
                if topic_id in board.documents:
                    self._share_summaries(topic_id)
        else:
            for group in grouped((board.group(piece), piece) for piece in pieces).values():
                self._share_items(group)

    def gaps(self) -> list[Gap]:
        return [
            Gap(
                kind,
                board.language,
                tuple(sorted({board.topics[topic_id].code for topic_id, _ in missing})),
                sum(number for _, number in missing),
                0 if until else max(number for _, number in missing),
                until,
                nobody=not board.able(kind),
            )
            for board in self._boards
            for (language, kind, until), missing in self._missing.items()
            if language == board.language
        ]

    def _miss(self, piece: Piece, number: int, until: str = "") -> None:
        if number > 0:
            key = (piece.language, piece.kind, until)
            self._missing.setdefault(key, []).append((piece.topic_id, number))

    def _give(self, person_id: str, piece: Piece) -> None:
        self._board.give(person_id, piece)
        self._loads[person_id, piece.kind] += piece.size

    def _load(self, person_id: str) -> int:
        return self._loads[person_id, self._kind]

    def _takers(self, piece: Piece) -> list[str]:
        return [id for id in self._able if self._board.may_take(id, piece)]

    def _release_dropouts(self, piece: Piece) -> None:
        board = self._board
        for person_id in sorted(board.holders.get(piece, ())):
            # An order becomes a judge's own when they later arrange the sentences the same way.
            gone = person_id not in self._able or (
                piece.kind is Kind.VERDICT and board.is_own(person_id, piece)
            )
            if gone and not board.is_finished(piece, person_id):
                board.release(person_id, piece)

    def _share_document(self, piece: Piece) -> None:
        board = self._board
        if board.holders.get(piece) or board.is_finished(piece):
            return
        if piece.kind is Kind.REVIEW and not board.is_translated(piece.subject):
            self._miss(piece, 1, _UNTRANSLATED)
        elif takers := self._takers(piece):
            reviewers = [person.id for person in board.able(Kind.REVIEW)]
            self._give(min(takers, key=lambda id: (reviewers == [id], self._load(id))), piece)
        else:
            self._miss(piece, 1)

    def _share_summaries(self, topic_id: str) -> None:
        board = self._board
        fresh = Piece(Kind.SUMMARY, board.language, topic_id)
        covered, abandoned = 0, []
        for slot in board.summaries.get(topic_id, ()):
            piece = board.piece(slot)
            if board.is_finished(piece) or board.holders.get(piece):
                covered += 1
            elif slot.head:
                abandoned.append(piece)
        need = max(board.wanted(Kind.SUMMARY) - covered, 0)
        if board.untranslated(topic_id):
            self._miss(fresh, need, _UNTRANSLATED)
            return
        short = 0
        for piece in [*abandoned, *[fresh] * need][:need]:
            owners = [slot.owner for slot in board.answers(piece)]
            if takers := self._takers(piece):
                self._give(min(takers, key=lambda id: (id not in owners, self._load(id))), piece)
            else:
                short += 1
        self._miss(fresh, short)

    def _share_items(self, pieces: Sequence[Piece]) -> None:
        board = self._board
        needs = {p: board.wanted(p.kind) - len(board.covered_by(p)) for p in pieces}
        needs = {piece: need for piece, need in needs.items() if need > 0}
        being_translated = any(map(board.holders.get, board.untranslated(pieces[0].topic_id)))
        if self._kind is Kind.GRADE and being_translated:
            for piece, need in needs.items():
                self._miss(piece, need, _UNTRANSLATED)
            return
        takers = {piece: self._takers(piece) for piece in needs}
        team = self._team(pieces, needs, takers)
        # The whole team shares the items, so that nobody gets model summaries alone.
        for piece in sorted(needs, key=lambda piece: len(team.keys() & takers[piece])):
            members = [id for id in takers[piece] if id in team]
            chosen = sorted(members, key=lambda id: (team[id], self._load(id)))[: needs[piece]]
            for person_id in chosen:
                self._give(person_id, piece)
                team[person_id] += 1
            short = needs[piece] - len(chosen)
            later = min(short, sum(board.is_writing(id, piece) for id in self._able))
            self._miss(piece, later, OWN_FIRST)
            self._miss(piece, short - later)

    def _team(
        self, pieces: Sequence[Piece], needs: dict[Piece, int], takers: dict[Piece, list[str]]
    ) -> Counter[str]:
        """As few readers as the items take, each with the number that they already have."""
        team = Counter(id for piece in pieces for id in self._board.covered_by(piece))
        while useful := Counter(
            id
            for piece, need in needs.items()
            if len(team.keys() & takers[piece]) < need
            for id in takers[piece]
            if id not in team
        ):
            outside = [id for id in self._able if id in useful]
            team[min(outside, key=lambda id: (self._load(id), -useful[id]))] = 0
        return team


def for_successor(board: Board, piece: Piece) -> Piece:
    """A summary that nobody has begun gives way to the successor's own."""
    untouched = piece.kind is Kind.SUMMARY and not any(s.head for s in board.answers(piece))
    return replace(piece, subject="") if untouched else piece
