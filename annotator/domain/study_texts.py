"""Guidelines and questions as a volunteer reads them. Answers and results know only the originals.

The organizer's wording for a language comes first, then the translation of a built-in text.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from annotator.domain import interface
from annotator.domain.bodies import Kind
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import base_language
from annotator.domain.study.questionnaire import Question
from annotator.domain.study.scales import YES_NO
from annotator.domain.study.settings import Settings, Wording
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.domain.wording import listed


@dataclass(frozen=True)
class Original:
    place: str  # under which its wordings are stored
    title: str
    text: str


def originals(settings: Settings) -> list[Original]:
    """Every text that can be worded for a language."""
    return [original for original in _texts(settings) if original.text]


def _texts(settings: Settings) -> Iterator[Original]:
    roles = {TASK_TYPES[kind].role for kind in settings.work}
    yield Original("consent", "Consent text", settings.consent)
    for role, text in settings.guidelines.items():
        if role in roles:
            yield Original(f"guideline.{role}", f"Guideline for {role}s", text)
    for kind in settings.work:
        text = settings.task_guidelines.get(kind, "")
        yield Original(f"guideline.{kind}", f"Guideline: {TASK_TYPES[kind].stage.lower()}", text)
    if Kind.COMPARISON in settings.work:
        yield Original("criterion", "What a comparison asks", settings.criterion)
    labels = {"category": settings.categories, "severity": settings.severities}
    for what, some in labels.items() if Kind.MARKING in settings.work else ():
        for label in some:
            yield Original(f"{what}.{label.key}.name", f"Error {what}", label.name)
            yield Original(f"{what}.{label.key}.help", f"{label.name}: help", label.help)
    for question in settings.asked:
        place, name = f"question.{question.key}", question.name
        yield Original(f"{place}.name", "Question", name)
        yield Original(f"{place}.help", f"{name}: help", question.help)
        for point in () if question.scale == YES_NO else question.scale.points:
            yield Original(f"{place}.{point.value}", f"{name}: label of {point.value}", point.name)
            title = f"{name}: meaning of {point.value}"
            yield Original(f"{place}.{point.value}.meaning", title, point.meaning)


def with_wordings(settings: Settings, language: str, texts: Mapping[str, str]) -> Settings:
    """`texts` are by place. An empty one takes a wording away."""
    known = {original.place: original.text for original in originals(settings)}
    for place in texts.keys() - known.keys():
        raise AnnotatorError(f'"{place}" is not a text. Choose {listed(known, len(known))}.')
    given = {place: Wording(known[place], text.strip()) for place, text in texts.items()}
    own = {p: it for p, it in (settings.wordings.get(language, {}) | given).items() if it.text}
    every = settings.wordings | {language: own}
    return replace(settings, wordings={code: some for code, some in every.items() if some})


def worded(settings: Settings, text: str, language: str, place: str = "") -> str:
    """`language` is that of the work. A wording of a text that has since changed is not used."""
    # The window is in English for many who have no better choice, so that tells nothing.
    spoken = "" if interface.spoken() == "en" else interface.spoken()
    for code in (language, base_language(language), spoken):
        for where, wording in settings.wordings.get(code, {}).items():
            if wording.original == text and place in ("", where):
                return wording.text
    return interface.built_in(text)


def questions(settings: Settings, language: str) -> list[Question]:
    return [_question(settings, question, language) for question in settings.asked]


def _question(settings: Settings, question: Question, language: str) -> Question:
    def say(text: str, part: object) -> str:
        return worded(settings, text, language, f"question.{question.key}.{part}")

    scale = question.scale
    if scale != YES_NO:
        points = (
            replace(it, name=say(it.name, it.value), meaning=say(it.meaning, f"{it.value}.meaning"))
            for it in scale.points
        )
        scale = replace(scale, points=tuple(points))
    name, help = say(question.name, "name"), say(question.help, "help")
    return replace(question, name=name, help=help, scale=scale)
