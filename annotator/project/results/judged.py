"""Reads the comparisons, the marked errors and the checks on graders that are finished."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any

import msgspec

from annotator.domain.bodies import Body, Kind
from annotator.domain.catalogue import Control, Item, Pair, Practice, Topic
from annotator.domain.grouping import grouped
from annotator.domain.layout import laid_out
from annotator.domain.study.marks import Label
from annotator.domain.study.questionnaire import OVERALL, Question
from annotator.domain.tasks.comparison import Preference, Winner
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.marking import Mark, Marking
from annotator.domain.tasks.registry import BODIES, CHECKED, TASK_TYPES
from annotator.domain.work import B, Revision, Slot, State
from annotator.project.results.measures import Measure, Origin, Value
from annotator.store import queries
from annotator.store.transaction import Transaction
from annotator.text.tokens import token_spans

ERRORS = Measure(
    "errors",
    "Errors per 100 words",
    "Errors per 100 words counts the errors that a grader marked in a summary. Fewer is better.",
    Origin.JUDGED,
    lower_is_better=True,
)
CLEAN = Measure(
    "clean",
    "Clean summaries",
    "Clean summaries is the share of summaries, from 0 to 1, in which a grader found no error.",
    Origin.JUDGED,
    limits=(0, 1),
)


@dataclass(frozen=True)
class Duel:
    left_id: str
    right_id: str
    grader_id: str
    winner: Winner
    reason: str


@dataclass(frozen=True)
class Marked:
    item_id: str
    grader_id: str
    marks: Sequence[Mark]  # in the text as it is laid out
    words: Sequence[tuple[int, int]]
    comment: str

    def rate(self, category: str = "") -> float:
        count = sum(category in ("", mark.category) for mark in self.marks)
        return 100 * count / max(len(self.words), 1)


@dataclass(frozen=True)
class Attempt:
    """A grader's first answer to a practice item, before they saw the explanation."""

    grader_id: str
    language: str
    topic: str
    kind: Kind
    given: str
    expected: str
    likeness: float


@dataclass(frozen=True)
class Outcome:
    grader_id: str
    language: str
    item_id: str  # the control's
    noticed: int  # 1 if it was ranked below its original, -1 if above, and else 0


@dataclass(frozen=True)
class Judged:
    """Nothing here is left out yet: the results' entries and graders say what counts."""

    duels: Sequence[Duel] = ()
    marked: Sequence[Marked] = ()
    attempts: Sequence[Attempt] = ()
    outcomes: Sequence[Outcome] = ()


def read(tx: Transaction) -> Judged:
    return Judged(duels(tx), markings(tx), list(_attempts(tx)), list(_outcomes(tx)))


def _done(tx: Transaction, kind: Kind, body: type[B], **where: Any) -> list[tuple[str, str, B]]:
    """The subject, the owner and the body of each answer."""
    found = queries.current_bodies(tx, kind=kind, retired=False, state=State.DONE, **where)
    return [(id, owner, msgspec.json.decode(text, type=body)) for id, owner, text in sorted(found)]


def duels(tx: Transaction) -> list[Duel]:
    pairs = tx.by_id(Pair)
    return [
        Duel(pairs[id].left_id, pairs[id].right_id, grader, said.winner, said.reason)
        for id, grader, said in _done(tx, Kind.COMPARISON, Preference)
        if id in pairs and said.winner
    ]


def markings(tx: Transaction, **where: Any) -> list[Marked]:
    done = [
        one for one in _done(tx, Kind.MARKING, Marking, **where) if one[2].marks or one[2].clean
    ]
    items = tx.all(Item, id={id for id, *_ in done})
    texts = {item.id: laid_out(item.text) for item in items}
    words = {
        item.id: [span[1:] for span in token_spans(texts[item.id], item.language)] for item in items
    }
    return [
        Marked(id, grader, said.within(texts[id]), words[id], said.comment)
        for id, grader, said in done
        if id in texts
    ]


def categories(listed: Sequence[Label], marked: Sequence[Marked]) -> list[Label]:
    """The organizer's, and then those which marks still have although they were removed."""
    used = {mark.category for one in marked for mark in one.marks} - {own.key for own in listed}
    return [*listed, *(Label(key, key.capitalize()) for key in sorted(used))]


def of_category(category: Label) -> Measure:
    return Measure(
        f"{ERRORS.key}:{category.key}",
        f"Errors: {category.name}",
        f'This counts the errors per 100 words that a grader marked as "{category.name}".',
        Origin.JUDGED,
        lower_is_better=True,
        headline=False,
    )


def error_rates(tx: Transaction, language: str) -> dict[Measure, list[Value]]:
    marked = markings(tx, language=language)
    found = {
        ERRORS: [one.rate() for one in marked],
        CLEAN: [float(not one.marks) for one in marked],
    }
    for category in categories(tx.settings.categories, marked):
        found[of_category(category)] = [one.rate(category.key) for one in marked]
    return {
        measure: [Value(one.item_id, one.grader_id, n) for one, n in zip(marked, own, strict=True)]
        for measure, own in found.items()
    }


def _attempts(tx: Transaction) -> Iterator[Attempt]:
    practice, codes = tx.by_id(Practice), dict(tx.rows(Topic, "id code"))
    slots = tx.by_id(Slot, subject=list(practice), kind=CHECKED, retired=False)
    history = grouped(
        (one.slot_id, one) for one in tx.all(Revision, "time id", slot_id=list(slots))
    )
    for id, slot in sorted(slots.items(), key=lambda pair: pair[1].subject):
        own = {revision.id: revision for revision in history.get(id, ())}
        order = TopologicalSorter({one.id: one.parents for one in own.values()}).static_order()
        first = next((own[key] for key in order if key in own and own[key].submitted), None)
        if first and (likeness := TASK_TYPES[slot.kind].likeness):
            given = first.read(BODIES[slot.kind])
            expected: Body = msgspec.json.decode(practice[slot.subject].expected, type=type(given))
            said = ("; ".join(body.in_words("").splitlines()) for body in (given, expected))
            place = slot.owner, slot.language, codes[slot.topic_id], slot.kind
            yield Attempt(*place, next(said), next(said), likeness(given, expected, tx.settings))


def _sign(value: float) -> int:
    return (value > 1e-9) - (value < -1e-9)


def _outcomes(tx: Transaction) -> Iterator[Outcome]:
    if not (controls := tx.by_id(Control)):
        return
    languages = dict(tx.rows(Item, "id language", id=list(controls)))
    leads = (
        *_graded_leads(tx, controls),
        *_compared_leads(tx, controls),
        *_marked_leads(tx, controls),
    )
    for id, grader, lead in leads:
        yield Outcome(grader, languages[id], id, _sign(lead))


_Leads = Iterator[tuple[str, str, float]]  # a control, a grader, and how far the original is ahead


def _with_originals(
    tx: Transaction, controls: dict[str, Control], kind: Kind, body: type[B]
) -> list[tuple[str, str, B, B]]:
    """Each answer about a control, followed by the same grader's about its original."""
    ids = [*controls, *(control.original_id for control in controls.values())]
    given = {(id, grader): said for id, grader, said in _done(tx, kind, body, subject=ids)}
    return [
        (id, grader, said, given[controls[id].original_id, grader])
        for (id, grader), said in given.items()
        if id in controls and (controls[id].original_id, grader) in given
    ]


def _graded_leads(tx: Transaction, controls: dict[str, Control]) -> _Leads:
    """On a question such as "Does it invent facts?" more is worse. If the organizer has not said
    so, the other graders show it."""
    both = _with_originals(tx, controls, Kind.GRADE, Grade)
    gaps = [_gaps(tx.settings.questions, control, original) for *_, control, original in both]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for (_, grader, *_), own in zip(both, gaps, strict=True):
        for key, gap in own.items():
            votes[key][grader] += _sign(gap)
    for (id, grader, control, _), own in zip(both, gaps, strict=True):
        others = {key: votes[key].total() - votes[key][grader] for key in own}
        turned = {key for key in own if key != OVERALL and others[key] < 0}
        turned.update(key for key in own if key.casefold() in tx.settings.lower_is_better)
        if control.flag:
            yield id, grader, 1
        elif own:
            yield id, grader, sum(-gap if key in turned else gap for key, gap in own.items())


def _gaps(questions: Sequence[Question], control: Grade, original: Grade) -> dict[str, float]:
    low, high = control.answers, original.answers
    return {
        one.key: (high[one.key] - low[one.key]) / (one.scale.high - one.scale.low)
        for one in questions
        if one.key in low and one.key in high
    }


def _compared_leads(tx: Transaction, controls: dict[str, Control]) -> _Leads:
    for id, grader, said in _done(tx, Kind.COMPARISON, Preference, subject=list(controls)):
        if said.winner:
            yield id, grader, (said.winner.score - 0.5) * (-1 if controls[id].on_left else 1)


def _marked_leads(tx: Transaction, controls: dict[str, Control]) -> _Leads:
    def marked(said: Marking) -> int:
        return len({at for mark in said.marks for at in range(mark.start, mark.end)})

    for id, grader, control, original in _with_originals(tx, controls, Kind.MARKING, Marking):
        yield id, grader, marked(control) - marked(original)
