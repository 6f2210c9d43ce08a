"""How far the metrics agree with the graders and with each other, and which does so best."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations

import numpy as np

from annotator.domain.grouping import grouped
from annotator.domain.tables import Cell, PValue
from annotator.domain.wording import counted, listed
from annotator.project.results.measures import LENGTH, Measure
from annotator.project.results.rankings import scope
from annotator.project.results.standings import DIFFER
from annotator.project.results.summaries import (
    NOT_ENOUGH_GRADES,
    Results,
    ResultTable,
    Selection,
    kept,
)
from annotator.project.scoring.scores import Against
from annotator.scoring.statistics import correlation
from annotator.scoring.statistics.components import Observations
from annotator.scoring.statistics.correlation import FEWEST_POINTS, Correlations, Lead, Method
from annotator.scoring.statistics.inference import LEVEL, Codes, Estimate, Floats, holm, unit_sums

METHODS: dict[Method, str] = {
    "kendall": "Kendall's tau",
    "spearman": "Spearman's rho",
    "pearson": "Pearson's r",
}
_Keys = tuple[str, str]
_CELLS_AT_ONCE = 1_000_000  # points times pairs, which bounds the memory


class Level(StrEnum):
    SYSTEM = "system"
    SUMMARY = "summary"
    TOPIC = "topic"

    @property
    def explanation(self) -> str:
        if self is Level.TOPIC:
            return "At topic level, each topic's summaries are correlated, and the topics averaged."
        point = "one system's mean" if self is Level.SYSTEM else "one system's summary of a topic"
        return f"At {self} level, a point is {point} in one language."


@dataclass(frozen=True)
class Pair:
    behind: Selection
    x: float
    y: float


def comparable(results: Results) -> list[Measure]:
    found = results.measures.values()
    return [m for m in found if m.key != LENGTH and m.against != Against.JACKKNIFE]


def metrics(results: Results, against: Measure | None = None) -> list[Measure]:
    """Every metric's values, and the imported scores."""
    return [m for m in comparable(results) if m.scored and m != against]


@kept
def _coverage(results: Results, key: str, language: str) -> bytes:
    """Equal for measures that the same summaries have, so that they are correlated at one go."""
    return bytes(np.isnan(results.per_summary(key)[results.within(language, people=False)]))


def _points(
    results: Results, keys: Sequence[str], language: str, level: Level
) -> tuple[Floats, Codes]:
    """A row of values for each point, and the number of a summary behind it.

    They are of the systems' summaries that have all the measures, each weighing the same.
    """
    at = np.flatnonzero(results.within(language, people=False))
    values = np.column_stack([results.per_summary(key)[at] for key in keys])
    whole = ~np.isnan(values).any(axis=1)
    values, at = values[whole], at[whole]
    if level is not Level.SYSTEM or not len(at):
        return values, at
    _, first, unit, counts = np.unique(
        results.places.unit("ls")[at], return_index=True, return_inverse=True, return_counts=True
    )
    return unit_sums(values, unit) / counts[:, None], at[first]


def of_points(
    values: Floats, places: Observations, pairs: correlation.Pairs, level: Level, method: Method
) -> Correlations:
    if level is Level.SYSTEM:
        return correlation.across(values, pairs, method, [places.system, places.language])
    groups = [places.system, places.topic, places.language]
    if level is Level.TOPIC and len(values):
        return correlation.within(values, pairs, method, places.unit("lt"), groups)
    return correlation.across(values, pairs, method, groups)


def _together(
    results: Results,
    wanted: Sequence[_Keys],
    language: str,
    level: Level,
    method: Method,
    merit: bool,
) -> Correlations:
    keys = list(dict.fromkeys(key for pair in wanted for key in pair))
    values, at = _points(results, keys, language, level)
    if merit:
        values *= [results.measures[key].sign for key in keys]
    pairs = [(keys.index(x), keys.index(y)) for x, y in wanted]
    return of_points(values, results.places.where(at), pairs, level, method)


def estimates(
    results: Results,
    wanted: Sequence[_Keys],
    language: str,
    level: Level,
    method: Method,
    merit: bool = False,
) -> dict[_Keys, Estimate | int]:
    """For each pair of measures its correlation or, if it has none, its number of points.

    With `merit`, a measure on which lower is better is turned round first.
    """
    found: dict[_Keys, Estimate | int] = {}
    alike = grouped(
        (frozenset(_coverage(results, key, language) for key in pair), pair) for pair in wanted
    )
    step = max(_CELLS_AT_ONCE // max(int(results.within(language).sum()), 1), 1)
    for own in (some[n : n + step] for some in alike.values() for n in range(0, len(some), step)):
        computed = _together(results, own, language, level, method, merit)
        for pair, estimate, n in zip(own, computed.estimates(), computed.counts, strict=True):
            found[pair] = estimate or int(n)
    return {pair: found[pair] for pair in wanted}


@kept
def leads(
    results: Results, against: Measure, language: str, level: Level, method: Method
) -> list[tuple[Measure, Measure, Lead]]:
    """Which metric follows a measure better than which, on the summaries that have all three."""
    alike = grouped((_coverage(results, m.key, language), m) for m in metrics(results, against))
    sets = [(own, own) for own in alike.values()] + list(combinations(alike.values(), 2))
    found = []
    for some, others in sets:
        own = list(dict.fromkeys([*some, *others]))
        wanted = [(m.key, against.key) for m in own]
        for lead in _together(results, wanted, language, level, method, merit=True).leads():
            a, b = own[lead.first], own[lead.second]
            if some is others or (a in some) != (b in some):
                found.append((a, b, lead))
    ps = holm(np.array([lead.p for *_, lead in found])).tolist()
    found = [(a, b, replace(lead, p=p)) for (a, b, lead), p in zip(found, ps, strict=True)]
    return sorted(found, key=lambda one: (one[2].p, -one[2].difference))


def pairs(results: Results, x: Measure, y: Measure, language: str, level: Level) -> list[Pair]:
    values, at = _points(results, (x.key, y.key), language, level)
    found = []
    for number, own in zip(at, values.tolist(), strict=True):
        entry = results.entries[number]
        topic = "" if level is Level.SYSTEM else entry.topic
        found.append(Pair(Selection(entry.language, (entry.author,), x.key, topic=topic), *own))
    return found


def _lacking(
    results: Results, metric: Measure, against: Measure, language: str, level: Level
) -> str:
    """Why there is no correlation."""
    both, entered, scored, judged = (
        len(_points(results, keys, language, level)[1])
        for keys in ([metric.key, against.key], [LENGTH], [metric.key], [against.key])
    )
    if both >= FEWEST_POINTS:
        return "no variation"
    if against.graded and (judged < min(entered, FEWEST_POINTS) or scored >= FEWEST_POINTS):
        return NOT_ENOUGH_GRADES
    if entered < FEWEST_POINTS:
        return "too few systems" if level is Level.SYSTEM else "too few summaries"
    return "not enough scores"


@kept
def table(
    results: Results, against: Measure, language: str, level: Level, method: Method
) -> ResultTable:
    """Every metric's correlation with one measure, the best first."""
    chosen = metrics(results, against)
    chosen = [m for m in chosen if language in ("", *results.languages(m.key))] or chosen
    wanted = [(m.key, against.key) for m in chosen]
    found = zip(chosen, estimates(results, wanted, language, level, method).values(), strict=True)

    def closeness(one: tuple[Measure, Estimate | int]) -> float:
        metric, own = one
        return metric.sign * against.sign * own.value if isinstance(own, Estimate) else -2

    ranked = dict(sorted(found, key=closeness, reverse=True))

    def cells(metric: Measure) -> tuple[Cell, ...]:
        if isinstance(own := ranked[metric], Estimate):
            return own.value, own.low, own.high, own.n
        return _lacking(results, metric, against, language, level), None, None, own

    few = any(isinstance(own, int) and own < FEWEST_POINTS for own in ranked.values())
    return ResultTable(
        f"{level.title()}-level correlation with {against.label}, {scope(language)}",
        ("Metric", METHODS[method], "95% low", "95% high", "n"),
        tuple((m.label, *cells(m)) for m in ranked),
        "A correlation runs from −1 to 1; an interval that holds 0 shows no link. "
        f"{level.explanation}" + f" It takes {FEWEST_POINTS} points." * few,
        behind_rows=tuple(Selection(language, measure=m.key) for m in ranked),
    )


def closest(
    results: Results, against: Measure, language: str, level: Level, method: Method
) -> Measure:
    return results.measures[table(results, against, language, level, method).behind_rows[0].measure]


def lead_table(
    results: Results, against: Measure, language: str, level: Level, method: Method
) -> ResultTable:
    found = leads(results, against, language, level, method)
    return ResultTable(
        f"Which metric follows {against.label} better, at {level} level, {scope(language)}",
        ("Ahead", "Behind", "By", "95% low", "95% high", "p", "Differ"),
        tuple(
            (a.label, b.label, t.difference, t.low, t.high, PValue(t.p), DIFFER[t.significant])
            for a, b, t in found
        ),
        f"Differences in {METHODS[method]}, tested by a jackknife over systems, topics and "
        f"languages, and corrected for {counted(len(found), 'pair')} (Holm). Two differ if p is "
        f"below {LEVEL}."
        if found
        else "A test needs two metrics that have a correlation.",
        3,
        tuple(Selection(language, measure=a.key) for a, _, _ in found),
    )


def verdict(results: Results, against: Measure, language: str, level: Level, method: Method) -> str:
    """The tests between metrics, as far as they concern the best one."""
    if not (found := leads(results, against, language, level, method)):
        return ""
    ranked = table(results, against, language, level, method).behind_rows
    best, *others = (results.measures[row.measure] for row in ranked)
    tests = {b: lead for a, b, lead in found if a == best}
    behind = [m.label for m in others if m in tests and tests[m].significant]
    start = f"{best.label} follows {against.label} most closely"
    if not behind:
        return f"{start}, but is not shown to do better than any other metric."
    return f"{start}, and is shown to do better than {listed(behind, 5)}."


def matrix(results: Results, language: str, level: Level, method: Method) -> ResultTable:
    """Each usual measure with every other, leaving out those that have too little data."""
    chosen = [measure for measure in comparable(results) if measure.headline]
    wanted = list(combinations((measure.key for measure in chosen), 2))
    values: dict[_Keys, float] = {}
    for (x, y), found in estimates(results, wanted, language, level, method).items():
        if isinstance(found, Estimate):
            values[x, y] = values[y, x] = found.value
    chosen = [measure for measure in chosen if any(measure.key in pair for pair in values)]
    return ResultTable(
        f"{METHODS[method]} between measures at {level} level, {scope(language)}",
        ("Measure", *(measure.label for measure in chosen)),
        tuple((x.label, *(values.get((x.key, y.key)) for y in chosen)) for x in chosen),
        level.explanation,
        behind_rows=tuple(Selection(language, measure=m.key) for m in chosen),
    )
