"""The fast path under ROUGE, BLEU and chrF: only the units that a reference has are counted.

They are numbered from 1, and every other unit is 0. The numbers stay small, so a table turns two
of them into the number of their pair, and a count needs no sorting.
"""

import numpy as np
from numpy.typing import NDArray

from annotator.scoring.batch import Batch
from annotator.scoring.counting import Integers, Stream, firsts

_FARTHEST_SKIP = 5
_LARGEST_TABLE = 1 << 21


class Overlap:
    def __init__(self, counts: NDArray[np.int32], sizes: Integers, references: int) -> None:
        counts[:, 0] = 0
        self.references, self._candidates = counts[:references], counts[references:]
        self.reference_units, self.candidate_units = sizes[:references], sizes[references:]

    def hits(self, reference: NDArray[np.int32]) -> NDArray[np.int32]:
        """For each candidate, the sum over units of the smaller of its count and a reference's."""
        hits: NDArray[np.int32] = np.minimum(self._candidates, reference).sum(1, np.int32)
        return hits


class Sequences:
    """A batch's words or characters, with a gap after each text that no unit can span."""

    def __init__(self, stream: Stream, batch: Batch) -> None:
        self._references = len(batch.references)
        self._lengths = np.bincount(stream.owners, minlength=len(batch.texts))
        self._owners = np.repeat(np.arange(len(self._lengths)), self._lengths + _FARTHEST_SKIP)
        self._split = int(np.searchsorted(self._owners, self._references))
        written = np.zeros(len(self._owners), np.int64)
        written[np.arange(len(stream.units)) + stream.owners * _FARTHEST_SKIP] = stream.units + 1
        self._present = written > 0
        self._ngrams = [_numbered(written, written[: self._split])]

    def ngrams(self, order: int) -> Overlap:
        last, kinds = self._ngrams[0]
        while (known := len(self._ngrams)) < order:
            keys = self._ngrams[-1][0][:-1] * kinds + last[known:]
            own = keys[: self._split]
            whole = (own >= kinds) & (last[known : known + len(own)] > 0)
            self._ngrams.append(_numbered(keys, own[whole]))
        return self._overlap(*self._ngrams[order - 1], np.maximum(self._lengths - order + 1, 0))

    def skip_bigrams(self) -> Overlap:
        """With the single words, but like ROUGE-1.5.5 without a text's last."""
        words, kinds = self._ngrams[0]
        count, distances = len(words) - _FARTHEST_SKIP, range(1, _FARTHEST_SKIP + 1)
        first = words[:count] * kinds
        later = np.array([words[distance : distance + count] for distance in distances])
        keys = np.vstack([first * self._present[1 : count + 1], (first + later) * (later > 0)])
        own = keys[:, : self._split]
        sizes = np.maximum(self._lengths - np.array([1, *distances])[:, None], 0).sum(axis=0)
        return self._overlap(*_numbered(keys, own[own >= kinds]), sizes)

    def _overlap(self, numbers: Integers, kinds: int, sizes: Integers) -> Overlap:
        cells = self._owners[: numbers.shape[-1]] * kinds + numbers
        counts = np.bincount(cells.ravel(), minlength=len(sizes) * kinds).astype(np.int32)
        return Overlap(counts.reshape(-1, kinds), sizes, self._references)


def _numbered(keys: Integers, of_references: Integers) -> tuple[Integers, int]:
    """The keys' numbers, and how many numbers there are with 0."""
    rising = np.sort(np.append(of_references, 0))
    known = rising[firsts(rising)]
    if known[-1] > _LARGEST_TABLE:
        places = np.searchsorted(known, keys)
        return np.where(known.take(places, mode="clip") == keys, places, 0), len(known)
    table = np.zeros(known[-1] + 2, np.int32)
    table[known] = np.arange(len(known))
    return table.take(keys, mode="clip").astype(np.int64), len(known)
