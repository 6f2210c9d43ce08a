"""Which work a project wants, and from how many people."""

from collections.abc import Collection

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Item, ItemKind, SystemSummary, Topic
from annotator.domain.settings import Settings
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.store.transaction import Transaction


def topics_in(tx: Transaction, language: str) -> list[Topic]:
    """The open topics that are written in the language or translated into it, by code."""
    opened = tx.all(Topic, "code", opened=True)
    return [topic for topic in opened if language in topic.languages(tx.settings)]


def items_in(tx: Transaction, language: str) -> list[Item]:
    """The items to hand out, by id and without their texts."""
    live = sorted(tx.rows(Item, "id kind topic_id", language=language, live=True))
    if not tx.settings.grade_models:
        made = set(tx.values(SystemSummary, "item_id"))
        live = [row for row in live if row[1] is not ItemKind.SUMMARY or row[0] in made]
    return [Item(id, kind, topic_id, language, "") for id, kind, topic_id in live]


def wanted(settings: Settings, kind: Kind, topic_ids: Collection[str]) -> dict[str, int]:
    """By topic, how many people each of its items, or its summary, is to go to.

    Ids are random, so the first ones are a fair sample, which only grows with the share.
    """
    task_type = TASK_TYPES[kind]
    people = task_type.quota(settings.quota) if kind in settings.work else 0
    share = settings.quota.shared if task_type.item and task_type.reads_sources else 100
    shared = -(-len(topic_ids) * share // 100)
    return {id: people if n < shared else min(people, 1) for n, id in enumerate(sorted(topic_ids))}
