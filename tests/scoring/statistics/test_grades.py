"""LAG, standing and agreement."""

from math import sqrt

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from nltk.metrics import AnnotationTask, interval_distance

from annotator.domain.study.length import LengthRule
from annotator.scoring.statistics import agreement
from annotator.scoring.statistics.agreement import GraderAgreement, alpha, grader_agreement
from annotator.scoring.statistics.components import Observations
from annotator.scoring.statistics.grades import Standing, lag, standing
from annotator.scoring.statistics.inference import coded


def observed(rows):
    """From (grader, item, value), with each item a topic of one system."""
    graders, items, values = zip(*rows, strict=True)
    same = np.zeros(len(rows), int)
    return Observations(np.array(values, float), same, coded(items), coded(graders), same)


@pytest.mark.parametrize(
    ("length", "expected"), [(120, 2.5), (240, 5), (250, 5), (274, 4.5), (0, 0), (900, 0)]
)
def test_lag(length, expected):
    assert lag(5, length, LengthRule()) == pytest.approx(expected)


def test_a_language_not_entered_counts_one():
    found = standing({"en": 4, "fr": 4}, ["en", "fr", "el"])
    assert found == Standing(3, pytest.approx(sqrt(3 / 2)), partial=False)


@pytest.mark.parametrize("graded_languages", [["en"], ["en", "fr"]])
def test_an_ungraded_language_is_missing_rather_than_one(graded_languages):
    assert standing({"en": 4, "fr": None}, graded_languages) == Standing(4, None, partial=True)


def test_a_system_without_grades_has_no_standing():
    assert standing({"fr": None}, ["en"]) == Standing(None, None, partial=True)


@given(
    st.dictionaries(
        st.tuples(st.sampled_from("ABCD"), st.integers(0, 7)), st.integers(1, 5), min_size=10
    )
)
def test_alpha_equals_nltk(grades):
    rows = [(grader, item, value) for (grader, item), value in grades.items()]
    assume(alpha(rows) is not None)
    assert alpha(rows) == pytest.approx(AnnotationTask(rows, interval_distance).alpha())


@pytest.mark.parametrize(
    "rows",
    [
        [],
        [("A", 1, 3), ("A", 2, 4), ("B", 3, 5)],
        [("A", 1, 3), ("B", 1, 4), ("A", 2, 5)],
        [("A", 1, 3), ("B", 1, 3), ("A", 2, 3), ("B", 2, 3)],
    ],
)
def test_too_few_grades_give_no_alpha(rows):
    assert alpha(rows) is None


def test_grader_agreement():
    grades = {"A": [2, 4], "B": [2, 4], "C": [5, 3]}
    rows = [(grader, *grade) for grader, own in grades.items() for grade in enumerate(own)]
    found = dict(
        zip("ABCD", grader_agreement(observed([*rows, ("D", "alone", 1)])).values(), strict=True)
    )
    assert found["C"] == GraderAgreement(*map(pytest.approx, (2, 1, 2, 1)))
    assert (found["A"].offset, found["A"].distance) == pytest.approx((-0.5, 1))
    assert found["D"] == GraderAgreement(0, None, None, pytest.approx(alpha(rows)))


def test_the_worked_example_of_krippendorff():
    """From "Computing Krippendorff's Alpha-Reliability" (2011): four observers, with gaps."""
    table = ("123321412...", "1233224125.3", ".3332342251.", "12332441251.")
    rows = [(g, i, int(v)) for g, own in enumerate(table) for i, v in enumerate(own) if v != "."]
    assert agreement.interval_alpha(observed(rows)).value == pytest.approx(0.849, abs=5e-4)
    assert agreement.ordinal_alpha(observed(rows)) == pytest.approx(0.815, abs=5e-4)


def test_exact_agreement_kappa_and_alpha_apart_from_harshness():
    a, b = np.array([1, 2, 3, 4, 2, 3]), np.array([1, 3, 3, 5, 2, 4])
    data = observed([(g, i, v) for g, own in enumerate((a, b)) for i, v in enumerate(own)])
    assert agreement.exact_agreement(data) == 0.5
    by_chance = ((a[:, None] - b) ** 2).mean()
    assert agreement.weighted_kappa(data) == pytest.approx(1 - ((a - b) ** 2).mean() / by_chance)
    harsh = observed([(g, i, v + g) for g in range(2) for i, v in enumerate(a)])
    assert agreement.levelled_alpha(harsh) == pytest.approx(1)
