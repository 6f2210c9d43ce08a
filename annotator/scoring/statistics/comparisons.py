"""Systems' means, their intervals and ranks, and which of them differ.

A summary's grades are averaged first, then a system's summaries, then its languages.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from annotator.scoring.statistics import components
from annotator.scoring.statistics.components import Components, Observations
from annotator.scoring.statistics.inference import (
    FEWEST_TOPICS,
    LEVEL,
    NOTHING,
    Codes,
    Estimate,
    Floats,
    Mask,
    holm,
    known,
    margin,
    p_values,
    ratio,
)

_CELLS_AT_ONCE = 100_000


@dataclass(frozen=True)
class Mean(Estimate):
    """`n` counts topics. The interval is for other topics and other graders, harsh or mild."""

    reach: float | None = None
    """Half the 95% interval of its distance from the ranked systems' average."""
    ranks: tuple[int, int] | None = None
    """The best and the worst rank that the tests leave open."""


@dataclass(frozen=True, slots=True)
class Difference:
    """`first` leads `second` by `difference`; they share `n` topics. Only `p` is corrected."""

    first: int
    second: int
    difference: float
    low: float
    high: float
    error: float  # the standard error
    p: float
    n: int

    @property
    def significant(self) -> bool:
        return self.p < LEVEL


@dataclass(frozen=True)
class Comparison:
    means: dict[int, Mean]  # by system, the highest first
    differences: list[Difference]  # the surest first


@dataclass(frozen=True)
class Forfeit:
    """What a system did not hand in counts `value`, as in CMP."""

    handed_in: Floats  # by system and language, as a share of the topics
    value: float


@dataclass(frozen=True)
class _Sure:
    """Estimates with their variances and degrees of freedom. What is unknown is NaN."""

    value: Floats
    variance: Floats
    freedom: Floats


def compare_grades(
    data: Observations,
    incomplete: Collection[int] = (),
    unranked: Collection[int] = (),
    forfeit: Forfeit | None = None,
) -> Comparison:
    """Allows for both topics and graders.

    A pair with an `incomplete` system is compared on the topics that both have. Neither those
    systems nor the `unranked` get a rank.
    """
    systems = len(forfeit.handed_in) if forfeit else int(data.system.max()) + 1
    has = _present(data, systems, "t")
    ranked = _ranked(has, incomplete, unranked)
    weights, means, skipping = _weights(data, systems, forfeit)
    a, b = _pairs(has)
    if not (model := components.fit(data)):
        unknown = _Sure(means, means * np.nan, means * np.nan)
        return _comparison(has, ranked, unknown, unknown, (a[:0], b[:0]), unknown, a[:0])
    scale = components.unsteadiness(data, systems)
    shares = _shares(data, weights, model, scale)
    own = np.diagonal(shares, axis1=1, axis2=2)
    centring = np.eye(systems) - ratio(ranked, ranked.sum(), 0)
    relative = np.diagonal(centring @ shares @ centring.T, axis1=1, axis2=2)
    gaps, apart = means[a] - means[b], own[:, a] + own[:, b] - 2 * shares[:, a, b]
    shared = (has[a] * has[b]).sum(axis=1)
    cells = _present(data, systems, "lt") > 0
    of_system = np.split(np.argsort(data.system), np.bincount(data.system).cumsum())
    for n in np.flatnonzero(np.isin(a, list(incomplete)) | np.isin(b, list(incomplete))):
        rows = np.concatenate([of_system[a[n]], of_system[b[n]]])
        part = data.where(rows[(cells[a[n]] & cells[b[n]])[data.unit("lt")[rows]]])
        if (count := part.count("t")) >= FEWEST_TOPICS:
            their_weights, theirs, _ = _weights(part, systems, None)
            their = _shares(part, their_weights, model, scale)
            gaps[n] = theirs[a[n]] - theirs[b[n]]
            apart[:, n] = their[:, a[n], a[n]] + their[:, b[n], b[n]] - 2 * their[:, a[n], b[n]]
        shared[n] = count

    def sure(value: Floats, squared: Floats, more: Floats) -> _Sure:
        variance, freedom = model.of(squared)
        return _Sure(value, variance + more, freedom)

    found = sure(means, own, skipping), sure(means, relative, skipping)
    tested = sure(gaps, apart, skipping[a] + skipping[b])
    return _comparison(has, ranked, *found, (a, b), tested, shared, shaffer=True)


def compare_scores(
    data: Observations, incomplete: Collection[int] = (), unranked: Collection[int] = ()
) -> Comparison:
    """For values that no grader sways: t intervals and paired t-tests over topics."""
    systems = int(data.system.max()) + 1
    has, cell = _present(data, systems, "t"), data.unit("lt")
    ranked = _ranked(has, incomplete, unranked)
    table = np.full((systems, data.count("lt")), np.nan)
    table[data.system, cell] = data.value
    language, topic = np.zeros((2, table.shape[1]), np.int64)
    language[cell], topic[cell] = data.unit("l"), data.unit("t")
    a, b = _pairs(has)
    present = ~np.isnan(table[ranked])
    average = ratio(np.nansum(table[ranked], axis=0), present.sum(axis=0))
    means, relative = (_over_topics(rows, language, topic)[0] for rows in (table, table - average))
    # Some pairs at a time, since all of them would take much memory.
    batches = np.array_split(np.arange(len(a)), len(a) * table.shape[1] // _CELLS_AT_ONCE + 1)
    parts = [_over_topics(table[a[own]] - table[b[own]], language, topic) for own in batches]
    *tested, shared = np.hstack([(*vars(sure).values(), counts) for sure, counts in parts])
    return _comparison(has, ranked, means, relative, (a, b), _Sure(*tested), shared)


def _over_topics(rows: Floats, language: Codes, topic: Codes) -> tuple[_Sure, Floats]:
    """Each row's mean of its languages' means, and how many topics it rests on."""
    present, values = ~np.isnan(rows), np.nan_to_num(rows)
    member = np.eye(language.max() + 1)[language]
    counts = present @ member
    means, entered = ratio(values @ member, counts, 0), (counts > 0).sum(axis=1)
    weights = ratio(1, np.sqrt(counts * np.maximum(counts - 1, 0)) * entered[:, None], 0)
    pulls = present * (values - means[:, language]) * weights[:, language]
    order = np.argsort(topic, kind="stable")
    starts = np.flatnonzero(np.diff(topic[order], prepend=-1))
    variance = (np.add.reduceat(pulls[:, order], starts, axis=1) ** 2).sum(axis=1)
    topics = np.logical_or.reduceat(present[:, order], starts, axis=1).sum(axis=1)
    variance[counts.max(axis=1) < 2] = np.nan
    freedom = np.maximum(np.minimum(topics - 1, counts.sum(axis=1) - entered), 1)
    return _Sure(ratio(means.sum(axis=1), entered), variance, freedom), topics


def _present(data: Observations, systems: int, factor: str) -> Floats:
    found = np.zeros((systems, data.count(factor)))
    found[data.system, data.unit(factor)] = 1
    return found


def _ranked(has: Floats, *left_out: Collection[int]) -> Mask:
    ranked: Mask = has.sum(axis=1) > 0
    ranked[[system for some in left_out for system in some if system < len(has)]] = False
    return ranked


def _pairs(has: Floats) -> tuple[Codes, Codes]:
    a, b = np.nonzero(np.triu(has @ has.T >= FEWEST_TOPICS, 1))
    return a, b


def _weights(
    data: Observations, systems: int, forfeit: Forfeit | None
) -> tuple[Floats, Floats, Floats]:
    """Each grade's share of its system's mean, the means, and the variance that forfeits add."""
    languages = forfeit.handed_in.shape[1] if forfeit else int(data.language.max()) + 1
    place, summary = data.system * languages + data.language, data.unit("lst")

    def total(values: Floats) -> Floats:
        return np.bincount(place, values, systems * languages).astype(float).reshape(systems, -1)

    weights = 1 / np.bincount(summary)[summary]
    summaries = total(weights)
    own = ratio(total(weights * data.value), summaries, 0)
    share, floor = (forfeit.handed_in, forfeit.value) if forfeit else (np.ones_like(own), 0.0)
    counted = (summaries > 0) | (share == 0)
    part = ratio(counted, counted.sum(axis=1, keepdims=True), 0)
    means = (part * (share * own + (1 - share) * floor)).sum(axis=1)
    # Which topics a system skips is chance too. They may be the same ones in every language.
    skipping = part * abs(own - floor) * share * np.sqrt(ratio(1 - share, summaries, 0))
    weights = weights * ratio(part * share, summaries, 0).ravel()[place]
    return weights, means, skipping.sum(axis=1) ** 2


def _shares(data: Observations, weights: Floats, model: Components, scale: Floats) -> Floats:
    """For each factor and two systems, the sum over units of the product of their weights."""
    systems, found = len(scale), []
    for factor in model.variances:
        unit, count = data.unit(factor), data.count(factor)
        if "s" in factor:
            squares = np.bincount(data.system, weights * np.bincount(unit, weights)[unit], systems)
            found.append(np.diag(squares * (scale if "t" in factor else np.maximum(scale, 1))))
        else:
            table = np.bincount(data.system * count + unit, weights, systems * count)
            found.append(table.reshape(systems, count) @ table.reshape(systems, count).T)
    return np.array(found)


def _comparison(
    has: Floats,
    ranked: Mask,
    means: _Sure,
    relative: _Sure,
    pairs: tuple[Codes, Codes],
    tested: _Sure,
    shared: np.ndarray,
    shaffer: bool = False,
) -> Comparison:
    among = int(has.any(axis=1).sum()) * shaffer
    differences = _differences(pairs, tested, shared, among) if len(shared) else []
    best, worst = np.ones(len(has), int), np.full(len(has), ranked.sum())
    for one in differences:
        if one.significant and ranked[one.first] and ranked[one.second]:
            best[one.second] += 1
            worst[one.first] -= 1
    topics = has.sum(axis=1).astype(int)
    unknown = np.where(topics < FEWEST_TOPICS, np.nan, 0)
    wide = margin(means.variance, means.freedom) + unknown
    narrow = margin(relative.variance, relative.freedom) + unknown
    found = {
        int(n): Mean(
            float(means.value[n]),
            known(means.value[n] - wide[n]),
            known(means.value[n] + wide[n]),
            int(topics[n]),
            known(narrow[n]) if ranked.sum() > 1 else None,
            (int(best[n]), int(worst[n])) if ranked[n] else None,
        )
        for n in np.argsort(-means.value.round(12), kind="stable")
        if topics[n]
    }
    return Comparison(found, differences)


def _differences(
    pairs: tuple[Codes, Codes], tested: _Sure, shared: np.ndarray, among: int
) -> list[Difference]:
    kept = (shared >= FEWEST_TOPICS) & ~np.isnan(tested.variance)
    a, b, n = pairs[0][kept], pairs[1][kept], shared[kept].astype(int)
    gap, variance, freedom = tested.value[kept], tested.variance[kept], tested.freedom[kept]
    size = np.where(abs(gap) > NOTHING, abs(gap), 0)
    # Without any spread t is infinite, so the sign test answers instead.
    by_sign = np.where(size > 0, 2.0 ** (1 - n), 1)
    p = holm(np.where(variance > NOTHING**2, p_values(size, variance, freedom), by_sign), among)
    reach, swapped = margin(variance, freedom), gap < -NOTHING
    columns = (np.where(swapped, b, a), np.where(swapped, a, b), size, size - reach, size + reach)
    order = np.lexsort((-size, p))
    rows = zip(
        *(column[order].tolist() for column in (*columns, np.sqrt(variance), p, n)), strict=True
    )
    return [Difference(*row) for row in rows]
