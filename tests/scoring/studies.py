"""Four rated studies from the outside test data, as topics with texts and mean grades."""

import csv
import gzip
import json
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from tests.baselines import sources2011
from tests.scoring import corpus2011


@dataclass(frozen=True)
class RatedTopic:
    name: str
    language: str
    sources: list[str]
    references: list[str]
    summaries: list[str]
    grades: list[float]


def multiling(root):
    root, grades = root / "multiling2011", defaultdict(list)
    for row in corpus2011.grades(root):
        grades[row["language"], row["Topic"], row["Peer"]].append(int(row["Grade"]))
    for topic in corpus2011.topics(root):
        place = topic.language, topic.name
        graded = [system for system in topic.systems if (*place, system) in grades]
        yield RatedTopic(
            topic.name,
            topic.language,
            [source.body for source in sources2011.sources(root, place)],
            topic.models,
            [topic.systems[system] for system in graded],
            [fmean(grades[*place, system]) for system in graded],
        )


def summeval(root):
    with gzip.open(root / "summeval" / "summeval.jsonl.gz", "rt", encoding="utf-8") as lines:
        topics = _grouped(map(json.loads, lines), "id")
    criteria = ("coherence", "consistency", "fluency", "relevance")
    for name, rows in topics.items():
        texts = [row["summary"] for row in rows]
        grades = [fmean(row[criterion] for criterion in criteria) for row in rows]
        yield RatedTopic(name, "en", [rows[0]["source"]], rows[0]["references"], texts, grades)


def basse(root):
    def table(name):
        with (root / "basse-es" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return _grouped(csv.DictReader(file), "topic")

    references, summaries, grades = map(table, ("references", "summaries", "grades"))
    criteria = ("Coherence", "Consistency", "Fluency", "Relevance", "5W1H")
    for name, [document] in table("documents").items():
        given = _grouped(grades[name], "system")
        yield RatedTopic(
            name,
            "es",
            [document["source"]],
            [row["reference"] for row in references[name]],
            [row["text"] for row in summaries[name]],
            [
                fmean(float(one[c]) for one in given[row["system"]] for c in criteria if one[c])
                for row in summaries[name]
            ],
        )


def newsroom(root):
    articles = json.loads((root / "newsroom" / "newsroom.json").read_text("utf-8"))
    for name, article in articles.items():
        rows = article["sys_summs"].values()
        texts = [row["sys_summ"] for row in rows]
        grades = [fmean(row["scores"].values()) for row in rows]
        yield RatedTopic(name, "en", [article["src"]], [article["ref_summ"]], texts, grades)


def _grouped(rows, column):
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups


STUDIES = {
    "MultiLing 2011": multiling,
    "SummEval": summeval,
    "BASSE Spanish": basse,
    "NEWSROOM": newsroom,
}


def halves(topics):
    """The topics that shaped `quality` and `coverage`, and those held out: every second by name."""
    held_out = set(sorted({topic.name for topic in topics})[1::2])
    return [[topic for topic in topics if (topic.name in held_out) is out] for out in (False, True)]
