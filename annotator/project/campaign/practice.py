"""Picking the practice round. Graders are told its answers, so its items leave the study."""

from dataclasses import replace

import msgspec

from annotator.domain.bodies import Body
from annotator.domain.catalogue import Item, ItemKind, Practice, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.layout import as_given
from annotator.domain.tables import Table
from annotator.domain.tasks.registry import BODIES, CHECKED, TASK_TYPES
from annotator.domain.work import Slot, State, encode
from annotator.project.campaign import extras
from annotator.project.records.handle import Project


def answers_lost(project: Project, slot: Slot) -> int:
    """How many other answers would stop counting if the slot's item were picked."""
    with project.read() as tx:
        where = {"kind": CHECKED, "retired": False, "state": State.DONE}
        return len(set(tx.values(Slot, "id", subject=slot.subject, **where)) - {slot.id})


def pick(project: Project, slot: Slot, expected: Body, explanation: str) -> None:
    """Makes the slot's item practice for its kind of work or, if it is already, changes it."""
    if not explanation.strip():
        raise AnnotatorError("Say why this is the answer: graders learn from the explanation.")
    with project.organize() as tx:
        item, known = tx.get(Item, slot.subject), tx.find(Practice, id=slot.subject)
        if item.kind is ItemKind.CONTROL:
            raise AnnotatorError("This is a control, which cannot be used for practice.")
        if not known and (earlier := tx.find(Practice, original_id=item.id)):
            drop(project, earlier)
        original_id = known.original_id if known else item.id
        id = known.id if known else tx.key("practice", slot.kind, item.id, item.text)
        tx.put([Practice(id, slot.kind, encode(expected), explanation.strip(), original_id)])
        tx.put([replace(as_given(item), id=id, kind=ItemKind.PRACTICE)])
        tx.update(Slot, {"subject": original_id, "kind": CHECKED}, retired=True)
        tx.update(Slot, {"subject": id}, retired=False)
        extras.follow(tx)


def drop(project: Project, practice: Practice) -> None:
    """The item returns to the study, and the answers that it had count again."""
    with project.organize() as tx:
        tx.delete(Practice, id=practice.id)
        tx.update(Item, {"id": practice.id}, live=False)
        tx.update(Slot, {"subject": practice.id}, retired=True)
        tx.update(Slot, {"subject": practice.original_id, "kind": CHECKED}, retired=False)
        extras.follow(tx)


def round_of(project: Project) -> list[tuple[Practice, Item]]:
    project.require_organizer()
    with project.read() as tx:
        items = tx.by_id(Item, kind=ItemKind.PRACTICE)
        return [(practice, items[practice.id]) for practice in tx.all(Practice, "kind id")]


def table(project: Project) -> Table:
    with project.read() as tx:
        codes = dict(tx.rows(Topic, "id code"))
    rows = []
    for number, (own, item) in enumerate(round_of(project), 1):
        expected = msgspec.json.decode(own.expected, type=BODIES[own.kind]).in_words("")
        place = language_name(item.language), codes[item.topic_id], TASK_TYPES[own.kind].stage
        rows.append((number, *place, "; ".join(expected.splitlines()), own.explanation))
    columns = ("No.", "Language", "Topic", "Stage", "Expected", "Explanation")
    return Table("Practice round", columns, tuple(rows))
