"""Whether a grader tells damaged summaries from their originals as an attentive one does."""

from collections.abc import Hashable, Mapping, Sequence
from functools import reduce
from itertools import count
from typing import TypeVar

import numpy as np

from annotator.scoring.statistics.inference import Floats

Grader = TypeVar("Grader", bound=Hashable)

FALSE_ALARMS = 0.01
# How often a control is put above its original, level with it, and below it.
ATTENTIVE = np.array([0.02, 0.2, 0.78])  # where the damage costs two points of five
RANDOM = np.array([0.4, 0.2, 0.4])


def flagged(outcomes: Mapping[Grader, Sequence[int]]) -> set[Grader]:
    """An outcome is 1 for a control that was ranked below its original, -1 for above, else 0.

    Where the other graders find the controls harder than expected, theirs is the standard.
    """
    counts = {
        grader: np.bincount(np.add(own, 1), minlength=3) for grader, own in outcomes.items() if own
    }
    found = set()
    for grader, own in counts.items():
        others = [c for other, c in counts.items() if other != grader and c[2] > 2 * c[0]]
        usual = sum(others, ATTENTIVE)
        standard = min(ATTENTIVE, usual / usual.sum(), key=lambda rates: rates[2] - rates[0])
        if _at_most(standard, own.sum())[own[1] + 2 * own[2]] <= FALSE_ALARMS:
            found.add(grader)
    return found


def caught(controls: int) -> float:
    """The share of graders who answer at random that so many controls can expose."""
    telling = _at_most(ATTENTIVE, controls) <= FALSE_ALARMS
    return float(_at_most(RANDOM, controls)[telling].max(initial=0))


def controls_needed(share: float = 0.8) -> int:
    return next(controls for controls in count(1) if caught(controls) >= share)


def _at_most(rates: Floats, controls: int) -> Floats:
    """The chance of each sum of outcomes or a lower one, from the lowest."""
    return np.cumsum(reduce(np.convolve, [rates] * controls, np.ones(1)))
