"""Which of a topic's summaries meet, and on which sides."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

Meeting = tuple[str, str]  # the authors on the left and on the right

_TRIES = 4  # one greedy pass may end in a corner


class Schedule:
    """Over the topics, every two authors meet equally often, and each is as often left as right."""

    def __init__(self, played: Iterable[Meeting] = ()) -> None:
        self._met: Counter[Meeting] = Counter()  # on either side
        self._on_left: Counter[str] = Counter()  # less the times on the right
        self._led: Counter[Meeting] = Counter()
        self._chance = random.Random(0)
        for left, right in played:
            self._note(left, right)

    def _note(self, left: str, right: str) -> Meeting:
        self._met.update(((left, right), (right, left)))
        self._led[left, right] += 1
        self._on_left.update({left: 1, right: -1})
        return left, right

    def fill(
        self, authors: Sequence[str], fixed: Sequence[Meeting], opponents: int
    ) -> list[Meeting]:
        """The pairs that a topic lacks for each summary to meet so many others.

        The `fixed` ones are among those played.
        """
        wanted = min(opponents, len(authors) - 1)
        orders = (self._chance.sample(authors, len(authors)) for _ in range(_TRIES))
        tried = (self._greedy(order, fixed, wanted) for order in orders)
        best = min(tried, key=lambda new: (len(new), sum(self._met[pair] for pair in new)))
        return [self._note(*self._sides(*pair)) for pair in best]

    def _greedy(self, authors: list[str], fixed: Sequence[Meeting], wanted: int) -> list[Meeting]:
        rivals = {author: {author} for author in authors}  # each counts itself
        for left, right in fixed:
            rivals[left].add(right)
            rivals[right].add(left)
        new = []
        while len(rivals[one := min(authors, key=lambda it: len(rivals[it]))]) <= wanted:
            *_, other = min(
                (max(len(rivals[it]) - wanted, 0), self._met[one, it], len(rivals[it]), place, it)
                for place, it in enumerate(authors)
                if it not in rivals[one]
            )
            new.append((one, other))
            rivals[one].add(other)
            rivals[other].add(one)
        return new

    def _sides(self, one: str, other: str) -> Meeting:
        lean = self._on_left[one] - self._on_left[other]
        swap = (lean, self._led[one, other] - self._led[other, one]) > (0, 0)
        return (other, one) if swap else (one, other)


@lru_cache(maxsize=32)  # progress and plans ask again and again until the pairs are given out
def scheduled(
    topics: tuple[tuple[tuple[str, ...], tuple[Meeting, ...]], ...], opponents: int
) -> list[list[Meeting]]:
    """The new pairs of each topic, given its authors and the pairs that it has."""
    schedule = Schedule(met for _, fixed in topics for met in fixed)
    return [schedule.fill(authors, fixed, opponents) for authors, fixed in topics]
