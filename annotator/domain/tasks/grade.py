"""Grading a summary whose author is hidden."""

from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from annotator.domain.bodies import Body, Kind
from annotator.domain.catalogue import ItemKind
from annotator.domain.settings import Role
from annotator.domain.tasks.task_type import Subject, TaskType


@dataclass(frozen=True)
class Grade(Body):
    overall: Annotated[int, Meta(ge=0, le=5)] | None = None  # imported files hold zeros
    criteria: dict[str, Annotated[int, Meta(ge=0, le=5)]] = field(default_factory=dict)
    flag: str = ""

    def in_words(self, subject: str) -> str:
        overall = {} if self.overall is None else {"grade": self.overall}
        lines = [f"{name.capitalize()}: {n}" for name, n in (overall | self.criteria).items()]
        return "\n".join(lines + [f"Flag: {self.flag}"] * bool(self.flag))


TYPE = TaskType(
    kind=Kind.GRADE,
    body=Grade,
    role=Role.GRADER,
    subject=Subject.ITEM,
    item=ItemKind.SUMMARY,
    quota=lambda quota: quota.graders,
    judges=Kind.SUMMARY,
    reads_sources=True,
    format_1_slots=True,
    stage="Grading",
    task="grade",
    answer="grade",
    unit="grade",
    rule="nobody grades their own summary, or one summary twice",
)
