"""The results' charts, shared by the window and the report."""

from dataclasses import replace

from annotator.domain.languages import language_name
from annotator.formats.charts.shapes import Bar, Box, BoxPlot, HeatMap, Point, Ranking, Scatter
from annotator.project.results import correlations, standings
from annotator.project.results.correlations import Level
from annotator.project.results.measures import LAG, Measure
from annotator.project.results.summaries import ResultChart, Results, ResultTable, Selection

_GRADE_MARGIN = 0.2
_INSTABILITY_BARS = (
    "A bar is ± instability: how much a system varies between languages. "
    "It is not a 95% interval, as the bars of a single language are."
)
BOXES = "A box holds the middle half. Its bar is the median, its diamond the mean."


def leaderboard(results: Results) -> ResultChart | None:
    bars, behind = [], []
    for author, own in standings.standings(results).items():
        if own.cmp is not None:
            reach = own.instability or 0
            bars.append(Bar(author.label, own.cmp, own.cmp - reach, own.cmp + reach))
            behind.append(Selection(authors=(author,), measure=LAG.key))
    chart = Ranking("Combined Multilingual Performance", "CMP ± instability", bars)
    return ResultChart(chart, behind, _INSTABILITY_BARS) if bars else None


def intervals(results: Results, measure: Measure, language: str) -> ResultChart | None:
    found = standings.estimates(results, measure, language)
    bars = [Bar(a.label, e.value, e.low, e.high, a.is_person) for a, e in found.items()]
    title = f"{measure.label} in {language_name(language)}"
    behind = [Selection(language, (author,), measure.key) for author in found]
    chart = Ranking(title, "Mean, with its 95% interval", bars)
    note = f"A bar is the 95% interval of the mean. {measure.explanation}"
    return ResultChart(chart, behind, note) if bars else None


def box_plot(results: Results, measure: Measure, language: str) -> ResultChart | None:
    authors = results.by_author(measure.key, language)
    boxes = [
        Box(own[0].peer.author, [v for e in own for v in e.values[measure.key]], author.is_person)
        for author, own in authors.items()
    ]
    if not boxes:
        return None
    lowest = 0 if min(min(box.values) for box in boxes) < 1 else 1
    limits = (lowest - _GRADE_MARGIN, 5 + _GRADE_MARGIN) if measure.graded else None
    return ResultChart(
        BoxPlot(f"{measure.label} in {language_name(language)}", measure.name, boxes, limits),
        [Selection(language, (author,), measure.key) for author in authors],
    )


def heat_map(table: ResultTable) -> ResultChart | None:
    """Of a table with names in its first column and numbers in the others."""
    values = [[v if isinstance(v, float) else None for v in row[1:]] for row in table.rows]
    if all(value is None for row in values for value in row):
        return None
    names, columns = [str(row[0]) for row in table.rows], table.columns[1:]
    return ResultChart(
        HeatMap(table.title, names, columns, values, table.decimals),
        [table.behind(y, x + 1) for y in range(len(names)) for x in range(len(columns))],
    )


def lag_map(results: Results) -> ResultChart | None:
    """With the systems in the leaderboard's order."""
    ranking = list(standings.standings(results))
    chart = heat_map(standings.by_language(results, LAG, ranking))
    return chart and replace(chart, note=LAG.explanation)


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
    title = f"{level.title()} level, {correlations.scope(language)}"
    chart = Scatter(title, x.label, y.label, points)
    return ResultChart(chart, [pair.behind for pair in pairs], x.explanation) if pairs else None
