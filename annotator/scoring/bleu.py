"""BLEU-1 to 4 of each candidate, equal to nltk's `sentence_bleu` with smoothing method 3."""

import numpy as np

from annotator.scoring.batch import Batch
from annotator.scoring.counting import Floats, Integers, ratio
from annotator.scoring.vocabulary import read_words, word_ngrams

_ORDERS = np.arange(1, 5)


def bleu(batch: Batch) -> Floats:
    references, candidates = np.split(batch.shared(read_words).lengths, [len(batch.references)])
    tallies = [batch.shared(word_ngrams, order) for order in _ORDERS.tolist()]
    hits = np.column_stack([tally.hits(tally.references.max(axis=0)) for tally in tallies])
    # The first order without a hit counts half a hit, the next a quarter, and so on.
    smoothed = np.where(hits > 0, hits, 0.5 ** np.cumsum(hits == 0, axis=1))
    precisions = smoothed / np.maximum(candidates[:, None] - _ORDERS + 1, 1)
    means = np.exp(np.cumsum(np.log(precisions), axis=1) / _ORDERS)
    scores: Floats = 100 * means * _brevity_penalty(candidates, references)[:, None]
    return scores * (hits[:, :1] > 0)


def _brevity_penalty(candidates: Integers, references: Integers) -> Floats:
    """Each candidate is held to the reference closest in length, the shorter of two."""
    rising = np.sort(references)
    closest = rising[np.abs(rising - candidates[:, None]).argmin(axis=1)]
    return np.exp(np.minimum(1 - ratio(closest, candidates), 0))
