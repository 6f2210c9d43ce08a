"""How much of the grades' spread comes from topics, from graders and from their mixtures.

The model is the usual one with crossed random effects, fitted by moments (Henderson's first
method). A factor is named by the letters of what its grades share: language, system, topic, grader.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np

from annotator.scoring.statistics.inference import (
    NOTHING,
    Codes,
    Floats,
    Mask,
    ratio,
    satterthwaite,
    unit_means,
    units,
)

NOISE = "lstg"
_STEADIEST = 0.1
_FIXED = ("", "s", "l", "ls")
_RANDOM = ("t", "g", "lt", "st", "sg", "lst", "ltg", NOISE)  # the coarse before the fine


@dataclass(frozen=True)
class Observations:
    """Values side by side with the codes of where they come from. No two share all four."""

    value: Floats
    system: Codes
    topic: Codes
    grader: Codes
    language: Codes

    def where(self, kept: Mask | Codes) -> Self:
        return type(self)(*(getattr(self, field.name)[kept] for field in fields(self)))

    @cached_property
    def _units(self) -> dict[frozenset[str], Codes]:
        return {frozenset(): np.zeros(len(self.value), np.int64)}

    def unit(self, factor: str) -> Codes:
        """For each value, the number of its unit: under "sg", of its system and grader."""
        if (letters := frozenset(factor)) not in self._units:
            codes = {"l": self.language, "s": self.system, "t": self.topic, "g": self.grader}
            self._units[letters] = units(*(codes[letter] for letter in sorted(letters)))
        return self._units[letters]

    def count(self, factor: str) -> int:
        return int(self.unit(factor).max(initial=-1)) + 1


@dataclass(frozen=True)
class Components:
    """Factors that the design cannot tell apart are one, under the first of their names."""

    variances: dict[str, float]
    _to_squares: Floats
    _freedoms: Floats

    def of(self, shares: Floats) -> tuple[Floats, Floats]:
        """The variance of a weighted sum of grades, and its degrees of freedom.

        Along its first axis, `shares` has each factor's sum of its units' squared weights.
        """
        parts = np.tensordot(self._to_squares, shares, 1)
        return np.maximum(parts.sum(axis=0), 0), satterthwaite(parts, self._freedoms)


def fit(data: Observations) -> Components | None:
    """None where nothing but the grader tells one system's grades from another's."""
    fixed: tuple[str, ...] = _FIXED
    if data.count("g") > 1 and data.count("sg") == data.count("ls"):
        # With one grader a language, what differs between languages may be the grader's taste.
        fixed = _FIXED[:2]
        if data.count("sg") == data.count("s"):
            return None
    names: list[str] = []
    for name in (*fixed, *_RANDOM):
        if not any(data.count(name) == data.count(o) == data.count(name + o) for o in names):
            names.append(name)
    first = sum(name in fixed for name in names)
    if first == len(names):
        return None
    rest = data.value - unit_means(data.value, data.unit(fixed[-1]))
    sizes: dict[frozenset[str], Floats] = {}

    def size(factor: str) -> Floats:
        if (key := frozenset(factor)) not in sizes:
            sizes[key] = np.bincount(data.unit(factor)).astype(float)[data.unit(factor)]
        return sizes[key]

    squares = np.array([rest @ unit_means(rest, data.unit(name)) for name in names])
    expected = np.array([[(size(k + j) / size(k)).sum() for j in names] for k in names])
    variances = _not_negative(expected, squares, first)[first:]

    # As in a balanced table, a factor's mean square holds its own variance and all finer ones.
    finer = np.array([[data.count(k + j) == data.count(j) for j in names] for k in names], float)
    counts = np.array([data.count(name) for name in names])
    usual = expected[0]  # the size of a grade's unit, on average
    freedoms = np.maximum(np.linalg.solve(finer.T, counts), counts / 4)
    freedoms = np.maximum(freedoms * len(rest) / usual / counts, 1)[first:]
    finer, usual = finer[first:, first:], usual[first:]
    mean_squares = finer @ (variances * usual)
    to_squares = mean_squares[:, None] * np.linalg.inv(finer.T) / usual
    return Components(
        dict(zip(names[first:], variances.tolist(), strict=True)), to_squares, freedoms
    )


def _not_negative(expected: Floats, squares: Floats, first: int) -> Floats:
    """A variance that comes out below zero is zero, and the others are found again without it."""
    kept, found = np.ones(len(squares), bool), np.zeros(len(squares))
    while True:
        found[:] = 0
        found[kept] = np.linalg.lstsq(expected[kept][:, kept], squares[kept], rcond=1e-10)[0]
        if found[first:].min() >= -NOTHING:
            return np.where(found > NOTHING, found, 0)
        kept[first + found[first:].argmin()] = False


def unsteadiness(data: Observations, systems: int) -> Floats:
    """How much each system's grades vary, as a multiple of the usual.

    A system that always gets top marks is surer than one that fails now and then. The multiples
    are drawn towards 1 as far as chance alone would spread them.
    """
    summary, rest = data.unit("lst"), data.value
    for factor in ("ls", "g", "lt", "ls"):
        rest = rest - unit_means(rest, data.unit(factor))
    weight = 1 / np.bincount(summary)[summary]
    counts = np.bincount(data.system, weight, systems)
    squares = np.bincount(data.system, weight * unit_means(rest, summary) ** 2, systems)
    enough = counts > 2
    if enough.sum() < 3 or squares[enough].sum() < NOTHING:
        return np.ones(systems)
    own = ratio(squares, counts - 1, 0)
    own = own / own[enough].mean()
    topics = np.minimum(counts, data.count("t"))
    chance = ratio(2, topics - 1, 1)
    real = max(own[enough].var(ddof=1) - 1.5 * chance[enough].mean(), 0)
    # Taking off a topic's mean has spread each system's own variance over the others.
    trust = ratio(real, real + chance, 0) * (enough.sum() - 1) / (enough.sum() - 2)
    return np.where(enough, np.maximum(1 + trust * (own - 1), _STEADIEST), 1)
