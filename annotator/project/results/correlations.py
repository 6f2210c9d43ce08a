"""How far the metrics agree with the graders, and with each other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean

from annotator.domain.languages import language_name
from annotator.domain.tables import Cell
from annotator.project.results.measures import LENGTH, Measure
from annotator.project.results.scores import Against
from annotator.project.results.summaries import (
    NOT_ENOUGH_GRADES,
    Author,
    Results,
    ResultTable,
    Selection,
)
from annotator.scoring.statistics.estimates import FEWEST_POINTS, Estimate, Method, correlate

METHODS: dict[Method, str] = {
    "kendall": "Kendall's tau",
    "spearman": "Spearman's rho",
    "pearson": "Pearson's r",
}
ALL_LANGUAGES = "all languages"
_Point = tuple[str, Author, str]  # language, system and, at summary level, topic


class Level(StrEnum):
    SYSTEM = "system"
    SUMMARY = "summary"

    @property
    def explanation(self) -> str:
        point = "one system's mean" if self is Level.SYSTEM else "one system's summary of a topic"
        return f"At {self} level, a point is {point} in one language."


@dataclass(frozen=True)
class Pair:
    behind: Selection
    x: float
    y: float


def comparable(results: Results) -> list[Measure]:
    """The grades, and each metric's usual value."""
    found = results.measures.values()
    return [m for m in found if m.headline and m is not LENGTH and m.against != Against.JACKKNIFE]


def scope(language: str) -> str:
    return language_name(language) if language else ALL_LANGUAGES


def pairs(results: Results, x: Measure, y: Measure, language: str, level: Level) -> list[Pair]:
    """Over the systems' summaries that have both measures. Each weighs the same on both sides."""
    xs: dict[_Point, list[float]] = defaultdict(list)
    ys: dict[_Point, list[float]] = defaultdict(list)
    for entry in results.entries:
        values, wanted = entry.values, language in ("", entry.language)
        if wanted and x.key in values and y.key in values and not entry.author.is_person:
            point = (entry.language, entry.author, entry.topic if level is Level.SUMMARY else "")
            xs[point].append(fmean(values[x.key]))
            ys[point].append(fmean(values[y.key]))
    return [
        Pair(Selection(code, (author,), x.key, topic=topic), fmean(own), fmean(theirs))
        for ((code, author, topic), own), theirs in zip(xs.items(), ys.values(), strict=True)
    ]


def estimate(points: Sequence[Pair], method: Method) -> Estimate | None:
    return correlate([point.x for point in points], [point.y for point in points], method)


def _lacking(
    results: Results, metric: Measure, against: Measure, language: str, level: Level
) -> str:
    """Why there are too few points."""
    entered, scored, judged = (
        len(pairs(results, m, m, language, level)) for m in (LENGTH, metric, against)
    )
    if against.graded and (judged < min(entered, FEWEST_POINTS) or scored >= FEWEST_POINTS):
        return NOT_ENOUGH_GRADES
    if entered < FEWEST_POINTS:
        return "too few systems" if level is Level.SYSTEM else "too few summaries"
    return "not enough scores"


def _note(level: Level) -> str:
    return (
        f"A correlation runs from −1 to 1; an interval that holds 0 shows no link. "
        f"{level.explanation}"
    )


def table(
    results: Results, against: Measure, language: str, level: Level, method: Method
) -> ResultTable:
    """Every metric's correlation with one measure."""
    others = (m for m in comparable(results) if m.metric and m != against)
    found = {m: pairs(results, m, against, language, level) for m in others}
    metrics = [m for m, points in found.items() if points] or list(found)

    def cells(metric: Measure) -> tuple[Cell, ...]:
        if own := estimate(points := found[metric], method):
            return own.value, own.low, own.high, own.n
        if len(points) >= FEWEST_POINTS:
            return "no variation", None, None, len(points)
        return _lacking(results, metric, against, language, level), None, None, len(points)

    few = any(len(found[metric]) < FEWEST_POINTS for metric in metrics)
    return ResultTable(
        f"{level.title()}-level correlation with {against.label}, {scope(language)}",
        ("Metric", METHODS[method], "95% low", "95% high", "n"),
        tuple((m.label, *cells(m)) for m in metrics),
        _note(level) + f" It takes {FEWEST_POINTS} points." * few,
        behind_rows=tuple(Selection(language, measure=m.key) for m in metrics),
    )


def matrix(results: Results, language: str, level: Level, method: Method) -> ResultTable:
    """Every measure with every other, leaving out those that have too little data."""
    chosen = comparable(results)
    values: dict[tuple[Measure, Measure], float] = {}
    for n, x in enumerate(chosen):
        for y in chosen[:n]:
            if found := estimate(pairs(results, x, y, language, level), method):
                values[x, y] = values[y, x] = found.value
    chosen = [measure for measure in chosen if any(measure in pair for pair in values)]
    return ResultTable(
        f"{METHODS[method]} between measures at {level} level, {scope(language)}",
        ("Measure", *(measure.label for measure in chosen)),
        tuple((x.label, *(values.get((x, y)) for y in chosen)) for x in chosen),
        level.explanation,
        behind_rows=tuple(Selection(language, measure=m.key) for m in chosen),
    )
