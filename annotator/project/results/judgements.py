"""The grades and outside scores that count: finished, and given to a summary as it is now."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

import msgspec

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Item, ItemKind, OutsideScore
from annotator.domain.grouping import grouped
from annotator.domain.ids import digest
from annotator.domain.study.questionnaire import Question
from annotator.domain.study.settings import Role
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.registry import CHECKED, TASK_TYPES
from annotator.domain.wording import counted, listed
from annotator.domain.work import Slot, State, Stray
from annotator.project.records import people, systems
from annotator.project.records.systems import Peer
from annotator.project.results.measures import Measure, Value, of_import, of_question
from annotator.store import queries
from annotator.store.transaction import Transaction

_REASONS = {
    State.DRAFT: "not submitted",
    State.STALE: "whose source changed",
    State.FORKED: "in two versions",
}
_WAITING = "not adopted"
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
    scores: Counter[str] = field(default_factory=Counter)
    others: dict[str, Counter[str]] = field(default_factory=dict)  # by what an answer is called

    def __str__(self) -> str:
        """One sentence, or nothing if all the work counts."""
        parts = [
            f"{counted(reasons.total(), noun)} "
            f"({', '.join(f'{number:,} {reason}' for reason, number in sorted(reasons.items()))})"
            for noun, reasons in (
                ("grade", self.grades),
                *self.others.items(),
                ("model summary", self.model_summaries),
                ("imported score", self.scores),
            )
            if reasons
        ]
        return f"Left out: {listed(parts)}." if parts else ""


def grades(tx: Transaction, language: str) -> list[Given]:
    """In the order of `systems.peers`, and for each summary by its graders' letters."""
    peers = systems.peers(tx, language)
    places = {peer.item.id: place for place, peer in enumerate(peers)}
    letters = people.letters(tx, language, Role.GRADER)
    found = [
        Given(peers[places[item]], grader, letters[grader], grade)
        for item, grader, grade in _finished(tx, language)
        if item in places
    ]
    return sorted(found, key=lambda g: (places[g.peer.item.id], people.letter_order(g.letter)))


def _finished(tx: Transaction, language: str, holding: str = "") -> list[tuple[str, str, Grade]]:
    where = {"kind": Kind.GRADE, "language": language, "retired": False, "state": State.DONE}
    read = cache(msgspec.json.Decoder(Grade).decode)  # most grades are alike
    found = queries.current_bodies(tx, holding, **where)
    return [(item, grader, read(body)) for item, grader, body in found]


def answers(tx: Transaction, language: str) -> dict[Measure, list[Value]]:
    """To each question."""
    found = defaultdict(list)
    for item, grader, grade in _finished(tx, language):
        for key, answer in grade.answers.items():
            found[key].append(Value(item, grader, answer))
    asked = {question.key: question for question in tx.settings.questions}
    return {of_question(asked.get(key, Question(key, key))): found[key] for key in sorted(found)}


def with_remarks(tx: Transaction, language: str) -> list[tuple[str, str, Grade]]:
    """(item, grader, grade), of the grades that have a flag or a comment."""
    return _finished(tx, language, '*":"[^"]*')


def _outside(tx: Transaction, language: str) -> Iterator[tuple[str, str, float, bool]]:
    """(item, metric, value, whether it is of the text as it stands)"""
    if tx.count(OutsideScore):
        texts = tx.rows(Item, "id text", kind=ItemKind.SUMMARY, language=language, live=True)
        bases = {id: digest(text) for id, text in texts}
        for id, metric, value, basis in tx.rows(
            OutsideScore, "item_id metric value basis", item_id=list(bases)
        ):
            yield id, metric, value, basis == bases[id]


def outside_scores(tx: Transaction, language: str) -> dict[Measure, list[Value]]:
    found = grouped(
        (metric, Value(item, "", value))
        for item, metric, value, current in _outside(tx, language)
        if current
    )
    return {of_import(metric): found[metric] for metric in sorted(found)}


def left_out(tx: Transaction, language: str | None = None) -> LeftOut:
    """For one language, or for the whole campaign."""
    languages = [language] if language else list(tx.settings.languages)
    where = {"language": languages, "retired": False}

    waiting = Counter(s.kind for s in tx.values(Stray, "slot") if s.language in languages)
    outdated = systems.built_in_items(tx, language=languages, live=False)

    def unfinished(kind: Kind) -> Counter[str]:
        states = tx.values(Slot, "state", kind=kind, state=list(_REASONS), **where)
        return Counter(_REASONS[state] for state in states) + Counter({_WAITING: waiting[kind]})

    gone = tx.values(Item, "id", language=languages, live=False)

    def lost(kind: Kind) -> Counter[str]:
        withdrawn = tx.count(Slot, kind=kind, state=State.DONE, subject=gone, **where)
        return unfinished(kind) + Counter({_WITHDRAWN: withdrawn})

    return LeftOut(
        lost(Kind.GRADE),
        unfinished(Kind.SUMMARY),
        Counter(
            "of a text that has changed"
            for code in languages
            for *_, current in _outside(tx, code)
            if not current
        ),
        {TASK_TYPES[kind].answer: lost(kind) for kind in CHECKED if kind is not Kind.GRADE}
        | {"built-in summary": Counter("of sources that have changed" for _ in outdated)},
    )
