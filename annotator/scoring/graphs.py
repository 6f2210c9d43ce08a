"""AutoSummENG and MeMoG: similarity of character 3-gram graphs, as JInsect computes it."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from annotator.domain.study.scoring import ScoringSettings
from annotator.scoring.batch import Batch
from annotator.scoring.counting import Floats, characters, firsts, ratio, renumbered, width

_ORDER = 3
_DISTANCES = (1, 2, 3)


def graph_text(text: str, settings: ScoringSettings) -> str:
    """The text whose 3-grams make the graph. JInsect reads by line and ends every line with LF."""
    if settings.graph_text == "nfc":
        text = unicodedata.normalize("NFC", text)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text + "\n" if text and not text.endswith("\n") else text


class Graphs:
    """The graphs of a batch. They are symmetric, so one column stands for both directions.

    `references` has a row of weights for each reference, and a column for each of their edges or,
    with `every_edge`, for each edge of any text. The candidates' weights are sparse: entry i says
    that `candidate[i]` has the edge of `column[i]` with `weights[i]`.
    """

    def __init__(self, batch: Batch, every_edge: bool = False) -> None:
        texts = [graph_text(text, batch.settings) for text in batch.texts]
        references, self.candidates = len(batch.references), len(batch.candidates)
        keys, gram_bits, text_bits = _edges(texts)
        keys.sort()
        starts = np.flatnonzero(np.append(firsts(keys), True))
        distinct = keys[starts[:-1]]
        edges, owners = distinct >> text_bits, distinct & ((1 << text_bits) - 1)
        # An edge from a 3-gram to itself is one directed edge, which gains 2 at a time.
        loops = edges & ((1 << gram_bits) - 1) == 0
        each, looped = (np.bincount(own, None, len(texts)) for own in (owners, owners[loops]))
        self.sizes = (2.0 * each - looped)[references:]

        # An edge's entries stand together, those of the references first.
        heads = np.flatnonzero(
            firsts(edges) & (owners < (len(texts) if every_edge else references))
        )
        spans = np.searchsorted(edges, edges[heads], "right") - heads
        columns = np.repeat(np.arange(len(heads)), spans)
        entries = np.arange(len(columns)) + (heads - np.cumsum(spans) + spans)[columns]
        counts = starts[entries + 1] - starts[entries]
        owners, weights = owners[entries].astype(np.int64), counts * (1.0 + loops[entries])
        self.directions = 2.0 - loops[heads]

        own = np.flatnonzero(owners < references)
        self.references = np.zeros((references, len(heads)))
        self.references[owners[own], columns[own]] = weights[own]
        own = np.flatnonzero(owners >= references)
        self.candidate, self.column = owners[own] - references, columns[own]
        self.weights, self._directions = weights[own], self.directions[self.column]

    def total(self, values: Floats) -> Floats:
        """Sums one value for each entry into one for each candidate."""
        return np.bincount(self.candidate, values, self.candidates).astype(float)

    def compare(self, reference: Floats) -> tuple[Floats, float]:
        """Each candidate's sum of weight ratios over shared edges, and the reference's size."""
        other = reference[self.column]
        ratios = np.minimum(self.weights, other) / np.maximum(self.weights, other)
        return self.total(ratios * self._directions), float(self.directions @ (reference > 0))


def _edges(texts: list[str]) -> tuple[NDArray[np.integer], int, int]:
    """For each occurrence of an edge: its lower 3-gram, the step to the higher, and its text.

    They are packed into one integer, of which the last two take so many bits.
    """
    grams = characters(texts, utf16=True).ngrams(_ORDER)
    numbers = renumbered(grams.units)
    gram_bits, text_bits = width(numbers), (len(texts) - 1).bit_length()
    # Half the memory sorts twice as fast.
    kind = np.uint32 if 2 * gram_bits + text_bits <= 32 else np.int64
    units, owners, keys = numbers.astype(kind), grams.owners.astype(kind), []
    for distance in _DISTANCES:
        first, second = units[:-distance], units[distance:]
        low = np.minimum(first, second)
        edges = (low << gram_bits | np.maximum(first, second) - low) << text_bits
        keys.append((edges | owners[distance:])[owners[distance:] == owners[:-distance]])
    return np.concatenate(keys), gram_bits, text_bits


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
