"""What `annotator compare` does, with another tool: `python peer_compare.py PEER CASES.jsonl`.

The ROUGE peers get a tokenizer that reads every script; their own would skip most of the corpus.
"""

import json
import sys
from pathlib import Path

import regex

LSUM = ["rouge1", "rouge2", "rougeLsum"]
WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")


class Tokenizer:
    @staticmethod
    def tokenize(text):
        return WORD.findall(text.casefold())


def rouge_metric(cases):
    from rouge_metric import PyRouge

    peer = PyRouge(rouge_n=(1, 2), rouge_l=False, rouge_su=True, skip_gap=4, mode="individual")
    texts = [case["candidate"] for case in cases], [case["references"] for case in cases]
    return peer.evaluate(*texts, tokenizer=Tokenizer.tokenize)


def rouge_score(cases):
    from rouge_score.rouge_scorer import RougeScorer

    peer = RougeScorer(LSUM, tokenizer=Tokenizer())
    return [peer.score(*pair) for pair in _pairs(cases)]


def rouge_score_rs(cases):
    from rouge_score_rs.rouge_scorer import RougeScorer
    from rouge_score_rs.tokenizers import UnicodeTokenizer

    peer = RougeScorer(LSUM, tokenizer=UnicodeTokenizer())
    return peer.score_batch(*zip(*_pairs(cases), strict=True))


def sacrebleu(cases):
    from sacrebleu import CHRF

    peer = CHRF()
    return [peer.sentence_score(case["candidate"], case["references"]).score for case in cases]


def _pairs(cases):
    return [(reference, case["candidate"]) for case in cases for reference in case["references"]]


if __name__ == "__main__":
    with Path(sys.argv[2]).open(encoding="utf-8") as lines:
        for scores in globals()[sys.argv[1].replace("-", "_")](list(map(json.loads, lines))):
            print(json.dumps(scores))
