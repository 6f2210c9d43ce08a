"""How well graders agree: Krippendorff's alpha with the interval distance."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import fsum
from statistics import fmean
from typing import TypeVar

Grader = TypeVar("Grader", bound=Hashable)


@dataclass(frozen=True)
class GraderAgreement:
    n: int
    """How many of the grader's items someone else graded too."""
    offset: float | None
    """The mean of the grader's grade minus the others' mean: above 0 is lenient."""
    distance: float | None
    """The mean size of that difference."""
    alpha_without: float | None
    """The other graders' alpha."""


def alpha(grades: Iterable[tuple[Hashable, Hashable, float]]) -> float | None:
    """Alpha over (grader, item, value).

    None unless two items have two grades each, and None if all of those grades are equal.
    """
    items = [[value for _, value in item] for item in _by_item(grades) if len(item) > 1]
    values = [value for item in items for value in item]
    if len(items) < 2 or min(values) == max(values):
        return None
    return 1 - fsum(map(_disagreement, items)) / _disagreement(values)


def grader_agreement(
    grades: Iterable[tuple[Grader, Hashable, float]],
) -> dict[Grader, GraderAgreement]:
    """How each grader stands to the others who graded the same items."""
    rows = list(grades)
    gaps: dict[Grader, list[float]] = {grader: [] for grader, _, _ in rows}
    for item in _by_item(rows):
        for grader, value in item:
            if others := [theirs for other, theirs in item if other != grader]:
                gaps[grader].append(value - fmean(others))
    return {
        grader: GraderAgreement(
            n=len(own),
            offset=fmean(own) if own else None,
            distance=fmean(map(abs, own)) if own else None,
            alpha_without=alpha(row for row in rows if row[0] != grader),
        )
        for grader, own in gaps.items()
    }


def _by_item(
    grades: Iterable[tuple[Grader, Hashable, float]],
) -> Iterable[list[tuple[Grader, float]]]:
    items = defaultdict(list)
    for grader, item, value in grades:
        items[item].append((grader, value))
    return items.values()


def _disagreement(values: Sequence[float]) -> float:
    """In proportion to the count of values times their mean squared distance from one another."""
    mean = fmean(values)
    return len(values) * fsum((value - mean) ** 2 for value in values) / (len(values) - 1)
