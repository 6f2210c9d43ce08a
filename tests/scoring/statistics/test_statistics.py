from math import sqrt

import numpy as np
import pytest
from scipy import stats

from annotator.scoring.statistics.estimates import (
    Estimate,
    anova,
    correlate,
    mean_interval,
    paired_differences,
)


def by_topic(**systems):
    return {system: dict(enumerate(values)) for system, values in systems.items()}


@pytest.mark.parametrize("n", [30, 1500])
def test_mean_interval_is_close_to_scipys(n):
    values = np.random.default_rng(0).exponential(size=n)
    found = mean_interval(values)
    low, high = stats.bootstrap(
        [values], np.mean, method="percentile", batch=500, rng=1
    ).confidence_interval
    assert (found.value, found.n) == (pytest.approx(values.mean()), n)
    assert (found.low, found.high) == pytest.approx((low, high), abs=0.04 * (high - low))
    assert mean_interval(values[::-1]) == found


def test_two_values_give_no_interval():
    assert mean_interval([1, 2]) == Estimate(1.5, None, None, 2)


def test_differences_are_paired_t_tests_with_holms_correction():
    a, b, c = [1, 2, 3, 4, 5], [2.1, 2.9, 4.2, 5, 6.3], [1.5, 1.9, 3.8, 4.1, 5.2]
    found = {(d.first, d.second): d for d in paired_differences(by_topic(a=a, b=b, c=c))}
    ba, bc, ca = (stats.ttest_rel(*pair).pvalue for pair in ((b, a), (b, c), (c, a)))
    assert ba < bc < ca
    assert {pair: d.p for pair, d in found.items()} == pytest.approx(
        {("b", "a"): 3 * ba, ("b", "c"): 2 * bc, ("c", "a"): ca}
    )
    assert [pair for pair, d in found.items() if not d.significant] == [("c", "a")]
    assert (found["b", "a"].difference, found["b", "a"].n) == (pytest.approx(1.1), 5)


def test_ten_topics_can_tell_one_of_ten_systems_from_the_rest():
    noise = np.random.default_rng(3).normal(size=(10, 10))
    noise[0] += 5
    found = paired_differences(by_topic(**{f"ID{i}": row for i, row in enumerate(noise.tolist())}))
    assert len(found) == 45
    assert [d.first for d in found if d.significant] == ["ID0"] * 9


def test_differences_without_spread_or_shared_topics():
    assert paired_differences(by_topic(a=[1, 2, 3], b=[1, 2, 3]))[0].p == 1
    assert paired_differences(by_topic(a=[0.1, 0.2, 0.3], b=[0.2, 0.3, 0.4]))[0].p == 0.25
    assert paired_differences({"a": {1: 1, 2: 2, 3: 3}, "b": {2: 5, 3: 4, 4: 1}}) == []


XS, YS = [1, 2, 3, 4, 5, 6, 7, 80], [2, 1, 4, 3, 6, 5, 8, 7]


def test_pearsons_interval_equals_scipys():
    found, expected = correlate(XS, YS, "pearson"), stats.pearsonr(XS, YS)
    assert found.value == pytest.approx(expected.statistic)
    assert (found.low, found.high) == pytest.approx(tuple(expected.confidence_interval()))


@pytest.mark.parametrize(
    ("method", "value", "error"),
    [
        ("spearman", 19 / 21, sqrt((1 + (19 / 21) ** 2 / 2) / 5)),
        ("kendall", 5 / 7, sqrt(0.437 / 4)),
    ],
)
def test_rank_correlations(method, value, error):
    found = correlate(XS, YS, method)
    assert (found.value, found.n) == (pytest.approx(value), 8)
    ends = np.tanh(np.arctanh(value) + np.array([-1.96, 1.96]) * error)
    assert [found.low, found.high] == pytest.approx(ends, abs=1e-4)


def test_rounding_error_does_not_break_a_tie():
    exact = correlate([0.3, 0.3, 1, 2, 3], [1, 2, 3, 5, 4], "kendall")
    assert correlate([0.3, 0.1 + 0.2, 1, 2, 3], [1, 2, 3, 5, 4], "kendall") == exact


@pytest.mark.parametrize("method", ["pearson", "spearman", "kendall"])
def test_too_little_data_gives_no_correlation(method):
    assert correlate([1, 2, 3], [1, 3, 2], method) is None
    assert correlate(XS, [3] * 8, method) is None
    assert correlate(XS, XS, method) == Estimate(pytest.approx(1), None, None, 8)


def test_anova_and_tukey():
    # Means 2, 3 and 7 around 4, and a variance of 1 within each group: F = 3 × 14 / 2.
    found = anova({"RO": [1, 2, 3], "CO": [2, 3, 4], "HO": [9], "PO": [6, 7, 8]})
    assert (found.f, found.df_between, found.df_within) == (pytest.approx(21), 2, 6)
    assert found.p == pytest.approx((1 + 21 / 3) ** -3)
    pairs = [(pair.first, pair.second, pair.difference) for pair in found.pairs]
    assert pairs == [("RO", "CO", -1), ("RO", "PO", -5), ("CO", "PO", -4)]
    expected = stats.studentized_range.sf(np.array([1, 5, 4]) * sqrt(3), 3, 6)
    assert [pair.p for pair in found.pairs] == pytest.approx(expected)


@pytest.mark.parametrize("groups", [{}, {"a": [1, 2], "b": [3]}, {"a": [1, 1], "b": [2, 2]}])
def test_too_little_data_gives_no_anova(groups):
    assert anova(groups) is None


def test_anova_takes_one_group_without_spread():
    assert anova({"a": [1.0, 1.0, 1.0], "b": [1, 2, 3]}).f == pytest.approx(3)
