"""Importing the scores that other programs gave."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from annotator.domain.catalogue import OutsideScore
from annotator.domain.ids import digest
from annotator.domain.wording import counted
from annotator.formats.study.record import ScoreRecord
from annotator.project.importing.names import Spellings, Summaries, keep_once
from annotator.project.importing.plan import ImportReport
from annotator.project.probing.examples import is_generated, probes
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
    generated = _of_negative_examples(tx, [r for r in records if is_generated(r.system)], report)
    records = [record for record in records if not is_generated(record.system)]
    given = generated + [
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
    if late := len(stale) + len(records) + len(generated) - len(given):
        report.notes.append(
            f"Left out, as given before the summary changed: {counted(late, 'score')}."
        )


def _of_negative_examples(
    tx: Transaction, records: Sequence[ScoreRecord], report: ImportReport
) -> list[OutsideScore]:
    """They are kept under the example's name, which no summary has, so no leaderboard sees them."""
    texts = {
        example.name: example.text
        for language in {record.language for record in records}
        for probe in probes(tx, language)
        for example in probe.examples
    }
    found = [
        OutsideScore(name, record.metric, record.value, digest(texts[name]))
        for record in records
        if (name := record.system.casefold()) in texts
    ]
    if gone := len(records) - len(found):
        report.notes.append(
            f"Left out, as the project no longer makes those negative examples: "
            f"{counted(gone, 'score')}. Export them again."
        )
    return found
