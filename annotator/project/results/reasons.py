"""Why a summary got its quality and coverage: the parts, and the sentences behind them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from annotator.domain.tables import Cell, Table
from annotator.project.records.handle import Project
from annotator.project.results.summaries import MeasuredSummary, Results
from annotator.project.scoring import references
from annotator.project.scoring.scores import author_label
from annotator.scoring.metrics import METRICS
from annotator.text.length import is_blank

Span = tuple[int, int]


@dataclass(frozen=True)
class Reasons:
    parts: Table
    faults: Mapping[Span, Sequence[str]]
    lacking: Mapping[str, Sequence[str]]  # by reference: its sentences that the summary lacks
    meanings: Sequence[str] = ()  # of the table's rows


def is_explained(results: Results, key: str) -> bool:
    measure = results.measures.get(key)
    return bool(measure and measure.metric and METRICS[measure.metric].reads_sources)


def reasons(project: Project, results: Results, entry: MeasuredSummary) -> Reasons:
    """A model summary is judged against the other ones."""
    from annotator.scoring.quality.explanation import explain
    from annotator.scoring.quality.part import combined

    project.require_organizer()
    item, language = entry.peer.item, entry.language
    with project.read() as tx:
        groups = references.by_topic(tx, language, topic_id=item.topic_id)
    peers = [peer for group in groups for peer in (*group.models, *group.systems)]
    others = [peer for peer in peers if peer.item.id != item.id]
    models = [peer for peer in others if peer.is_model and not is_blank(peer.item.text)]
    readings = references.sources(project, item.topic_id, language)
    sources = [reading.body for reading in readings if not is_blank(reading.body)]
    if not (models or sources):
        note = "Quality and coverage need a model summary or the sources."
        return Reasons(Table("Parts", (), (), note), {}, {})
    counted = {other.peer.item.id for other in results.entries}
    rivals = [peer.item.text for peer in others if not peer.is_model and peer.item.id in counted]
    found = explain([item.text, *rivals], references.texts(models), sources, language)
    rows: list[tuple[Cell, ...]] = []
    meanings = []
    for name, parts in (("quality", found.quality), ("coverage", found.coverage)):
        metric, whole = METRICS[name], combined(parts)[:, 0]
        lines = [(metric.label, whole, metric.explanation)] + [
            (f"   {p.name}", p.values, f"{p.meaning} This is {p.weight:.0%} of the score.")
            for p in parts
        ]
        for label, values, meaning in lines:
            rows.append((label, float(values[0]), float(values[1:].mean()) if rivals else None))
            meanings.append(meaning)
    note = "“Others” is the mean of the topic's other systems. Choose a part to see what it means."
    return Reasons(
        Table("Parts", ("Part", "This", "Others"), tuple(rows), note, decimals=3),
        found.faults,
        {
            author_label(peer): [peer.item.text[start:end] for start, end in spans]
            for peer, spans in zip(models, found.lacking, strict=True)
        },
        meanings,
    )
