"""ROUGE-1, 2, SU4 and summary-level L, as ROUGE-1.5.5 computes them with `-f A`."""

import numpy as np

from annotator.scoring.batch import Batch
from annotator.scoring.counting import Floats, Integers, ratio
from annotator.scoring.overlap import Overlap
from annotator.scoring.subsequences import subsequence_hits
from annotator.scoring.vocabulary import read_words, word_ngrams, word_sequences


def rouge1(batch: Batch) -> Floats:
    return _overlap(batch.shared(word_ngrams, 1))


def rouge2(batch: Batch) -> Floats:
    return _overlap(batch.shared(word_ngrams, 2))


def rouge_su4(batch: Batch) -> Floats:
    return _overlap(batch.shared(word_sequences).skip_bigrams())


def rouge_l(batch: Batch) -> Floats:
    words = batch.shared(read_words)
    count = len(batch.references)
    hits = subsequence_hits(words, count)
    return _pooled(hits, int(words.lengths[:count].sum()), words.lengths[count:] * count)


def _overlap(found: Overlap) -> Floats:
    hits = np.sum([found.hits(reference) for reference in found.references], axis=0)
    candidate_units = found.candidate_units * len(found.references)
    return _pooled(hits, int(found.reference_units.sum()), candidate_units)


def _pooled(hits: Floats, reference_units: int, candidate_units: Integers) -> Floats:
    recall, precision = ratio(hits, reference_units), ratio(hits, candidate_units)
    return np.column_stack([recall, precision, ratio(2 * recall * precision, recall + precision)])
