"""What the organizer decides for the whole campaign."""

from dataclasses import dataclass, field
from enum import StrEnum

from annotator.domain.length import LengthRule
from annotator.domain.scales import Criterion
from annotator.domain.scoring import ScoringSettings


class Role(StrEnum):
    TRANSLATOR = "translator"
    REVIEWER = "reviewer"
    SUMMARIZER = "summarizer"
    GRADER = "grader"
    JUDGE = "judge"


GUIDELINES = {
    Role.TRANSLATOR: "Translate sentence by sentence. Keep the meaning of the original, and write "
    "what a newspaper in your language would print. Keep every name, number and date. One "
    "sentence may become two.",
    Role.REVIEWER: "Read each translation against its source. Accept it if it keeps the meaning "
    "and reads fluently. Mend small slips yourself. Return the sentence, with a comment, when "
    "the translator should think again.",
    Role.SUMMARIZER: "Read all the documents, then write one summary of what you find important. "
    "It should be self-sufficient and clearly written, in fluent language, and hold no "
    "information from outside the documents.",
    Role.GRADER: "Read the documents at least once. Then give each summary a grade from 1 to 5. "
    "Content and fluency are equally important. Do not judge the length: it is counted "
    "separately.",
    Role.JUDGE: "Versions of a text hold the same sentences; only their order differs. Judge the "
    "order alone. If it is poor, mend it with as few moves as you can.",
}


@dataclass(frozen=True)
class Quota:
    """How much of everything the campaign wants."""

    documents: int = 10
    summarizers: int = 3
    graders: int = 3
    judges: int = 3


@dataclass(frozen=True)
class Settings:
    name: str
    source_language: str
    languages: dict[str, LengthRule]
    guidelines: dict[Role, str] = field(default_factory=GUIDELINES.copy)
    criteria: tuple[Criterion, ...] = ()
    quota: Quota = field(default_factory=Quota)
    scoring: ScoringSettings = field(default_factory=ScoringSettings)
    automatic_reference: bool = False
    licence: str = ""
    description: str = ""

    @property
    def targets(self) -> list[str]:
        return [code for code in self.languages if code != self.source_language]


@dataclass(frozen=True)
class Identity:
    """Which project a file belongs to, and whose copy it is."""

    project_id: str
    secret: str = ""  # only in the organizer's file
    owner: str = ""  # only in a packet: the person it was made for
    serial: int = 0  # of the catalogue; each sending raises it
