"""Tables 5 and 6 of Hailu et al. (2020), rebuilt: `python -m tests.benchmarks.newsroom`.

Needs word vectors for English and the NEWSROOM human evaluation (60 articles, 7 systems).
"""

import json
from statistics import correlation, fmean

from annotator.baselines.wets import automatic_references, ranked_sentences, score_automatic
from annotator.domain.study.length import LengthRule
from annotator.project.vectors.installed_vectors import load_vectors
from annotator.scoring import ScoringSettings
from annotator.scoring.metrics import value_label
from annotator.scoring.topics import score_topic
from tests.benchmarks.markdown import print_table
from tests.conftest import OUTSIDE_DATA
from tests.scoring.correlating import correlate

SYSTEMS = {
    "lede3": "Lede-3",
    "fragments": "Fragments",
    "textrank": "TextRank",
    "abstractive": "Abs-N",
    "pointer_c": "Pointer-C",
    "pointer_s": "Pointer-S",
    "pointer_n": "Pointer-N",
}
PAPER_WEEM4TS = [0.348, 0.643, 0.288, 0.150, 0.123, -0.021, 0.014]
ROUGE = ["rouge1", "rouge2", "rougeL"]
TABLE_5 = ["rouge1_f", "rouge2_f", "rougeL_f", "weem4ts"]
RULE = LengthRule()


def read(root):
    return list(json.loads((root / "newsroom" / "newsroom.json").read_bytes()).values())


def summaries(article):
    return [article["sys_summs"][system]["sys_summ"] for system in SYSTEMS]


def against_wets(articles, vectors, metrics, **settings):
    """For each system, its scores article by article."""
    options = {"metrics": metrics, "settings": ScoringSettings(**settings), "vectors": vectors}
    scores = [score_automatic(summaries(a), [a["src"]], "en", RULE, **options) for a in articles]
    return dict(zip(SYSTEMS, zip(*scores, strict=True), strict=True))


def ratings(articles, system):
    return [fmean(article["sys_summs"][system]["scores"].values()) for article in articles]


def mean_r(articles, scores, value):
    return fmean(correlation([s[value] for s in scores[n]], ratings(articles, n)) for n in SYSTEMS)


def correlation_row(label, articles, scores, value):
    found = [
        correlate([s[value] for s in scores[n]], ratings(articles, n), "pearson") for n in SYSTEMS
    ]
    cells = [f"{r.value:.3f}{'*' if r.low > 0 or r.high < 0 else ''}" for r in found]
    return [label, *cells, f"{mean_r(articles, scores, value):.3f}"]


def table_6(articles, vectors):
    scores = against_wets(articles, vectors, [*ROUGE, "bleu", "weem4ts"])
    values = [*TABLE_5[:3], "bleu1", "bleu2", "bleu3", "bleu4"]
    rows = [correlation_row(value_label(value), articles, scores, value) for value in values]
    for beta in (1, 2, 3):
        chrf = against_wets(articles, vectors, "chrf", chrf_beta=beta)
        rows.append(correlation_row(f"chrF{beta}", articles, chrf, "chrf"))
    rows.append(correlation_row("WEEM4TS", articles, scores, "weem4ts"))
    paper = [f"{r:.3f}" for r in (*PAPER_WEEM4TS, fmean(PAPER_WEEM4TS))]
    rows.append(["WEEM4TS in the paper (Word2Vec)", *paper])
    title = "Table 6. Pearson's r with the mean rating, WETS as the reference (* p < 0.05)"
    print_table(title, ["Metric", *SYSTEMS.values(), "Mean"], rows)


def contestants(article, vectors):
    texts = dict(zip(SYSTEMS.values(), summaries(article), strict=True))
    del texts["Fragments"]  # it is made from the reference
    bodies = [article["src"]]
    lengths = [texts["Lede-3"], article["ref_summ"]]
    as_lede, as_reference = automatic_references(lengths, bodies, "en", RULE, vectors)
    return texts | {
        "WETS, three sentences": " ".join(ranked_sentences(bodies, "en", vectors)[:3]),
        "WETS, as long as Lede-3": as_lede,
        "WETS, as long as the reference": as_reference,
    }


def table_5(articles, vectors):
    scores = []
    for article in articles:
        texts = contestants(article, vectors)
        options = {"metrics": [*ROUGE, "weem4ts"], "vectors": vectors}
        scores.append(score_topic(list(texts.values()), [article["ref_summ"]], "en", **options))
    rows = []
    for name, found in zip(texts, zip(*scores, strict=True), strict=True):
        means = [fmean(s[v] for s in found) * (1 if v == "weem4ts" else 100) for v in TABLE_5]
        rows.append([name, *(f"{mean:.1f}" for mean in means)])
    title = "Table 5. Mean scores against the publishers' summaries, 0 to 100"
    print_table(title, ["System", *map(value_label, TABLE_5)], rows)


if __name__ == "__main__":
    table_5(read(OUTSIDE_DATA), load_vectors("en"))
    table_6(read(OUTSIDE_DATA), load_vectors("en"))
