"""The fast path under every overlap metric: units become integers, and one sort counts them.

A unit is whatever a metric counts: a word, an n-gram, an edge of a graph.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from annotator.scoring.batch import Batch

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

_BITS = 63

# Once glibc has freed a block this large, it keeps that much memory between topics. Otherwise it
# hands every topic's arrays back to the system, and page faults take a third of the time.
np.empty(8 << 20, np.uint8)


@dataclass(frozen=True)
class Stream:
    """The units of all a batch's texts, end to end, each with the number of its text."""

    units: Integers
    owners: Integers

    def pairs(self, later: "Stream", distance: int) -> "Stream":
        """Each unit joined to the unit of `later` that stands so far after it in the same text."""
        first, second = self.units[:-distance], later.units[distance:]
        owners = self.owners[:-distance]
        inside = owners == later.owners[distance:]
        return Stream(pack(first, second, width(self.units))[inside], owners[inside])

    def ngrams(self, order: int) -> "Stream":
        count = max(len(self.units) - order + 1, 0)
        bits = width(self.units)
        grams = self.units[:count]
        for offset in range(1, order):
            grams = pack(grams, self.units[offset : offset + count], bits)
        inside = self.owners[:count] == self.owners[order - 1 :]
        return Stream(grams[inside], self.owners[:count][inside])


def chain(streams: Iterable[Stream]) -> Stream:
    units, owners = zip(*((stream.units, stream.owners) for stream in streams), strict=True)
    return Stream(np.concatenate(units), np.concatenate(owners))


def characters(texts: Sequence[str], *, utf16: bool = False) -> Stream:
    """The texts' code points or UTF-16 code units, renumbered from 0."""
    encoding, size = ("utf-16-le", 2) if utf16 else ("utf-32-le", 4)
    encoded = [text.encode(encoding, "surrogatepass") for text in texts]
    codes = np.frombuffer(b"".join(encoded), f"<u{size}").astype(np.int64)
    numbers = np.cumsum(np.bincount(codes) > 0) - 1
    owners = np.repeat(np.arange(len(texts)), [len(text) // size for text in encoded])
    return Stream(numbers[codes], owners)


def width(values: Integers) -> int:
    return int(values.max(initial=0)).bit_length()


def narrow(values: Integers, bits: int) -> Integers:
    """The values, renumbered from 0 if they take more than so many bits."""
    return values if width(values) <= bits else np.unique(values, return_inverse=True)[1]


def pack(high: Integers, low: Integers, low_bits: int) -> Integers:
    """One integer for each pair, equal only where both halves are."""
    return narrow(high, _BITS - low_bits) << low_bits | low


def ratio(part: ArrayLike, whole: ArrayLike) -> Floats:
    """part / whole, and 0 where the whole is 0."""
    quotient: Floats = np.divide(part, np.where(whole, whole, np.inf))
    return quotient


def _firsts(values: Integers) -> NDArray[np.bool]:
    """Marks the first of each run of equal values."""
    first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=first[1:])
    return first


class UnitCounts:
    """How often each distinct unit occurs in each text.

    `references` is a table with a row for each reference and a column for each of `units`.
    The candidates' counts are sparse: entry i says that candidate `candidate[i]` holds the unit
    of `column[i]`, `count[i]` times.
    """

    def __init__(self, stream: Stream, batch: Batch) -> None:
        references, self.candidates = len(batch.references), len(batch.candidates)
        bits = (references + self.candidates).bit_length()
        keys = pack(stream.units, stream.owners, bits)
        if width(keys) < 32:
            keys = keys.astype(np.int32)  # half the memory to sort and pass over
        keys.sort()
        starts = np.flatnonzero(_firsts(keys))
        counts = np.diff(starts, append=len(keys))
        keys = keys[starts]
        units, owners = keys >> bits, keys & ((1 << bits) - 1)
        new = _firsts(units)
        columns = np.cumsum(new) - 1
        self.units = units[np.flatnonzero(new)].astype(np.int64)

        own = np.flatnonzero(owners < references)
        self.references = np.zeros((references, len(self.units)), np.int64)
        self.references[owners[own], columns[own]] = counts[own]

        own = np.flatnonzero(owners >= references)
        self.candidate = owners[own].astype(np.int64) - references
        self.column, self.count = columns[own], counts[own]

    def total(self, values: ArrayLike) -> Floats:
        """Sums one value for each entry into one for each candidate."""
        sums = np.bincount(self.candidate, np.asarray(values, float), self.candidates)
        return sums.astype(float)

    def hits(self, reference: Integers) -> Floats:
        """For each candidate, the sum over units of the smaller of its count and a reference's."""
        return self.total(np.minimum(self.count, reference[self.column]))
