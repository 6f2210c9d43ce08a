"""Picking a practice item by names, as a script does."""

from collections.abc import Sequence

from annotator.domain.bodies import Body, Kind
from annotator.domain.catalogue import Item, Pair
from annotator.domain.errors import AnnotatorError
from annotator.domain.layout import laid_out
from annotator.domain.study.marks import Label, labels_named
from annotator.domain.study.questionnaire import key_of
from annotator.domain.study.settings import Settings
from annotator.domain.tasks.comparison import Preference, Winner
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.marking import Mark, Marking
from annotator.domain.wording import listed
from annotator.project.campaign import practice
from annotator.project.importing.names import Summaries
from annotator.project.records import pairs, slots
from annotator.project.records.handle import ORGANIZER, Project


def pick_named(
    project: Project,
    topic: str,
    language: str,
    authors: Sequence[str],
    kind: Kind,
    answers: Sequence[str],
    why: str,
) -> None:
    """`answers` are QUESTION=VALUE, the winner or "tie", or WORDS=CATEGORY:SEVERITY."""
    with project.organize() as tx:
        if kind not in tx.settings.work:
            raise AnnotatorError(f"The project asks for no {kind}. Add it to the setting work.")
        if len(set(map(str.casefold, authors))) != (2 if kind is Kind.COMPARISON else 1):
            raise AnnotatorError("Name one system, or two for a comparison.")
        item, *others = Summaries(tx).of_topic(topic, language, authors, "")
        expected: Body
        if kind is Kind.COMPARISON:
            pair = pairs.pair_of(tx, item.language, item.id, others[0].id)
            expected = _preference(authors, answers[0])
            if mirrored := tx.find(Pair, left_id=pair.right_id, right_id=pair.left_id):
                pair, expected = mirrored, _preference(authors[::-1], answers[0])
            pairs.store(tx, [pair])
            item = tx.get(Item, pair.id)
        elif kind is Kind.GRADE:
            expected = _grade(tx.settings, answers)
        else:
            marks = [_mark(tx.settings, laid_out(item.text), text) for text in answers]
            expected = Marking(tuple(sorted(marks, key=lambda mark: mark.start)), not marks)
        practice.pick(project, slots.item_slot(tx, kind, item, ORGANIZER), expected, why)


def _preference(authors: Sequence[str], winner: str) -> Preference:
    names = (name.casefold() for name in (authors[0], "tie", authors[1]))
    if found := dict(zip(names, Winner, strict=True)).get(winner.casefold()):
        return Preference(found)
    raise AnnotatorError(f'The winner must be "{authors[0]}", "{authors[1]}" or "tie".')


def _grade(settings: Settings, answers: Sequence[str]) -> Grade:
    questions, given = {key_of(n): q for q in settings.asked for n in (q.name, q.key)}, {}
    for name, _, value in (answer.rpartition("=") for answer in answers):
        if not (question := questions.get(key_of(name))):
            known = listed(question.key for question in settings.asked) or "none"
            raise AnnotatorError(f'There is no question "{name}". There are {known}.')
        try:
            given[question.key] = float(value)
        except ValueError:
            given[question.key] = float("nan")
        if not question.scale.holds(given[question.key]):
            raise AnnotatorError(f'{question.name} runs from {question.scale}, not "{value}".')
    return Grade.of(given)


def _mark(settings: Settings, text: str, answer: str) -> Mark:
    words, _, labels = answer.rpartition("=")
    category, _, severity = labels.partition(":")
    if not words.strip() or text.count(words) != 1:
        raise AnnotatorError(f'"{words}" must occur once in the summary. Write WORDS=CATEGORY.')
    keys = _key(category, settings.categories), severity and _key(severity, settings.severities)
    return Mark(text.index(words), words, *keys)


def _key(name: str, known: Sequence[Label]) -> str:
    if (label := labels_named([name], known)[0]) not in known:
        raise AnnotatorError(f'"{name}" is none of {listed((own.key for own in known), 20)}.')
    return label.key
