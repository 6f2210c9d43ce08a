"""Intervals, significance and correlation. Too little data gives None, never a number."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import atanh, isclose, sqrt, tanh
from statistics import NormalDist, fmean, stdev
from typing import Literal

Method = Literal["pearson", "spearman", "kendall"]

LEVEL = 0.05
FEWEST_VALUES = 3
FEWEST_POINTS = 4
_RESAMPLES = 10_000
_SEED = 2011
_DRAWS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval. The ends are None where the data allow no interval."""

    value: float
    low: float | None
    high: float | None
    n: int


@dataclass(frozen=True)
class Difference:
    """`first` leads `second` by `difference` over their `n` shared topics. `p` is corrected."""

    first: str
    second: str
    difference: float
    p: float
    significant: bool
    n: int


@dataclass(frozen=True)
class Tukey:
    """`difference` is the mean of `first` minus the mean of `second`."""

    first: str
    second: str
    difference: float
    p: float


@dataclass(frozen=True)
class Anova:
    f: float
    p: float
    df_between: int
    df_within: int
    pairs: tuple[Tukey, ...]


def mean_interval(values: Iterable[float]) -> Estimate:
    """The mean of at least one value, with a seeded percentile bootstrap interval."""
    import numpy as np

    sample = np.array(sorted(values), float)
    mean, n = fmean(sample), len(sample)
    if n < FEWEST_VALUES:
        return Estimate(mean, None, None, n)
    random = np.random.default_rng(_SEED)
    step = max(_DRAWS_AT_ONCE // n, 1)
    means = [
        random.choice(sample, (min(step, _RESAMPLES - done), n)).mean(axis=1)
        for done in range(0, _RESAMPLES, step)
    ]
    low, high = np.quantile(np.concatenate(means), [LEVEL / 2, 1 - LEVEL / 2]).tolist()
    # Rounding can leave the mean of equal values a hair outside their interval.
    return Estimate(mean, min(low, mean), max(high, mean), n)


def paired_differences(scores: Mapping[str, Mapping[str, float]]) -> list[Difference]:
    """Paired t-tests over topics with Holm's correction, from each system's score by topic.

    A rank or sign-flip test would not do: with 10 topics its p is never below 2/1024, which no
    longer passes once it is corrected for 45 pairs. Pairs with too few shared topics are left out.
    """
    tests = []
    for first, second in combinations(scores, 2):
        theirs = scores[second]
        gaps = [value - theirs[topic] for topic, value in scores[first].items() if topic in theirs]
        if len(gaps) >= FEWEST_VALUES:
            mean = fmean(gaps)
            ahead, behind = (first, second) if mean >= 0 else (second, first)
            tests.append(Difference(ahead, behind, abs(mean), _paired_p(gaps), False, len(gaps)))
    corrected = _holm([test.p for test in tests])
    return [replace(t, p=p, significant=p < LEVEL) for t, p in zip(tests, corrected, strict=True)]


def _paired_p(gaps: Sequence[float]) -> float:
    from scipy.special import stdtr

    n = len(gaps)
    if _constant(gaps):
        # Without any spread t is infinite, so the sign test answers instead.
        return 1.0 if _constant([*gaps, 0.0]) else 2.0 ** (1 - n)
    return float(2 * stdtr(n - 1, -abs(fmean(gaps)) * sqrt(n) / stdev(gaps)))


def _holm(ps: Sequence[float]) -> list[float]:
    corrected, floor = [1.0] * len(ps), 0.0
    for rank, index in enumerate(sorted(range(len(ps)), key=ps.__getitem__)):
        floor = max(floor, ps[index] * (len(ps) - rank))
        corrected[index] = min(floor, 1.0)
    return corrected


def _constant(values: Sequence[float]) -> bool:
    return isclose(min(values), max(values), abs_tol=1e-12)


def correlate(xs: Sequence[float], ys: Sequence[float], method: Method) -> Estimate | None:
    """A correlation with its Fisher z interval. None for few points, or if one side is constant."""
    from scipy import stats

    n = len(xs)
    if n < FEWEST_POINTS or _constant(xs) or _constant(ys):
        return None
    measure = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}
    # Means that are equal on paper can differ in the last bit, which must not break their tie.
    r = float(measure[method](*([round(v, 12) for v in side] for side in (xs, ys))).statistic)
    # The variance of z is spread / (n - lost), approximately so for the rank methods.
    spread, lost = {"pearson": (1, 3), "spearman": (1 + r * r / 2, 3), "kendall": (0.437, 4)}[
        method
    ]
    if n <= lost or isclose(abs(r), 1):
        return Estimate(r, None, None, n)
    margin = NormalDist().inv_cdf(1 - LEVEL / 2) * sqrt(spread / (n - lost))
    return Estimate(r, tanh(atanh(r) - margin), tanh(atanh(r) + margin), n)


def anova(groups: Mapping[str, Sequence[float]]) -> Anova | None:
    """One-way ANOVA and Tukey's test over the groups that have at least two values.

    None with fewer than two such groups, or if none of them varies.
    """
    from scipy import stats

    kept = {name: values for name, values in groups.items() if len(values) > 1}
    if len(kept) < 2 or all(map(_constant, kept.values())):
        return None
    names, samples = list(kept), list(kept.values())
    overall, tukey = stats.f_oneway(*samples), stats.tukey_hsd(*samples)
    pairs = tuple(
        Tukey(names[i], names[j], float(tukey.statistic[i, j]), float(tukey.pvalue[i, j]))
        for i, j in combinations(range(len(names)), 2)
    )
    df_within = sum(map(len, samples)) - len(samples)
    return Anova(float(overall.statistic), float(overall.pvalue), len(names) - 1, df_within, pairs)
