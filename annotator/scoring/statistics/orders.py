"""How far one order of sentences is from another, after Okazaki et al. (2004)."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import pairwise

from annotator.domain.errors import AnnotatorError


@dataclass(frozen=True)
class OrderComparison:
    spearman: float | None
    """From -1 to 1; None below two sentences."""
    kendall: float | None
    """From -1 to 1; None below two sentences."""
    continuity: float | None
    """The share of sentences that keep their predecessor; None without sentences."""
    moves: int
    """The fewest moves that turn one order into the other."""


def compare_orders(judged: Iterable[Hashable], corrected: Iterable[Hashable]) -> OrderComparison:
    """Compares two orders of the same sentences, each given as a sequence of distinct ids."""
    places = _places(list(judged), list(corrected))
    n = len(places)
    if n < 2:
        return OrderComparison(None, None, 1.0 if n else None, 0)
    squares = sum((p - q) ** 2 for p, q in enumerate(places))
    return OrderComparison(
        spearman=1 - 6 * squares / (n * (n * n - 1)),
        kendall=1 - 4 * _discordant_pairs(places) / (n * (n - 1)),
        continuity=sum(after == before + 1 for before, after in pairwise([-1, *places])) / n,
        moves=n - _longest_rise(places),
    )


def _places(judged: list[Hashable], corrected: list[Hashable]) -> list[int]:
    """Where each judged sentence stands in the corrected order."""
    place = {sentence: index for index, sentence in enumerate(corrected)}
    if not len(judged) == len(corrected) == len(place) or set(judged) != set(place):
        raise AnnotatorError("The two orders must hold the same sentences, each of them once.")
    return [place[sentence] for sentence in judged]


def _discordant_pairs(places: list[int]) -> int:
    seen: list[int] = []
    pairs = 0
    for place in places:
        index = bisect_left(seen, place)
        pairs += len(seen) - index
        seen.insert(index, place)
    return pairs


def _longest_rise(places: list[int]) -> int:
    """The length of the longest rising subsequence: the sentences that need not move."""
    ends: list[int] = []
    for place in places:
        index = bisect_left(ends, place)
        ends[index : index + 1] = [place]
    return len(ends)
