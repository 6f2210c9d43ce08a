"""A topic's source sentences, and which of them are closest to a sentence of a summary."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from annotator.text.search import fold
from annotator.text.sentences import sentence_spans
from annotator.text.tokens import tokens

CLOSEST = 3
_GRAM = 4  # letters: short enough to see through endings and prefixes, without a stemmer
_LONGEST = 2_000  # characters of a sentence that are compared


@dataclass(frozen=True)
class Passage:
    document: int  # its place among the texts
    start: int
    end: int
    text: str


class Sources:
    """Closeness is a pivoted cosine of IDF weights over pieces of words and pairs of words."""

    def __init__(self, texts: Sequence[str], language: str) -> None:
        self.texts, self.language = texts, language
        self.passages = [
            Passage(number, start, end, text[start:end])
            for number, text in enumerate(texts)
            for start, end in sentence_spans(text, language)
        ]
        held = [_features(passage.text) for passage in self.passages]
        counts = Counter(feature for features in held for feature in features)
        self._weights = {f: math.log(1 + len(held) / n) ** 2 for f, n in counts.items()}
        lengths = [math.sqrt(sum(map(self._weights.__getitem__, own))) for own in held]
        # With the mean length added, a scrap that shares one name does not beat a whole sentence.
        mean = sum(lengths) / max(len(lengths), 1)
        self._lengths = [length + mean for length in lengths]
        self._holders: dict[str, list[int]] = defaultdict(list)
        for number, features in enumerate(held):
            for feature in features:
                self._holders[feature].append(number)

    def closest(self, sentence: str, most: int = CLOSEST) -> list[Passage]:
        """Best first. A sentence that shares nothing with it is never among them."""
        shared: dict[int, float] = defaultdict(float)
        for feature in _features(sentence):
            for number in self._holders.get(feature, ()):
                shared[number] += self._weights[feature]
        best = heapq.nlargest(most, shared, key=lambda n: (shared[n] / self._lengths[n], -n))
        return [self.passages[number] for number in best]


@lru_cache(maxsize=2)
def prepared(texts: tuple[str, ...], language: str) -> Sources:
    return Sources(texts, language)


def _features(sentence: str) -> list[str]:
    words = [f" {fold(word)} " for word in tokens(sentence[:_LONGEST])]
    pieces = (w[at : at + _GRAM] for w in words for at in range(max(len(w) - _GRAM, 0) + 1))
    return list(dict.fromkeys([*pieces, *map("".join, pairwise(words))]))


def sentence_at(text: str, offset: int, language: str) -> tuple[int, int]:
    """The sentence that a cursor is in or has just left, within its line."""
    first = max(text.rfind("\n", 0, offset) + 1, offset - _LONGEST)
    line = text[first : offset + _LONGEST].partition("\n")[0]
    spans = [(first + start, first + end) for start, end in sentence_spans(line, language)]
    begun = [span for span in spans if span[0] <= offset] or spans[:1]
    return begun[-1] if begun else (offset, offset)
