"""Rating an order of sentences, and mending a poor one. It gets no sources: they show the order."""

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import ItemKind
from annotator.domain.interface import N_
from annotator.domain.study.settings import Role
from annotator.domain.tasks.arrangement import Reordering
from annotator.domain.tasks.task_type import Subject, TaskType

TYPE = TaskType(
    kind=Kind.VERDICT,
    body=Reordering,
    role=Role.JUDGE,
    subject=Subject.ITEM,
    item=ItemKind.ORDERING,
    quota="judges",
    judges=Kind.ARRANGEMENT,
    format_1_slots=True,
    stage=N_("Order judging"),
    task="verdict",
    answer="verdict",
    unit="verdict",
    rule="nobody judges their own order, or one order twice",
)
