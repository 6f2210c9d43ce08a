"""Which work a project wants, and from how many people."""

from collections.abc import Collection, Iterator

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Item, ItemKind, Practice, SystemSummary, Topic
from annotator.domain.study.settings import Settings
from annotator.domain.tasks.registry import CHECKED, TASK_TYPES
from annotator.domain.work import Slot, State
from annotator.project.records import pairs
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction


def topics_in(tx: Transaction, language: str) -> list[Topic]:
    """The open topics that are written in the language or translated into it, by code."""
    opened = tx.all(Topic, "code", opened=True)
    return [topic for topic in opened if language in topic.languages(tx.settings)]


def items_in(tx: Transaction, language: str) -> list[Item]:
    """The items to hand out, by id and without their texts."""
    kinds = {own.item for own in TASK_TYPES.values() if own.item}
    every = tx.rows(Item, "id kind topic_id", language=language, kind=kinds, live=True)
    every += ((pair.id, ItemKind.PAIR, topic) for pair, topic in pairs.drawn(tx, language).items())
    practised = set(tx.values(Practice, "original_id"))
    live = sorted(row for row in every if row[0] not in practised)
    if not tx.settings.grade_models:
        made = set(tx.values(SystemSummary, "item_id"))
        live = [row for row in live if row[1] is not ItemKind.SUMMARY or row[0] in made]
    return [Item(id, kind, topic_id, language, "") for id, kind, topic_id in live]


def wanted(settings: Settings, kind: Kind, topic_ids: Collection[str]) -> dict[str, int]:
    """By topic, how many people each of its items, or its summary, is to go to.

    Ids are random, so the first ones are a fair sample, which only grows with the share.
    """
    task_type = TASK_TYPES[kind]
    people = task_type.people(settings.quota) if kind in settings.work else 0
    share = settings.quota.shared if task_type.item and task_type.reads_sources else 100
    shared = -(-len(topic_ids) * share // 100)
    return {id: people if n < shared else min(people, 1) for n, id in enumerate(sorted(topic_ids))}


def wanted_of_items(
    tx: Transaction, language: str, kinds: Collection[Kind]
) -> Iterator[tuple[Kind, Item, int]]:
    items = items_in(tx, language)
    topic_ids = {topic.id for topic in topics_in(tx, language)} | {item.topic_id for item in items}
    for kind in kinds:
        people = wanted(tx.settings, kind, topic_ids)
        yield from (
            (kind, it, people[it.topic_id]) for it in items if it.kind is TASK_TYPES[kind].item
        )


def in_play(kinds: Collection[Kind]) -> set[str]:
    """The fields of `Quota` that bear on these kinds of work."""
    found = {TASK_TYPES[kind].quota for kind in kinds} - {""}
    if any(kind in CHECKED for kind in kinds):
        found |= {"shared", "cap", "controls"}
    return found | ({"opponents"} if Kind.COMPARISON in kinds else set())


def is_used(project: Project, kind: Kind) -> bool:
    """Whether the project asks for such work, or has some from before."""
    with project.read() as tx:
        return kind in tx.settings.work or bool(tx.count(Slot, kind=kind, state=State.DONE))
