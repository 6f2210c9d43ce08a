"""The topline: a seeded search for the source sentences with the best MeMoG.

A text's graph is very nearly the sum of its sentences' graphs, so one pass over arrays prices the
addition of every sentence. The search drops a few sentences, refills greedily, and repeats. The
metric itself chooses among the finalists.
"""

import random
from collections.abc import Sequence

import numpy as np

from annotator.baselines.extracts import fill, join
from annotator.domain.study.length import LengthRule, Unit
from annotator.domain.study.scoring import ScoringSettings
from annotator.scoring.batch import Batch
from annotator.scoring.counting import Floats
from annotator.scoring.graphs import Graphs, merge
from annotator.scoring.topics import score_topic
from annotator.text.length import measure

SEED = 2011
_ROUNDS = 200
_FINALISTS = 32
_MOST_DROPPED = 3
_TOLERATED_LOSS = 0.003  # lets the search leave a local best

Choice = frozenset[int]


def best_extract(
    sentences: Sequence[str],
    models: Sequence[str],
    language: str,
    rule: LengthRule,
    settings: ScoringSettings,
) -> str:
    texts = []
    if sentences:
        search = _Search(Batch(sentences, models, language, settings), rule)
        texts = [join((sentences[i] for i in sorted(one)), language) for one in search.finalists()]
    # Where no whole sentences add up to the length, a cut text still does.
    texts.append(fill(sentences, language, rule))
    scores = score_topic(texts, models, language, metrics=["memog"], settings=settings)
    merits = [
        (-abs(rule.miss(measure(text, rule.unit))), score["memog"])
        for text, score in zip(texts, scores, strict=True)
    ]
    return texts[merits.index(max(merits))]


class _Search:
    def __init__(self, batch: Batch, rule: LengthRule) -> None:
        graphs = Graphs(batch, every_edge=True)
        self.graphs, self.weights, self.directions = graphs, graphs.weights, graphs.directions
        self.model = merge(graphs.references, batch.settings)
        self.model_size = float(self.directions[self.model > 0].sum())
        self.rule = rule
        self.gap = int(rule.unit is Unit.BYTES) * len(
            join(["", ""], batch.language)
        )  # a join adds it
        self.lengths = np.array([measure(s, rule.unit) + self.gap for s in batch.candidates])
        self.random = random.Random(SEED)

    def finalists(self) -> list[Choice]:
        current: Choice = frozenset()
        merits = {current: self._merit(current)}
        for _ in range(_ROUNDS):
            count = min(self.random.randint(1, _MOST_DROPPED), len(current))
            dropped = frozenset(self.random.sample(sorted(current), count))
            tried = self._refill(current - dropped, dropped, merits[current][1])
            miss, value = merits[tried] = self._merit(tried)
            if (miss, value + _TOLERATED_LOSS) > merits[current]:
                current = tried
        return sorted(merits, key=merits.__getitem__, reverse=True)[:_FINALISTS]

    def _refill(self, choice: Choice, barred: Choice, par: float) -> Choice:
        """Adds the sentence that does most, for its length, to beat `par`, until long enough."""
        while self._length(choice) < self.rule.minimum:
            fits = self._length(choice) + self.lengths <= self.rule.maximum
            fits[list(choice | barred)] = False
            if not fits.any():
                break
            gains = self._gains(self._graph(choice), par) / self.lengths.clip(min=1)
            choice |= {int(np.where(fits, gains, -np.inf).round(9).argmax())}
        return choice

    def _gains(self, graph: Floats, par: float) -> Floats:
        column = self.graphs.column
        before, model = graph[column], self.model[column]
        shared = _ratios(before + self.weights, model) - _ratios(before, model)
        return self.graphs.total((shared - par * (before == 0)) * self.directions[column])

    def _merit(self, choice: Choice) -> tuple[int, float]:
        graph = self._graph(choice)
        shared = (_ratios(graph, self.model) * self.directions).sum()
        size = min(self.directions[graph > 0].sum(), self.model_size)
        return self.rule.miss(self._length(choice)), round(float(shared / max(size, 1)), 9)

    def _graph(self, choice: Choice) -> Floats:
        chosen = np.zeros(len(self.lengths), bool)
        chosen[list(choice)] = True
        own = chosen[self.graphs.candidate]
        return np.bincount(self.graphs.column[own], self.weights[own], len(self.model)).astype(
            float
        )

    def _length(self, choice: Choice) -> int:
        return int(self.lengths[list(choice)].sum()) - self.gap


def _ratios(weights: Floats, others: Floats) -> Floats:
    # A merged weight is never below 1, so the floor only keeps 0 / 0 away.
    ratios: Floats = np.minimum(weights, others) / np.maximum(weights, others).clip(min=1)
    return ratios
