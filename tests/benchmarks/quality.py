"""`quality` and `coverage` on four rated studies: `python -m tests.benchmarks.quality`.

Needs the outside test data. Half of each study's topics shaped the two metrics, so only the
other half measures them. `--shaping` shows that first half, which is the one to develop on.
"""

import sys
import time
from collections import defaultdict

import numpy as np
from scipy.stats import kendalltau

from annotator.scoring import score
from annotator.scoring.metrics import METRICS
from annotator.scoring.negatives import Damage, negative_examples
from tests.benchmarks.markdown import print_table
from tests.conftest import OUTSIDE_DATA
from tests.scoring.studies import STUDIES, halves

SHOWN = [METRICS[name] for name in ("rouge2", "memog", "chrf", "quality", "coverage")]
NAMES = [metric.name for metric in SHOWN]
BOTH = ["quality", "coverage"]


def taus(topic):
    """Kendall's tau-b with the mean grade; 0 where either side is the same for every summary."""
    given = topic.summaries, topic.references, topic.language
    scores = score(*given, sources=topic.sources, metrics=NAMES)
    alone = score(topic.summaries, [], topic.language, sources=topic.sources)
    columns = [[one[metric.headline] for one in scores] for metric in SHOWN]
    columns += [[one[name] for one in alone] for name in BOTH]
    return np.nan_to_num([kendalltau(column, topic.grades).statistic for column in columns])


def agreement(topics):
    """The mean over topics. A topic is resampled with all its languages."""
    by_name = defaultdict(list)
    for topic in topics:
        by_name[topic.name].append(taus(topic))
    means = np.array([np.mean(own, axis=0) for own in by_name.values()])
    draws = np.random.default_rng(0).choice(means, (10_000, len(means))).mean(axis=1)
    bounds = zip(means.mean(axis=0), *np.percentile(draws, [2.5, 97.5], axis=0), strict=True)
    return [len(topics), *(f"{mean:z.2f} ({low:z.2f}, {high:z.2f})" for mean, low, high in bounds)]


def misses(topics):
    """Each reference, up to three a topic, is damaged and scored against the other references."""
    missed = defaultdict(list)
    for topic in topics:
        others = [t.references[0] for t in topics if t.language == topic.language and t != topic]
        for n, text in enumerate(topic.references[:3] if len(topic.references) > 1 else []):
            damaged = negative_examples(text, topic.language, f"{topic.name} {n}", others)
            rest = topic.references[:n] + topic.references[n + 1 :]
            texts = [text, *damaged.values()]
            whole, *found = score(texts, rest, topic.language, sources=topic.sources, metrics=NAMES)
            for kind, own in zip(damaged, found, strict=True):
                missed[kind].append([own[m.headline] > whole[m.headline] - 1e-9 for m in SHOWN])
    return [
        [kind.label, len(missed[kind]), *(f"{100 * v:.0f}" for v in np.mean(missed[kind], axis=0))]
        for kind in Damage
        if missed[kind]
    ]


def milliseconds(topics, copies):
    """For a summary, with so many different copies of every source."""
    start = time.process_time()
    for t in topics:
        sources = [f"{text} {copies}x{n}" for n in range(copies) for text in t.sources]
        score(t.summaries, t.references, t.language, sources=sources, metrics=BOTH)
    return 1000 * (time.process_time() - start) / sum(len(t.summaries) for t in topics)


def main(half):
    studies = {name: list(read(OUTSIDE_DATA)) for name, read in STUDIES.items()}
    chosen = {name: halves(topics)[half] for name, topics in studies.items()}
    labels = [metric.label for metric in SHOWN]
    columns = ["Study", "Topics", *labels, "Quality, sources alone", "Coverage, sources alone"]
    rows = [[name, *agreement(topics)] for name, topics in chosen.items()]
    print_table("Kendall's tau within topics, with its 95% interval", columns, rows)
    for name, topics in chosen.items():
        if rows := misses(topics):
            print_table(f"{name}: percent missed", ["Damage", "Examples", *labels], rows)
    rows = [[n, f"{milliseconds(studies['MultiLing 2011'], n):.1f}"] for n in (1, 10)]
    print_table("Both metrics on a summary of 2011", ["Times the sources", "Milliseconds"], rows)


if __name__ == "__main__":
    main("--shaping" not in sys.argv)
