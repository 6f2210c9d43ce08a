"""How much of each kind of work a language needs, and how much is done."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import (
    Document,
    ItemKind,
)
from annotator.domain.tasks.registry import ITEM_WORK, ROW_WORK, TASK_TYPES
from annotator.domain.work import Slot, State
from annotator.project.campaign import quotas
from annotator.store import queries
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class Tally:
    done: int = 0
    total: int = 0

    @property
    def left(self) -> int:
        return self.total - self.done

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.done + other.done, self.total + other.total)

    def __str__(self) -> str:
        return f"{self.done:,} of {self.total:,}"


Tallies = dict[Kind, Tally]


def of_language(tx: Transaction, language: str) -> dict[Kind, Tally]:
    """Translation and review count source words. Answers beyond the quota do not count.

    The totals include the judging of summaries and orders that people have yet to make.
    """
    settings, topics, found = tx.settings, quotas.topics_in(tx, language), {}
    foreign = [topic.id for topic in topics if topic.language != language]
    total = sum(tx.values(Document, "words", topic_id=foreign, removed=False))
    for kind in ROW_WORK:
        # Rows may part two words that run together, so their sum differs between languages.
        words = Counter(queries.words_by_state(tx, kind, language))
        in_rows = words.total() if kind in settings.work else 0
        found[kind] = Tally(total * words[State.DONE] // in_rows, total) if in_rows else Tally()
    where = {"language": language, "retired": False, "state": State.DONE}
    items = quotas.items_in(tx, language)
    topic_ids = {topic.id for topic in topics} | {item.topic_id for item in items}
    missing: dict[Kind, Counter[str]] = defaultdict(Counter)  # answers to come, by topic
    for own in (TASK_TYPES[kind] for kind in TASK_TYPES if kind not in ROW_WORK):
        wanted = quotas.wanted(settings, own.kind, topic_ids)
        by = "subject" if own.item else "topic_id"
        given = Counter(tx.values(Slot, by, kind=own.kind, **where))
        if own.item:
            counts = [(it.topic_id, given[it.id]) for it in items if it.kind is own.item]
        else:
            counts = [(topic.id, given[topic.id]) for topic in topics]
        foreseen = own.judges in ITEM_WORK or (
            settings.grade_models and own.item is ItemKind.SUMMARY
        )
        if own.judges and foreseen:
            counts += ((id, 0) for id in missing[own.judges].elements())
        for id, count in counts:
            missing[own.kind][id] += max(wanted[id] - count, 0)
        needed = sum(wanted[id] for id, _ in counts)
        found[own.kind] = Tally(needed - missing[own.kind].total(), needed)
    return found
