"""Which metric to trust in this study: each one's agreement with the graders, beside their own."""

import numpy as np

from annotator.domain.tables import Cell
from annotator.domain.wording import listed
from annotator.project.results import correlations
from annotator.project.results.correlations import Level
from annotator.project.results.measures import Measure
from annotator.project.results.rankings import scope
from annotator.project.results.summaries import Results, ResultTable, Selection, kept
from annotator.scoring.statistics import correlation
from annotator.scoring.statistics.inference import Estimate

ONE_GRADER = "One grader against the rest"


@kept
def one_grader(results: Results, question: Measure, language: str) -> Estimate | None:
    """Kendall's tau with the others' mean, among the systems' summaries of a topic, averaged."""
    column = results.columns[question.key]
    counts = np.bincount(column.summary)[column.summary]
    chosen = results.within(language, people=False)[column.summary] & (counts > 1)
    if not chosen.any():
        return None
    rest = (np.bincount(column.summary, column.value)[column.summary] - column.value)[chosen]
    points = np.column_stack([column.value[chosen], rest / (counts[chosen] - 1)])
    places = results.places.where(column.summary[chosen])
    blocks = places.unit("lt") * len(results.graders) + column.grader[chosen]
    groups = [places.system, places.topic, places.language]
    return correlation.within(points, [(0, 1)], "kendall", blocks, groups).estimates()[0]


@kept
def ranking(results: Results, question: Measure, language: str) -> list[tuple[Measure, Estimate]]:
    """Each metric's usual value and each imported score, the closest to the graders first."""
    usual = [m for m in correlations.metrics(results, question) if m.headline]
    wanted = [(m.key, question.key) for m in usual]
    found = correlations.estimates(results, wanted, language, Level.TOPIC, "kendall", merit=True)
    ranked = [
        (m, own) for m, own in zip(usual, found.values(), strict=True) if isinstance(own, Estimate)
    ]
    return sorted(ranked, key=lambda one: -one[1].value)


def table(results: Results, question: Measure, language: str) -> ResultTable:
    ranked = [(m.label, m.key, own) for m, own in ranking(results, question, language)]
    if ranked and (grader := one_grader(results, question, language)):
        ranked.append((ONE_GRADER, question.key, grader))
    ranked.sort(key=lambda one: -one[2].value)
    rows: list[tuple[Cell, ...]] = [(name, t.value, t.low, t.high) for name, _, t in ranked]
    return ResultTable(
        f"Agreement with {question.label}, {scope(language)}",
        ("Metric", "Tau", "95% low", "95% high"),
        tuple(rows),
        "Kendall's tau with the mean grade among one topic's system summaries, averaged over "
        "topics. 1 is the same order, and 0 is chance."
        if rows
        else "This appears once a topic has two system summaries with scores and different grades.",
        behind_rows=tuple(Selection(language, measure=key) for _, key, _ in ranked),
    )


def verdict(results: Results, question: Measure, language: str) -> str:
    if not (ranked := ranking(results, question, language)):
        return ""
    best, own = ranked[0]
    said = f"{best.label} agrees best with {question.label} here ({own.value:z.2f})"
    if own.low is None or own.low <= 0:
        said += ", but it is not shown to agree at all."
    else:
        tests = correlations.leads(results, question, language, Level.TOPIC, "kendall")
        behind = {b for a, b, lead in tests if a == best and lead.significant}
        level = [m.label for m, _ in ranked[1:] if m not in behind]
        said += f", but is not shown to beat {listed(level, 3)}." if level else "."
    if grader := one_grader(results, question, language):
        said += f" One grader agrees with the rest at {grader.value:z.2f}."
    return said
