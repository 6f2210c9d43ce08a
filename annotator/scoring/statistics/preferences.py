"""Bradley-Terry strengths from comparisons of two summaries. A tie is half a win for each."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from annotator.domain.grouping import grouped
from annotator.scoring.statistics.inference import (
    FEWEST_TOPICS,
    Codes,
    Estimate,
    Floats,
    Mask,
    margin,
    satterthwaite,
    unit_sums,
    units,
)

TIE = 0.5
_MOST_STEPS, _CLOSE = 200, 1e-8


@dataclass(frozen=True)
class Duels:
    """One comparison at each index. Systems, topics and graders are numbers from 0."""

    left: Codes
    right: Codes
    score: Floats  # the left one's: 1, 0 or `TIE`
    topic: Codes
    grader: Codes

    def where(self, kept: Mask) -> "Duels":
        return Duels(*(column[kept] for column in vars(self).values()))


@dataclass(frozen=True)
class Strength(Estimate):
    """In log-odds, with a mean of 0 in its group. `n` counts comparisons."""

    group: int = 0  # systems that no chain of comparisons links are in different groups


@dataclass(frozen=True)
class Concord:
    pairs: int  # of answers by two graders about the same two summaries
    same: float
    beyond_chance: float | None  # Scott's pi, with either system as likely to win


def strengths(duels: Duels) -> dict[int, Strength]:
    """By system: the largest group first, and the strongest first in each."""
    found, groups = {}, _groups(duels)
    for number, group in enumerate(np.argsort(-np.bincount(groups), kind="stable")):
        members = np.flatnonzero(groups == group)
        if len(members) < 2:
            continue
        part = duels.where(groups[duels.left] == group)
        sides, centring = _sides(part, members), _centring(len(members))
        fit = _Fit.of(sides @ centring, part.score)
        values, counts = centring @ fit.values, abs(sides).sum(axis=0)
        reach = None
        if len(np.unique(part.topic)) >= FEWEST_TOPICS:
            reach = margin(*_variances(part, fit, centring))
        for n in np.argsort(-values.round(9), kind="stable"):
            value = float(values[n])
            low = high = None
            if reach is not None:
                low, high = value - float(reach[n]), value + float(reach[n])
            found[int(members[n])] = Strength(value, low, high, int(counts[n]), number)
    return found


def advantage(duels: Duels, holder: Floats) -> Estimate | None:
    """How often the summary with some trait wins between equally strong systems.

    `holder` is 1 where the left one has it, -1 where the right one has, and else 0. The interval
    is for these graders on other topics. None if the trait goes with the systems themselves.
    """
    from scipy.special import expit

    groups = _groups(duels)
    firsts = np.unique(groups, return_index=True)[1]
    sides = np.delete(_sides(duels, np.arange(len(groups))), firsts, axis=1)
    design = np.column_stack([sides, holder])
    if np.linalg.matrix_rank(design.T @ design) < design.shape[1]:
        return None
    fit, topics = _Fit.of(design, duels.score), len(np.unique(duels.topic))
    value, n = fit.values[-1], int(np.count_nonzero(holder))
    if topics < FEWEST_TOPICS:
        return Estimate(float(expit(value)), None, None, n)
    pulls = unit_sums(design @ fit.inverse[-1] * (duels.score - fit.chance), duels.topic)
    variance = max((pulls**2).sum() * topics / (topics - 1), fit.inverse[-1, -1] * fit.least_noise)
    reach = margin(variance, topics - 1)
    middle, low, high = (float(expit(value + way * reach)) for way in (0, -1, 1))
    return Estimate(middle, low, high, n)


def share(hits: Floats, topic: Codes) -> Estimate:
    """The mean of values from 0 to 1, with an interval for other topics."""
    value, pulls = float(hits.mean()), unit_sums(hits - hits.mean(), topic) / len(hits)
    if (topics := len(pulls)) < FEWEST_TOPICS:
        return Estimate(value, None, None, len(hits))
    reach = float(margin((pulls**2).sum() * topics / (topics - 1), topics - 1))
    return Estimate(value, max(value - reach, 0.0), min(value + reach, 1.0), len(hits))


def concord(duels: Duels) -> Concord | None:
    """How often two graders gave the same answer, whichever side each saw the summaries on."""
    first, second = np.minimum(duels.left, duels.right), np.maximum(duels.left, duels.right)
    score = np.where(first == duels.left, duels.score, 1 - duels.score)
    answers = zip(duels.grader.tolist(), score.tolist(), strict=True)
    by_pair = grouped(zip(units(duels.topic, first, second).tolist(), answers, strict=True))
    both = [(a, b) for own in by_pair.values() for (g, a), (h, b) in combinations(own, 2) if g != h]
    if not both:
        return None
    pairs = np.array(both)
    same, ties = float(np.mean(pairs[:, 0] == pairs[:, 1])), float(np.mean(pairs == TIE))
    chance = ties**2 + (1 - ties) ** 2 / 2
    return Concord(len(both), same, (same - chance) / (1 - chance) if chance < 1 else None)


def _groups(duels: Duels) -> Codes:
    from scipy import sparse
    from scipy.sparse.csgraph import connected_components

    size = max(duels.left.max(), duels.right.max()) + 1
    met = sparse.coo_array((np.ones(len(duels.left)), (duels.left, duels.right)), (size, size))
    return np.asarray(connected_components(met, directed=False)[1])


def _sides(duels: Duels, systems: Codes) -> Floats:
    found: Floats = 1.0 * (duels.left[:, None] == systems) - (duels.right[:, None] == systems)
    return found


def _centring(systems: int) -> Floats:
    """Turns the leads over the first system into strengths with a mean of 0."""
    return (np.eye(systems) - 1 / systems)[:, 1:]


@dataclass(frozen=True)
class _Fit:
    """Logistic regression with Firth's penalty, which keeps an unbeaten system's value finite."""

    design: Floats
    score: Floats
    values: Floats
    chance: Floats
    inverse: Floats  # of the information matrix

    @classmethod
    def of(cls, design: Floats, score: Floats) -> "_Fit":
        from scipy.special import expit

        values = np.zeros(design.shape[1])
        for _ in range(_MOST_STEPS):
            chance = expit(design @ values)
            weight = chance * (1 - chance)
            inverse = np.linalg.inv(design.T * weight @ design)
            leverage = weight * (design @ inverse * design).sum(axis=1)
            slope = design.T @ (score - chance + leverage * (0.5 - chance))
            step = np.linalg.solve(design.T * (weight * (1 + leverage)) @ design, slope)
            if (longest := abs(step).max()) < _CLOSE:
                break
            values = values + step / max(longest, 1)
        return cls(design, score, values, chance, inverse)

    @property
    def least_noise(self) -> float:
        """The share of a coin's variance that is left with ties. Unanimity is never certainty."""
        spared = np.count_nonzero(self.score == TIE) / 4 / (self.chance * (1 - self.chance)).sum()
        return max(1 - float(spared), 0.25)


def _variances(duels: Duels, fit: _Fit, centring: Floats) -> tuple[Floats, Floats]:
    """Each strength's variance over topics and graders, and its degrees of freedom.

    A system's strength shifts with the topic, the grader, and the two together. How far is found
    by moments, pooled over systems: each factor's squared residuals are set to their expectation.
    """
    from scipy import sparse

    root, rows = np.sqrt(fit.chance * (1 - fit.chance)), np.arange(len(duels.score))
    design, residuals = fit.design * root[:, None], (duels.score - fit.chance) / root
    system = np.concatenate([duels.left, duels.right])
    factors = [sparse.eye_array(len(rows), format="csr")]
    for level in (duels.topic, duels.grader, units(duels.topic, duels.grader)):
        place = np.tile(rows, 2), units(np.tile(level, 2), system)
        factors.append(sparse.csr_array((np.concatenate([root, -root]), place)))
    if len(np.unique(duels.grader)) == 1:  # the result then holds for that grader alone
        factors = factors[:2]
    reached = [factor.T @ design for factor in factors]
    spreads = [fit.inverse @ own.T @ own for own in reached]

    def expected(a: int, b: int) -> float:
        shared = factors[a].T @ factors[b]
        fitted = np.trace(fit.inverse @ reached[a].T @ (shared @ reached[b]))
        return float(shared.power(2).sum() - 2 * fitted + np.trace(spreads[a] @ spreads[b]))

    count = range(len(factors))
    moments = np.array([[expected(a, b) for b in count] for a in count])
    squares = np.array([((factor.T @ residuals) ** 2).sum() for factor in factors])
    costs = np.array([np.diag(centring @ own @ fit.inverse @ centring.T) for own in spreads])
    solve = np.linalg.pinv(moments, 1e-9, hermitian=True)
    parts = np.maximum(solve @ squares, 0)[:, None] * costs
    freedoms = np.maximum(moments[0] ** 2 / np.maximum(np.diag(moments), _CLOSE), 1)
    return np.maximum(parts.sum(axis=0), costs[0] * fit.least_noise), satterthwaite(parts, freedoms)
