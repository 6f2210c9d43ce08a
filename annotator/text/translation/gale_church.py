"""The cheapest way to pair two runs of sentences. Costs are negative log probabilities."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import erfc, inf, log, sqrt

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Side:
    lengths: Sequence[float]
    breaks: Sequence[bool]  # whether a paragraph ends between each two sentences


@dataclass(frozen=True)
class Model:
    priors: Mapping[tuple[int, int], float]  # by the number of source and of target sentences
    longest_omission: float = inf  # the most that its length adds to an unmatched sentence's cost
    unfinished: float = inf  # the most that a sentence costs past the end of the translation
    joined_paragraphs: float = 0  # for each paragraph break inside a link
    lone_break: float = 0  # for a link after which only one side starts a paragraph
    shared_number: float = 0  # taken off for a number on both sides of a link


PLAIN = Model(
    {(1, 0): 0.0099, (0, 1): 0.0099, (1, 1): 0.89, (2, 1): 0.089, (1, 2): 0.089, (2, 2): 0.011}
)
HELPED = Model(
    {**PLAIN.priors, (3, 1): 0.01, (1, 3): 0.01, (4, 1): 0.002, (1, 4): 0.002},
    longest_omission=1.5,
    unfinished=3.5,
    joined_paragraphs=2.5,
    lone_break=2,
    shared_number=3,
)

_VARIANCE = 6.8
_BAND = 300  # how many sentences a path may stray from the diagonal
_BLOCK = 64  # rows whose costs are computed at once
_DEVIATIONS = np.linspace(0, 36, 3601)
_TAIL_COSTS = np.array([-log(erfc(z / sqrt(2))) - z * z / 2 for z in _DEVIATIONS])


def best_path(
    source: Side, target: Side, shared: Mapping[int, Mapping[int, float]], model: Model = HELPED
) -> tuple[float, list[tuple[int, int]]]:
    """The cost, and how many source and target sentences are used up after each link."""
    rows, columns = len(source.lengths) + 1, len(target.lengths) + 1
    shapes = [(0, 1), *(shape for shape in model.priors if shape[0])]
    costs = _Costs(source, target, shared, model, shapes)
    taken, given = np.array(shapes[1:]).T
    # The last few rows of totals, with room on the left for links that would start before the text.
    depth, margin = taken.max() + 1, given.max()
    totals = np.full((depth, margin + columns), inf)
    choices = []
    for first in range(0, rows, _BLOCK):
        last = min(first + _BLOCK, rows)
        low = max(0, (first - 1) * columns // rows - _BAND)
        high = min(columns, last * columns // rows + _BAND)
        block = costs.block(first, last, low, high)
        starts = np.arange(low, high) + margin - given[:, None]
        added = block[0, 0].cumsum()
        for i in range(first, last):
            options = totals[(i - taken[:, None]) % depth, starts] + block[1:, i - first]
            choice, best = options.argmin(axis=0) + 1, options.min(axis=0) - added
            if i == 0:
                best[0] = -added[0]
            # A run of added sentences stays within the row, so it is a running minimum.
            running = np.minimum.accumulate(best)
            choice[running < best] = 0
            totals[i % depth] = inf
            totals[i % depth, margin + low : margin + high] = running + added
            choices.append((low, choice.astype(np.int8)))
    path = [(rows - 1, columns - 1)]
    while path[-1] != (0, 0):
        i, j = path[-1]
        low, choice = choices[i]
        shape = shapes[choice[j - low]]
        path.append((i - shape[0], j - shape[1]))
    return float(totals[(rows - 1) % depth, -1]), path[::-1]


class _Costs:
    """The cost of a link of each shape that ends at each pair of places."""

    def __init__(
        self,
        source: Side,
        target: Side,
        shared: Mapping[int, Mapping[int, float]],
        model: Model,
        shapes: list[tuple[int, int]],
    ) -> None:
        self.shared, self.model, self.shapes = shared, model, shapes
        taken, given = np.array(shapes).T
        self.source, self.target = _runs(source, taken), _runs(target, given)
        self.priors = -np.log([model.priors[shape] for shape in shapes])[:, None, None]
        self.limits = np.where(taken * given, inf, model.longest_omission)[:, None, None]
        self.paired = (taken * given > 0)[:, None, None]

    def block(self, first: int, last: int, low: int, high: int) -> Floats:
        length, inside, after = (part[:, first:last, None] for part in self.source)
        other, other_inside, other_after = (part[:, None, low:high] for part in self.target)
        z = np.abs(length - other) / np.sqrt(np.maximum((length + other) * _VARIANCE / 2, 1e-9))
        cost = np.minimum(np.interp(z, _DEVIATIONS, _TAIL_COSTS) + z * z / 2, self.limits)
        cost += self.priors + self.model.joined_paragraphs * (inside + other_inside)
        cost += self.model.lone_break * (self.paired & (after != other_after))
        if high == self.target[0].shape[1]:
            omitted = cost[self.shapes.index((1, 0)), :, -1]
            np.minimum(omitted, self.model.unfinished, out=omitted)
        if self.shared:
            cost -= self.model.shared_number * self._numbers(first, last, low, high)
        return np.asarray(cost)

    def _numbers(self, first: int, last: int, low: int, high: int) -> Floats:
        """What the sentences of each link share, from sums over rectangles."""
        reach = max(map(max, self.shapes))
        sums = np.zeros((reach + last - first, reach + high - low))
        for i in range(first - reach, last - 1):
            for j, weight in self.shared.get(i, {}).items():
                if low - reach <= j < high - 1:
                    sums[i + 1 - first + reach, j + 1 - low + reach] = weight
        sums = sums.cumsum(axis=0).cumsum(axis=1)

        def back(rows: int, columns: int) -> Floats:
            return sums[reach - rows :, reach - columns :][: last - first, : high - low]

        return np.array([back(0, 0) - back(a, 0) - back(0, b) + back(a, b) for a, b in self.shapes])


def _runs(side: Side, counts: NDArray[np.int64]) -> tuple[Floats, Floats, Floats]:
    """For runs of each count that end at each place: length, breaks inside, a break after."""
    places = np.arange(len(side.lengths) + 1)
    starts = np.maximum(places - counts[:, None], 0)
    lengths = np.cumsum([0.0, *side.lengths])
    after = np.array([True, *side.breaks, True], float)[places]
    breaks = after.cumsum()
    inside = np.maximum(breaks - after - breaks[starts], 0)
    return lengths - lengths[starts], inside, after[None]
