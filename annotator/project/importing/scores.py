"""Importing the scores that other programs gave."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from annotator.domain.catalogue import OutsideScore
from annotator.domain.ids import digest
from annotator.domain.wording import counted
from annotator.formats.study.record import ScoreRecord
from annotator.project.importing.names import Spellings, Summaries, keep_once
from annotator.project.importing.plan import ImportReport
from annotator.store.transaction import Transaction


def merged(tx: Transaction, records: Sequence[ScoreRecord]) -> list[ScoreRecord]:
    metrics = Spellings(name for (name,) in tx.tally(OutsideScore, "metric"))
    kept: dict[tuple[str, ...], ScoreRecord] = {}
    for record in records:
        own = replace(record, metric=metrics.of(record.metric))
        what = f"the {own.metric} score of {own.system} on {own.topic}"
        keep_once(kept, (own.topic, own.language, own.system, own.metric), own, what)
    return list(kept.values())


def put(
    tx: Transaction, records: Sequence[ScoreRecord], report: ImportReport, outdated: Collection[str]
) -> None:
    summaries = Summaries(tx)
    given = [
        OutsideScore(item.id, record.metric, record.value, digest(item.text))
        for record in records
        if (item := summaries.named(record)).id not in outdated
    ]
    metrics = {score.metric for score in given}
    held = {(it.item_id, it.metric): it for it in tx.all(OutsideScore, metric=metrics)}
    pairs = [(score, held.get((score.item_id, score.metric))) for score in given]
    rescored = [new.item_id for new, old in pairs if old and old.value != new.value]
    # If no score has changed, a summary that has changed was not scored again.
    stale = {new for new, old in pairs if old and old != new and not rescored}
    changed = [new for new, old in pairs if new != old and new not in stale]
    tx.put(changed)
    report.added["score"] += len(changed)
    if rescored:
        report.notes.append(
            f"Changed what an earlier import held: {counted(len(rescored), 'score')}."
        )
    if late := len(stale) + len(records) - len(given):
        report.notes.append(
            f"Left out, as given before the summary changed: {counted(late, 'score')}."
        )
