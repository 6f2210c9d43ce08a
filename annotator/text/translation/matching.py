"""Translation memory: earlier translations of sentences like this one.

It runs beside typing, so its loops in Python give way often and NumPy does the rest.
"""

import time
import unicodedata
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from rapidfuzz.distance import Levenshtein

from annotator.text.search import fold
from annotator.text.tokens import tokens

T = TypeVar("T")

LEAST_PERCENT = 50
_MOST_COMPARED = 2000


@dataclass(frozen=True)
class Match:
    source: str
    target: str
    origin: str
    percent: int  # 100 only for the very same source; 0 in a concordance


class Memory:
    """Does not change once built, so any thread may search it."""

    def __init__(self, entries: Iterable[tuple[str, str, str]]) -> None:
        # Flat columns of strings and numbers give the garbage collector nothing to walk.
        self._sources: list[str] = []
        self._targets: list[str] = []
        self._origins: list[str] = []
        self._folded: list[str] = []
        self._ids: dict[str, int] = {}
        self._words, self._starts = array("i"), array("q", [0])
        seen = set()
        for source, target, origin in _giving_way(entries, every=16):
            pair = hash((source, target))
            if source.strip() and target.strip() and pair not in seen:
                seen.add(pair)
                self._add(source, target, origin)
        self._index()

    def __len__(self) -> int:
        return len(self._sources)

    def matches(self, source: str, limit: int = 5) -> list[Match]:
        """The best first. The percentage is 100 less the share of words to be edited."""
        words = [self._ids.get(word, -1) for word in _words(source)]
        wanted, best = _plain(source), list[tuple[int, int]]()
        for entry, ceiling in _giving_way(self._candidates(words), every=64):
            if limit and len(best) == limit and ceiling <= -best[-1][0] and ceiling < 100:
                break
            other = self._words[self._starts[entry] : self._starts[entry + 1]].tolist()
            longer = max(len(words), len(other))
            percent = 100 * (longer - Levenshtein.distance(words, other)) // longer
            if percent == 100 and _plain(self._sources[entry]) != wanted:
                percent = 99
            if percent >= LEAST_PERCENT:
                best = sorted([*best, (-percent, entry)])[:limit]
        return [self._match(entry, -percent) for percent, entry in best]

    def concordance(self, query: str, limit: int = 50) -> list[Match]:
        """The entries that hold the query on either side."""
        wanted, found = fold(query), list[Match]()
        for entry, text in _giving_way(enumerate(self._folded), every=2048):
            if not wanted or len(found) == limit:
                break
            if wanted in text:
                found.append(self._match(entry, 0))
        return found

    def _add(self, source: str, target: str, origin: str) -> None:
        self._sources.append(source)
        self._targets.append(target)
        self._origins.append(origin)
        self._folded.append(f"{fold(source)}\n{fold(target)}")
        ids = self._ids
        self._words.extend([ids.setdefault(word, len(ids)) for word in _words(source)])
        self._starts.append(len(self._words))

    def _index(self) -> None:
        """For each word, the entries that hold it and how often."""
        import numpy as np

        self._lengths = np.diff(self._starts)
        size = max(len(self), 1)
        pairs = np.asarray(self._words, np.int64) * size
        pairs += np.searchsorted(self._starts, np.arange(len(pairs)), "right") - 1
        pairs.sort()
        firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
        self._counts = np.diff(firsts, append=len(pairs)).astype(np.int32)
        self._holders = (pairs[firsts] % size).astype(np.int32)
        self._bounds = np.searchsorted(pairs[firsts], np.arange(len(self._ids) + 1) * size)

    def _candidates(self, words: list[int]) -> Iterator[tuple[int, int]]:
        """Entries by the highest percentage that the words they share would allow."""
        import numpy as np

        shared = np.zeros(len(self), np.int32)
        for word, count in Counter(words).items():
            if word >= 0:
                held = slice(self._bounds[word], self._bounds[word + 1])
                shared[self._holders[held]] += np.minimum(self._counts[held], count)
        ceilings = 100 * shared // np.maximum(self._lengths, len(words))
        entries = np.flatnonzero(ceilings >= LEAST_PERCENT)
        entries = entries[np.argsort(-ceilings[entries], kind="stable")[:_MOST_COMPARED]]
        return zip(entries.tolist(), ceilings[entries].tolist(), strict=True)

    def _match(self, entry: int, percent: int) -> Match:
        return Match(self._sources[entry], self._targets[entry], self._origins[entry], percent)


def _words(text: str) -> list[str]:
    return tokens(text) or text.split()


def _plain(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).split()


def _giving_way(items: Iterable[T], every: int) -> Iterator[T]:
    for count, item in enumerate(items, 1):
        if count % every == 0:
            time.sleep(0)  # hands the interpreter to a thread that is waiting for it
        yield item
