"""chrF of each candidate, equal to sacrebleu's sentence score with character order 6."""

import numpy as np

from annotator.scoring.batch import Batch
from annotator.scoring.counting import Floats, characters, ratio
from annotator.scoring.overlap import Sequences

_ORDERS = np.arange(1, 7)


def chrf(batch: Batch) -> Floats:
    texts = [_without_white_space(text) for text in batch.texts]
    tallies = map(Sequences(characters(texts), batch).ngrams, _ORDERS.tolist())
    # The axes of what follows are order, reference and candidate.
    hits = np.array([[tally.hits(row) for row in tally.references] for tally in tallies])
    sizes = np.maximum(np.array(list(map(len, texts))) - _ORDERS[:, None] + 1, 0)
    references = sizes[:, : len(batch.references), None]
    candidates = sizes[:, None, len(batch.references) :]
    orders = np.count_nonzero(references * candidates, axis=0)
    precision = ratio(ratio(hits, candidates).sum(axis=0), orders)
    recall = ratio(ratio(hits, references).sum(axis=0), orders)
    weight = batch.settings.chrf_beta**2
    scores = ratio((1 + weight) * precision * recall, weight * precision + recall)
    return np.column_stack([100 * scores.max(axis=0)])


def _without_white_space(text: str) -> str:
    # Splitting is slow where there is much to split at.
    return "".join(text.replace(" ", "").split())
