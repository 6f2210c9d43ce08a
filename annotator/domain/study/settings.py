"""What the organizer decides for the whole campaign."""

import datetime
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from annotator.domain.bodies import Kind
from annotator.domain.interface import S_
from annotator.domain.study.length import LengthRule, Unit, default_rule
from annotator.domain.study.marks import CATEGORIES, SEVERITIES, Label
from annotator.domain.study.questionnaire import RESPONSIVENESS, Question
from annotator.domain.study.scoring import ScoringSettings


class Role(StrEnum):
    TRANSLATOR = "translator"
    REVIEWER = "reviewer"
    SUMMARIZER = "summarizer"
    GRADER = "grader"
    JUDGE = "judge"


GUIDELINES = {
    Role.TRANSLATOR: S_(
        "Translate sentence by sentence. Keep the meaning of the original, and write "
        "what a newspaper in your language would print. Keep every name, number and "
        "date. One sentence may become two."
    ),
    Role.REVIEWER: S_(
        "Read each translation against its source. Accept it if it keeps the meaning "
        "and reads fluently. Mend small slips yourself. Return the sentence, with a "
        "comment, when the translator should think again."
    ),
    Role.SUMMARIZER: S_(
        "Read all the documents, then write one summary of what you find important. "
        "It should be self-sufficient and clearly written, in fluent language, and "
        "hold no information from outside the documents."
    ),
    Role.GRADER: S_(
        "Read the documents at least once. Then give each summary a grade from 1 to "
        "5. Content and fluency are equally important. Do not judge the length: it is "
        "counted separately."
    ),
    Role.JUDGE: S_(
        "Versions of a text hold the same sentences; only their order differs. Judge "
        "the order alone. If it is poor, mend it with as few moves as you can."
    ),
}
# For the kinds of work that their role's guideline does not fit.
TASK_GUIDELINES = {
    Kind.COMPARISON: S_(
        "Read the documents, then choose the better of each two summaries. Call it a tie only if "
        "you cannot prefer one. The side that a summary is on means nothing."
    ),
    Kind.MARKING: S_(
        "Check each summary against the documents. Select the words that are wrong, and no more, "
        "then say what kind of error it is. What a summary leaves out is not an error here."
    ),
}


@dataclass(frozen=True)
class Quota:
    """How much of everything the campaign wants."""

    documents: int = 10
    summarizers: int = 3
    graders: int = 3
    judges: int = 3
    shared: int = 100  # the percentage of topics that get all their graders; the rest get one
    cap: int = 0  # the most summaries that one person is given to judge, or 0 for any number
    opponents: int = 3  # how many of its topic's summaries each one is compared with
    comparers: int = 2
    markers: int = 2
    controls: int = 0  # corrupted summaries in each grader's work


@dataclass(frozen=True)
class Exclusion:
    """Something that the organizer has left out of the results, until they take it back in."""

    what: Literal["topic", "system", "grader"]
    id: str
    reason: str = ""


@dataclass(frozen=True)
class Wording:
    """The organizer's words for a guideline or a question in one language."""

    original: str  # as it stood then
    text: str


@dataclass(frozen=True)
class Settings:
    """The defaults are the MultiLing design."""

    name: str
    source_language: str  # of the article pool, and of a topic unless it has another
    languages: dict[str, LengthRule]
    guidelines: dict[Role, str] = field(default_factory=GUIDELINES.copy)
    questions: tuple[Question, ...] = (RESPONSIVENESS,)
    quota: Quota = field(default_factory=Quota)
    scoring: ScoringSettings = field(default_factory=ScoringSettings)
    automatic_reference: bool = False
    licence: str = ""
    description: str = ""
    work: tuple[Kind, ...] = (
        Kind.TRANSLATION,
        Kind.REVIEW,
        Kind.SUMMARY,
        Kind.GRADE,
        Kind.ARRANGEMENT,
        Kind.VERDICT,
    )
    translate_into: tuple[str, ...] | None = None  # None: every language but the source's
    news_topics: bool = True  # topics are event sequences, picked from a pool by a checklist
    grade_models: bool = True  # model summaries go to graders too
    evidence: bool = True  # graders see the source sentences closest to a summary's
    deadline: datetime.date | None = None
    contact: str = ""  # how volunteers reach the organizer
    excluded: tuple[Exclusion, ...] = ()
    task_guidelines: dict[Kind, str] = field(default_factory=TASK_GUIDELINES.copy)
    criterion: str = S_("Which summary is better?")  # what a comparison asks
    categories: tuple[Label, ...] = CATEGORIES
    severities: tuple[Label, ...] = SEVERITIES  # the mildest first
    wordings: dict[str, dict[str, Wording]] = field(default_factory=dict)  # by language and place
    consent: str = ""  # which a volunteer accepts before their first task
    lower_is_better: tuple[str, ...] = ()  # questions' keys and imported scores, in lower case
    first_length: LengthRule | None = None  # in words, while there is no language to hold it

    @property
    def asked(self) -> list[Question]:
        return [question for question in self.questions if not question.retired]

    @property
    def targets(self) -> list[str]:
        """The languages that topics are translated into."""
        if Kind.TRANSLATION not in self.work:
            return []
        if self.translate_into is None:
            return [code for code in self.languages if code != self.source_language]
        return [code for code in self.languages if code in self.translate_into]

    def new_rule(self, language: str) -> LengthRule:
        """For a language that is added: like the source language's, as far as that fits."""
        usual, source = default_rule(language), self.languages.get(self.source_language)
        if not (source := source or self.first_length) or not source.limited:
            return LengthRule(0, 0, usual.unit)
        if source.unit is usual.unit:
            return source
        return _like(source, language, usual.unit) if source.unit is Unit.WORDS else usual

    def with_languages(self, codes: Iterable[str], *, native: bool = False) -> "Settings":
        """Nothing is translated into languages that come with `native` topics."""
        if not (new := {code: self.new_rule(code) for code in codes if code not in self.languages}):
            return self
        into = self.translate_into
        if native:
            into = tuple(self.targets) if into is None else into
        elif into is not None and Kind.TRANSLATION in self.work:
            into = (*into, *new)
        source = self.source_language if self.languages else next(iter(new))
        languages = self.languages | new
        return replace(self, source_language=source, languages=languages, translate_into=into)

    def without_languages(self, codes: Collection[str]) -> "Settings":
        into = self.translate_into and tuple(c for c in self.translate_into if c not in codes)
        kept = {code: rule for code, rule in self.languages.items() if code not in codes}
        return replace(self, languages=kept, translate_into=into)

    def with_length(self, words: LengthRule) -> "Settings":
        """A language that counts in another unit keeps that unit's usual proportion to words."""
        rules = {code: _like(words, code, rule.unit) for code, rule in self.languages.items()}
        return replace(self, languages=rules, first_length=None if rules else words)


def _like(words: LengthRule, language: str, unit: Unit) -> LengthRule:
    usual = default_rule(language)
    factor = usual.maximum / LengthRule().maximum if usual.unit is unit else 1
    return LengthRule(round(words.minimum * factor), round(words.maximum * factor), unit)


@dataclass(frozen=True)
class Identity:
    """Which project a file belongs to, and whose copy it is."""

    project_id: str
    secret: str = ""  # only in the organizer's file
    owner: str = ""  # only in a packet: the person it was made for
    serial: int = 0  # of the catalogue; each sending raises it
