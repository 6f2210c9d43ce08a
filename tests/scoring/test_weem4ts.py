from itertools import pairwise
from math import hypot

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.domain.errors import AnnotatorError
from annotator.scoring import ScoringSettings, score
from annotator.scoring.metrics import signature
from annotator.scoring.vectors import Vectors
from annotator.scoring.weem4ts import WordMatch, explain

# tornado·cyclone = 0.8, hit·loss = 0.6, city·yesterday = -1. "caused" and "great" have no vector.
TABLE = {
    "yesterday": (1, 0, 0, 0),
    "cyclone": (0, 2, 0, 0),
    "typhoon": (0, 2, 0, 0),
    "tornado": (0, 4, 3, 0),
    "hit": (0, 0, 4, 3),
    "loss": (0, 0, 0, 1),
    "city": (-1, 0, 0, 0),
}
TOY = Vectors.from_words("toy", TABLE)
CANDIDATE, REFERENCE = "Yesterday tornado hit the city", "Yesterday cyclone caused great loss"


def weem4ts(candidate, *references, alpha=0.8):
    settings = ScoringSettings(alpha=alpha)
    (found,) = score(
        [candidate], references, "en", metrics="weem4ts", settings=settings, vectors=TABLE
    )
    return found["weem4ts"]


@pytest.mark.parametrize(
    ("candidate", "references", "expected"),
    [
        (CANDIDATE, [REFERENCE], 80 * (1 + 0.8 + 0.6 + 0) / 5 + 20 * 1 / 3),
        ("", [REFERENCE], 0),
        ("the of and", [REFERENCE], 0),
        (REFERENCE, ["", REFERENCE], 100),
        ("", [""], 0),
        ("tornado", [REFERENCE], 80 * 0.8 / 5),
        ("tornado", ["tornado"], 80),
        (REFERENCE, [REFERENCE], 100),
        ("caused great", [REFERENCE], 80 * 2 / 5 + 20),
        ("tornado caused", [REFERENCE], 80 * 1.8 / 5),  # a bigram starts with an exact match
        ("loss loss loss loss", ["loss city"], 80),  # divided by the longer text
        ("yesterday typhoon", ["cyclone yesterday typhoon"], 80 * 2 / 3 + 20),
        ("tornado", ["cyclone", "tornado"], (64 + 80) / 2),
    ],
)
def test_worked_examples(candidate, references, expected):
    assert weem4ts(candidate, *references) == pytest.approx(expected, abs=1e-4)


def test_alpha_weighs_recall_against_precision():
    assert weem4ts(CANDIDATE, REFERENCE, alpha=1) == pytest.approx(48)
    assert weem4ts(CANDIDATE, REFERENCE, alpha=0) == pytest.approx(100 / 3)


def test_explains_each_word():
    assert explain(CANDIDATE, REFERENCE, "en", TOY) == [
        WordMatch("yesterday", "yesterday", 1),
        WordMatch("tornado", "cyclone", pytest.approx(0.8)),
        WordMatch("hit", "loss", pytest.approx(0.6)),
        WordMatch("city", None, 0),
    ]


def test_signature_names_alpha_and_the_vectors():
    fields = signature("weem4ts", "en", ScoringSettings(alpha=0.5), TOY).split("|")
    assert {"alpha:0.5", "vectors:toy"} <= set(fields)


def test_never_falls_back_without_vectors():
    with pytest.raises(AnnotatorError, match="annotator vectors get"):
        score([CANDIDATE], [REFERENCE], "en", metrics="weem4ts")


def plain(candidate, reference):
    def weight(word, other):
        if word == other or word not in TABLE or other not in TABLE:
            return float(word == other)
        a, b = TABLE[word], TABLE[other]
        return max(0, sum(x * y for x, y in zip(a, b, strict=True)) / hypot(*a) / hypot(*b))

    def stands_for(word, other):
        nearest = max(reference, key=lambda r: (weight(word, r), r == word))
        return other == nearest and weight(word, other) > 0

    total = sum(max(weight(word, other) for other in reference) for word in candidate)
    hits = sum(
        any(a == c and stands_for(b, d) for c, d in pairwise(reference))
        for a, b in pairwise(candidate)
    )
    return 80 * total / max(len(candidate), len(reference)) + 20 * hits / (len(candidate) - 1)


texts = st.lists(st.sampled_from([*TABLE, "caused", "great"]), min_size=2, max_size=9)


@given(texts, texts, texts)
def test_the_matrix_product_equals_a_plain_loop(candidate, first, second):
    expected = (plain(candidate, first) + plain(candidate, second)) / 2
    assert weem4ts(*map(" ".join, (candidate, first, second))) == pytest.approx(expected, abs=1e-4)
