"""How often the 95% intervals of Bradley-Terry strengths cover, and what controls catch.

    python -m tests.benchmarks.preferences [STUDIES]

A grader sees each summary with the effects of the 2011 grades, and prefers the one that seems
better unless they are close. The true strengths are those of all topics and graders.
"""

import sys

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, ndtr

from annotator.scoring.pairing import Schedule
from annotator.scoring.statistics import attention, preferences
from annotator.scoring.statistics.preferences import Duels

SYSTEM, BY_TOPIC, BY_GRADER, NOISE = 0.174, 0.116, 0.149, 0.431  # variances
CLOSE = 0.3
# Systems, topics, graders, opponents of a summary, graders of a pair.
DESIGNS = [
    (9, 10, 3, 3, 2),
    (9, 10, 9, 3, 2),
    (9, 30, 3, 3, 2),
    (9, 30, 10, 2, 1),
    (4, 20, 5, 3, 2),
    (2, 50, 6, 1, 3),
    (20, 15, 6, 4, 1),
    (5, 100, 30, 2, 2),
]


def schedule(systems, topics, opponents, each):
    """Columns of left, right, topic and the grader's place in the topic's team."""
    made, names = Schedule(), list(map(str, range(systems)))
    rows = [
        (int(left), int(right), topic, n)
        for topic in range(topics)
        for left, right in made.fill(names, (), opponents)
        for n in range(each)
    ]
    return np.array(rows).T


def plain_fit(left, right, score, systems):
    """Maximum likelihood with a mean of 0, and the textbook standard errors."""
    design = np.eye(systems)[left] - np.eye(systems)[right]

    def loss(values):
        gap = design @ values
        value = -(score * log_expit(gap) + (1 - score) * log_expit(-gap)).sum()
        return value, design.T @ (expit(gap) - score)

    values = minimize(loss, np.zeros(systems), jac=True).x
    weight = expit(design @ values) * expit(-design @ values)
    return values - values.mean(), np.sqrt(
        np.diag(np.linalg.pinv(design.T * weight @ design, 1e-9))
    )


def study(chance, places, systems, graders):
    """The comparisons, and the true strengths."""
    left, right, topic, seat = places
    # As in Assign, teams take turns, in another order of topics than the schedule's.
    grader = (chance.permutation(topic.max() + 1)[topic] * (seat.max() + 1) + seat) % graders
    quality = chance.normal(0, SYSTEM**0.5, systems)
    by_topic = chance.normal(0, BY_TOPIC**0.5, (topic.max() + 1, systems))
    by_grader = chance.normal(0, BY_GRADER**0.5, (grader.max() + 1, systems))
    noise = chance.normal(0, NOISE**0.5, (topic.max() + 1, grader.max() + 1, systems))
    seen = quality + by_topic[:, None] + by_grader + noise
    gap = seen[topic, grader, left] - seen[topic, grader, right]
    score = np.where(abs(gap) < CLOSE, 0.5, gap > 0)
    one, other = np.triu_indices(systems, 1)
    lead, spread = quality[one] - quality[other], (2 * (BY_TOPIC + BY_GRADER + NOISE)) ** 0.5
    expected = (ndtr((lead - CLOSE) / spread) + ndtr((lead + CLOSE) / spread)) / 2
    return Duels(left, right, score, topic, grader), plain_fit(one, other, expected, systems)[0]


def coverage(design, studies, seed=0):
    """Of our intervals and of the textbook's, and how often a side bias is found in vain."""
    chance, places, found = np.random.default_rng(seed), schedule(*design[:2], *design[3:]), []
    for _ in range(studies):
        duels, truth = study(chance, places, design[0], design[2])
        ours = [own.low <= truth[n] <= own.high for n, own in preferences.strengths(duels).items()]
        values, errors = plain_fit(duels.left, duels.right, duels.score, design[0])
        side = preferences.advantage(duels, np.ones(len(duels.score)))
        plain = abs(values - truth) <= 1.96 * errors
        found.append((np.mean(ours), plain.mean(), not side.low <= 0.5 <= side.high))
    return np.mean(found, axis=0)


def controls(number, damage, studies, seed=0):
    """The share flagged of four honest graders, and of one who answers at random."""
    chance, found = np.random.default_rng(seed), []
    for _ in range(studies):
        level = chance.normal(3.2, 0.231**0.5, (4, 1)) + chance.normal(0, 0.55, (4, number))
        both = level + chance.normal(0, NOISE**0.5, (2, 4, number)) - [[[0]], [[damage]]]
        grades = np.concatenate([both.round().clip(1, 5), chance.integers(1, 6, (2, 1, number))], 1)
        outcomes = np.sign(grades[0] - grades[1]).astype(int).tolist()
        flagged = attention.flagged(dict(enumerate(outcomes)))
        found.append((len(flagged - {4}) / 4, 4 in flagged))
    return np.mean(found, axis=0)


if __name__ == "__main__":
    studies = int(sys.argv[1]) if sys.argv[1:] else 1000
    print("systems, topics, graders, opponents, graders a pair: ours, textbook, false side bias")
    for design in DESIGNS:
        print(design, *(f"{share:.1%}" for share in coverage(design, studies, 2026)), flush=True)
    print("controls, damage in points: honest flagged, random flagged")
    for damage in (2, 1):
        for number in (3, 5, 10, 15):
            shares = controls(number, damage, 5 * studies, 2026)
            print(number, damage, *(f"{share:.1%}" for share in shares), flush=True)
