"""Units of text as integers. A unit is what a metric counts: a word, an n-gram, an edge."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

_BITS = 63
_TABLE_BITS = 21

# Once glibc has freed a block this large, it keeps that much memory between topics. Otherwise it
# hands every topic's arrays back to the system, and page faults take a third of the time.
np.empty(8 << 20, np.uint8)


@dataclass(frozen=True)
class Stream:
    """The units of all a batch's texts, end to end, each with the number of its text."""

    units: Integers
    owners: Integers

    def ngrams(self, order: int) -> "Stream":
        count = max(len(self.units) - order + 1, 0)
        bits = width(self.units)
        grams = self.units[:count]
        for offset in range(1, order):
            grams = pack(grams, self.units[offset : offset + count], bits)
        inside = self.owners[:count] == self.owners[order - 1 :]
        return Stream(grams[inside], self.owners[:count][inside])


def characters(texts: Sequence[str], *, utf16: bool = False) -> Stream:
    """The texts' code points or UTF-16 code units, renumbered from 0."""
    encoding, size = ("utf-16-le", 2) if utf16 else ("utf-32-le", 4)
    encoded = [text.encode(encoding, "surrogatepass") for text in texts]
    codes = np.frombuffer(b"".join(encoded), f"<u{size}").astype(np.int64)
    owners = np.repeat(np.arange(len(texts)), [len(text) // size for text in encoded])
    return Stream(renumbered(codes), owners)


def renumbered(values: Integers) -> Integers:
    """From 0, in the same order."""
    if width(values) > _TABLE_BITS:
        return np.unique(values, return_inverse=True)[1]
    seen = np.zeros(values.max(initial=0) + 1, bool)
    seen[values] = True
    distinct, table = np.flatnonzero(seen), np.empty(len(seen), np.int64)
    table[distinct] = np.arange(len(distinct))
    return table.take(values)


def width(values: Integers) -> int:
    return int(values.max(initial=0)).bit_length()


def narrow(values: Integers, bits: int) -> Integers:
    """The values, renumbered from 0 if they take more than so many bits."""
    return values if width(values) <= bits else renumbered(values)


def pack(high: Integers, low: Integers, low_bits: int) -> Integers:
    """One integer for each pair, equal only where both halves are."""
    return narrow(high, _BITS - low_bits) << low_bits | low


def ratio(part: ArrayLike, whole: ArrayLike) -> Floats:
    """part / whole, and 0 where the whole is 0."""
    quotient: Floats = np.divide(part, np.where(whole, whole, np.inf))
    return quotient


def firsts(values: NDArray[np.integer]) -> NDArray[np.bool]:
    """Marks the first of each run of equal values."""
    first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=first[1:])
    return first
