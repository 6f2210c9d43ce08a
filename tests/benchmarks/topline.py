"""The built-in systems on the 2011 corpus: `python -m tests.benchmarks.topline`.

Sets the topline beside the published ID10 and the centroid beside ID9, by mean MeMoG under the
2011 profile, and times the topline and the orderers.
"""

import time
from statistics import fmean

from annotator.baselines.extraction import pick_sentences
from annotator.baselines.orderers import ORDERERS, order
from annotator.baselines.summarizers import SUMMARIZERS
from annotator.scoring import ScoringSettings, score
from annotator.text.length import measure
from tests.baselines import sources2011
from tests.benchmarks.markdown import print_table
from tests.conftest import OUTSIDE_DATA
from tests.scoring import corpus2011

ROOT = OUTSIDE_DATA / "multiling2011"
SETTINGS = ScoringSettings().with_profile("multiling2011")


def timed(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def summarize(topic):
    """MeMoG of the topline, ID10, the centroid and ID9; the topline's length and seconds."""
    task = sources2011.task(ROOT, topic, settings=SETTINGS)
    topline, seconds = timed(SUMMARIZERS["topline"].summarize, task)
    centroid = SUMMARIZERS["centroid"].summarize(task)
    texts = [topline, topic.systems["ID10"], centroid, topic.systems["ID9"]]
    scores = score(texts, topic.models, topic.language, metrics="memog", settings=SETTINGS)
    return *(found["memog"] for found in scores), measure(topline), seconds


def slowest_orderer(topic):
    articles = sources2011.articles(ROOT, topic)
    picked = pick_sentences(articles, topic.language, 0.1)
    return max(timed(order, method, picked, articles, topic.language)[1] for method in ORDERERS)


def main():
    rows = []
    for code, language in corpus2011.LANGUAGES.items():
        topics = [topic for topic in corpus2011.topics(ROOT) if topic.language == code]
        *scores, lengths, seconds = zip(*map(summarize, topics), strict=True)
        means = [f"{fmean(column):.3f}" for column in scores]
        times = [f"{max(seconds):.2f}", f"{max(map(slowest_orderer, topics)):.2f}"]
        rows.append([language, *means, f"{min(lengths)}–{max(lengths)}", *times])
    columns = ["Language", "Topline", "ID10", "Centroid", "ID9", "Topline's words"]
    print_table("Mean MeMoG", [*columns, "Slowest topline (s)", "Slowest orderer (s)"], rows)


if __name__ == "__main__":
    main()
