"""Each metric against the 2011 human grades: `python -m tests.benchmarks.agreement_by_metric`.

Needs word vectors and the 2011 corpus. Systems named as arguments, such as ID10, are left out.
"""

import sys
from collections import defaultdict
from statistics import fmean

from annotator.baselines.wets import score_automatic
from annotator.project.vectors.installed_vectors import load_vectors
from annotator.scoring.metrics import METRICS, value_label
from annotator.scoring.topics import score_topic
from annotator.text.length import measure
from tests.baselines import sources2011
from tests.benchmarks.markdown import print_table
from tests.conftest import OUTSIDE_DATA
from tests.scoring import corpus2011
from tests.scoring.correlating import correlate

ROOT = OUTSIDE_DATA / "multiling2011"


def mean_grades():
    grades = defaultdict(list)
    for row in corpus2011.grades(ROOT):
        grades[row["language"], row["Topic"], row["Peer"]].append(int(row["Grade"]))
    return {key: fmean(values) for key, values in grades.items()}


def measures(topic):
    """By system, its summary's value for each row of the table."""
    texts, vectors = list(topic.systems.values()), load_vectors(topic.language)
    task = sources2011.task(ROOT, topic)
    scores = score_topic(texts, topic.models, topic.language, metrics=METRICS, vectors=vectors)
    automatic = score_automatic(
        texts, task.bodies, topic.language, task.rule, metrics="weem4ts", vectors=vectors
    )
    return {
        system: {value_label(m.headline): found[m.headline] for m in METRICS.values()}
        | {"WEEM4TS against WETS": against_wets["weem4ts"], "Length alone": measure(text)}
        for system, text, found, against_wets in zip(
            topic.systems, texts, scores, automatic, strict=True
        )
    }


def cell(points, label):
    r = correlate([row[label] for _, row in points], [grade for grade, _ in points], "spearman")
    return f"{r.value:z.2f} ({r.low:z.2f}, {r.high:z.2f})"


def main(left_out):
    grades, points = mean_grades(), defaultdict(list)
    for topic in corpus2011.topics(ROOT):
        for system, row in measures(topic).items():
            key = topic.language, topic.name, system
            if key in grades and system not in left_out:
                points[topic.language].append((grades[key], row))
    rows = [[label, *(cell(found, label) for found in points.values())] for label in row]
    rows.append(["Summaries", *map(len, points.values())])
    title = "Spearman's rho with the mean grade, at summary level, with its 95% interval"
    print_table(title, ["Metric", *map(corpus2011.LANGUAGES.get, points)], rows)


if __name__ == "__main__":
    main(sys.argv[1:])
