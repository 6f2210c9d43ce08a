"""The grades that count: submitted, neither stale nor forked, and given to a live summary."""

from collections import Counter
from dataclasses import dataclass

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Item, ItemKind
from annotator.domain.settings import Role
from annotator.domain.tasks.grade import Grade
from annotator.domain.wording import counted, listed
from annotator.domain.work import Slot, State
from annotator.project.records import people, systems
from annotator.project.records.systems import Peer
from annotator.store import queries
from annotator.store.transaction import Transaction

_REASONS = {
    State.DRAFT: "not submitted",
    State.STALE: "stale",
    State.FORKED: "in two versions",
}
_WITHDRAWN = "of a summary that does not count"


@dataclass(frozen=True)
class Given:
    peer: Peer
    grader_id: str
    letter: str
    grade: Grade


@dataclass(frozen=True)
class LeftOut:
    """Work that was begun but does not count, by reason."""

    grades: Counter[str]
    model_summaries: Counter[str]

    def __str__(self) -> str:
        """One sentence, or nothing if all the work counts."""
        parts = [
            f"{counted(reasons.total(), noun)} "
            f"({', '.join(f'{number:,} {reason}' for reason, number in sorted(reasons.items()))})"
            for noun, reasons in (("grade", self.grades), ("model summary", self.model_summaries))
            if reasons
        ]
        return f"Left out: {listed(parts)}." if parts else ""


def grades(tx: Transaction, language: str) -> list[Given]:
    """In the order of `systems.peers`, and for each summary by its graders' letters."""
    peers = systems.peers(tx, language)
    places = {peer.item.id: place for place, peer in enumerate(peers)}
    letters = people.letters(tx, language, Role.GRADER)
    done = queries.current_work(
        tx, kind=Kind.GRADE, language=language, retired=False, state=State.DONE
    )
    found = [
        Given(peers[places[slot.subject]], slot.owner, letters[slot.owner], revision.read(Grade))
        for slot, revision in done
        if slot.subject in places
    ]
    return sorted(found, key=lambda g: (places[g.peer.item.id], people.letter_order(g.letter)))


def left_out(tx: Transaction, language: str | None = None) -> LeftOut:
    """For one language, or for the whole campaign."""
    languages = [language] if language else list(tx.settings.languages)
    where = {"language": languages, "retired": False}

    def unfinished(kind: Kind) -> Counter[str]:
        states = tx.values(Slot, "state", kind=kind, state=list(_REASONS), **where)
        return Counter(_REASONS[state] for state in states)

    gone = tx.values(Item, "id", kind=ItemKind.SUMMARY, language=languages, live=False)
    withdrawn = tx.count(Slot, kind=Kind.GRADE, state=State.DONE, subject=gone, **where)
    return LeftOut(
        unfinished(Kind.GRADE) + Counter({_WITHDRAWN: withdrawn}), unfinished(Kind.SUMMARY)
    )
