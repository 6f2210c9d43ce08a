"""How often the tests, intervals, plans and warnings are right, in simulated campaigns.

python -m tests.benchmarks.conclusions [CAMPAIGNS] [PART...]
"""

import sys
from dataclasses import replace
from itertools import product

import numpy as np
from scipy.special import ndtr

from annotator.project.results.correlations import Level, of_points
from annotator.scoring.statistics import agreement, blocks, carelessness, comparisons, power
from annotator.scoring.statistics.inference import LEVEL, unit_sums
from tests.benchmarks.markdown import print_table
from tests.simulation import MIDDLE, VARIANCES, Case, campaign

CASES = {
    "10 topics, 3 graders": Case(),
    "30 topics": Case(topics=30),
    "9 graders": Case(people=9),
    "30 graders": Case(people=30),
    "7 languages": Case(languages=7),
    "7 languages, translated topics": Case(languages=7, translated=True),
    "7 languages, some skipped": Case(languages=7, skipping=True),
    "The same, by CMP": Case(languages=7, skipping=True, forfeits=True),
    "A single grader": Case(people=1, grades=1),
    "One grade a summary, 5 graders": Case(topics=30, people=5, grades=1),
    "A third of the grades missing": Case(people=5, missing=0.33),
    "Uneven loads, mixed summaries": Case(people=8, grades=2, lopsided=True, by_topic=False),
    "One erratic system": Case(topics=20, people=9, erratic=True),
    "Scale 0-100": Case(scale="0-100"),
    "Yes or no": Case(scale="yes/no", topics=20, people=5),
}
GRADERS = ("honest", "harsh", "random", "middling", "constant")


def _randoms(count, seed):
    return (np.random.default_rng([seed, n]) for n in range(count))


def _compared(case, data):
    """As a project does: systems that skip languages are incomplete, or CMP counts 1 for them."""
    entered = np.zeros((case.systems, case.languages))
    entered[data.system, data.language] = 1
    if case.forfeits:
        return comparisons.compare_grades(data, forfeit=comparisons.Forfeit(entered, 1))
    return comparisons.compare_grades(data, np.flatnonzero(entered.min(axis=1) == 0).tolist())


def false_tables(case, count, seed=1):
    """The share of tables of equal systems that show any difference."""
    found = []
    for random in _randoms(count, seed):
        made = campaign(case, random, equal=True)
        tests = _compared(case, made.data).differences
        equal = (t for t in tests if np.isclose(made.truth[t.first], made.truth[t.second]))
        found.append(any(t.significant for t in (equal if case.forfeits else tests)))
    return np.mean(found)


def means(case, count, seed=2):
    """How often a mean's interval covers, and a place's; and the share of pairs told apart."""
    covered, placed, found = [], [], []
    for random in _randoms(count, seed):
        made = campaign(case, random)
        table = _compared(case, made.data)
        off = {n: mean.value - made.truth[n] for n, mean in table.means.items() if mean.ranks}
        for n, mean in table.means.items():
            covered.append(mean.low <= made.truth[n] <= mean.high)
        placed += [abs(off[n] - np.mean([*off.values()])) <= table.means[n].reach for n in off]
        found += [one.significant for one in table.differences]
    return np.mean(covered), np.mean(placed), np.mean(found)


def delivered(case, count, seed=3):
    """How often the planner's smallest difference is found, when it is there."""
    design = power.Design(case.topics, case.systems, case.people, case.grades)
    wanted = power.smallest_difference(design, power.OF_2011)
    spread = sum(v for name, v in VARIANCES.items() if name not in ("s", "ls")) ** 0.5
    leads = np.linspace(0, 3, 301)
    grades = ndtr((MIDDLE + leads[:, None] - np.arange(1.5, 5)) / spread).sum(axis=1)
    lead, found = np.interp(wanted, grades - grades[0], leads), []
    for random in _randoms(count, seed):
        table = comparisons.compare_grades(campaign(case, random, True, lead).data)
        found += [
            one.low > 0 and one.first == 0
            for one in table.differences
            if 0 in (one.first, one.second)
        ]
    return wanted, np.mean(found)


def flagged(case, count, kind, seed=4):
    """How often the first grader is doubted or, if they are honest, anybody."""
    found = []
    for random in _randoms(count, seed):
        data = campaign(case, random).data
        own, value, top = data.grader == 0, data.value.copy(), data.value.max()
        value[own] = {
            "honest": value[own],
            "harsh": np.maximum(value[own] - top // 5, data.value.min()),
            "random": random.integers(data.value.min(), top + 1, own.sum()),
            "middling": random.integers(2 * top // 5, 4 * top // 5 + 1, own.sum()),
            "constant": 3 * top // 5,
        }[kind]
        data = replace(data, value=value)
        doubted = [
            doubt.grader
            for n in range(case.languages)
            for doubt in carelessness.doubts([data.where(data.language == n)], data.count("lg"))
        ]
        found.append(bool(doubted) if kind == "honest" else 0 in doubted)
    return np.mean(found)


def alphas(case, count, seed=5):
    """How often alpha's interval holds the alpha of all topics, systems and graders."""
    everything = Case(400, 200, 400, 2, scale=case.scale)
    large = (campaign(everything, random).data for random in _randoms(8, seed + 100))
    truth = np.mean([agreement.interval_alpha(data).value for data in large])
    found = (agreement.interval_alpha(campaign(case, r).data) for r in _randoms(count, seed))
    return np.mean([one.low <= truth <= one.high for one in found])


def _correlations(case, random, level, method):
    """Of two equally good metrics with the grades. Each has its own taste in systems and topics."""
    made = campaign(case, random)
    data = made.data
    summary = data.unit("lst")
    first = np.unique(summary, return_index=True)[1]
    places = data.where(first)

    def metric():
        errors = {"s": 0.3, "lt": 0.3, "l": 0.1, "lst": 0.5}.items()
        return made.quality[first] + sum(
            random.normal(0, size, places.count(name))[places.unit(name)] for name, size in errors
        )

    grades = np.bincount(summary, data.value) / np.bincount(summary)
    points = np.column_stack([metric(), metric(), grades])
    if level is Level.SYSTEM:
        unit = places.unit("ls")
        points = unit_sums(points, unit) / np.bincount(unit)[:, None]
        places = places.where(np.unique(unit, return_index=True)[1])
    return of_points(points, places, [(0, 2), (1, 2)], level, method)


def correlations(case, count, level, method, seed=6):
    """How often an interval holds the average over all campaigns, and equal metrics differ."""
    found = [_correlations(case, random, level, method) for random in _randoms(count, seed)]
    truth = np.mean([own.values for own in found])
    estimates = [one for own in found for one in own.estimates() if one.low is not None]
    false = [lead.p < LEVEL for own in found for lead in own.leads()]
    return np.mean([one.low <= truth <= one.high for one in estimates]), np.mean(false)


def orderings(count, seed=7):
    """How often six equal methods differ, with two fifths of the orders left unchanged."""
    found = []
    for random in _randoms(count, seed):
        closeness = 0.9 + sum(
            random.normal(0, size, shape)
            for size, shape in ((0.1, (10, 1)), (0.15, (6, 10, 1)), (0.05, 3), (0.15, (6, 10, 3)))
        )
        own = np.minimum(closeness, 1).mean(axis=2)
        test = blocks.anova({str(n): dict(enumerate(row)) for n, row in enumerate(own)})
        found.append(test.p < LEVEL)
    return np.mean(found)


def _shares(*values):
    return [f"{value:.1%}" for value in values]


def tables(count):
    yield "Design", "False tables", "Mean covered", "Place covered", "Pairs told apart"
    for name, case in CASES.items():
        yield name, *_shares(false_tables(case, count), *means(case, count))


def plans(count):
    yield "Topics × grades, people", "Planned difference", "Found"
    sizes = ((10, 1, 10), (10, 3, 3), (10, 3, 9), (10, 3, 30), (30, 1, 3), (30, 1, 10), (30, 3, 3))
    for topics, grades, people in (*sizes, (100, 2, 7)):
        wanted, share = delivered(Case(topics, 9, people, grades), count)
        yield f"{topics} × {grades}, {people}", f"{wanted:.2f}", *_shares(share)


def graders(count):
    yield (
        "Design",
        "Anyone, all honest",
        "A point harsher",
        "Random",
        "Random, mid-scale",
        "Constant",
    )
    for name, case in {
        "10 topics, 3 graders": Case(),
        "30 topics": Case(topics=30),
        "A pool of 5": Case(people=5),
        "A pool of 9, 30 topics": Case(people=9, topics=30),
        "7 languages": Case(languages=7),
        "Scale 0-100": Case(scale="0-100"),
    }.items():
        yield name, *_shares(*(flagged(case, count, kind) for kind in GRADERS))


def alpha(count):
    yield "Design", "Alpha covered"
    for name in (
        "10 topics, 3 graders",
        "30 topics",
        "9 graders",
        "A third of the grades missing",
        "Scale 0-100",
    ):
        yield name, *_shares(alphas(CASES[name], count))


def metrics(count):
    yield (
        "Languages, level",
        "Tau covered",
        "Equal metrics differ",
        "r covered",
        "Equal metrics differ",
    )
    for languages, level in product((1, 7), Level):
        found = (
            correlations(Case(languages=languages), count, level, m) for m in ("kendall", "pearson")
        )
        yield f"{languages}, {level}", *_shares(*(share for own in found for share in own))


def ordering(count):
    yield "Design", "Equal methods differ"
    yield "6 methods, 10 topics, 3 judges", *_shares(orderings(count))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (tables, plans, graders, alpha, metrics, ordering)}
    for name in sys.argv[2:] or parts:
        columns, *rows = parts[name](int(sys.argv[1]) if sys.argv[1:] else 1000)
        print_table(name.capitalize(), columns, rows)
