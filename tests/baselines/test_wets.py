import pytest

from annotator.baselines.summarizers import SUMMARIZERS, SummaryRequest
from annotator.baselines.wets import automatic_references, rank_sentences, score_automatic
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.length import LengthRule, Unit
from annotator.scoring.vectors import Vectors

# Against "cyclone": tornado 0.8, rain 0.6, sunshine -1, market 0.
TOY = Vectors.from_words(
    "toy",
    {
        "cyclone": (1, 0, 0),
        "tornado": (4, 3, 0),
        "rain": (3, 4, 0),
        "sunshine": (-1, 0, 0),
        "market": (0, 0, 1),
    },
)
BODIES = [
    "A cyclone struck. The market closed. Rain and a tornado.",  # 0 and (0.6 + 0.8) / 2
    "The cyclone struck a tornado. Sunshine and rain.",  # 0.8 / 1 and (0 + 0.6) / 2
]
RANKED = (
    "A cyclone struck. The cyclone struck a tornado. Rain and a tornado. Sunshine and rain. "
    "The market closed."
)


def wets(bodies, rule, language="en"):
    return SUMMARIZERS["wets"].summarize(
        SummaryRequest(bodies, bodies, language, rule, vectors=TOY)
    )


def rank(*sentences):
    return rank_sentences([sentence.split() for sentence in sentences], TOY)


def test_ranks_by_the_mean_best_cosine():
    assert wets(BODIES, LengthRule()) == RANKED


def test_a_word_seen_three_times_is_a_keyword():
    assert rank("cyclone", "market bank", "tornado", "bank") == [0, 2, 1, 3]
    assert rank("cyclone", "market bank", "tornado", "bank bank") == [0, 3, 2, 1]


def test_only_five_frequent_words_are_keywords():
    assert rank("cyclone", "f f f", "rain", "a b c d e " * 4) == [0, 3, 2, 1]


def test_ties_keep_document_order_and_repeating_the_first_sentence_scores_nothing():
    assert rank("cyclone", "cyclone", "sunshine", "", "market", "rain") == [0, 5, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("bodies", "rule", "expected"),
    [
        ([], LengthRule(), ""),
        ([""], LengthRule(), ""),
        (["Cyclone"], LengthRule(), "Cyclone"),
        (["It is. So it is."], LengthRule(), "It is. So it is."),
        (["Rain fell.", "Rain fell."], LengthRule(), "Rain fell."),
        (BODIES, LengthRule(8, 10), "A cyclone struck. The cyclone struck a tornado."),
        (BODIES, LengthRule(9, 10), "A cyclone struck. The cyclone struck a tornado. Rain and"),
    ],
)
def test_stops_at_the_length(bodies, rule, expected):
    assert wets(bodies, rule) == expected


def test_chinese_is_cut_by_bytes():
    assert wets(["台风来袭。市场关闭。"], LengthRule(20, 22, Unit.BYTES), "zh") == "台风来袭。市场"


def test_the_reference_is_as_long_as_each_candidate():
    references = automatic_references(["", "x", "x x x x"], BODIES, "en", LengthRule(), TOY)
    assert references == ["", "A", "A cyclone struck. The"]


def test_any_metric_runs_against_wets():
    candidates = ["A tornado struck.", "", "A cyclone struck.", "Rain"]
    scores = score_automatic(
        candidates, BODIES, "en", LengthRule(), metrics="rouge1,weem4ts", vectors=TOY
    )
    assert [found["rouge1_r"] for found in scores] == pytest.approx([2 / 3, 0, 1, 0])
    assert [found["weem4ts"] for found in scores] == pytest.approx([80 * 1.8 / 2, 0, 100, 0])


@pytest.mark.parametrize(
    ("bodies", "vectors", "message"),
    [(BODIES, None, "Tools > Word vectors"), ([" "], TOY, "no source text")],
)
def test_says_what_is_missing(bodies, vectors, message):
    with pytest.raises(AnnotatorError, match=message):
        score_automatic(["x"], bodies, "en", LengthRule(), metrics="rouge1", vectors=vectors)
