"""Changing what graders are asked, without giving their answers another meaning."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

import msgspec

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Sending
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.questionnaire import PRESETS, RESPONSIVENESS, Question, key_of
from annotator.domain.study.settings import Settings
from annotator.domain.tasks.grade import Grade
from annotator.domain.wording import listed
from annotator.domain.work import Draft, Revision, Slot, State
from annotator.store.transaction import Transaction

# Tables of grades and of results have these columns beside the questions'.
_TAKEN = {"topic", "language", "system", "grader", "flag", "length", "lag"}
CRITERION = "\ncriterion"  # stands for what comparisons ask, among the keys of questions


def in_use(tx: Transaction) -> set[str]:
    """The keys that have answers, or that may get some from a packet which is out."""
    slot_ids = tx.values(Slot, "id", kind=Kind.GRADE)
    if tx.count(Sending) and slot_ids:
        return {question.key for question in tx.settings.questions}
    bodies = {
        body for table in (Revision, Draft) for body in tx.values(table, "body", slot_id=slot_ids)
    }
    return {key for body in bodies for key in msgspec.json.decode(body, type=Grade).answers}


def revised(
    tx: Transaction, wanted: Sequence[Question], reworded: Collection[str] = ()
) -> tuple[Question, ...]:
    """The questionnaire that asks what is wanted.

    A question in use that is changed or dropped is retired with its answers, and its successor
    gets another key. Only one that is `reworded`, and keeps its scale, goes on under its own.
    """
    held = {question.key: question for question in tx.settings.questions}
    if tuple(wanted) == tx.settings.questions:
        return tuple(wanted)
    asked, used = [question for question in wanted if not question.retired], in_use(tx)
    _check(asked)
    taken, found = {*held, *used, *(question.key for question in asked)}, []
    for question in asked:
        old = held.get(question.key)
        if old and old.key in used and not _goes_on(old, question, old.key in reworded):
            earlier = (it for it in held.values() if _goes_on(it, question, reworded=False))
            key = next((it.key for it in earlier), "") or free_key(question.name, taken)
            question = replace(question, key=key)
            taken.add(key)
        found.append(question)
    kept = {question.key for question in found}
    retired = (replace(old, retired=True) for old in held.values() if old.key in used - kept)
    return (*found, *retired)


def _goes_on(old: Question, new: Question, reworded: bool) -> bool:
    if reworded:
        return (old.scale.low, old.scale.high) == (new.scale.low, new.scale.high)
    return (old.name, old.help, old.scale) == (new.name, new.help, new.scale)


def free_key(name: str, taken: Collection[str]) -> str:
    keys = (key_of(name if number == 1 else f"{name} {number}") for number in count(1))
    return next(key for key in keys if key not in taken)


def _check(asked: Sequence[Question]) -> None:
    keys, names = [it.key.casefold() for it in asked], [key_of(it.name) for it in asked]
    for question, key, name in zip(asked, keys, names, strict=True):
        if not (key and name):
            raise AnnotatorError("Every question needs a name.")
        if key in _TAKEN:
            raise AnnotatorError(
                f'Tables of grades already have a column "{key}". Give the question another name.'
            )
        if keys.count(key) > 1 or names.count(name) > 1:
            raise AnnotatorError(f'Two questions are called "{question.name}". Rename one.')


def add(tx: Transaction, new: Iterable[Question]) -> None:
    """Appends questions whose keys the project does not have."""
    if new := list(new):
        _check([*tx.settings.asked, *new])
        tx.describe(replace(tx.settings, questions=(*tx.settings.questions, *new)))


def ask_overall(tx: Transaction) -> None:
    """For a study that hands out grading before it has any question."""
    tx.describe(replace(tx.settings, questions=revised(tx, [RESPONSIVENESS])))


def reworded_keys(tx: Transaction, wanted: Sequence[Question]) -> list[str]:
    """The questions in use that would change in their words only. Their meaning may or may not."""
    held = {question.key: question for question in tx.settings.asked}
    keys = [
        new.key
        for new in wanted
        if (old := held.get(new.key)) and _goes_on(old, new, True) and not _goes_on(old, new, False)
    ]
    return sorted(in_use(tx).intersection(keys)) if keys else []


def load(name: str | Path, encoding: str = "") -> tuple[Question, ...]:
    """A preset by its name, or a file's questions."""
    from annotator.formats.files.reading import collect
    from annotator.formats.tables.questionnaire import read_questionnaire

    if not Path(name).exists():
        if preset := PRESETS.get(str(name).casefold()):
            return preset
        raise AnnotatorError(f"There is no file {name}. The presets are {listed(PRESETS)}.")
    questions = tuple(
        it for source in collect([name], encoding) for it in read_questionnaire(source)
    )
    _check(questions)
    return questions


def save(questions: Iterable[Question], path: Path, overwrite: bool = False) -> None:
    from annotator.formats.files.output import write_file
    from annotator.formats.tables.questionnaire import write_questionnaire

    write_file(path, write_questionnaire(questions), overwrite)


def retirements(before: Settings, after: Settings) -> list[str]:
    """What became of the questions in use that a change has replaced or dropped."""
    retired = {question.key for question in after.questions if question.retired}
    return [
        f'The answers to "{question.name}" as it was are kept apart, under "{question.key}".'
        for question in before.asked
        if question.key in retired
    ]


def changes_criterion(tx: Transaction, wanted: Settings) -> bool:
    """Whether comparisons that were made, or that are out, would get other words."""
    states = set(tx.values(Slot, "state", kind=Kind.COMPARISON))
    used = states - {State.EMPTY} or (states and tx.count(Sending))
    return bool(used) and wanted.criterion != tx.settings.criterion
