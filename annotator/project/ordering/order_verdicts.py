"""What the ordering study holds, as plain values for its results and the export."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Ordering, Person, SentenceSet, Topic
from annotator.domain.tasks.arrangement import Move, Reordering, moved
from annotator.domain.work import State
from annotator.project.ordering.sentence_sets import method_order
from annotator.scoring.statistics.orders import OrderComparison, compare_orders
from annotator.store import queries
from annotator.store.transaction import Transaction


def moved_ones(count: int, moves: Sequence[Move]) -> set[int]:
    """The starting places of the sentences that were picked up."""
    order, picked = list(range(count)), set()
    for start, end in moves:
        if start < count:
            picked.add(order[start])
            order.insert(end, order.pop(start))
    return picked


@dataclass(frozen=True)
class Verdict:
    """One judge's verdict on one order. It counts for every method that gave that order."""

    set_id: str
    item_id: str
    methods: tuple[str, ...]
    judge_id: str
    rating: int
    judged: tuple[int, ...]  # indexes into the set's sentences
    moves: tuple[Move, ...]

    @property
    def corrected(self) -> tuple[int, ...]:
        return tuple(self.judged[place] for place in moved(len(self.judged), self.moves))

    @property
    def is_correction(self) -> bool:
        return self.corrected != self.judged

    @property
    def moved_sentences(self) -> list[int]:
        return [self.judged[n] for n in sorted(moved_ones(len(self.judged), self.moves))]

    @property
    def measures(self) -> OrderComparison:
        return compare_orders(self.judged, self.corrected)


@dataclass(frozen=True)
class Study:
    sets: dict[str, SentenceSet]
    topics: dict[str, Topic]
    orderings: list[Ordering]
    verdicts: list[Verdict]
    names: dict[str, str]  # of the people, by id
    left_out: int  # verdicts that are unfinished, stale or forked
    omitted: int = 0  # sets of topics that are left out of the results


def judgements(tx: Transaction, language: str = "") -> Study:
    """The sets that are not removed, with the submitted verdicts on their present orders."""
    topics, where = tx.by_id(Topic), {"language": language} if language else {}
    found = tx.all(SentenceSet, "language name id", removed=False, **where)
    sets = {one.id: one for one in sorted(found, key=lambda one: topics[one.topic_id].code)}
    places = {id: place for place, id in enumerate(sets)}
    orderings = tx.all(Ordering, set_id=list(sets))
    orderings.sort(key=lambda o: (places[o.set_id], method_order(o.method), o.author))
    by_item = defaultdict(list)
    for ordering in orderings:
        by_item[ordering.item_id].append(ordering)
    work = queries.current_work(tx, kind=Kind.VERDICT, subject=list(by_item), retired=False)
    names, verdicts = dict(tx.rows(Person, "id name")), []
    for slot, revision in work:
        body, same = revision.read(Reordering), by_item[slot.subject]
        if slot.state is State.DONE and body.rating:
            methods = tuple(dict.fromkeys(ordering.method for ordering in same))
            about = (same[0].set_id, slot.subject, methods, slot.owner)
            verdicts.append(Verdict(*about, body.rating, same[0].order, body.moves))
    items = {id: place for place, id in enumerate(by_item)}
    verdicts.sort(key=lambda verdict: (items[verdict.item_id], names.get(verdict.judge_id, "")))
    return Study(sets, topics, orderings, verdicts, names, len(work) - len(verdicts))
