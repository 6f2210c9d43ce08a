"""The parts of one summary's `quality` and `coverage`, and the sentences behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from annotator.domain.study.scoring import ScoringSettings
from annotator.scoring.batch import Batch
from annotator.scoring.counting import ratio
from annotator.scoring.quality import content
from annotator.scoring.quality.features import parts
from annotator.scoring.quality.findings import Findings
from annotator.scoring.quality.part import Part
from annotator.scoring.quality.passages import Passages, Span

# The score has no thresholds. These only decide which sentences are worth a reader's look.
_MOST = 0.5
_FAINT_LIKENESS = 0.2
_FEW_PAIRS = 0.25
_LONE_NUMBER = 0.75
_CLEAR_ORDER = 0.1
_LITTLE_HELD = 0.3


class Fault(StrEnum):
    REPEATED = "repeated"
    BROKEN = "broken"
    OUT_OF_ORDER = "out of order"
    UNSUPPORTED = "without support"


@dataclass(frozen=True)
class Explanation:
    quality: list[Part]
    coverage: list[Part]
    faults: dict[Span, list[Fault]]  # of the first candidate's sentences that have any
    lacking: list[list[Span]]  # for each reference, the sentences of which that holds little


def explain(
    candidates: Sequence[str], references: Sequence[str], sources: Sequence[str], language: str
) -> Explanation:
    """The parts have values for every candidate, so the first can be set beside the rest."""
    batch = Batch(candidates, references, language, ScoringSettings(), sources=sources)
    found = batch.shared(Findings)
    return Explanation(parts(batch), content.parts(batch), _faults(found), _lacking(found.passages))


def _faults(found: Findings) -> dict[Span, list[Fault]]:
    strays = found.likeness.max(axis=1) < _FAINT_LIKENESS
    jumbled = found.known_word_pairs < _FEW_PAIRS * (found.words + 1)
    wrong_number = found.unsupported_numbers > _LONE_NUMBER * found.numbers
    marks = {
        Fault.REPEATED: found.repeated_triples > _MOST * found.triples,
        Fault.BROKEN: found.broken | (found.words < found.usual_words / 4),
        Fault.OUT_OF_ORDER: found.reversed_pairs > _MOST * found.pairs + _CLEAR_ORDER,
        Fault.UNSUPPORTED: (strays & jumbled) | wrong_number,
    }
    spans = found.passages.spans[found.passages.known]
    faults = {span: [fault for fault in Fault if marks[fault][n]] for n, span in enumerate(spans)}
    return {span: own for span, own in faults.items() if own}


def _lacking(passages: Passages) -> list[list[Span]]:
    held = passages.by_text[[passages.known]].toarray()[0] * passages.rarity
    shares = ratio(passages.by_sentence @ held, passages.by_sentence @ passages.rarity)
    by_text = np.split(shares, passages.starts[1:])
    return [
        [span for span, share in zip(spans, own, strict=True) if share < _LITTLE_HELD]
        for spans, own in zip(passages.spans[: passages.references], by_text, strict=False)
    ]
