"""Marking the words of a summary that are wrong."""

from dataclasses import dataclass, replace

from annotator.domain.bodies import Body, Kind, Position
from annotator.domain.catalogue import ItemKind
from annotator.domain.interface import N_, _
from annotator.domain.study.settings import Role, Settings
from annotator.domain.tasks.task_type import Subject, TaskType


@dataclass(frozen=True)
class Passage:
    """Part of a document, in the summary's language."""

    document_id: str
    start: Position
    text: str


@dataclass(frozen=True)
class Mark:
    start: Position  # in code points of the summary as it is stored
    text: str
    category: str
    severity: str = ""
    source: Passage | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def meets(self, other: "Mark") -> bool:
        return max(self.start, other.start) < min(self.end, other.end)


@dataclass(frozen=True)
class Marking(Body):
    marks: tuple[Mark, ...] = ()
    clean: bool = False  # the grader's word that there is no error
    comment: str = ""

    def within(self, summary: str) -> list[Mark]:
        """The marks in this text. If it has changed, each goes to the nearest of its words."""
        found = []
        for mark in self.marks:
            near = summary.rfind(mark.text, 0, mark.end), summary.find(mark.text, mark.start)
            if mark.text and (starts := [(abs(n - mark.start), n) for n in near if n >= 0]):
                found.append(replace(mark, start=min(starts)[1]))
        return found

    def in_words(self, subject: str) -> str:
        lines = [f"“{m.text}”: {m.category} {m.severity}".strip() for m in self.marks]
        return "\n".join([*lines, *[_("No errors")] * self.clean, self.comment]).strip()

    def likeness(self, expected: "Marking", settings: Settings) -> float:
        """The share of both sides' marks that the other side has too, in the same category."""
        found = [
            any(mark.meets(other) and mark.category == other.category for other in others.marks)
            for own, others in ((self, expected), (expected, self))
            for mark in own.marks
        ]
        return sum(found) / len(found) if found else 1.0


TYPE = TaskType(
    kind=Kind.MARKING,
    body=Marking,
    role=Role.GRADER,
    subject=Subject.ITEM,
    item=ItemKind.SUMMARY,
    quota="markers",
    judges=Kind.SUMMARY,
    reads_sources=True,
    minutes=4,
    likeness=Marking.likeness,
    stage=N_("Error marking"),
    task="summary",
    purpose=" to mark",
    answer="marked summary",
    unit="summary",
    rule="nobody marks their own summary, or one summary twice",
)
