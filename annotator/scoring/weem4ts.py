"""WEEM4TS (Hailu et al. 2020): word overlap in which a word of like meaning counts in part."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from annotator.scoring.batch import Batch
from annotator.scoring.vectors import Vectors, required
from annotator.text.words import content_words


@dataclass(frozen=True)
class WordMatch:
    word: str
    nearest: str | None  # None if no reference word is at all like it
    weight: float


def weem4ts(batch: Batch) -> NDArray[np.float64]:
    candidates = [content_words(text, batch.language) for text in batch.candidates]
    references = [content_words(text, batch.language) for text in batch.references]
    matches = _match(candidates, references, required(batch.vectors, "WEEM4TS"))
    scores = [
        [_score(candidate, reference, found, batch.settings.alpha) for candidate in candidates]
        for reference, found in zip(references, matches, strict=True)
    ]
    return np.column_stack([np.mean(scores, axis=0)])


def explain(candidate: str, reference: str, language: str, vectors: Vectors) -> list[WordMatch]:
    """Each word that counts in the candidate, in order, with its nearest reference word."""
    words = content_words(candidate, language)
    (found,) = _match([words], [content_words(reference, language)], vectors)
    return [WordMatch(word, *found[word]) for word in words]


_Matches = dict[str, tuple[str | None, float]]


def _match(
    candidates: Sequence[list[str]], references: Sequence[list[str]], vectors: Vectors
) -> list[_Matches]:
    """For each reference, every candidate word's nearest word in it, from one matrix product."""
    words = list(dict.fromkeys(chain(*candidates)))
    columns = {word: column for column, word in enumerate(dict.fromkeys(chain(*references)))}
    table = vectors.weights(words, list(columns))
    matches = []
    for reference in references:
        targets = list(dict.fromkeys(reference))
        # A leading column of zeros stands for "no word", and wins unless a weight is above 0.
        own = np.pad(table[:, [columns[target] for target in targets]], ((0, 0), (1, 0)))
        names = [None, *targets]
        nearest = [names[column] for column in own.argmax(axis=1).tolist()]
        pairs = zip(nearest, own.max(axis=1).tolist(), strict=True)
        matches.append(dict(zip(words, pairs, strict=True)))
    return matches


def _score(candidate: list[str], reference: list[str], found: _Matches, alpha: float) -> float:
    if not candidate:
        return 0.0
    recall = sum(found[word][1] for word in candidate) / max(len(candidate), len(reference))
    bigrams = set(pairwise(reference))
    hits = sum((first, found[second][0]) in bigrams for first, second in pairwise(candidate))
    precision = hits / max(len(candidate) - 1, 1)
    return 100 * (alpha * recall + (1 - alpha) * precision)
