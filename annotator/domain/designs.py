"""The kinds of study. Each is a preset of the settings, which can all be changed later."""

from collections.abc import Iterable
from enum import StrEnum

from annotator.domain.bodies import Kind
from annotator.domain.length import LengthRule, Unit, default_rule
from annotator.domain.settings import GUIDELINES, Quota, Role, Settings


class Design(StrEnum):
    MULTILING = "multiling"
    GRADING = "grading"


def multiling(
    name: str, source_language: str, languages: Iterable[str], words: LengthRule | None = None
) -> Settings:
    """`words` replaces the default limits in the languages that count words."""
    rules = {code: default_rule(code) for code in (source_language, *languages)}
    if words:
        rules = {code: _like(words, rule) for code, rule in rules.items()}
    return Settings(name, source_language, rules)


def _like(words: LengthRule, usual: LengthRule) -> LengthRule:
    """Another unit keeps its usual proportion to words."""
    if usual.unit is Unit.WORDS:
        return words
    factor = usual.maximum / LengthRule().maximum
    return LengthRule(round(words.minimum * factor), round(words.maximum * factor), usual.unit)


def grading(name: str) -> Settings:
    """It takes its languages, and perhaps its questions, from what is imported."""
    advice = "Read the source, then answer the questions about each summary. Judge each on its own."
    return Settings(
        name,
        "en",
        {},
        GUIDELINES | {Role.GRADER: advice},
        questions=(),
        quota=Quota(documents=1),
        work=(Kind.GRADE,),
        translate_into=(),
        news_topics=False,
        grade_models=False,
    )
