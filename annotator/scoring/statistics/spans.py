"""How well graders agree on where a summary's errors are."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from annotator.scoring.statistics.inference import (
    FEWEST_TOPICS,
    Estimate,
    Floats,
    coded,
    margin,
    ratio,
    unit_sums,
)

Marked = tuple[range, str]  # the words that a mark touches, and its category


@dataclass(frozen=True)
class MarkedText:
    topic: Hashable
    words: int
    marks: Sequence[Sequence[Marked]]  # a list for each grader, empty if they found no error


@dataclass(frozen=True)
class SpanAgreement:
    alpha: Estimate | None
    """Krippendorff's, on whether each word is marked. `n` counts summaries."""
    overlap: float | None
    """How often a second grader marked some of a mark's words."""
    same_category: float | None
    """How often that second grader then chose the same category."""


def span_agreement(texts: Sequence[MarkedText]) -> SpanAgreement:
    shared = [text for text in texts if len(text.marks) > 1]
    chances = found = alike = 0
    for text in shared:
        for own, others in permutations(text.marks, 2):
            for words, category in own:
                met = {c for w, c in others if max(w.start, words.start) < min(w.stop, words.stop)}
                chances, found, alike = chances + 1, found + bool(met), alike + (category in met)
    return SpanAgreement(
        _alpha(shared), found / chances if chances else None, alike / found if found else None
    )


def _alpha(texts: Sequence[MarkedText]) -> Estimate | None:
    """The interval is a jackknife over topics."""
    if not texts:
        return None
    sums = unit_sums(np.array([_counts(t) for t in texts]), coded(t.topic for t in texts))
    if np.isnan(value := float(_alphas(sums.sum(axis=0, keepdims=True))[0])):
        return None
    without = _alphas(sums.sum(axis=0) - sums)
    if len(sums) < FEWEST_TOPICS or np.isnan(without).any():
        return Estimate(value, None, None, len(texts))
    reach = float(margin(without.var() * (len(sums) - 1), len(sums) - 1))
    return Estimate(value, max(value - reach, -1.0), min(value + reach, 1.0), len(texts))


def _counts(text: MarkedText) -> tuple[float, float, float]:
    """Over all words and graders: the marked, the unmarked, and the disagreements."""
    marked = np.zeros((graders := len(text.marks), text.words))
    for row, own in zip(marked, text.marks, strict=True):
        for words, _ in own:
            row[words.start : words.stop] = 1
    yes = marked.sum(axis=0)
    return yes.sum(), (graders - yes).sum(), (yes * (graders - yes)).sum() / (graders - 1)


def _alphas(sums: Floats) -> Floats:
    yes, no, apart = sums.T
    return 1 - ratio((yes + no - 1) * apart, yes * no)
