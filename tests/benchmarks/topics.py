"""Finding topics, for accuracy and at scale: `python -m tests.benchmarks.topics`."""

import datetime
import resource
import time
from dataclasses import replace

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import TfidfModel
from gensim.similarities import SparseMatrixSimilarity

from annotator.text.pool.duplicates import fingerprint, near_duplicates
from annotator.text.pool.events import suggest_topics
from annotator.text.pool.similarity import PoolArticle, PoolIndex
from annotator.text.tokens import tokens
from tests.benchmarks.markdown import print_table
from tests.conftest import OUTSIDE_DATA
from tests.text.corpus2011 import mixed_pool, precision_at_9, topics_found

ARTICLES = 25_000
EVENTS = 500
EVENT_SIZE = 12


def plain_tf_idf(articles):
    words = [tokens(f"{article.title} {article.text}") for article in articles]
    dictionary = Dictionary(words)
    vectors = TfidfModel(dictionary=dictionary)[[dictionary.doc2bow(each) for each in words]]
    cosines = SparseMatrixSimilarity(vectors, num_features=len(dictionary))[vectors]
    np.fill_diagonal(cosines, -1)
    return lambda id: [articles[row].id for row in np.argsort(-cosines[int(id)])]


def accuracy(articles, topics):
    index = PoolIndex(articles, "en")
    precision = precision_at_9(lambda id: [hit for hit, _ in index.more_like([id], 9)], topics)
    suggestions = suggest_topics(index)
    return f"{precision:.3f}", len(topics_found(suggestions, topics)), len(suggestions)


def generated(real):
    """Articles of 400 words: real ones at their real frequencies, and made-up names.

    Each of the first articles belongs to an event, which has its own names and its own month.
    """
    rng = np.random.default_rng(0)
    common = np.array([word for article in real for word in article.text.split()], object)
    names = np.array([f"Name{number}x" for number in range(200_000)], object)
    for number in range(ARTICLES):
        event = number // EVENT_SIZE if number < EVENTS * EVENT_SIZE else number
        own = np.random.default_rng(event).choice(names, 12)
        words = [*rng.choice(common, 370), *rng.choice(own, 15), *rng.choice(names, 15)]
        day = datetime.date(2005, 1, 1) + datetime.timedelta(event * 7 % 5000 + number % 30)
        yield PoolArticle(str(number), " ".join(words[:7]), " ".join(words), day)


def at_scale(real):
    articles = list(generated(real))
    rows = []

    def timed(step, job):
        started = time.process_time()
        result = job()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        rows.append([step, f"{time.process_time() - started:.2f}", peak])
        return result

    marks = timed("Fingerprints", lambda: {a.id: fingerprint(a.text) for a in articles})
    timed("Near-duplicates", lambda: near_duplicates(marks))
    index = timed("Index", lambda: PoolIndex(articles, "en"))
    timed("More like these", lambda: index.more_like(["0", "1"], 50))
    suggestions = timed("Suggestions", lambda: suggest_topics(index))
    events = {str(number): f"E{number // EVENT_SIZE}" for number in range(EVENTS * EVENT_SIZE)}
    title = (
        f"{ARTICLES:,} articles; {len(topics_found(suggestions, events))} of {EVENTS} events found"
    )
    print_table(title, ["Step", "CPU seconds", "Peak MB so far, texts included"], rows)


def main():
    articles, topics = mixed_pool(OUTSIDE_DATA)
    undated = [replace(article, date=None) for article in articles]
    print_table(
        f"{len(topics)} documents of {len(set(topics.values()))} topics among {len(articles)}",
        ["Method", "Precision at 9", "Topics found", "Suggestions"],
        [
            ["Ours", *accuracy(articles, topics)],
            ["Ours, without dates", *accuracy(undated, topics)],
            ["gensim's defaults", f"{precision_at_9(plain_tf_idf(articles), topics):.3f}", "", ""],
        ],
    )
    at_scale(articles)


if __name__ == "__main__":
    main()
