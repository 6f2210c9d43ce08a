"""Ratings as people write them, and the questions that they answer."""

import re
from collections.abc import Collection, Sequence

from annotator.domain.errors import AnnotatorError
from annotator.domain.study.questionnaire import OVERALL, Question, key_of
from annotator.domain.study.scales import YES_NO, Number, Scale, plain
from annotator.domain.wording import shortened
from annotator.formats.study import headers
from annotator.formats.tables.cells import answer, is_skipped, items, number
from annotator.formats.tables.columns import header_key

USUAL_SCALE = Scale.between(1, 5)
_YES_NO = {"yes": 1, "y": 1, "true": 1, "no": 0, "n": 0, "false": 0}
_UNDECIDED = {"unsure", "not sure", "don't know", "skip", "skipped", "not applicable"}


def answers_in(cell: str) -> list[str]:
    """A list holds several graders' answers. A skipped one is ""."""
    return [
        "" if is_skipped(text) or text.casefold() in _UNDECIDED else text
        for text in map(answer, items(cell))
    ]


def value_of(text: str) -> float | None:
    return _YES_NO.get(text.casefold(), number(text))


def named_questions(name: str, questions: Sequence[Question]) -> list[Question]:
    """The questions that a header may mean."""
    key = header_key(name)
    found = [it for it in questions if key in (header_key(it.key), header_key(it.name))]
    if found or not (headers.is_plain(name) or key in headers.OVERALL_HEADERS):
        return [it for it in found if it.key == name != key_of(it.name)] or found
    asked = [question for question in questions if not question.retired]
    overall = [it for it in asked if it.key == OVERALL and key in ("", *headers.OVERALL_HEADERS)]
    return overall or (asked if len(asked) == 1 and key in ("", "grade", "rating") else [])


def question_for(
    name: str, texts: Collection[str], questions: Sequence[Question], scale: Scale | None
) -> Question:
    """The project's question of this name, or a new one that suits the answers."""
    first, *others = named_questions(name, questions) or [_new(name or "Grade", texts, scale)]
    if others:
        raise AnnotatorError(
            f'"{name}" was changed after it had answers, so it may be either question. Say which, '
            f'with --map "{first.key}={name}" or --map "{others[-1].key}={name}"'
        )
    return first


def _new(name: str, texts: Collection[str], scale: Scale | None) -> Question:
    values = {value_of(text) for text in texts}
    if all(text.casefold() in _YES_NO for text in texts) or (
        values == {0, 1} and not (scale and scale.holds(0))
    ):
        scale = YES_NO
    shown = " ".join(name.split())
    key = f"{OVERALL} 2" if key_of(name) == OVERALL else key_of(name)
    return Question(key, shown[0].upper() + shown[1:], scale=scale or USUAL_SCALE)


def rating(text: str, question: Question, whole: bool) -> Number:
    """`whole` if it is one person's pick among the question's points."""
    scale = question.scale
    value = next(
        (point.value for point in scale.points if point.name.casefold() == text.casefold()),
        value_of(text) if scale.low == 0 and scale.high == 1 else number(text),
    )
    if value is None or not scale.holds(value) or (whole and scale.points and value % 1):
        what = "grade" if question.key in (OVERALL, "grade") else f"{question.name} rating"
        kind = "a whole number" if whole and scale.points else "a number"
        wanted = "yes or no" if scale == YES_NO else f"{kind} from {scale}"
        raise AnnotatorError(f'the {what} "{shortened(text)}" is not {wanted}')
    return plain(value)


def read_scale(text: str) -> Scale:
    found = re.fullmatch(r"\s*([-+]?[0-9]{1,9})\s*(?:[-–:]|to|\.\.)\s*([-+]?[0-9]{1,9})\s*", text)
    if not found:
        raise AnnotatorError(f'A scale is two whole numbers, as in 0-100, not "{shortened(text)}".')
    return Scale.between(int(found[1]), int(found[2]))
