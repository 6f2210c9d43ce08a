"""Systems and their summaries, and every summary that can be graded or scored."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from annotator.domain.catalogue import Item, ItemKind, System, SystemSummary
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.settings import Role
from annotator.project.records import people, slots, work
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class Peer:
    """A summary with its author: a system's name, or a summarizer's letter."""

    item: Item
    author: str
    is_model: bool


class Authored(NamedTuple):
    """A peer without its text."""

    item_id: str
    topic_id: str
    author: str
    is_model: bool


def authors(tx: Transaction, language: str, **where: object) -> list[Authored]:
    items = tx.rows(
        Item, "id topic_id", kind=ItemKind.SUMMARY, language=language, live=True, **where
    )
    return _authored(tx, language, items)


def _authored(tx: Transaction, language: str, items: list[tuple[str, str]]) -> list[Authored]:
    names = dict(tx.rows(System, "id name"))
    made_by = dict(tx.rows(SystemSummary, "item_id system_id", item_id=[id for id, _ in items]))
    owners = slots.writers(tx, language=language)
    letters = people.letters(tx, language, Role.SUMMARIZER)
    return [
        Authored(id, topic_id, names[made_by[id]], is_model=False)
        if id in made_by
        else Authored(id, topic_id, letters[owners[id]], is_model=True)
        for id, topic_id in items
    ]


def peers(tx: Transaction, language: str, **where: object) -> list[Peer]:
    """A language's live summaries: models by letter, then systems by name."""
    items = tx.by_id(Item, kind=ItemKind.SUMMARY, language=language, live=True, **where)
    written = _authored(tx, language, [(item.id, item.topic_id) for item in items.values()])
    found = [Peer(items[it.item_id], it.author, it.is_model) for it in written]
    return sorted(found, key=lambda peer: (not peer.is_model, people.letter_order(peer.author)))


def all_systems(project: Project) -> list[System]:
    with project.read() as tx:
        return tx.all(System, "name")


def put_summaries(
    tx: Transaction, name: str, summaries: Iterable[tuple[str, str, str]], built_in: bool = False
) -> int:
    """Stores a system's (topic id, language, text), and returns how many were new or changed."""
    system = tx.find(System, name=name) or System(tx.free_key(System, name), name)
    items = [
        Item(tx.key("system", system.id, topic_id, code), ItemKind.SUMMARY, topic_id, code, text)
        for topic_id, code, text in summaries
    ]
    held = tx.by_id(Item, id=[item.id for item in items])
    changed = [item for item in items if held.get(item.id) != item]
    if changed:
        tx.put([replace(system, built_in=built_in)])
        work.put_items(tx, changed)
        tx.add(SystemSummary(item.id, system.id) for item in changed)
    return len(changed)


def built_in_items(tx: Transaction, **where: object) -> list[Item]:
    made = tx.values(SystemSummary, "item_id", system_id=tx.values(System, "id", built_in=True))
    return tx.all(Item, id=made, **where)


def rename(project: Project, system_id: str, name: str) -> None:
    with project.organize() as tx:
        others = [s.name.casefold() for s in tx.all(System) if s.id != system_id]
        if not name.strip() or name.strip().casefold() in others:
            raise AnnotatorError(f'A system needs a name of its own, not "{name}".')
        held = tx.get(System, system_id)
        former = tuple(dict.fromkeys((*held.former_names, held.name)))
        tx.update(System, {"id": system_id}, name=name.strip(), former_names=former)
