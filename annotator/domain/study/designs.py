"""The kinds of study. Each is a preset of the settings, which can all be changed later."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from annotator.domain.bodies import Kind
from annotator.domain.interface import S_
from annotator.domain.study.length import LengthRule, default_rule
from annotator.domain.study.settings import GUIDELINES, Quota, Role, Settings


class Design(StrEnum):
    MULTILING = "multiling"
    GRADING = "grading"


def multiling(
    name: str, source_language: str, languages: Iterable[str], words: LengthRule | None = None
) -> Settings:
    rules = {code: default_rule(code) for code in (source_language, *languages)}
    settings = Settings(name, source_language, rules)
    return settings.with_length(words) if words else settings


def grading(name: str, languages: Sequence[str] = ()) -> Settings:
    """It takes its languages, and perhaps its questions, from what is imported."""
    advice = S_(
        "Read the source, then answer the questions about each summary. Judge each on its own."
    )
    return Settings(
        name,
        languages[0] if languages else "en",
        {code: LengthRule(0, 0, default_rule(code).unit) for code in languages},
        GUIDELINES | {Role.GRADER: advice},
        questions=(),
        quota=Quota(documents=1),
        work=(Kind.GRADE,),
        translate_into=(),
        news_topics=False,
        grade_models=False,
    )
