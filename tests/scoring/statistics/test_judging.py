"""Bradley-Terry strengths, agreement on spans, and controls."""

from math import log

import numpy as np
import pytest
from nltk.metrics.agreement import AnnotationTask

from annotator.scoring.statistics import attention, preferences
from annotator.scoring.statistics.preferences import Duels
from annotator.scoring.statistics.spans import MarkedText, span_agreement
from tests.benchmarks import preferences as simulated


def duels(*rows):
    """Each is (left, right, score), in a topic of its own and by one of three graders."""
    left, right, score = map(np.array, zip(*rows, strict=True))
    return Duels(left, right, score.astype(float), np.arange(len(rows)), np.arange(len(rows)) % 3)


@pytest.mark.parametrize(("wins", "ties", "losses"), [(7, 0, 3), (4, 4, 2), (10, 0, 0), (0, 5, 0)])
def test_two_systems_are_apart_by_their_log_odds_with_half_a_win_added(wins, ties, losses):
    found = preferences.strengths(
        duels(*[(0, 1, 1)] * wins, *[(0, 1, 0.5)] * ties, *[(1, 0, 1)] * losses)
    )
    gap = log((wins + ties / 2 + 0.5) / (losses + ties / 2 + 0.5))

    assert [found[0].value, found[1].value] == pytest.approx([gap / 2, -gap / 2], abs=1e-6)
    assert -9 < found[0].low < found[0].value < found[0].high < 9


def test_many_comparisons_give_the_maximum_likelihood_strengths():
    own, _ = simulated.study(np.random.default_rng(1), simulated.schedule(5, 150, 4, 2), 5, 4)
    found = preferences.strengths(own)
    plain, _ = simulated.plain_fit(own.left, own.right, own.score, 5)

    assert [found[n].value for n in range(5)] == pytest.approx(plain, abs=0.01)


def test_groups_that_never_met_are_each_centred():
    found = preferences.strengths(duels((0, 1, 1), (1, 2, 1), (0, 2, 1), (4, 5, 0), (4, 5, 0)))

    assert {n: own.group for n, own in found.items()} == {0: 0, 1: 0, 2: 0, 4: 1, 5: 1}
    assert found[5].value == pytest.approx(log(5) / 2) and found[5].low is None
    assert sum(found[n].value for n in range(3)) == pytest.approx(0)


def test_intervals_cover_where_the_textbook_s_do_not():
    ours, textbook, _ = simulated.coverage((9, 30, 3, 3, 2), 60)
    assert 0.92 <= ours <= 0.98 and textbook < 0.85


def test_a_side_bias_is_told_from_strength():
    biased = duels(*[(0, 1, 1), (1, 0, 1), (0, 1, 1), (1, 0, 0.5)] * 10)
    fixed_sides = duels(*[(0, 1, 1), (0, 1, 0), (0, 1, 1)] * 10)

    assert preferences.advantage(biased, np.ones(40)).low > 0.5
    assert preferences.advantage(fixed_sides, np.ones(30)) is None


def test_graders_agree_whichever_side_they_saw_a_summary_on():
    own = duels((0, 1, 1), (1, 0, 0), (0, 1, 0.5))
    found = preferences.concord(Duels(own.left, own.right, own.score, np.zeros(3, int), own.grader))
    assert (found.pairs, found.same, found.beyond_chance) == (3, 1 / 3, pytest.approx(0))


def test_alpha_on_words_is_nltk_s():
    a, b = "a", "b"
    texts = [
        MarkedText(1, 8, [[(range(3), a)], [(range(2, 4), a)], []]),
        MarkedText(2, 5, [[(range(1, 2), a), (range(4, 5), b)], [(range(4, 5), a)]]),
        MarkedText(3, 6, [[], []]),
    ]
    labels = [
        (grader, f"{text.topic} {word}", any(word in words for words, _ in marks))
        for text in texts
        for grader, marks in enumerate(text.marks)
        for word in range(text.words)
    ]
    found = span_agreement(texts)

    assert found.alpha.value == pytest.approx(AnnotationTask(labels).alpha())
    assert (found.overlap, found.same_category) == (4 / 7, 2 / 4)


@pytest.mark.parametrize("number", [3, 10])
def test_controls_rarely_accuse_an_honest_grader(number):
    honest, random = simulated.controls(number, 2, 400)
    assert honest <= 0.01 and random == pytest.approx(attention.caught(number), abs=0.07)
