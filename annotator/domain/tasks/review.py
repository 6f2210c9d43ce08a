"""Reviewing somebody else's translation."""

from dataclasses import dataclass
from typing import Literal

from annotator.domain.bodies import Body, Kind
from annotator.domain.interface import N_, _
from annotator.domain.study.settings import Role
from annotator.domain.tasks.task_type import Subject, TaskType


@dataclass(frozen=True)
class Review(Body):
    verdict: Literal["accepted", "edited", "returned"] = "accepted"
    comment: str = ""
    seen: str = ""  # the translator's text, to show what the reviewer changed

    @property
    def sends_back(self) -> bool:
        return self.verdict == "returned"

    def in_words(self, subject: str) -> str:
        said = {"accepted": _("Accepted"), "edited": _("Edited"), "returned": _("Returned")}
        return f"{said[self.verdict]}\n{self.comment}".strip()


TYPE = TaskType(
    kind=Kind.REVIEW,
    body=Review,
    role=Role.REVIEWER,
    subject=Subject.DOCUMENT,
    judges=Kind.TRANSLATION,
    minutes=0.05,
    stage=N_("Review"),
    task="document",
    purpose=" to review",
    answer="reviewed sentence",
    unit="word",
    rule="nobody reviews their own translation",
)
