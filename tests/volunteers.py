"""Scripted volunteers, who work through their queues as the panes would."""

import sqlite3
from contextlib import closing

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Assignment, Item, ItemKind, Picked, SentenceSet
from annotator.domain.study.settings import Role
from annotator.domain.tasks.arrangement import Reordering
from annotator.domain.tasks.comparison import Preference, Winner
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.marking import Marking
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.domain.tasks.review import Review
from annotator.domain.tasks.summary import Summary
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Revision, Slot, State
from annotator.project.packets import sending
from annotator.project.records import orders, people, work
from annotator.project.records.handle import Project

BODIES = {
    Kind.TRANSLATION: lambda slot: Translation(f"Phrase {slot.id[:6]}."),
    Kind.REVIEW: lambda slot: Review(),
    Kind.SUMMARY: lambda slot: Summary(f"Un navire a coulé près de {slot.id[:6]}."),
    Kind.GRADE: lambda slot: Grade(int(slot.id, 16) % 5 + 1),
    Kind.COMPARISON: lambda slot: Preference(list(Winner)[int(slot.id, 16) % 3]),
    Kind.MARKING: lambda slot: Marking(clean=True),
    Kind.ARRANGEMENT: lambda slot: Reordering(None, ((0, 1),)),
    Kind.VERDICT: lambda slot: Reordering(2, ((2, 0),)),
}


def hire(project, role, number, languages=("fr",), also=()):
    """So many people, called "Translator 1" and so on."""
    roles = [Role(name) for name in (role, *also)]
    return [people.add(project, f"{role.title()} {n + 1}", languages, roles) for n in range(number)]


def held(project, person, kind=None):
    """The slots that a person is assigned to fill now."""
    with project.read() as tx:
        given = set(tx.rows(Assignment, "slot_id role", person_id=person.id, active=True))
        slots = tx.all(Slot, "id", id=[id for id, _ in given], retired=False)
    return [s for s in slots if (s.id, TASK_TYPES[s.kind].role) in given and kind in (None, s.kind)]


def finish(project, person, kind=None, seconds=30):
    """Submits an answer in each unfinished slot, and returns how many there were."""
    with project.write() as tx:
        slots = [slot for slot in held(project, person, kind) if slot.state is not State.DONE]
        done = [
            answer.revised(
                BODIES[answer.slot.kind](answer.slot), person.id, submitted=True, seconds=seconds
            )
            for answer in work.answers(tx, slots)
        ]
        work.save(project, [work.Edit(answer.slot, answer.heads[0]) for answer in done])
    return len(done)


def packet_for(project, person, name="packet"):
    path = project.path.with_name(f"{name}.multiling")
    sending.send(project, person, path)
    return path


def finished_packet(project, person, name="packet"):
    path = packet_for(project, person, name)
    with Project.open(path) as packet:
        finish(packet, person)
    return path


def add_orders(project, topic, language="fr"):
    """Three sentences for a person to arrange, and two machine orders of them to judge."""
    sentences = tuple(Picked(text) for text in ("D'abord.", "Ensuite.", "Enfin."))
    with project.write() as tx:
        made = SentenceSet(tx.key("set", topic.id), topic.id, language, "Set", sentences, (2, 0, 1))
        text = orders.item_text(made, made.shuffle)
        tx.put([made])
        tx.put([Item(made.id, ItemKind.SHUFFLE, topic.id, language, text)])
        orders.put(tx, made, "RO", (1, 2, 0))
        orders.put(tx, made, "POT", (0, 1, 2))
    return made


def work_in(path):
    """Every revision, and every live slot with its answer."""
    with Project.open(path) as project, project.read() as tx:
        return set(tx.all(Revision)), set(tx.all(Slot, retired=False))


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
