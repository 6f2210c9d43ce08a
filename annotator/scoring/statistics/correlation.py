"""Correlations between many measures at once, with intervals for other systems and topics.

Each point has a pull on a correlation: how far leaving it out would move it. Points that share a
system, a topic or a language pull together, so the variance comes from those groups' sums. This
is the jackknife in its linear form.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist
from typing import Literal, Self

import numpy as np

from annotator.scoring.statistics.inference import (
    FEWEST_TOPICS,
    LEVEL,
    NOTHING,
    Codes,
    Estimate,
    Floats,
    known,
    margin,
    p_values,
    ratio,
    satterthwaite,
    unit_sums,
    units,
)

Method = Literal["pearson", "spearman", "kendall"]
Pairs = Sequence[tuple[int, int]]

FEWEST_POINTS = 4
_MOST_EXACT, _PARTNERS = 1000, 160
_CELLS_AT_ONCE = 250_000


@dataclass(frozen=True)
class Lead:
    """One correlation is higher than another by `difference`."""

    first: int
    second: int
    difference: float
    low: float
    high: float
    p: float

    @property
    def significant(self) -> bool:
        return self.p < LEVEL


@dataclass(frozen=True)
class _Pulls:
    """The correlations' covariances for each way to group the points, and last for no groups."""

    covariances: Floats
    groups: Floats  # how many there are

    @classmethod
    def of(cls, pulls: Floats, groups: Sequence[Codes]) -> Self:
        """Ways that put all the points in one group, or that repeat another, are left out."""
        kept: list[Codes] = []
        for own in map(units, groups):
            if own.max() and not any(own.max() == o.max() == units(own, o).max() for o in kept):
                kept.append(own)
        sums = [*(unit_sums(pulls, own) for own in kept), pulls]
        found = [own.T @ own * (len(own) / max(len(own) - 1, 1)) for own in sums]
        return cls(np.array(found, float), np.array([len(own) for own in sums], float))

    @property
    def independent(self) -> bool:
        return len(self.groups) == 2 and self.groups[0] == self.groups[1]

    def variance(self, parts: Floats) -> tuple[Floats, Floats]:
        """With its degrees of freedom.

        Each way holds the points' own noise again. Only half of that is taken off, which makes
        up for there being few groups.
        """
        ways, alone = parts[:-1], parts[-1]
        if not len(ways):
            return alone * np.nan, np.ones(len(alone))
        total = np.maximum(ways.sum(axis=0) - (len(ways) - 1) * alone / 2, ways.max(axis=0))
        return np.maximum(total, 0), satterthwaite(ways, self.groups[:-1] - 1)


@dataclass(frozen=True)
class Correlations:
    method: Method
    values: Floats  # one for each pair of columns; NaN where there is none
    counts: Codes
    _pulls: _Pulls

    def estimates(self) -> list[Estimate | None]:
        r = np.where(abs(self.values) < 1 - 1e-9, self.values, np.nan)
        if self._pulls.independent:
            # The variance of z is spread / (n - lost), approximately so for the rank methods.
            spread = {"pearson": 1, "spearman": 1 + r * r / 2, "kendall": 0.437}[self.method]
            left = np.maximum(self.counts - 3 - (self.method == "kendall"), 0)
            reach = NormalDist().inv_cdf(1 - LEVEL / 2) * np.sqrt(ratio(spread, left))
        else:
            own = np.diagonal(self._pulls.covariances, axis1=1, axis2=2)
            reach = margin(*self._pulls.variance(own)) / (1 - r * r)
        low, high = (np.tanh(np.arctanh(r) + sign * reach).tolist() for sign in (-1, 1))
        return [
            None if value != value else Estimate(value, known(start), known(end), n)
            for value, start, end, n in zip(
                self.values.tolist(), low, high, self.counts.tolist(), strict=True
            )
        ]

    def leads(self) -> list[Lead]:
        """Tests every correlation against every other, the surest first. No p is corrected."""
        order = [int(n) for n in np.argsort(-self.values) if not np.isnan(self.values[n])]
        if len(order) < 2:
            return []
        a, b = np.array(list(combinations(order, 2))).T
        own = self._pulls.covariances
        variance, freedom = self._pulls.variance(own[:, a, a] + own[:, b, b] - 2 * own[:, a, b])
        gap = self.values[a] - self.values[b]
        p = np.where(variance > NOTHING, p_values(gap, variance, freedom), 1)
        reach, surest = margin(variance, freedom), np.lexsort((-gap, p))
        surest = surest[~np.isnan(variance[surest])]
        columns = (column[surest].tolist() for column in (a, b, gap, gap - reach, gap + reach, p))
        return [Lead(*row) for row in zip(*columns, strict=True)]


def across(points: Floats, pairs: Pairs, method: Method, groups: Sequence[Codes]) -> Correlations:
    """`points` has a column a measure. `groups` say whose each point is, of what, and so on."""
    counts = np.full(len(pairs), len(points))
    if len(points) < FEWEST_POINTS:
        return Correlations(
            method, counts * np.nan, counts, _Pulls.of(np.zeros((1, len(pairs))), [])
        )
    values, pulls = _in_blocks(points[None], pairs, method)
    return Correlations(method, values[0], counts, _Pulls.of(pulls[0], groups))


def within(
    points: Floats, pairs: Pairs, method: Method, block: Codes, groups: Sequence[Codes]
) -> Correlations:
    """The mean of the correlations in each block, such as a topic, over those that have one."""
    block = units(block)
    sizes, order = np.bincount(block), np.argsort(block, kind="stable")
    values = np.full((len(sizes), len(pairs)), np.nan)
    pulls = np.zeros((len(points), len(pairs)), np.float32)
    for size in np.unique(sizes[sizes > 1]):
        rows = order[sizes[block[order]] == size].reshape(-1, size)
        values[sizes == size], pulls[rows] = _in_blocks(points[rows], pairs, method)
    counts = (~np.isnan(values)).sum(axis=0)
    means = ratio(np.nansum(values, axis=0), counts)
    pulls += (np.nan_to_num(values - means) / sizes[:, None]).astype(np.float32)[block]
    pulls *= ratio(1, np.where(counts < FEWEST_TOPICS, 0, counts))
    return Correlations(method, means, counts, _Pulls.of(pulls, groups))


def _in_blocks(points: Floats, pairs: Pairs, method: Method) -> tuple[Floats, Floats]:
    """From values by block, point and measure: correlations by block, and their points' pulls."""
    # Means that are equal on paper can differ in the last bit, which must not break their tie.
    points = points.round(12)
    x, y = np.array(pairs).T
    varies = np.ptp(points, axis=1) > 0
    if method == "kendall":
        mixed, own = _concordances(_ranks(points).astype(np.float32), x, y)
        sums, squares = mixed.sum(axis=1, dtype=float), own.sum(axis=1, dtype=float)
    else:
        centred = _ranks(points) if method == "spearman" else points
        centred = centred - centred.mean(axis=1, keepdims=True)
        centred = centred * ratio(1, np.ptp(centred, axis=1, keepdims=True), 0)
        products = centred.transpose(0, 2, 1) @ centred
        sums, squares = products[:, x, y], np.diagonal(products, axis1=1, axis2=2)
        centred = centred.astype(np.float32)
        mixed, own = centred[..., x] * centred[..., y], centred**2
    scale = ratio(varies[:, x] & varies[:, y], np.sqrt(squares[:, x] * squares[:, y]), 0)
    values = np.clip(sums * scale, -1, 1)
    own *= ratio(1, squares, 0)[:, None]
    mixed *= scale.astype(np.float32)[:, None]
    mixed -= (own[..., x] + own[..., y]) * (values[:, None] / 2).astype(np.float32)
    count = points.shape[1]
    # A point is in a pair as either half. Among few points, each moves the result further.
    mixed *= (
        (2 if method == "kendall" else 1) * count / max(count - (2 if len(points) == 1 else 1), 1)
    )
    values[scale == 0] = np.nan
    if method == "kendall" and count > _MOST_EXACT:
        values = _exact_taus(points, pairs, values)
    return values, mixed


def _ranks(points: Floats) -> Floats:
    """Along the points of each block, with ties averaged. scipy's takes too long to import."""
    order = np.argsort(points, axis=1)
    rising = np.take_along_axis(points, order, 1)
    places = np.arange(points.shape[1])[:, None]
    first = np.where(np.diff(rising, axis=1, prepend=-np.inf) > 0, places, 0)
    last = np.where(np.diff(rising, axis=1, append=np.inf) > 0, places, len(places))
    middle = np.maximum.accumulate(first, 1) + np.minimum.accumulate(last[:, ::-1], 1)[:, ::-1]
    ranks = np.empty(points.shape)
    np.put_along_axis(ranks, order, middle / 2, 1)
    return ranks


def _concordances(ranks: Floats, x: Codes, y: Codes) -> tuple[Floats, Floats]:
    """For each point, its concordant less its discordant partners, and those that are not tied.

    Among very many points a sample serves as partners, which is close enough for an interval.
    """
    blocks, count, measures = ranks.shape
    partners = ranks
    if count > _MOST_EXACT:
        partners = ranks[:, np.random.default_rng(2011).choice(count, _PARTNERS, replace=False)]
    partners = np.ascontiguousarray(2 * partners.transpose(0, 2, 1))
    rows, block = 2 * ranks.reshape(-1, measures), np.arange(blocks).repeat(count)
    mixed, own = np.empty((len(rows), len(x)), np.float32), np.empty(rows.shape, np.float32)
    step = max(_CELLS_AT_ONCE // partners[0].size, 1)
    for start in range(0, len(rows), step):
        part = slice(start, start + step)
        signs = rows[part, :, None] - (partners if blocks == 1 else partners[block[part]])
        np.clip(signs, -1, 1, out=signs)
        products = signs @ signs.transpose(0, 2, 1)
        mixed[part], own[part] = products[:, x, y], np.diagonal(products, axis1=1, axis2=2)
    return mixed.reshape(blocks, count, -1), own.reshape(ranks.shape)


def _exact_taus(points: Floats, pairs: Pairs, rough: Floats) -> Floats:
    from scipy.stats import kendalltau

    for block, n in np.argwhere(~np.isnan(rough)):
        x, y = (points[block, :, column] for column in pairs[n])
        rough[block, n] = kendalltau(x, y, method="asymptotic").statistic
    return rough
