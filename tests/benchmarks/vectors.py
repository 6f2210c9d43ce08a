"""The speed of word vectors and WEEM4TS: `python -m tests.benchmarks.vectors`.

Needs the default vectors and the 2011 corpus. The peer is gensim, on a generated text file.
"""

import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from annotator.project.vectors.installed_vectors import add_vectors, load_vectors
from annotator.scoring.scorer import DEFAULT_SETTINGS, run_metrics
from tests.conftest import OUTSIDE_DATA
from tests.scoring import corpus2011

WORDS, DIMENSIONS = 30_000, 300


@contextmanager
def timed(label):
    start = time.perf_counter()
    yield
    print(f"{time.perf_counter() - start:6.3f} s  {label}")


def default_vectors():
    topics = corpus2011.topics(OUTSIDE_DATA / "multiling2011")
    with timed("Load the default vectors and look up a word"):
        vectors = load_vectors("en")
        vectors.look_up(["ship"])
    count = sum(len(topic.systems) for topic in topics)
    for run in ("first run, with imports", "second run"):
        with timed(f"WEEM4TS on {count} summaries, {run}"):
            for topic in topics:
                texts = list(topic.systems.values())
                run_metrics(
                    texts,
                    topic.models,
                    topic.language,
                    "weem4ts",
                    DEFAULT_SETTINGS,
                    vectors,
                    by_line=True,
                )


def own_vectors(folder):
    from gensim.models import KeyedVectors

    os.environ["ANNOTATOR_DATA"] = str(folder)
    path = folder / "generated.vec"
    rows = np.random.default_rng(0).normal(size=(WORDS, DIMENSIONS)).round(4).tolist()
    lines = (f"w{number} {' '.join(map(str, row))}\n" for number, row in enumerate(rows))
    path.write_text(f"{WORDS} {DIMENSIONS}\n{''.join(lines)}", "utf-8")
    with timed(f"gensim reads {WORDS:,} text vectors, each time"):
        KeyedVectors.load_word2vec_format(str(path))
    with timed("Convert them, once"):
        add_vectors(path, "en")
    with timed("Load the converted vectors and look up a word"):
        load_vectors("en").look_up(["w7"])


if __name__ == "__main__":
    default_vectors()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        own_vectors(Path(scratch))
