"""Where one language's work stands: what there is to do, who holds it and who may take it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from annotator.domain.bodies import ROW_WORK, Kind
from annotator.domain.catalogue import Document, Item, Ordering, Person, Topic
from annotator.domain.grouping import grouped
from annotator.domain.work import Slot, State
from annotator.project import queues
from annotator.project.handle import Project
from annotator.project.slots import ITEM_WORK, ROLES
from annotator.store import queries

# A fork waits for someone to settle it, not for more work.
ANSWERED = (State.DONE, State.FORKED)


@dataclass(frozen=True)
class Piece:
    """What one person is given: a document, a model summary or an item."""

    kind: Kind
    language: str
    topic_id: str
    subject: str = ""  # a model summary that nobody has begun has none
    size: int = field(default=1, compare=False)  # in words for a document


@dataclass(frozen=True)
class Share:
    person_id: str
    piece: Piece


class Board:
    """A snapshot, which `give` and `release` change in memory only."""

    def __init__(self, project: Project, language: str, held: Iterable[queries.Holding]) -> None:
        self.language = language
        self.given: list[Share] = []
        self.released: list[Share] = []
        self._project = project
        with project.read() as tx:
            self.quota = tx.settings.quota
            self.people = tx.by_id(Person)
            self.topics = {topic.id: topic for topic in tx.all(Topic, "code", opened=True)}
            documents = tx.all(Document, "number", topic_id=list(self.topics), removed=False)
            self._rows = tx.tally(
                Slot, "kind subject state", kind=ROW_WORK, language=language, retired=False
            )
            self.is_source = language == tx.settings.source_language
        with project.read() as tx:
            kinds = (Kind.SUMMARY, *ITEM_WORK.values())
            answers = tx.all(Slot, "id", kind=kinds, language=language, retired=False)
            live = tx.rows(Item, "id kind topic_id", language=language, live=True)
            self._sets: dict[str, str] = dict(tx.rows(Ordering, "item_id set_id"))
            self._from_summaries = queues.summaries_behind(tx, language)
            self._authors = queries.authors(tx, kind=Kind.SUMMARY, language=language)
            self.topics |= tx.by_id(Topic, id={topic_id for *_, topic_id in live}, opened=False)
        self.documents = grouped((document.topic_id, document) for document in documents)
        self.items = [Item(id, kind, topic_id, language, "") for id, kind, topic_id in sorted(live)]
        self.summaries = grouped((s.topic_id, s) for s in answers if s.kind is Kind.SUMMARY)
        self._answers = grouped(((s.kind, s.subject), s) for s in answers)
        # Whoever was ever sent a topic's summaries, or a set's orders, can no longer write blind.
        self._exposed = {(s.owner, seen) for s in answers for seen in self._reveals(self.piece(s))}
        self._open: dict[str, set[str]] = {}
        self._read_authors: set[str] = set()
        self.holders: dict[Piece, set[str]] = defaultdict(set)
        self._writing: set[tuple[str, str]] = set()
        for holding in held:
            if holding.language == language and holding.role is ROLES[holding.kind]:
                piece = Piece(holding.kind, language, holding.topic_id, holding.subject)
                self._hold(holding.person_id, piece)

    def piece(self, slot: Slot) -> Piece:
        return Piece(slot.kind, self.language, slot.topic_id, slot.subject)

    def pieces(self, kind: Kind) -> list[Piece]:
        """All the work of a kind that exists, by topic."""
        if kind is Kind.SUMMARY:
            found = [self.piece(slot) for own in self.summaries.values() for slot in own]
        elif kind in ROW_WORK:
            every = () if self.is_source else (d for own in self.documents.values() for d in own)
            found = [Piece(kind, self.language, d.topic_id, d.id, d.words) for d in every]
        else:
            items = (item for item in self.items if ITEM_WORK[item.kind] is kind)
            found = [Piece(kind, self.language, item.topic_id, item.id) for item in items]
        known = (piece for piece in found if piece.topic_id in self.topics)
        return sorted(known, key=lambda piece: self.topics[piece.topic_id].code)

    def group(self, piece: Piece) -> str:
        """What is read as one: a topic's summaries, or the orders of one set of sentences."""
        if piece.kind is Kind.VERDICT:
            return self._sets.get(piece.subject, piece.subject)
        return piece.subject if piece.kind is Kind.ARRANGEMENT else piece.topic_id

    def _reveals(self, piece: Piece) -> list[str]:
        """The groups of which a piece shows somebody else's answer."""
        summary = [piece.topic_id] if piece.subject in self._from_summaries else []
        return [self.group(piece), *summary] if _judges(piece.kind) else summary

    def wanted(self, kind: Kind) -> int:
        """How many people each item, or each topic's summary, is to go to."""
        quota = self.quota
        several = {Kind.SUMMARY: quota.summarizers, Kind.GRADE: quota.graders}
        return (several | {Kind.VERDICT: quota.judges}).get(kind, 1)

    def rows(self, kind: Kind, document_id: str, *states: State) -> int:
        return sum(self._rows[kind, document_id, state] for state in states or State)

    def rows_done(self, kind: Kind, document_id: str) -> int:
        return self.rows(kind, document_id, State.DONE)

    def is_translated(self, document_id: str) -> bool:
        done = self.rows_done(Kind.TRANSLATION, document_id)
        return self.is_source or 0 < done == self.rows(Kind.TRANSLATION, document_id)

    def untranslated(self, topic_id: str) -> list[Piece]:
        return [
            Piece(Kind.TRANSLATION, self.language, topic_id, document.id, document.words)
            for document in self.documents.get(topic_id, ())
            if not self.is_translated(document.id)
        ]

    def answers(self, piece: Piece) -> list[Slot]:
        return self._answers.get((piece.kind, piece.subject), [])

    def is_finished(self, piece: Piece, person_id: str = "") -> bool:
        """An item is finished person by person, and anything else once for all."""
        if piece.kind in ROW_WORK:
            left = self.rows(piece.kind, piece.subject) - self.rows(
                piece.kind, piece.subject, *ANSWERED
            )
            return not left and not self.rows(Kind.REVIEW, piece.subject, State.RETURNED)
        return any(
            slot.state in ANSWERED and (piece.kind is Kind.SUMMARY or slot.owner == person_id)
            for slot in self.answers(piece)
        )

    def covered_by(self, piece: Piece) -> set[str]:
        """Who has answered an item, or is to."""
        done = {slot.owner for slot in self.answers(piece) if slot.state in ANSWERED}
        return done | self.holders.get(piece, set())

    def able(self, kind: Kind) -> list[Person]:
        found = (p for p in self.people.values() if p.can(ROLES[kind], self.language))
        return sorted(found, key=lambda person: person.name.casefold())

    def is_writing(self, person_id: str, piece: Piece) -> bool:
        """Whether the person must first submit their own summary or order."""
        return _judges(piece.kind) and (person_id, self.group(piece)) in self._writing

    def is_own(self, person_id: str, piece: Piece) -> bool:
        if person_id not in self._open:
            with self._project.read() as tx:
                allowed = queues.open_to(tx, person_id, self.language, self.items)
            self._open[person_id] = {item.id for item in allowed}
        closed = piece.subject not in self._open[person_id]
        return closed or (piece.subject, person_id) in self._authors

    def may_take(self, person_id: str, piece: Piece) -> bool:
        if piece.kind in ROW_WORK:
            return self._may_take_document(person_id, piece)
        if piece.kind is Kind.SUMMARY:
            exposed = (person_id, piece.topic_id) in self._exposed
            return not exposed and not self._summarizes(person_id, piece)
        if piece.kind is Kind.ARRANGEMENT and (person_id, piece.subject) in self._exposed:
            return False
        taken = person_id in self.covered_by(piece) or self.is_writing(person_id, piece)
        return not taken and not self.is_own(person_id, piece)

    def _may_take_document(self, person_id: str, piece: Piece) -> bool:
        both = (Piece(kind, self.language, piece.topic_id, piece.subject) for kind in ROW_WORK)
        if any(person_id in self.holders.get(either, ()) for either in both):
            return False
        if piece.kind is Kind.REVIEW and piece.topic_id not in self._read_authors:
            self._read_authors.add(piece.topic_id)
            where = {"language": self.language, "topic_id": piece.topic_id, "retired": False}
            with self._project.read() as tx:
                self._authors |= queries.authors(tx, kind=Kind.TRANSLATION, **where)
        return piece.kind is Kind.TRANSLATION or (piece.subject, person_id) not in self._authors

    def _summarizes(self, person_id: str, piece: Piece) -> bool:
        """Whether the person has a hand in another summary of the topic."""
        return (person_id, piece.topic_id) in self._writing or any(
            person_id in self.holders.get(self.piece(slot), ())
            or (slot.owner == person_id and slot.head and slot.subject != piece.subject)
            or (slot.subject != piece.subject and (slot.subject, person_id) in self._authors)
            for slot in self.summaries.get(piece.topic_id, ())
        )

    def _hold(self, person_id: str, piece: Piece) -> None:
        self.holders[piece].add(person_id)
        writes = piece.kind in (Kind.SUMMARY, Kind.ARRANGEMENT)
        if writes and not self.is_finished(piece, person_id):
            self._writing.add((person_id, self.group(piece)))

    def give(self, person_id: str, piece: Piece) -> None:
        self._hold(person_id, piece)
        self._exposed.update((person_id, seen) for seen in self._reveals(piece))
        self.given.append(Share(person_id, piece))

    def release(self, person_id: str, piece: Piece) -> None:
        self.holders[piece].discard(person_id)
        if piece.kind in (Kind.SUMMARY, Kind.ARRANGEMENT):
            self._writing.discard((person_id, self.group(piece)))
        self.released.append(Share(person_id, piece))

    def loads(self) -> Counter[tuple[str, Kind]]:
        """How much of each kind each person holds, finished or not."""
        found: Counter[tuple[str, Kind]] = Counter()
        for kind in ROLES:
            for piece in self.pieces(kind):
                for person_id in self.holders.get(piece, ()):
                    found[person_id, kind] += piece.size
        return found


def _judges(kind: Kind) -> bool:
    return kind in (Kind.GRADE, Kind.VERDICT)


def holdings(project: Project) -> list[queries.Holding]:
    """Read person by person, so that no transaction keeps a save waiting."""
    with project.read() as tx:
        people = tx.values(Person, "id")
    found = []
    for person_id in people:
        with project.read() as tx:
            found += queries.holdings(tx, person_id=person_id)
    return found


def boards(project: Project, held: list[queries.Holding] | None = None) -> list[Board]:
    held = holdings(project) if held is None else held
    return [Board(project, language, held) for language in project.settings.languages]
