"""Every task type, and the kinds that share a trait."""

from collections.abc import Iterable
from importlib import import_module

from annotator.domain.bodies import PERSONAL, Kind
from annotator.domain.study.settings import Role
from annotator.domain.tasks.task_type import Subject, TaskType

TASK_TYPES: dict[Kind, TaskType] = {
    kind: import_module(f"annotator.domain.tasks.{kind}").TYPE
    for kind in Kind
    if kind not in PERSONAL
}
BODIES = {kind: own.body for kind, own in TASK_TYPES.items()} | PERSONAL
CAMPAIGN_WORK = tuple(TASK_TYPES)
ROW_WORK, TOPIC_WORK, ITEM_WORK = (
    tuple(kind for kind, own in TASK_TYPES.items() if own.subject is subject) for subject in Subject
)
TRANSLATING = ROW_WORK[0]  # it makes the documents that other work reads
# Work whose answers others judge blind, and the work that judges them.
JUDGING = tuple(kind for kind in ITEM_WORK if TASK_TYPES[kind].judges)
WRITING = tuple({judged: None for kind in JUDGING if (judged := TASK_TYPES[kind].judges)})
CHECKED = tuple(kind for kind in JUDGING if TASK_TYPES[kind].likeness)  # by practice and controls


def roles_in(kinds: Iterable[Kind]) -> list[Role]:
    needed = {TASK_TYPES[kind].role for kind in kinds}
    return [role for role in Role if role in needed]
