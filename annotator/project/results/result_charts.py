"""The results' charts, shared by the window and the report."""

from math import floor, inf

import numpy as np

from annotator.domain.languages import language_name
from annotator.formats.charts.shapes import Bar, Box, BoxPlot, HeatMap, Point, Ranking, Scatter
from annotator.project.results import correlations, rankings
from annotator.project.results.correlations import Level
from annotator.project.results.measures import Measure
from annotator.project.results.summaries import ResultChart, Results, ResultTable, Selection

_MARGIN = 0.05  # of the scale
BOXES = "A box holds the middle half of the summaries. Its bar is the median, its diamond the mean."


def intervals(results: Results, measure: Measure, language: str) -> ResultChart | None:
    """A grader's harshness moves all the means alike, so these bars leave it out."""
    found = rankings.ranking(results, measure.key, language)
    least, most = measure.limits or (-inf, inf)
    bars = [
        Bar(
            author.label + " (incomplete)" * (author in found.incomplete and not found.is_cmp),
            mean.value,
            None if mean.reach is None else max(mean.value - mean.reach, min(least, mean.value)),
            None if mean.reach is None else min(mean.value + mean.reach, max(most, mean.value)),
            author.is_person,
        )
        for author, mean in found.means.items()
    ]
    behind = [Selection(language, (author,), measure.key) for author in found.means]
    note = "A bar is the 95% interval of a system's place among the others."
    has_intervals = any(mean.reach is not None for mean in found.means.values())
    chart = Ranking(f"Ranking by {found.about}", found.name, bars)
    return ResultChart(chart, behind, note * has_intervals) if bars else None


def box_plot(results: Results, measure: Measure, language: str) -> ResultChart | None:
    """Of each summary's mean, so that a diamond is the leaderboard's figure."""
    values = results.per_summary(measure.key)
    own = results.within(language) & ~np.isnan(values)
    numbers = results.places.system[own]
    authors = {results.authors[n]: values[own][numbers == n] for n in np.unique(numbers)}
    if not authors:
        return None
    boxes = [
        Box(a.label.split()[-1] if a.is_person else a.label, theirs.tolist(), a.is_person)
        for a, theirs in authors.items()
    ]
    limits = None
    if measure.limits:
        low, high = min(measure.limits[0], floor(values[own].min())), measure.limits[1]
        limits = low - _MARGIN * (high - low), high + _MARGIN * (high - low)
    return ResultChart(
        BoxPlot(f"{measure.label} in {language_name(language)}", measure.name, boxes, limits),
        [Selection(language, (author,), measure.key) for author in authors],
    )


def heat_map(table: ResultTable, signed: bool = False) -> ResultChart | None:
    """Of a table with names in its first column and numbers in the others."""
    values = [[v if isinstance(v, float) else None for v in row[1:]] for row in table.rows]
    if all(value is None for row in values for value in row):
        return None
    signed = signed or any(value and value < 0 for row in values for value in row)
    names, columns = [str(row[0]) for row in table.rows], table.columns[1:]
    return ResultChart(
        HeatMap(table.title, names, columns, values, table.decimals, signed),
        [table.behind(y, x + 1) for y in range(len(names)) for x in range(len(columns))],
    )


def scatter(
    results: Results, x: Measure, y: Measure, language: str, level: Level
) -> ResultChart | None:
    pairs = correlations.pairs(results, x, y, language, level)
    points = [
        Point(
            pair.x,
            pair.y,
            f"{pair.behind.authors[0].label} {pair.behind.topic}".strip(),
            language_name(pair.behind.language),
        )
        for pair in pairs
    ]
    title = f"{'System' if level is Level.SYSTEM else 'Summary'} level, {rankings.scope(language)}"
    chart = Scatter(title, x.label, y.label, points)
    return ResultChart(chart, [pair.behind for pair in pairs], x.explanation) if pairs else None
