"""Putting shuffled sentences in order."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from annotator.domain.bodies import Body, Kind, Position
from annotator.domain.catalogue import ItemKind
from annotator.domain.interface import N_, _
from annotator.domain.study.scales import RATINGS
from annotator.domain.study.settings import Role
from annotator.domain.tasks.task_type import Subject, TaskType

Move = tuple[Position, Position]  # a sentence's place before and after


def moved(count: int, moves: tuple[Move, ...]) -> list[int]:
    """The order of `count` sentences after the moves, as their starting positions."""
    order = list(range(count))
    for start, end in moves:
        if start < count:
            order.insert(end, order.pop(start))
    return order


@dataclass(frozen=True)
class Reordering(Body):
    """A judge's verdict or, without a rating, a person's own arrangement."""

    rating: Annotated[int, Meta(ge=1, le=4)] | None = None
    moves: tuple[Move, ...] = ()

    def in_words(self, subject: str) -> str:
        lines = subject.split("\n")
        rating = [_(point.name) for point in RATINGS if point.value == self.rating]
        return "\n".join([*rating, *(lines[n] for n in moved(len(lines), self.moves))])


TYPE = TaskType(
    kind=Kind.ARRANGEMENT,
    body=Reordering,
    role=Role.JUDGE,
    subject=Subject.ITEM,
    item=ItemKind.SHUFFLE,
    format_1_slots=True,
    stage=N_("Arranging"),
    task="arrangement",
    answer="arrangement",
    unit="arrangement",
    rule="nobody arranges sentences after being sent their orders",
)
