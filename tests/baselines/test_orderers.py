import datetime

import pytest

from annotator.baselines.extraction import pick_sentences
from annotator.baselines.orderers import ORDERERS, order
from annotator.baselines.source_sentences import SourceArticle, SourceSentence
from annotator.domain.errors import AnnotatorError
from annotator.scoring.vectors import Vectors
from tests.baselines import sources2011
from tests.scoring import corpus2011


def article(day, *sentences):
    return SourceArticle(sentences, day and datetime.date(2005, 1, day))


def ordered(method, articles, names):
    """Sentences are named by article and position: B1 is the second article's second."""
    names = names.split()
    places = [(ord(name[0]) - ord("A"), int(name[1])) for name in names]
    sentences = [SourceSentence(articles[a].sentences[p], a, p) for a, p in places]
    return " ".join(names[index] for index in order(method, sentences, articles, "en", 0))


def test_random_order_is_seeded_even_and_needs_no_articles():
    sentences = [SourceSentence(text, -1, 0) for text in "abc"]
    orders = [tuple(order("RO", sentences, [], "en", seed)) for seed in range(600)]
    assert orders[:20] == [tuple(order("RO", sentences, [], "en", seed)) for seed in range(20)]
    assert {tuple(sorted(one)) for one in orders} == {(0, 1, 2)}
    assert len(set(orders)) == 6
    assert all(70 < orders.count(one) < 130 for one in set(orders))


def test_chronological_order_goes_by_date_then_position_with_undated_articles_last():
    articles = [article(None, "vote"), article(9, "ship", "port"), article(2, "storm")]
    assert ordered("CO", articles, "A0 B1 B0 C0") == "C0 B0 B1 A0"


def test_on_one_date_the_sentence_most_like_those_placed_comes_first():
    # After A0, C0 has cosine 1/2 and B0 has 0. Then B0 has 1/√12 and C1 has 0.
    articles = [article(1, "storm port"), article(2, "vote ship"), article(2, "storm ship", "tax")]
    assert ordered("CO", articles, "A0 B0 C0 C1") == "A0 C0 B0 C1"


def test_topics_are_joined_by_single_link_and_go_by_earliest_date():
    # A-C and C-E have cosine 3/4, a distance of 0.25. A-E has only 1/2, and B-D 2/3.
    articles = [
        article(2, "storm port ship crew"),
        article(3, "vote tax law"),
        article(4, "storm port ship rescue"),
        article(1, "vote tax court"),
        article(5, "storm port rescue island"),
    ]
    assert ordered("CO", articles, "A0 B0 C0 D0 E0") == "D0 A0 B0 C0 E0"
    assert ordered("COT", articles, "A0 B0 C0 D0 E0") == "D0 A0 C0 E0 B0"


def test_precedence_brings_background_forward():
    # B1's precedent B0 shares nothing with A0: cost 1. Through C0 it costs 1 - 2/3, plus 0.
    articles = [
        article(1, "storm port"),
        article(2, "volcano erupts island", "villagers flee"),
        article(3, "volcano erupts ash"),
    ]
    assert ordered("CO", articles, "A0 B1 C0") == "A0 B1 C0"
    assert ordered("PO", articles, "A0 B1 C0") == "A0 C0 B1"


def test_a_tie_goes_direct():
    articles = [
        article(1, "volcano ash"),
        article(2, "volcano", "flee"),
        article(3, "volcano lava"),
    ]
    assert ordered("PO", articles, "A0 B1 C0") == "A0 B1 C0"


def test_a_path_can_pass_through_two_sentences():
    # A1 through B1 costs 0, B1 through C0 costs 1 - 1/√2, and C0 opens its article.
    articles = [article(1, "ash", "flee"), article(2, "volcano", "ash"), article(3, "volcano lava")]
    assert ordered("PO", articles, "A1 B1 C0") == "C0 B1 A1"


def test_the_cost_of_the_sentence_in_between_counts():
    # B1 costs 1 - 1/2 direct. Through C1 it costs 0, plus C1's own cost of 1.
    articles = [
        article(1, "volcano island"),
        article(2, "volcano ash", "flee"),
        article(3, "vote", "volcano ash"),
    ]
    assert ordered("PO", articles, "A0 B1 C1") == "A0 B1 C1"


def test_all_three_phases_together():
    # A and D are one topic (3/√12). B and C are not (2/√15), but C0 is B1's background.
    articles = [
        article(1, "storm port ship"),
        article(2, "volcano erupts island", "villagers flee"),
        article(3, "volcano erupts ash"),
        article(4, "storm port ship rescue"),
    ]
    found = {method: ordered(method, articles, "D0 C0 B1 A0") for method in list(ORDERERS)[1:]}
    assert found == {
        "CO": "A0 B1 C0 D0",
        "COT": "A0 D0 B1 C0",
        "PO": "A0 C0 B1 D0",
        "POT": "A0 D0 C0 B1",
    }


@pytest.mark.parametrize("method", ORDERERS)
def test_no_sentences_and_sentences_without_words(method):
    assert order(method, [], [], "en", 0) == []
    assert sorted(ordered(method, [article(None, "", "the")], "A1 A0").split()) == ["A0", "A1"]


@pytest.mark.parametrize(
    ("method", "message"), [("CO", "come from the sources"), ("XO", 'no orderer "XO"')]
)
def test_refuses_what_it_cannot_order(method, message):
    with pytest.raises(AnnotatorError, match=message):
        order(method, [SourceSentence("From a summary.", 0, 0)], [], "en", 0)


STORM = [
    article(2, "storm port ship crew", "vote tax law court", "storm ship rescue island"),
    article(1, "market bank price share", "storm port ship crew night", "storm"),
]


def test_extraction_takes_central_sentences_and_passes_over_repeats_and_scraps():
    # By cosine to the centroid: A0, B1 (which repeats A0), A2, B2 (a scrap).
    picked = pick_sentences(STORM, "en", 1 / 3)
    assert [(s.article, s.position) for s in picked] == [(0, 0), (0, 2)]


def test_extraction_by_wets_starts_from_the_earliest_article():
    vectors = Vectors.from_words("toy", dict.fromkeys(["bank", "vote", "tax", "law"], (1, 0)))
    picked = pick_sentences(STORM, "en", 1 / 3, vectors)
    assert [(s.article, s.position) for s in picked] == [(0, 1), (1, 0)]


@pytest.mark.parametrize("rate", [0, -1, 10, float("nan")])
def test_extraction_refuses_an_impossible_rate(rate):
    with pytest.raises(AnnotatorError, match="rate"):
        pick_sentences(STORM, "en", rate)


@pytest.mark.parametrize("language", corpus2011.LANGUAGES)
def test_every_orderer_runs_on_every_2011_topic(outside, language):
    root = outside / "multiling2011"
    for topic in (topic for topic in corpus2011.topics(root) if topic.language == language):
        articles = sources2011.articles(root, topic)
        picked = pick_sentences(articles, language, 0.1)
        assert len(picked) == round(0.1 * sum(len(one.sentences) for one in articles))
        orders = {method: order(method, picked, articles, language, 0) for method in ORDERERS}
        assert all(sorted(one) == list(range(len(picked))) for one in orders.values())
        dates = [articles[picked[index].article].date for index in orders["CO"]]
        assert dates == sorted(dates)
