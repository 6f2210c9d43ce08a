"""AutoSummENG and MeMoG: similarity of character 3-gram graphs, as JInsect computes it."""

import unicodedata

import numpy as np

from annotator.domain.scoring import ScoringSettings
from annotator.scoring.batch import Batch
from annotator.scoring.counting import Floats, Stream, UnitCounts, chain, characters, narrow, ratio

_ORDER = 3
_DISTANCES = (1, 2, 3)
_GRAM_BITS = 24


def graph_text(text: str, settings: ScoringSettings) -> str:
    """The text whose 3-grams make the graph. JInsect reads by line and ends every line with LF."""
    if settings.graph_text == "nfc":
        text = unicodedata.normalize("NFC", text)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text + "\n" if text and not text.endswith("\n") else text


class Graphs:
    """The graphs of a batch. They are symmetric, so one column stands for both directions."""

    def __init__(self, batch: Batch) -> None:
        texts = [graph_text(text, batch.settings) for text in batch.texts]
        grams = characters(texts, utf16=True).ngrams(_ORDER)
        grams = Stream(narrow(grams.units, _GRAM_BITS), grams.owners)
        self.tally = tally = UnitCounts(chain(_edges(grams, gap) for gap in _DISTANCES), batch)
        # An edge from a 3-gram to itself is one directed edge, which gains 2 at a time.
        loops = tally.units & ((1 << _GRAM_BITS) - 1) == 0
        self.directions, gain = 2.0 - loops, 1.0 + loops
        self.references = tally.references * gain
        self.weights = tally.count * gain[tally.column]
        self.sizes = tally.total(self.directions[tally.column])

    def compare(self, reference: Floats) -> tuple[Floats, float]:
        """Each candidate's sum of weight ratios over shared edges, and the reference's size."""
        other = reference[self.tally.column]
        ratios = np.minimum(self.weights, other) / np.maximum(self.weights, other)
        shared = self.tally.total(ratios * self.directions[self.tally.column])
        return shared, float((self.directions * (reference > 0)).sum())


def _edges(grams: Stream, distance: int) -> Stream:
    first, second, owners = grams.units[:-distance], grams.units[distance:], grams.owners[distance:]
    inside = owners == grams.owners[:-distance]
    edges = np.minimum(first, second) << _GRAM_BITS | np.abs(first - second)
    return Stream(edges[inside], owners[inside])


def autosummeng(batch: Batch) -> Floats:
    graphs = batch.shared(Graphs)
    similarities = [
        ratio(shared, np.maximum(graphs.sizes, size))
        for shared, size in map(graphs.compare, graphs.references)
    ]
    return np.column_stack([np.mean(similarities, axis=0)])


def memog(batch: Batch) -> Floats:
    graphs = batch.shared(Graphs)
    shared, size = graphs.compare(merge(graphs.references, batch.settings))
    return np.column_stack([ratio(shared, np.minimum(graphs.sizes, size))])


def merge(references: Floats, settings: ScoringSettings) -> Floats:
    """MeMoG's merged graph, from a row of edge weights for each reference (0 for no edge)."""
    merged: Floats = references[0]
    for k, weights in enumerate(references[1:], start=2):
        if settings.memog_merge == "2011":
            rate, entering = float(k < len(references)), np.minimum(weights, 1.0)
        else:
            rate, entering = 1 / k, weights
        updated = merged + (weights - merged) * rate * (weights > 0)
        merged = np.where(merged > 0, updated, entering)
    return merged
