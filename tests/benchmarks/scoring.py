"""Scoring speed beside other tools, on one thread: `python -m tests.benchmarks.scoring`.

Needs the `peers` extra and the 2011 corpus. Every tool starts from the same strings, a sentence a
line, and scores the 580 system summaries against their topics' model summaries. The ROUGE peers
get a tokenizer that reads every script, since their default would skip most of the corpus.
"""

import os
import sys
import time
from functools import partial

from rouge_metric import PyRouge
from rouge_score.rouge_scorer import RougeScorer
from rouge_score_rs.rouge_scorer import RougeScorer as RustScorer
from rouge_score_rs.tokenizers import UnicodeTokenizer
from sacrebleu import CHRF

from annotator.scoring import ScoringSettings, score
from annotator.text.sentences import split_sentences
from annotator.text.tokens import tokens
from tests.conftest import OUTSIDE_DATA
from tests.scoring import corpus2011

SU4 = "rouge1,rouge2,rougeSU4"
LCS = "rouge1,rouge2,rougeL"
LSUM = ["rouge1", "rouge2", "rougeLsum"]
SECONDS_FOR_REPEATS = 8


class OurTokenizer:
    tokenize = staticmethod(tokens)


def load():
    """(candidates, references, language) for each topic."""

    def by_line(texts, language):
        return ["\n".join(split_sentences(text, language)) for text in texts]

    return [
        (by_line(t.systems.values(), t.language), by_line(t.models, t.language), t.language)
        for t in corpus2011.topics(OUTSIDE_DATA / "multiling2011")
    ]


def pairs(topics):
    return [(r, c) for candidates, references, _ in topics for c in candidates for r in references]


def ours(metrics, topics, **settings):
    for topic in topics:
        score(*topic, metrics=metrics, settings=ScoringSettings(**settings))


def rouge_metric(topics):
    peer = PyRouge(rouge_n=(1, 2), rouge_l=False, rouge_su=True, skip_gap=4, mode="individual")
    for candidates, references, _ in topics:
        peer.evaluate(candidates, [references] * len(candidates), tokenizer=tokens)


def rouge_score(topics):
    peer = RougeScorer(LSUM, tokenizer=OurTokenizer())
    for reference, candidate in pairs(topics):
        peer.score(reference, candidate)


def rouge_score_rs(topics, tokenizer=None):
    RustScorer(LSUM, tokenizer=tokenizer).score_batch(*zip(*pairs(topics), strict=True))


def sacrebleu(topics):
    peer = CHRF()
    for candidates, references, _ in topics:
        for candidate in candidates:
            peer.sentence_score(candidate, references)


def seconds(ours, peer, topics):
    """Each one's least processor time. They take turns, since a machine's speed drifts."""
    times = {ours: [], peer: []}
    for work in times:
        work(topics[:1])
    while len(times[ours]) < 3 or sum(times[peer]) < SECONDS_FOR_REPEATS:
        for work, own in times.items():
            start = time.process_time()
            work(topics)
            own.append(time.process_time() - start)
    return map(min, times.values())


def main():
    os.environ["RAYON_NUM_THREADS"] = "1"
    corpus = load()
    english = [topic for topic in corpus if topic[2] == "en"]
    su4, lcs = partial(ours, SU4), partial(ours, LCS)
    rust = partial(rouge_score_rs, tokenizer=UnicodeTokenizer())
    rows = [
        ("ROUGE-1/2/SU4", su4, "rouge-metric", rouge_metric, corpus, 20),
        ("ROUGE-1/2/L", lcs, "rouge-score", rouge_score, corpus, 50),
        ("ROUGE-1/2/L", lcs, "rouge-score-rs", rust, corpus, 1),
        (
            "ROUGE-1/2/L, English, ASCII",
            partial(lcs, tokens="ascii"),
            "rouge-score-rs",
            rouge_score_rs,
            english,
            1,
        ),
        ("chrF", partial(ours, "chrf"), "sacrebleu", sacrebleu, corpus, 10),
        (
            "AutoSummENG and MeMoG",
            partial(ours, "autosummeng,memog"),
            "our ROUGE-1/2/SU4",
            su4,
            corpus,
            0.25,
        ),
    ]
    print("| Work | Ours | Peer | Peer's time | Times as fast | Target |\n" + "|---" * 6 + "|")
    missed = False
    for name, work, peer_name, peer, topics, target in rows:
        own, theirs = seconds(work, peer, topics)
        ratio = theirs / own
        print(f"| {name} | {own:.3f} s | {peer_name} | {theirs:.3f} s | {ratio:.2f} | {target} |")
        missed |= ratio < target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
