import datetime
from dataclasses import replace

import pytest

from annotator.domain.errors import Cancelled
from annotator.text.pool.events import suggest_topics
from annotator.text.pool.similarity import PoolArticle, PoolIndex
from tests.text.corpus2011 import mixed_pool, precision_at_9, topics_found


def index_of(texts, language="en"):
    return PoolIndex((PoolArticle(str(n), "", text) for n, text in enumerate(texts)), language)


def event(name, count, days_apart=1):
    """Articles that share two words and have one of their own, the latest first."""
    return [
        PoolArticle(
            f"{name}{n}",
            "",
            f"{name} {name} {name}land {name}{n}x",
            datetime.date(2005, 1, 1) + datetime.timedelta(n * days_apart),
        )
        for n in reversed(range(count))
    ]


@pytest.fixture(scope="module")
def pool(outside):
    articles, topics = mixed_pool(outside)
    return PoolIndex(articles, "en"), topics


def test_scores_equal_gensim():
    from gensim import corpora, matutils, models

    texts = ["ship ship ship storm port", "ship storm storm rain", "port rain rain tax", "tax ship"]
    dictionary = corpora.Dictionary(text.split() for text in texts)
    model = models.TfidfModel(dictionary=dictionary, smartirs="ltc")
    vectors = [model[dictionary.doc2bow(text.split())] for text in texts]
    expected = {str(n): matutils.cossim(vectors[0], vectors[n]) for n in (1, 2, 3)}
    assert dict(index_of(texts).more_like(["0"], 5)) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ["The ships sank", "The tax rose", "A ship"]),
        ("hi", ["जहाज़ समुद्र में डूब गया", "चुनाव में जीत", "समुद्र शांत"]),
        ("zh", ["日本发生地震", "本地生日", "地震很强"]),
    ],
)
def test_only_articles_that_share_words_are_alike(language, texts):
    assert [id for id, _ in index_of(texts, language).more_like(["0", "gone"], 5)] == ["2"]


def test_a_shared_category_counts():
    articles = [PoolArticle(id, "", id * 3, None, (name,)) for id, name in ("aX", "bY", "cx")]
    assert [id for id, _ in PoolIndex(articles, "en").more_like(["a"], 5)] == ["c"]


@pytest.mark.parametrize("texts", [[], [""] * 12, ["the same text"] * 12])
def test_pools_without_events_give_nothing(texts):
    assert suggest_topics(index_of(texts)) == []
    assert index_of(texts).more_like([], 5) == []


def test_a_suggestion_is_large_enough_and_unfolds_in_time():
    articles = event("quake", 12) + event("vote", 9) + event("match", 12, days_apart=0)
    articles.append(replace(articles[0], id="copy"))
    [found] = suggest_topics(PoolIndex(articles, "en"))
    assert found.articles[:11] == tuple(f"quake{n}" for n in range(11))
    assert len(found.articles) == 12
    assert found.terms[:2] == ("quake", "quakeland")
    assert (found.first, found.last) == (datetime.date(2005, 1, 1), datetime.date(2005, 1, 12))
    assert len(suggest_topics(PoolIndex(articles, "en"), size=5)) == 2


def test_undated_articles_are_grouped_too():
    articles = [replace(article, date=None) for article in event("quake", 10) + event("vote", 9)]
    [found] = suggest_topics(PoolIndex(articles, "en"))
    assert (len(found.articles), found.first, found.last) == (10, None, None)


def test_both_jobs_can_be_cancelled():
    def cancel(step, share):
        raise Cancelled

    with pytest.raises(Cancelled):
        PoolIndex(event("quake", 10), "en", cancel)
    with pytest.raises(Cancelled):
        suggest_topics(PoolIndex(event("quake", 10), "en"), progress=cancel)


def test_more_like_one_2011_document_finds_its_topic(pool):
    index, topics = pool
    assert precision_at_9(lambda id: [hit for hit, _ in index.more_like([id], 9)], topics) >= 0.85


def test_the_2011_topics_are_suggested(pool):
    index, topics = pool
    suggestions = suggest_topics(index)
    grouped = [id for suggestion in suggestions for id in suggestion.articles]
    assert len(grouped) == len(set(grouped))
    assert len(topics_found(suggestions, topics)) >= 8
