from math import sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from annotator.scoring.statistics import agreement, carelessness
from annotator.scoring.statistics.blocks import anova
from annotator.scoring.statistics.comparisons import compare_grades, compare_scores
from annotator.scoring.statistics.components import Observations
from annotator.scoring.statistics.inference import Estimate, holm
from tests.scoring.correlating import correlate


def by_topic(**systems):
    return {system: dict(enumerate(values)) for system, values in systems.items()}


def scores(*systems):
    """Each system's values by topic, with NaN for a topic that it lacks."""
    table = np.array(systems, float)
    system, topic = np.nonzero(~np.isnan(table))
    return compare_scores(Observations(table[system, topic], system, topic, system * 0, system * 0))


def test_a_scores_interval_is_students():
    values = np.random.default_rng(0).exponential(size=30)
    found = scores(values).means[0]
    assert (found.value, found.n) == (pytest.approx(values.mean()), 30)
    assert (found.low, found.high) == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval()
    )


def test_grades_of_a_full_table_get_the_textbooks_quasi_f_test():
    """With two systems, it is a test of the gaps' mean in a table of topics by graders."""
    random = np.random.default_rng(1)
    shapes = ((2, 12, 1), (2, 1, 6), (12, 6), (12, 1), 6, (2, 12, 6))
    values = sum(random.normal(size=shape) for shape in shapes)
    system, topic, grader = np.indices(values.shape).reshape(3, -1)
    [found] = compare_grades(
        Observations(values.ravel(), system, topic, grader, system * 0)
    ).differences
    gaps = values[0] - values[1]
    rest = gaps - gaps.mean(axis=0) - gaps.mean(axis=1, keepdims=True) + gaps.mean()
    squares = np.array(
        [
            6 * gaps.mean(axis=1).var(ddof=1),
            12 * gaps.mean(axis=0).var(ddof=1),
            -(rest**2).sum() / 55,
        ]
    )
    freedom = squares.sum() ** 2 / (squares**2 / [11, 5, 55]).sum()
    assert found.p == pytest.approx(stats.f.sf(72 * gaps.mean() ** 2 / squares.sum(), 1, freedom))


def test_two_values_give_no_interval():
    found = scores([1, 2]).means[0]
    assert (found.value, found.low, found.high) == (1.5, None, None)


def test_differences_are_paired_t_tests_with_holms_correction():
    a, b, c = [1, 2, 3, 4, 5], [2.1, 2.9, 4.2, 5, 6.3], [1.5, 1.9, 3.8, 4.1, 5.2]
    found = {("abc"[d.first], "abc"[d.second]): d for d in scores(a, b, c).differences}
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
    found = scores(*noise).differences
    assert len(found) == 45
    assert [d.first for d in found if d.significant] == [0] * 9


def test_differences_without_spread_or_shared_topics():
    assert scores([1, 2, 3], [1, 2, 3]).differences[0].p == 1
    assert scores([0.1, 0.2, 0.3], [0.2, 0.3, 0.4]).differences[0].p == 0.25
    assert scores([1, 2, 3, np.nan], [np.nan, 5, 4, 1]).differences == []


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


def test_anova_and_tukey_take_topics_as_blocks():
    # Means 2, 3 and 7 around 4. Without the topics' means, squares of 4/3 are left, on 4 freedoms.
    found = anova(by_topic(RO=[1, 2, 3], CO=[2, 3, 4], HO=[9], PO=[5, 7, 9]))
    assert (found.f, found.df_between, found.df_within) == (pytest.approx(63), 2, 4)
    assert found.p == pytest.approx((1 + 63 / 2) ** -2)
    assert [(pair.first, pair.second) for pair in found.pairs] == [
        ("RO", "CO"),
        ("RO", "PO"),
        ("CO", "PO"),
    ]
    assert [pair.difference for pair in found.pairs] == pytest.approx([-1, -5, -4])
    expected = stats.studentized_range.sf(np.array([1, 5, 4]) * 3, 3, 4)
    assert [pair.p for pair in found.pairs] == pytest.approx(expected)


def test_a_method_gains_nothing_by_lacking_a_hard_topic():
    [pair] = anova(by_topic(a=[9, 7, 8, 0], b=[8, 7, 6])).pairs
    assert (pair.difference, pair.p) == pytest.approx(
        (1, stats.ttest_rel([9, 7, 8], [8, 7, 6]).pvalue)
    )


@pytest.mark.parametrize("groups", [{}, {"a": [1, 2], "b": [3]}, {"a": [1, 1], "b": [2, 2]}])
def test_too_little_data_gives_no_anova(groups):
    assert anova(by_topic(**groups)) is None


def test_shaffers_multipliers_for_four_systems():
    """Equal pairs can number 6, 3, 2, 1 or 0, which gives 6, 3, 3, 3, 2, 1."""
    ps = 10.0 ** np.arange(-7, -1)
    assert holm(ps, 4) == pytest.approx(ps * [6, 3, 3, 3, 2, 1])


_PLACES = st.tuples(*(st.integers(0, most) for most in (3, 4, 2, 1)))


@settings(max_examples=120)
@given(st.dictionaries(_PLACES, st.sampled_from([1, 3, 3, 5]), min_size=1, max_size=60))
def test_any_sparse_design_gives_sound_figures_or_none(grades):
    data = Observations(np.array([*grades.values()], float), *np.array([*grades]).T)
    for incomplete in ((), (0, 2)):
        found = compare_grades(data, incomplete)
        for system, mean in found.means.items():
            own = data.value[data.system == system]
            assert own.min() - 1e-9 <= mean.value <= own.max() + 1e-9
            assert mean.low is None or mean.low <= mean.value <= mean.high
            assert mean.ranks is None or mean.ranks[0] <= mean.ranks[1]
        assert all(0 <= t.p <= 1 and t.low <= t.difference <= t.high for t in found.differences)
    alpha = agreement.interval_alpha(data)
    assert alpha is None or alpha.low is None or alpha.low <= alpha.value <= alpha.high
    assert {doubt.grader for doubt in carelessness.doubts([data])} <= set(data.grader)
