"""How well graders agree: Krippendorff's alpha, exact agreement and weighted kappa."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from annotator.scoring.statistics.components import Observations
from annotator.scoring.statistics.inference import (
    FEWEST_TOPICS,
    NOTHING,
    Codes,
    Estimate,
    Floats,
    coded,
    known,
    margin,
    ratio,
    unit_means,
    unit_sums,
)

FEWEST_FOR_KAPPA = 5  # summaries that two graders share


@dataclass(frozen=True)
class GraderAgreement:
    n: int
    """How many of the grader's summaries someone else graded too."""
    offset: float | None
    """The mean of the grader's grade minus the others' mean: above 0 is lenient."""
    distance: float | None
    """The mean size of that difference."""
    alpha_without: float | None
    """The other graders' alpha."""


def alpha(grades: Iterable[tuple[Hashable, Hashable, float]]) -> float | None:
    """Alpha with the interval distance, over (grader, item, value).

    None unless two items have two grades each, and None if all of those grades are equal.
    """
    if not (rows := list(grades)):
        return None
    _, items, values = zip(*rows, strict=True)
    return known(float(_alpha(_terms(_sums(np.array(values, float), coded(items))).sum(axis=0))))


def _sums(values: Floats, item: Codes) -> Floats:
    """For each grade, the count, the sum and the sum of squares of its item's grades, and then
    the same three of the grade alone."""
    values = values - values.mean()
    own = np.column_stack([np.ones(len(values)), values, values**2])
    return np.stack([np.column_stack([np.bincount(item, c) for c in own.T])[item], own])


def _of_items(sums: Floats) -> Floats:
    """What an item adds to alpha: itself, its count, sum, squares and disagreement."""
    count, total, squares = sums.T
    apart = ratio(count * squares - total**2, count - 1, 0)
    found: Floats = np.column_stack([np.ones(len(sums)), sums, apart]) * (count > 1)[:, None]
    return found


def _terms(sums: Floats) -> Floats:
    """Each grade's share of its item's terms."""
    return _of_items(sums[0]) / sums[0, :, :1]


def _alpha(terms: Floats) -> Floats:
    items, count, total, squares, apart = terms.T
    expected = ratio(count * squares - total**2, count - 1, 0)
    return 1 - ratio(apart, np.where((items > 1.5) & (expected > 1e-9), expected, 0))


def _without_each_grader(sums: Floats, grader: Codes) -> Floats:
    lost = unit_sums(_of_items(sums[0]) - _of_items(sums[0] - sums[1]), grader)
    return _alpha(_terms(sums).sum(axis=0) - lost)


def _jackknife(replicates: Floats) -> float:
    replicates = replicates[~np.isnan(replicates)]
    return float(replicates.var() * (len(replicates) - 1)) if len(replicates) > 2 else 0.0


def interval_alpha(data: Observations) -> Estimate | None:
    """With a jackknife over topics, systems and, from three of them, graders.

    `n` counts the summaries with two grades or more.
    """
    sums = _sums(data.value, data.unit("lst"))
    terms = _terms(sums)
    total, twice = terms.sum(axis=0), terms[:, 0] > 0
    if (value := known(float(_alpha(total)))) is None:
        return None
    if data.where(twice).count("t") < FEWEST_TOPICS:
        return Estimate(value, None, None, round(total[0]))
    topics, systems, noise = (
        _jackknife(_alpha(total - unit_sums(terms[twice], data.unit(factor)[twice])))
        for factor in ("t", "s", "lst")
    )
    graders = _jackknife(_without_each_grader(sums[:, twice], data.grader[twice]))
    # Each jackknife holds the summaries' own noise, which is to count once. Without a grader
    # a summary has fewer grades, and so about half as much noise again.
    variance = max(topics, noise) + max(systems - noise, 0) + max(graders - 1.5 * noise, 0)
    reach = float(margin(variance, np.inf))
    return Estimate(value, max(value - reach, -1), min(value + reach, 1), round(total[0]))


def _plain_alpha(values: Floats, data: Observations) -> float | None:
    return known(float(_alpha(_terms(_sums(values, data.unit("lst"))).sum(axis=0))))


def shared(data: Observations) -> Observations:
    """The grades of the summaries that have two or more."""
    summary = data.unit("lst")
    return data.where(np.bincount(summary)[summary] > 1)


def ordinal_alpha(data: Observations) -> float | None:
    """The ordinal distance between two grades is the interval distance between their mid-ranks."""
    if not len((data := shared(data)).value):
        return None
    _, places, counts = np.unique(data.value, return_inverse=True, return_counts=True)
    return _plain_alpha((np.cumsum(counts) - counts / 2)[places], data)


def levelled_alpha(data: Observations) -> float | None:
    """Once each grader's harshness is taken off, which changes no ranking."""
    if not len((data := shared(data)).value):
        return None
    values = data.value
    for _ in range(5):  # graders who share only some summaries need several rounds
        values = values - unit_means(values - unit_means(values, data.unit("lst")), data.unit("g"))
    return _plain_alpha(values, data)


def exact_agreement(data: Observations) -> float | None:
    """The share of the pairs of grades of one summary that are equal."""
    summary = data.unit("lst")
    same = np.bincount(summary)
    alike = np.unique(np.column_stack([summary, data.value]), axis=0, return_counts=True)[1]
    return known(float(ratio(alike @ (alike - 1), same @ (same - 1))))


def weighted_kappa(data: Observations) -> float | None:
    """Cohen's, with squared distances. Each pair of graders weighs by the summaries it shares."""
    from nltk.metrics import AnnotationTask, interval_distance

    by_summary = defaultdict(list)
    by_pair: dict[tuple[int, int], list[tuple[int, int, float]]] = defaultdict(list)
    columns = (data.grader.tolist(), data.unit("lst").tolist(), data.value.tolist())
    for row in sorted(zip(*columns, strict=True)):
        by_summary[row[1]].append(row)
    for rows in by_summary.values():
        for a, b in combinations(rows, 2):
            by_pair[a[0], b[0]] += [a, b]
    found = [
        (AnnotationTask(rows, interval_distance).weighted_kappa(), len(rows))
        for rows in by_pair.values()
        if len(rows) >= 2 * FEWEST_FOR_KAPPA and len({value for *_, value in rows}) > 1
    ]
    return sum(k * n for k, n in found) / sum(n for _, n in found) if found else None


def grader_agreement(data: Observations) -> dict[int, GraderAgreement]:
    """How each grader stands to the others who graded the same summaries."""
    sums = _sums(data.value, data.unit("lst"))
    others = sums[0] - sums[1]
    compared = others[:, 0] > NOTHING
    gaps = (sums[1, :, 1] - ratio(others[:, 1], others[:, 0], 0)) * compared
    counts, *totals = unit_sums(np.column_stack([compared, gaps, abs(gaps)]), data.grader).T
    figures = (*ratio(totals, counts), _without_each_grader(sums, data.grader))
    return {
        int(grader): GraderAgreement(round(n), *map(known, own))
        for grader, n, *own in zip(np.unique(data.grader), counts, *figures, strict=True)
    }
