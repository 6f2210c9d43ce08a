"""Comparisons and marked errors as a bundle's records. Practice and controls stay at home."""

from collections.abc import Mapping
from typing import Literal

from annotator.domain.layout import laid_out, same_span
from annotator.domain.study.settings import Role
from annotator.domain.tasks.comparison import Winner
from annotator.domain.tasks.marking import Mark
from annotator.formats.bundle.rows import Bundle, ComparisonRow, ErrorSpan, MarkingRow, SummaryRow
from annotator.project.exporting.bundle_documents import chosen_documents
from annotator.project.exporting.scope import Letters, Scope
from annotator.project.records.people import letter_order
from annotator.project.results import judged
from annotator.store.transaction import Transaction

_WINNERS: dict[Winner, Literal["first", "second", "tie"]] = {
    Winner.LEFT: "first",
    Winner.RIGHT: "second",
    Winner.TIE: "tie",
}


def add_judgements(
    bundle: Bundle,
    tx: Transaction,
    scope: Scope,
    letters: Letters,
    summaries: Mapping[str, SummaryRow],
) -> None:
    places, notes = {id: n for n, id in enumerate(summaries)}, scope.choices.notes
    numbers = {document.id: document.number for document in chosen_documents(tx, scope)}

    def letter(item_id: str, grader_id: str) -> str:
        return letters.of(summaries[item_id].language, Role.GRADER, grader_id)

    duels = [it for it in judged.duels(tx) if it.left_id in places and it.right_id in places]
    duels.sort(key=lambda it: letter_order(letter(it.left_id, it.grader_id)))
    for duel in sorted(duels, key=lambda it: (places[it.left_id], places[it.right_id])):
        left, right = summaries[duel.left_id], summaries[duel.right_id]
        bundle.comparisons.append(
            ComparisonRow(
                *(left.topic, left.language, left.kind, left.author, right.kind, right.author),
                *(letter(duel.left_id, duel.grader_id), _WINNERS[duel.winner], duel.reason * notes),
            )
        )
    marked = [it for it in judged.markings(tx) if it.item_id in places]
    marked.sort(key=lambda it: (places[it.item_id], letter_order(letter(it.item_id, it.grader_id))))
    for one in marked:
        of, grader = summaries[one.item_id], letter(one.item_id, one.grader_id)
        errors = tuple(_span(mark, of.text, numbers) for mark in one.marks)
        bundle.marked_errors.append(
            MarkingRow(
                of.topic, of.language, of.kind, of.author, grader, errors, one.comment * notes
            )
        )


def _span(mark: Mark, stored: str, numbers: Mapping[str, int]) -> ErrorSpan:
    start, end = same_span(laid_out(stored), stored, mark.start, mark.end)
    what = start, end, stored[start:end], mark.category, mark.severity
    if (source := mark.source) and source.document_id in numbers:
        return ErrorSpan(*what, numbers[source.document_id], source.start, source.text)
    return ErrorSpan(*what, None, None, "")
