"""Saying which of two summaries of a topic is the better."""

from dataclasses import dataclass
from enum import StrEnum

from annotator.domain.bodies import Body, Kind
from annotator.domain.catalogue import ItemKind
from annotator.domain.interface import N_, _
from annotator.domain.layout import laid_out
from annotator.domain.study.settings import Role, Settings
from annotator.domain.tasks.task_type import Subject, TaskType

_BETWEEN = "\n\n⁂\n\n"
_SIGN, _QUOTED = "⁂", "⁂\u2060"


def pair_text(left: str, right: str) -> str:
    """The text of a pair's item, which changes with either summary."""
    return _BETWEEN.join(laid_out(text).replace(_SIGN, _QUOTED) for text in (left, right))


def sides(text: str) -> tuple[str, str]:
    left, __, right = text.partition(_BETWEEN)
    return left.replace(_QUOTED, _SIGN), right.replace(_QUOTED, _SIGN)


class Winner(StrEnum):
    LEFT = "left"
    TIE = "tie"
    RIGHT = "right"

    @property
    def score(self) -> float:
        """The left summary's share of the win."""
        return {Winner.LEFT: 1.0, Winner.TIE: 0.5, Winner.RIGHT: 0.0}[self]


VERDICTS = {
    Winner.LEFT: N_("Left is better"),
    Winner.TIE: N_("A tie"),
    Winner.RIGHT: N_("Right is better"),
}


@dataclass(frozen=True)
class Preference(Body):
    winner: Winner | None = None
    reason: str = ""

    def in_words(self, subject: str) -> str:
        return f"{_(VERDICTS[self.winner]) if self.winner else ''}\n{self.reason}".strip()

    def likeness(self, expected: "Preference", settings: Settings) -> float:
        return float(self.winner is expected.winner)


TYPE = TaskType(
    kind=Kind.COMPARISON,
    body=Preference,
    role=Role.GRADER,
    subject=Subject.ITEM,
    item=ItemKind.PAIR,
    quota="comparers",
    judges=Kind.SUMMARY,
    reads_sources=True,
    likeness=Preference.likeness,
    stage=N_("Comparing"),
    task="comparison",
    answer="comparison",
    unit="comparison",
    rule="nobody compares their own summary, or one pair twice",
)
