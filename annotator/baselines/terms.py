"""Bags of words and the cosines between them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array


def count_terms(texts: Sequence[Sequence[str]]) -> csr_array:
    """A row of term frequencies for each list of words."""
    columns: dict[str, int] = {}
    terms = [columns.setdefault(word, len(columns)) for words in texts for word in words]
    rows = np.repeat(np.arange(len(texts)), [len(words) for words in texts])
    return csr_array((np.ones(len(terms)), (rows, terms)), shape=(len(texts), len(columns) or 1))


def cosines(rows: csr_array, others: csr_array) -> NDArray[np.float64]:
    """Each row against each of the others. An empty bag gives 0."""
    lengths = np.sqrt(np.outer(rows.power(2).sum(axis=1), others.power(2).sum(axis=1)))
    # Rounded, so that equal cosines tie on every machine.
    result: NDArray[np.float64] = ((rows @ others.T).toarray() / lengths.clip(min=1)).round(12)
    return result


def closeness(rows: csr_array, total: NDArray[np.float64]) -> NDArray[np.float64]:
    """The cosine of each row with one bag."""
    return cosines(rows, csr_array(total[None, :]))[:, 0]


def rank_by_centroid(rows: csr_array) -> list[int]:
    """The rows from the closest to their centroid to the farthest. Ties keep their order."""
    return [int(row) for row in np.argsort(-closeness(rows, rows.sum(axis=0)), kind="stable")]
