"""Grading a summary whose author is hidden."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from annotator.domain.bodies import Body, Kind
from annotator.domain.catalogue import ItemKind
from annotator.domain.interface import N_, _, pgettext
from annotator.domain.study.questionnaire import OVERALL
from annotator.domain.study.scales import LARGEST, Number, plain
from annotator.domain.study.settings import Role, Settings
from annotator.domain.tasks.task_type import Subject, TaskType

_Answer = (
    Annotated[int, Meta(ge=-LARGEST, le=LARGEST)] | Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
)


@dataclass(frozen=True)
class Grade(Body):
    """Stored bodies keep Overall Responsiveness apart. `of` and `answers` hide that."""

    overall: _Answer | None = None
    criteria: dict[str, _Answer] = field(default_factory=dict)
    flag: str = ""  # for the organizer alone
    comment: str = ""

    @classmethod
    def of(cls, answers: Mapping[str, Number], flag: str = "", comment: str = "") -> "Grade":
        others = {key: plain(value) for key, value in answers.items()}
        return cls(others.pop(OVERALL, None), others, flag, comment)

    @property
    def answers(self) -> dict[str, Number]:
        """By the question's key."""
        return ({} if self.overall is None else {OVERALL: self.overall}) | self.criteria

    def fits(self, settings: Settings) -> bool:
        scales = {question.key: question.scale for question in settings.questions}
        return all(key not in scales or scales[key].holds(n) for key, n in self.answers.items())

    def likeness(self, expected: "Grade", settings: Settings) -> float:
        """One less the mean distance, as a share of each question's scale."""
        own, right = self.answers, expected.answers
        near = [
            1 - abs(own[q.key] - right[q.key]) / (q.scale.high - q.scale.low) if q.key in own else 0
            for q in settings.questions
            if q.key in right and (q.key in own or not (q.optional or q.retired))
        ]
        return sum(near) / len(near) if near else 0.0

    def in_words(self, subject: str) -> str:
        named = {
            pgettext("a score", "Grade") if key == OVERALL else key: n
            for key, n in self.answers.items()
        }
        notes = {pgettext("a remark", "Flag"): self.flag, _("Comment"): self.comment}
        said = {name: text for name, text in notes.items() if text}
        return "\n".join(
            f"{name.capitalize()}: {it}" for name, it in (*named.items(), *said.items())
        )


TYPE = TaskType(
    kind=Kind.GRADE,
    body=Grade,
    role=Role.GRADER,
    subject=Subject.ITEM,
    item=ItemKind.SUMMARY,
    quota="graders",
    judges=Kind.SUMMARY,
    reads_sources=True,
    format_1_slots=True,
    fits=Grade.fits,
    likeness=Grade.likeness,
    stage=N_("Grading"),
    task="grade",
    answer="grade",
    unit="grade",
    rule="nobody grades their own summary, or one summary twice",
)
