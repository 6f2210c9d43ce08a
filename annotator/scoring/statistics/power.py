"""What a study of a given size can find."""

from dataclasses import dataclass
from math import comb, sqrt

import numpy as np

from annotator.scoring.statistics import components
from annotator.scoring.statistics.components import NOISE, Observations
from annotator.scoring.statistics.inference import LEVEL, satterthwaite, t_quantile

POWER = 0.8
PILOT_TOPICS, PILOT_GRADES = 5, 100


@dataclass(frozen=True)
class Variances:
    """Those that blur the difference between two systems that the same people graded."""

    topic: float  # a system does better on some topics
    grader: float  # a grader likes some systems more
    noise: float

    def scaled(self, factor: float) -> "Variances":
        return Variances(self.topic * factor, self.grader * factor, self.noise * factor)


# Fitted by REML to the 1,817 grades of the MultiLing Pilot 2011, on its scale from 1 to 5.
OF_2011 = Variances(0.116, 0.149, 0.431)


@dataclass(frozen=True)
class Design:
    """In one language. Whoever grades a topic grades all of its summaries."""

    topics: int
    systems: int
    people: int
    grades: int  # of each summary
    shared: int = 100  # the percentage of topics that get so many; the rest get one

    @property
    def turns(self) -> list[int]:
        """How many people grade each topic."""
        shared = -(-self.topics * self.shared // 100)
        return [min(self.grades, self.people)] * shared + [1] * (self.topics - shared)


def smallest_difference(design: Design, variances: Variances, all_pairs: bool = False) -> float:
    """The difference that is found four times in five, between two systems chosen beforehand.

    With `all_pairs`, in a table that is corrected for comparing every system with every other.
    """
    topics, others = design.topics, max(design.systems - 1, 1)
    weights = np.repeat(1 / np.array(design.turns) / topics, design.turns)
    turns = len(weights)
    people = min(design.people, turns)
    shares = (np.bincount(np.arange(turns) % people, weights) ** 2).sum()
    noise = variances.noise * (weights**2).sum()
    by_topic, by_grader = variances.topic / topics + noise, variances.grader * shares + noise
    parts = [(by_topic, topics - 1), (by_grader, people - 1), (-noise, turns - topics - people + 1)]
    if people == 1:  # the result then holds for that grader alone
        parts = parts[:1]
    elif turns in (topics, people):  # a summary has one grade, or a person one topic
        parts = [(by_topic + by_grader - noise, min(topics, people) - 1)]
    sizes, freedoms = np.array(parts).T
    freedom = satterthwaite(sizes, np.maximum(freedoms, 1) * others)
    level = LEVEL / (max(comb(design.systems, 2), 1) if all_pairs else 1)
    steps = t_quantile(1 - level / 2, freedom) + t_quantile(POWER, freedom)
    return float(steps) * sqrt(2 * sizes.sum())


def pilot_variances(data: Observations) -> Variances | None:
    """None until there are enough grades. What they cannot tell apart is shared out as in 2011."""
    small = len(data.value) < PILOT_GRADES or data.count("t") < PILOT_TOPICS
    if small or data.count("s") < 2 or not (model := components.fit(data)):
        return None
    found, usual = model.variances, OF_2011
    topic = found.get("st", 0) + found.get("lst", 0)
    grader, noise = found.get("sg"), found.get(NOISE)
    if noise is None and data.count("lst") == len(data.value):
        noise = topic * usual.noise / (usual.noise + usual.topic)
        topic -= noise
    elif noise is None:
        noise = (grader or 0) * usual.noise / (usual.noise + usual.grader)
        grader = (grader or 0) - noise
    if grader is None:
        grader = (topic + noise) * usual.grader / (usual.topic + usual.noise)
    return Variances(topic, grader, noise) if topic + grader + noise else None
