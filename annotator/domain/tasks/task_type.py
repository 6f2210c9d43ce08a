"""What planning, queues, progress and packets need to know about a kind of work."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from annotator.domain.bodies import Body, Kind
from annotator.domain.catalogue import ItemKind
from annotator.domain.study.settings import Quota, Role, Settings


class Subject(Enum):
    """What one task is about."""

    DOCUMENT = auto()  # answered row by row, and once for everybody
    TOPIC = auto()  # each of several people writes a text of their own
    ITEM = auto()  # each of several people answers about the same anonymous text


@dataclass(frozen=True, kw_only=True)
class TaskType:
    kind: Kind
    body: type[Body]
    role: Role
    subject: Subject
    item: ItemKind | None = None  # the items that it is done on
    quota: str = ""  # the field of `Quota` that says how many people a subject gets
    # The work whose answers it judges. Nobody judges their own, or writes after seeing others'.
    judges: Kind | None = None
    reads_sources: bool = False  # so one person does as much of a topic as they can
    minutes: float = 2  # a guess for one unit, until the project has timed its own work
    format_1_slots: bool = False  # their ids leave the kind out, and must stay as they are
    # Whether a volunteer's app could have written a body, given what the project asks.
    fits: Callable[[Any, Settings], bool] = lambda body, settings: True
    # How near a body is to the expected one, from 0 to 1. Work that can tell may be practised.
    likeness: Callable[[Any, Any, Settings], float] | None = None

    stage: str
    task: str  # what a person is given
    purpose: str = ""  # follows `task`, where that does not say what to do
    answer: str  # what fills one slot
    unit: str  # what progress and effort are counted in
    rule: str  # why not everybody with the role may take a task

    def people(self, quota: Quota) -> int:
        return int(getattr(quota, self.quota, 1))
