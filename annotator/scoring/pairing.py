"""Which of a topic's summaries meet, and on which sides."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

Author = TypeVar("Author", bound=Hashable)


class Schedule(Generic[Author]):
    """Over the topics, every two authors meet equally often, and each is as often left as right."""

    def __init__(self, played: Iterable[tuple[Author, Author]] = ()) -> None:
        self._met: Counter[tuple[Author, Author]] = Counter()
        self._on_left: Counter[Author] = Counter()  # less the times on the right
        self._games: Counter[Author] = Counter()
        for left, right in played:
            self._note(left, right)

    def _note(self, left: Author, right: Author) -> None:
        self._met[left, right] += 1
        self._on_left.update({left: 1, right: -1})
        self._games.update((left, right))

    def fill(
        self, authors: Sequence[Author], fixed: Iterable[tuple[Author, Author]], opponents: int
    ) -> list[tuple[Author, Author]]:
        """The pairs that a topic lacks for each summary to meet so many others.

        The `fixed` ones are among those played. The order of `authors` breaks ties.
        """
        rivals: dict[Author, set[Author]] = {author: set() for author in authors}
        for left, right in fixed:
            rivals[left].add(right)
            rivals[right].add(left)
        wanted, new = min(opponents, len(authors) - 1), []
        while short := [author for author in authors if len(rivals[author]) < wanted]:
            one = min(short, key=lambda author: len(rivals[author]))
            free = (author for author in authors if author != one and author not in rivals[one])
            other = min(free, key=self._fitness(one, rivals, wanted))
            lean = self._on_left[one] - self._on_left[other]
            swap = (lean, self._met[one, other] - self._met[other, one]) > (0, 0)
            new.append((other, one) if swap else (one, other))
            self._note(*new[-1])
            rivals[one].add(other)
            rivals[other].add(one)
        return new

    def _fitness(
        self, one: Author, rivals: dict[Author, set[Author]], wanted: int
    ) -> Callable[[Author], tuple[int, ...]]:
        return lambda other: (
            max(len(rivals[other]) + 1 - wanted, 0),
            self._met[one, other] + self._met[other, one],
            len(rivals[other]),
            self._games[other],
        )
