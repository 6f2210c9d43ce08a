from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import kendalltau, spearmanr

from annotator.domain.errors import AnnotatorError
from annotator.scoring import OrderComparison, compare_orders


def test_okazakis_example():
    found = compare_orders([5, 6, 7, 8, 1, 2, 9, 3, 4], [5, 6, 7, 9, 2, 8, 1, 3, 4])
    assert found.spearman == pytest.approx(0.85)
    assert found.kendall == pytest.approx(0.722, abs=5e-4)
    assert (found.continuity, found.moves) == (5 / 9, 2)


@pytest.mark.parametrize(
    ("judged", "corrected", "expected"),
    [
        ("abcd", "abcd", (1, 1, 1, 0)),
        ("abcd", "dcba", (-1, -1, 0, 3)),
        ("a", "a", (None, None, 1, 0)),
        ("", "", (None, None, None, 0)),
    ],
)
def test_extremes(judged, corrected, expected):
    assert compare_orders(judged, corrected) == OrderComparison(*expected)


@given(st.integers(2, 30).flatmap(lambda n: st.permutations(range(n))))
def test_rank_correlations_equal_scipy(order):
    found = compare_orders(order, sorted(order))
    assert found.spearman == pytest.approx(spearmanr(order, sorted(order)).statistic)
    assert found.kendall == pytest.approx(kendalltau(order, sorted(order)).statistic)


def test_moves_are_the_fewest_that_a_search_finds():
    start = tuple(range(5))
    fewest, queue = {start: 0}, [start]
    for order in queue:
        for source, target in permutations(range(5), 2):
            moved = list(order)
            moved.insert(target, moved.pop(source))
            if tuple(moved) not in fewest:
                fewest[tuple(moved)] = fewest[order] + 1
                queue.append(tuple(moved))
    assert {order: compare_orders(start, order).moves for order in permutations(start)} == fewest


@pytest.mark.parametrize(("judged", "corrected"), [("ab", "ac"), ("ab", "a"), ("aab", "abb")])
def test_orders_of_different_sentences_are_refused(judged, corrected):
    with pytest.raises(AnnotatorError, match="the same sentences"):
        compare_orders(judged, corrected)
