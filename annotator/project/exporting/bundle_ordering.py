"""The ordering study as a bundle's records."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Ordering, SentenceSet
from annotator.domain.study.settings import Role
from annotator.domain.tasks.arrangement import Move, Reordering, moved
from annotator.formats.bundle.rows import (
    Bundle,
    MoveStep,
    OrderingRow,
    SetRow,
    SetSentence,
    SummaryKind,
    SummaryRow,
    VerdictRow,
)
from annotator.project.exporting.bundle_documents import chosen_documents
from annotator.project.exporting.scope import Letters, Scope
from annotator.project.ordering import order_verdicts
from annotator.project.ordering.sentence_sets import method_order
from annotator.project.records.people import letter_order
from annotator.store import queries
from annotator.store.transaction import Transaction


def add_study(
    bundle: Bundle,
    tx: Transaction,
    scope: Scope,
    letters: Letters,
    summaries: Mapping[str, SummaryRow],
) -> None:
    study = order_verdicts.judgements(tx)
    numbers = {document.id: document.number for document in chosen_documents(tx, scope)}
    orderings, verdicts = defaultdict(list), defaultdict(list)
    for ordering in study.orderings:
        orderings[ordering.set_id].append(ordering)
    for verdict in study.verdicts:
        verdicts[verdict.item_id].append(verdict)

    def origin(found: SentenceSet) -> tuple[SummaryKind | Literal[""], str]:
        summary = summaries.get(found.summary_id)
        return (summary.kind, summary.author) if summary else ("", "")

    def place(found: SentenceSet) -> tuple[object, ...]:
        texts = [sentence.text for sentence in found.sentences]
        return scope.codes[found.topic_id], found.language, found.name, texts, origin(found)

    chosen = (
        s
        for s in study.sets.values()
        if s.topic_id in scope.codes and s.language in scope.languages
    )
    for number, found in enumerate(sorted(chosen, key=place)):
        about = (number, scope.codes[found.topic_id], found.language)
        sentences = tuple(
            SetSentence(s.text, numbers.get(s.document_id), s.position) for s in found.sentences
        )
        kind, author = origin(found)
        bundle.sentence_sets.append(
            SetRow(*about, found.name, sentences, found.shuffle, kind, author)
        )
        first: dict[str, OrderingRow] = {}
        for item_id, row in _orderings(tx, about, found, orderings[found.id], letters):
            bundle.orderings.append(row)
            first.setdefault(item_id, row)
        for item_id, row in first.items():
            rows = (_verdict(row, verdict, letters) for verdict in verdicts[item_id])
            bundle.ordering_verdicts += sorted(rows, key=lambda it: letter_order(it.judge))


def _steps(moves: Iterable[Move]) -> tuple[MoveStep, ...]:
    return tuple(MoveStep(*move) for move in moves)


def _orderings(
    tx: Transaction,
    about: tuple[int, str, str],
    found: SentenceSet,
    orderings: Iterable[Ordering],
    letters: Letters,
) -> list[tuple[str, OrderingRow]]:
    """Each with the id of the item that judges get."""
    arranged = queries.current_work(tx, kind=Kind.ARRANGEMENT, subject=found.id)
    moves = {slot.owner: revision.read(Reordering).moves for slot, revision in arranged}
    rows = [
        (it.item_id, OrderingRow(*about, it.method, judge, it.order, steps))
        for it in orderings
        for judge in [letters.of(found.language, Role.JUDGE, it.author)]
        for steps in [_steps(moves.get(it.author, ()))]
    ]
    return sorted(rows, key=lambda it: (method_order(it[1].method), letter_order(it[1].judge)))


def _verdict(row: OrderingRow, verdict: order_verdicts.Verdict, letters: Letters) -> VerdictRow:
    judge = letters.of(row.language, Role.JUDGE, verdict.judge_id)
    corrected = tuple(row.order[place] for place in moved(len(row.order), verdict.moves))
    about = (row.set, row.topic, row.language, verdict.methods, judge, verdict.rating)
    return VerdictRow(*about, row.order, _steps(verdict.moves), corrected)
