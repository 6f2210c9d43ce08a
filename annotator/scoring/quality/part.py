"""A named share of a score."""

from dataclasses import dataclass

import numpy as np

from annotator.scoring.counting import Floats


@dataclass(frozen=True)
class Part:
    name: str
    meaning: str
    weight: float  # those of one score add up to 1
    values: Floats  # for each candidate, from 0 to 1


def combined(parts: list[Part]) -> Floats:
    return np.column_stack([np.sum([part.weight * part.values for part in parts], axis=0)])
