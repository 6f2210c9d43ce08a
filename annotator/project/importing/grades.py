"""Importing grades that were collected elsewhere."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import NamedTuple

from annotator.domain.bodies import Body, Kind
from annotator.domain.catalogue import Imported, Item, Person
from annotator.domain.grouping import grouped
from annotator.domain.ids import digest
from annotator.domain.study.questionnaire import OVERALL, RESPONSIVENESS, Question
from annotator.domain.study.scales import YES_NO, Number
from annotator.domain.study.settings import Role
from annotator.domain.tasks.grade import Grade
from annotator.domain.wording import counted
from annotator.domain.work import Answer, Revision, Slot, State, encode, imported_id
from annotator.formats.study.record import RatingRecord
from annotator.formats.tables.records import GradeRecord
from annotator.project.importing.credits import credit
from annotator.project.importing.names import (
    Spellings,
    Summaries,
    fault,
    project_language,
    short_place,
)
from annotator.project.importing.plan import ImportReport
from annotator.project.records import questionnaires, slots, work
from annotator.store.transaction import Transaction

_FEWEST_TO_TELL = 5  # grades, for their match with a person's to be more than chance


@dataclass(slots=True)
class _Given:
    item: Item
    grader: str
    answers: dict[str, Number]
    comment: str

    def is_in(self, revision: Revision) -> bool:
        grade = revision.read(Grade)
        return self.answers.items() <= grade.answers.items() and self.comment in ("", grade.comment)


def from_layout(
    tx: Transaction, records: Sequence[GradeRecord]
) -> tuple[list[RatingRecord], list[Question]]:
    """The grades of the 2011 layout as ratings, and the questions that are new with them."""
    questions = {question.key.casefold(): question for question in tx.settings.questions}
    ratings = []
    for record in records:
        answers = {}
        for name, value in ({OVERALL: record.grade} | dict(record.criteria)).items():
            if name.casefold() not in questions:
                new = RESPONSIVENESS if name == OVERALL else Question(name, name.capitalize())
                questions[name.casefold()] = new
            question = questions[name.casefold()]
            # The files of 2011 hold some zeros, which its published means count.
            if not (question.scale.holds(value) or (name, value) == (OVERALL, 0)):
                what = "grade" if name == OVERALL else f"{question.name} rating"
                raise fault(record.place, f'the {what} "{value}" is not from {question.scale}')
            answers[question.key] = value
        language = project_language(tx.settings, record.language)
        ratings.append(
            RatingRecord(
                record.topic, language, record.system, record.grader, answers, "", record.place
            )
        )
    return ratings, [it for it in questions.values() if it not in tx.settings.questions]


def add_questions(tx: Transaction, new: Sequence[Question], report: ImportReport) -> None:
    questionnaires.add(tx, new)
    named = [
        f"{question.name} ({'yes or no' if question.scale == YES_NO else question.scale})"
        for question in new
    ]
    report.note("Added to what graders are asked", "question", named)


def merged(records: Iterable[RatingRecord]) -> list[RatingRecord]:
    """One record for each grader and summary, though each answer may have its own row."""
    graders, kept = Spellings(), dict[tuple[str, ...], RatingRecord]()
    for record in records:
        record.grader = graders.of(record.grader)
        key = record.topic.casefold(), record.language, record.system, record.grader
        if (first := kept.setdefault(key, record)) is record:
            continue
        if any(first.answers.get(name, value) != value for name, value in record.answers.items()):
            whose = f"{record.grader}'s" if record.grader else "a"
            what = f"{whose} grade of {record.system} on {record.topic}"
            raise fault(record.place, f"{what} is also in {first.place}, and differs. Remove one")
        comments = dict.fromkeys(filter(None, (*first.comment.split("\n"), record.comment)))
        kept[key] = replace(
            first, answers=first.answers | record.answers, comment="\n".join(comments)
        )
    return list(kept.values())


def put(
    tx: Transaction,
    records: Sequence[RatingRecord],
    report: ImportReport,
    outdated: Collection[str] = (),
    exported: bool = False,
) -> None:
    """Takes `merged` records. `outdated` has the summaries of which these files hold an earlier
    text. Files in the layout of an export are more likely to be the project's own."""
    summaries = Summaries(tx)
    every = [_Given(summaries.named(it), it.grader, it.answers, it.comment) for it in records]
    given = [each for each in every if each.item.id not in outdated]
    if late := len(every) - len(given):
        report.notes.append(f"Left out, as given to those earlier texts: {counted(late, 'grade')}.")
    tables = {record.place.rpartition(",")[0] for record in records}
    files = sorted(map(short_place, tables))
    mark = Imported(digest(files, [(it.item.id, it.grader, it.answers) for it in given]))
    graded: dict[str, list[_Given]] = {}
    for language, own in grouped((each.item.language, each) for each in given).items():
        by_label = grouped((each.grader, each) for each in own)
        gave = partial(_gave, tx, by_label, exported)
        for label, id in credit(tx, language, Role.GRADER, by_label, gave, report).items():
            graded.setdefault(id, []).extend(by_label[label])
    _store(tx, graded, report, again=bool(tx.count(Imported, id=mark.id)))
    tx.add([mark] if given else [])


def _gave(
    tx: Transaction,
    by_label: Mapping[str, Sequence[_Given]],
    exported: bool,
    label: str,
    person: str,
) -> bool:
    given = {slots.item_slot(tx, Kind.GRADE, it.item, person).id: it for it in by_label[label]}
    held = tx.all(Revision, slot_id=list(given))
    share = len({it.slot_id for it in held if given[it.slot_id].is_in(it)}) / len(given)
    if exported or (
        held and not any(revision.time for revision in held) and _was(tx, label, person)
    ):
        return share > 0.6
    return share >= 0.9 and len(given) >= _FEWEST_TO_TELL


def _was(tx: Transaction, label: str, person: str) -> bool:
    return label.casefold() in map(str.casefold, tx.get(Person, person).former_names)


class _First(NamedTuple):
    """A grade as the first revision of its slot."""

    slot_id: str
    item: Item
    basis: str
    head: str
    body: str


def _store(
    tx: Transaction, graded: Mapping[str, Sequence[_Given]], report: ImportReport, again: bool
) -> None:
    """Most grades are new, or are exactly what their slot holds. Only the rest need its history."""
    met: list[tuple[Slot, _Given]] = []
    items = {each.item.id: each.item for given in graded.values() for each in given}
    bases = {id: slots.item_basis(tx, Kind.GRADE, item) for id, item in items.items()}
    for person, given in graded.items():
        stored, new = dict(tx.rows(Slot, "id head", owner=person, kind=Kind.GRADE)), []
        for each in given:
            id, basis = (
                slots.item_slot_id(tx, Kind.GRADE, each.item.id, person),
                bases[each.item.id],
            )
            body = _encoded(tuple(each.answers.items()), each.comment)
            head = imported_id(id, basis, person, body)
            if id not in stored:
                stored[id] = head
                new.append(_First(id, each.item, basis, head, body))
            elif stored[id] == head:
                again = True
            else:
                met.append((slots.item_slot(tx, Kind.GRADE, each.item, person), each))
        if new:
            _add_first(tx, person, new)
        report.added["grade"] += len(new)
    _revise(tx, met, report, again)


def _add_first(tx: Transaction, person: str, new: Sequence[_First]) -> None:
    ids, items, bases, heads, bodies = zip(*new, strict=True)
    tx.add_like(
        Slot("", Kind.GRADE, owner=person, state=State.DONE),
        id=ids,
        language=[item.language for item in items],
        topic_id=[item.topic_id for item in items],
        subject=[item.id for item in items],
        basis=bases,
        head=heads,
    )
    imported = Revision("", "", (), "", person, "", 0, True, "")
    tx.add_like(imported, id=heads, slot_id=ids, basis=bases, body=bodies)


@lru_cache(maxsize=4096)
def _encoded(answers: tuple[tuple[str, Number], ...], comment: str) -> str:
    return encode(Grade.of(dict(answers), comment=comment))


def _revise(
    tx: Transaction, met: Sequence[tuple[Slot, _Given]], report: ImportReport, again: bool
) -> None:
    """A grade that the summary's present text has had before changes nothing."""
    held = grouped(
        (it.slot_id, it) for it in tx.all(Revision, slot_id=[slot.id for slot, _ in met])
    )
    new, repeated, regraded, superseded = [], set(), False, 0
    for slot, given in met:
        own = held.get(slot.id, [])
        same = [revision for revision in own if revision.submitted and given.is_in(revision)]
        if any(revision.basis == slot.basis for revision in same):
            again = True
            superseded += not any(head in same for head in Answer.of(slot, own).heads)
            continue
        new.append((slot, given))
        if same:
            repeated.add(slot.id)
        else:
            regraded |= any(revision.basis != slot.basis for revision in own)
    if superseded:
        report.notes.append(f"Corrected since, so left out: {counted(superseded, 'grade')}.")
    # An old table, come again, must not pass for the grading of texts that have changed since.
    if repeated and again and not regraded:
        new = [pair for pair in new if pair[0].id not in repeated]
        report.notes.append(
            f"Left out, as given before the summary changed: {counted(len(repeated), 'grade')}. "
            "If they hold for the new text too, import them in a table of their own."
        )
    with _telling(tx, [slot for slot, _ in new], Kind.GRADE, "grade", report):
        work.append(tx, [_revision(slot, given, held.get(slot.id, [])) for slot, given in new])
    report.added["grade"] += len(new)


def _revision(slot: Slot, given: _Given, held: Sequence[Revision]) -> Revision:
    """It replaces imported and stale answers, and forks from what a person has entered."""
    heads = Answer.of(slot, held).heads
    replaced = Answer(slot, tuple(it for it in heads if not it.time or it.basis != slot.basis))
    kept = replaced.read(Grade) if replaced.state is State.DONE else Grade()
    grade = Grade.of(kept.answers | given.answers, kept.flag, given.comment or kept.comment)
    return replaced.revised(grade, slot.owner, submitted=True, time="").heads[0]


def put_answers(
    tx: Transaction, given: Sequence[tuple[Slot, Body]], kind: Kind, noun: str, report: ImportReport
) -> int:
    with _telling(tx, [slot for slot, _ in given], kind, noun, report):
        return work.import_answers(tx, given)


@contextmanager
def _telling(
    tx: Transaction, changed: Sequence[Slot], kind: Kind, noun: str, report: ImportReport
) -> Iterator[None]:
    """Says which of the answers that are stored meanwhile met another."""
    before = dict(tx.rows(Slot, "id head", id=[slot.id for slot in changed], state=State.DONE))
    forks = tx.count(Slot, kind=kind, state=State.FORKED)
    yield
    forks = tx.count(Slot, kind=kind, state=State.FORKED) - forks
    now = tx.rows(Slot, "id head", id=list(before), state=State.DONE)
    if replaced := sum(before[id] != head for id, head in now):
        report.notes.append(f"Changed what an earlier import held: {counted(replaced, noun)}.")
    if forks > 0:
        report.notes.append(
            f"Different from what people entered here: {counted(forks, noun)}. Both versions are "
            "kept; choose between them in Overview."
        )
