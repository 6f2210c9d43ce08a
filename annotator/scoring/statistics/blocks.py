"""Whether methods differ, when each was tried on the same topics: ANOVA with topics as blocks."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from math import sqrt

import numpy as np

from annotator.scoring.statistics.inference import NOTHING, Floats, coded, unit_means


@dataclass(frozen=True)
class Tukey:
    """`difference` is how far `first` is above `second` on the same topics."""

    first: str
    second: str
    difference: float
    p: float


@dataclass(frozen=True)
class Anova:
    f: float
    p: float
    df_between: int
    df_within: int
    pairs: tuple[Tukey, ...]


def anova(means: Mapping[str, Mapping[str, float]]) -> Anova | None:
    """From each method's mean by topic, with Tukey's test. A method may lack some topics.

    None unless two methods share two topics, and None if nothing is left to chance.
    """
    from scipy import stats

    names = [name for name, own in means.items() if len(own) > 1]
    cells = [(n, *cell) for n, name in enumerate(names) for cell in means[name].items()]
    if len(names) < 2:
        return None
    methods, topics, values = zip(*cells, strict=True)
    topic = coded(topics)

    def within_topics(column: Floats) -> Floats:
        return column - unit_means(column, topic)

    rest = within_topics(np.array(values))
    design = np.column_stack([within_topics(c) for c in np.eye(len(names))[list(methods)].T])
    information = design.T @ design
    inverse = np.linalg.pinv(information, 1e-9)
    effects, between = inverse @ design.T @ rest, round(np.trace(inverse @ information))
    within, fitted = len(cells) - int(topic.max()) - 1 - between, design @ effects
    if not between or within < 1 or (noise := ((rest - fitted) ** 2).sum() / within) < NOTHING:
        return None
    pairs = []
    for a, b in combinations(range(len(names)), 2):
        contrast = np.eye(len(names))[a] - np.eye(len(names))[b]
        if np.allclose(inverse @ information @ contrast, contrast):  # some topics link the two
            gap, error = contrast @ effects, sqrt(noise * (contrast @ inverse @ contrast) / 2)
            p = stats.studentized_range.sf(abs(gap) / error, len(names), within)
            pairs.append(Tukey(names[a], names[b], float(gap), float(p)))
    f = float(fitted @ fitted / between / noise)
    return Anova(f, float(stats.f.sf(f, between, within)), between, within, tuple(pairs))
