"""A quick, seeded run of the benchmark. Its bounds allow for there being few campaigns."""

import pytest

from annotator.project.results.correlations import Level
from tests.benchmarks import conclusions
from tests.benchmarks.conclusions import CASES
from tests.simulation import Case


@pytest.mark.parametrize("name", ["30 topics", "Uneven loads, mixed summaries", "Yes or no"])
def test_equal_systems_seldom_differ_and_intervals_cover(name):
    assert conclusions.false_tables(CASES[name], 100) <= 0.07
    covered, placed, found = conclusions.means(CASES[name], 60)
    assert 0.9 <= covered <= 0.99
    assert 0.9 <= placed <= 0.99
    assert found > 0.03


def test_the_planned_difference_is_found_four_times_in_five():
    assert conclusions.delivered(Case(people=9), 100)[1] == pytest.approx(0.8, abs=0.07)


def test_careless_graders_are_caught_and_honest_ones_spared():
    found = {kind: conclusions.flagged(Case(), 150, kind) for kind in conclusions.GRADERS}
    assert max(found["honest"], found["harsh"]) <= 0.1
    assert min(found["random"], found["middling"], found["constant"]) >= 0.75


def test_correlations_intervals_cover_and_equal_metrics_seldom_differ():
    covered, false = conclusions.correlations(Case(), 100, Level.SUMMARY, "kendall")
    assert 0.9 <= covered <= 0.99
    assert false <= 0.07
