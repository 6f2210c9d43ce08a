"""What all the tests and intervals share. Too little data gives None, never a number."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache, reduce
from math import comb, isfinite
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Codes = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

LEVEL = 0.05
FEWEST_TOPICS = 3
NOTHING = 1e-12  # what is left of zero after rounding errors


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval. The ends are None where the data allow no interval."""

    value: float
    low: float | None
    high: float | None
    n: int


def known(value: float) -> float | None:
    return float(value) if isfinite(value) else None


def coded(names: Iterable[Hashable]) -> Codes:
    """Numbers from 0, in the order of first appearance."""
    seen: dict[Hashable, int] = {}
    return np.array([seen.setdefault(name, len(seen)) for name in names], np.int64)


def units(*codes: Codes) -> Codes:
    """A number from 0, without gaps, for each combination that occurs."""
    key = np.zeros(len(codes[0]), np.int64)
    for own in codes:
        key = key * (own.max(initial=0) + 1) + own
    if key.max(initial=0) > 20 * len(key):
        return np.unique(key, return_inverse=True)[1]
    return (np.cumsum(np.bincount(key) > 0) - 1)[key]


def unit_means(values: Floats, unit: Codes) -> Floats:
    """For each value, the mean of its unit."""
    means: Floats = np.bincount(unit, values)[unit] / np.bincount(unit)[unit]
    return means


def unit_sums(rows: Floats, unit: Codes) -> Floats:
    """A row for each unit that occurs, in the order of their codes."""
    order = np.argsort(unit, kind="stable")
    return np.add.reduceat(rows[order], np.flatnonzero(np.diff(unit[order], prepend=-1)))


def ratio(above: ArrayLike, below: ArrayLike, otherwise: float = np.nan) -> Floats:
    above, below = np.broadcast_arrays(above, below)
    found: Floats = np.divide(
        above, below, out=np.full(above.shape, otherwise, float), where=below != 0
    )
    return found


def t_quantile(share: float, freedom: ArrayLike) -> Floats:
    from scipy.special import stdtrit

    return np.asarray(stdtrit(freedom, share))


def margin(variance: ArrayLike, freedom: ArrayLike) -> Floats:
    """Half the width of a 95% interval."""
    found: Floats = t_quantile(1 - LEVEL / 2, freedom) * np.sqrt(variance)
    return found


def p_values(gap: Floats, variance: Floats, freedom: Floats) -> Floats:
    """Of two-sided t-tests."""
    from scipy.special import stdtr

    return np.asarray(2 * stdtr(freedom, -ratio(abs(gap), np.sqrt(variance))))


def satterthwaite(parts: Floats, freedoms: Floats) -> Floats:
    """The degrees of freedom of a variance that is the sum of `parts` along the first axis."""
    unsure = (np.moveaxis(parts, 0, -1) ** 2 / freedoms).sum(axis=-1)
    return np.maximum(ratio(parts.sum(axis=0) ** 2, unsure, 1), 1)


@cache
def _most_equal(systems: int) -> list[int]:
    """How many pairs can still be equal, once none, one, two... have been told apart."""
    possible = [1]  # for each number of systems, a bit for each number of equal pairs
    for n in range(1, systems + 1):
        ways = (possible[n - alike] << comb(alike, 2) for alike in range(1, n + 1))
        possible.append(reduce(or_, ways))
    return [
        (possible[-1] & ((2 << left) - 1)).bit_length() - 1
        for left in range(comb(systems, 2), 0, -1)
    ]


def holm(ps: Floats, systems: int = 0) -> Floats:
    """Corrects for the number of tests.

    Of pairs among `systems`, only some numbers can be equal at once, which Shaffer's form uses.
    """
    order, corrected = np.argsort(ps), np.empty(len(ps))
    left = np.arange(len(ps), 0, -1)
    if systems:
        left = np.minimum(left, _most_equal(systems)[: len(ps)])
    corrected[order] = np.maximum.accumulate(ps[order] * left)
    return np.minimum(corrected, 1)
