"""The pairs of summaries to compare. They are drawn afresh until somebody is given them."""

from collections.abc import Collection, Sequence
from itertools import permutations

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Item, ItemKind, Pair, Practice, SystemSummary
from annotator.domain.grouping import grouped
from annotator.domain.work import Slot
from annotator.project.records import work
from annotator.project.records.handle import Project
from annotator.store.transaction import Transaction


def pair_of(tx: Transaction, language: str, left_id: str, right_id: str) -> Pair:
    return Pair(tx.key("pair", left_id, right_id), language, left_id, right_id)


def drawn(tx: Transaction, language: str) -> dict[Pair, str]:
    """The pairs that are wanted but not stored, each with its topic's id."""
    if Kind.COMPARISON not in tx.settings.work or tx.identity.owner:
        return {}
    from annotator.scoring.pairing import scheduled  # the package is slow to load

    authors: dict[str, str] = dict(tx.rows(SystemSummary, "item_id system_id"))
    if tx.settings.grade_models:
        authors |= dict(tx.rows(Slot, "subject owner", kind=Kind.SUMMARY, language=language))
    live = tx.rows(Item, "id topic_id", language=language, kind=ItemKind.SUMMARY, live=True)
    entered = authors.keys() - set(tx.values(Practice, "original_id"))
    topics = {id: topic_id for id, topic_id in sorted(live) if id in entered}
    fixed = grouped(
        (topics[left], (authors[left], authors[right]))
        for left, right in tx.rows(Pair, "left_id right_id", language=language)
        if left in topics and right in topics
    )
    # In the order of their ids, which is random.
    items = dict(sorted(grouped((topic, id) for id, topic in topics.items()).items()))
    ids = {(topic, authors[id]): id for id, topic in topics.items()}
    rounds = tuple(
        (tuple(map(authors.__getitem__, own)), tuple(fixed.get(t, ()))) for t, own in items.items()
    )
    return {
        pair_of(tx, language, ids[topic, left], ids[topic, right]): topic
        for topic, new in zip(items, scheduled(rounds, tx.settings.quota.opponents), strict=True)
        for left, right in new
    }


def undrawn(tx: Transaction, language: str, topic_ids: Collection[str]) -> list[Pair]:
    """Every pair that these topics allow, either way round, and that is not stored."""
    where = {"language": language, "topic_id": topic_ids, "kind": ItemKind.SUMMARY, "live": True}
    stored = set(tx.values(Pair, "id", language=language))
    by_topic = grouped((topic_id, id) for id, topic_id in tx.rows(Item, "id topic_id", **where))
    every = (
        pair_of(tx, language, *two) for own in by_topic.values() for two in permutations(own, 2)
    )
    return [pair for pair in every if pair.id not in stored]


def members(tx: Transaction, language: str) -> dict[str, tuple[str, str]]:
    """The two summaries of each pair, stored or drawn."""
    every = (*tx.all(Pair, language=language), *drawn(tx, language))
    return {pair.id: (pair.left_id, pair.right_id) for pair in every}


def store(tx: Transaction, pairs: Sequence[Pair]) -> None:
    tx.add(pairs)
    tx.add(work.pair_items(tx, pairs))


def store_drawn(tx: Transaction, language: str, ids: Collection[str]) -> None:
    store(tx, [pair for pair in drawn(tx, language) if pair.id in ids])


def waiting(project: Project, language: str) -> int:
    with project.read() as tx:
        return len(drawn(tx, language))


def draw(project: Project, language: str) -> None:
    """For an organizer who compares without being assigned anything."""
    with project.organize() as tx:
        store(tx, list(drawn(tx, language)))
