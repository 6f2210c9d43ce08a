"""Finds graders whose grades do not depend on the summary. Being harsh or mild is no fault."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from annotator.scoring.statistics.components import Observations
from annotator.scoring.statistics.inference import NOTHING, Codes, Floats, ratio, unit_means

ENOUGH_GRADES = 10
_ALARMS = 0.1  # the share of honest campaigns in which someone seems to stand out
_SAME_BY_CHANCE = 0.001
_WEAK = 1.0  # standard errors: five in six random graders have a lower link


@dataclass(frozen=True)
class Doubt:
    grader: int
    constant: bool
    """Whether they always give the same answer. Otherwise their answers seem random."""
    link: float
    """The correlation of their grades with what all the other grades lead one to expect."""
    usual: float
    """The same for the other graders."""


def doubts(questions: Sequence[Observations], graders_in_all: int = 0) -> list[Doubt]:
    """Over one language's answers to all its questions.

    The more graders a campaign has in all, the further one must stand out.
    """
    size = max(int(data.grader.max()) for data in questions) + 1
    totals, counts, same = np.zeros((3, size)), np.zeros(size), np.zeros(size)
    for data in questions:
        own, expected = _standardised(data.value, data.grader), _expected(data)
        expected = expected - unit_means(expected, data.grader)
        for n, terms in enumerate((own * expected, own**2, expected**2)):
            totals[n] += np.bincount(data.grader, terms, size)
        counts = np.maximum(counts, np.bincount(data.grader, minlength=size))
        same += _log_chance_of_sameness(data, size)
    links = np.clip(ratio(totals[0], np.sqrt(totals[1] * totals[2]), 0), -0.99, 0.99)
    judged = np.flatnonzero(counts >= ENOUGH_GRADES)
    linked = judged[totals[1:, judged].min(axis=0) > NOTHING]
    bar = NormalDist().inv_cdf(1 - _ALARMS / max(graders_in_all, len(judged), 1))
    found = []
    for grader in judged.tolist():
        others, link = linked[linked != grader], float(links[grader])
        usual = float(np.average(links[others], weights=counts[others])) if len(others) else 0.0
        if totals[1, grader] < NOTHING and same[grader] < np.log(_SAME_BY_CHANCE):
            found.append(Doubt(grader, True, 0.0, usual))
        elif grader in linked and len(others):
            own, theirs = np.arctanh([link, usual]) * np.sqrt(counts[grader] - 3)
            if own < _WEAK and theirs - own > bar:
                found.append(Doubt(grader, False, link, usual))
    return found


def _standardised(values: Floats, grader: Codes) -> Floats:
    rest = values - unit_means(values, grader)
    return ratio(rest, np.sqrt(unit_means(rest**2, grader)).round(9), 0)


def _expected(data: Observations) -> Floats:
    """Each grade as foretold by the others' grades of that summary and of that system, and by
    the grader's own grades of that system on other topics."""
    values = _standardised(data.value, data.grader)

    def sums(factor: str) -> Floats:
        unit = data.unit(factor)
        return np.array([np.bincount(unit, values)[unit], np.bincount(unit)[unit]])

    alone = np.array([values, np.ones(len(values))])
    summary, taste, system = sums("lst") - alone, sums("sg") - alone, sums("s") - sums("sg")
    # The mean of few grades is drawn towards 0.
    found: Floats = summary[0] / (summary[1] + 3) + 0.5 * system[0] / (system[1] + 8)
    found += 0.6 * taste[0] / (taste[1] + 4)
    return found


def _log_chance_of_sameness(data: Observations, size: int) -> Floats:
    """For each grader, how likely the others would be to give one answer as often."""
    found = np.zeros(size)
    for grader in np.unique(data.grader):
        own = data.value[data.grader == grader]
        if np.ptp(own) == 0:
            others = data.value[data.grader != grader]
            found[grader] = len(own) * np.log(((others == own[0]).sum() + 1) / (len(others) + 1))
    return found
