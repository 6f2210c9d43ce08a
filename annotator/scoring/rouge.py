"""ROUGE-1, 2, SU4 and summary-level L, as ROUGE-1.5.5 computes them with `-f A`."""

import numpy as np

from annotator.scoring.batch import Batch
from annotator.scoring.counting import Floats, Stream, UnitCounts, chain, ratio
from annotator.scoring.subsequences import subsequence_hits
from annotator.scoring.vocabulary import read_words, word_ngrams

_SKIP_DISTANCES = range(1, 6)


def rouge1(batch: Batch) -> Floats:
    return _overlap(batch.shared(word_ngrams, 1))


def rouge2(batch: Batch) -> Floats:
    return _overlap(batch.shared(word_ngrams, 2))


def rouge_su4(batch: Batch) -> Floats:
    words = batch.shared(read_words).stream
    # Words are numbered from 1, so a word paired with 0 stands for the word alone. Like any pair
    # it needs a next word, which leaves out a text's last word just as ROUGE-1.5.5 does.
    alone = words.pairs(Stream(np.zeros_like(words.units), words.owners), 1)
    pairs = [words.pairs(words, distance) for distance in _SKIP_DISTANCES]
    return _overlap(UnitCounts(chain([alone, *pairs]), batch))


def rouge_l(batch: Batch) -> Floats:
    words = batch.shared(read_words)
    count = len(batch.references)
    hits = subsequence_hits(words, count)
    return _pooled(
        hits, int(words.lengths[:count].sum()), words.lengths[count:].astype(float) * count
    )


def _overlap(tally: UnitCounts) -> Floats:
    hits = np.sum([tally.hits(reference) for reference in tally.references], axis=0)
    candidate_units = tally.total(tally.count) * len(tally.references)
    return _pooled(hits, int(tally.references.sum()), candidate_units)


def _pooled(hits: Floats, reference_units: int, candidate_units: Floats) -> Floats:
    recall, precision = ratio(hits, reference_units), ratio(hits, candidate_units)
    return np.column_stack([recall, precision, ratio(2 * recall * precision, recall + precision)])
