"""How much of each stage is done, measured against the campaign's quota."""

from collections import Counter
from dataclasses import dataclass

from annotator.domain.bodies import ROW_WORK, Kind
from annotator.domain.catalogue import Document, Item, Topic
from annotator.domain.work import Slot, State
from annotator.project.slots import ITEM_WORK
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


def of_language(tx: Transaction, language: str) -> dict[Kind, Tally]:
    """Translation and review count source words. Answers beyond the quota do not count.

    The totals include the judging of summaries and orders that people have yet to make.
    """
    quota, found = tx.settings.quota, {}
    topics = tx.values(Topic, "id", opened=True)
    total = sum(tx.values(Document, "words", topic_id=topics, removed=False))
    for kind in ROW_WORK:
        # Rows may part two words that run together, so their sum differs between languages.
        words = Counter(queries.words_by_state(tx, kind, language))
        in_rows = words.total()
        found[kind] = Tally(total * words[State.DONE] // in_rows, total) if in_rows else Tally()
    where = {"language": language, "retired": False, "state": State.DONE}
    written = Counter(tx.values(Slot, "topic_id", kind=Kind.SUMMARY, **where))
    found[Kind.SUMMARY] = _capped([written[id] for id in topics], quota.summarizers)
    live = tx.rows(Item, "id kind", language=language, live=True)
    for kind, wanted, made_in in (
        (Kind.GRADE, quota.graders, Kind.SUMMARY),
        (Kind.ARRANGEMENT, 1, None),
        (Kind.VERDICT, quota.judges, Kind.ARRANGEMENT),
    ):
        given = Counter(tx.values(Slot, "subject", kind=kind, **where))
        coming = [0] * found[made_in].left if made_in else []
        found[kind] = _capped(
            [given[id] for id, of in live if ITEM_WORK[of] is kind] + coming, wanted
        )
    return found


def _capped(counts: list[int], wanted: int) -> Tally:
    return Tally(sum(min(count, wanted) for count in counts), wanted * len(counts))
