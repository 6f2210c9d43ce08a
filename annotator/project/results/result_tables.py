"""All of a campaign's results at once: as tables to print or export, and as data for scripts."""

from dataclasses import asdict
from itertools import combinations, product
from pathlib import Path
from typing import Any

from annotator.domain.errors import AnnotatorError
from annotator.domain.tables import Table
from annotator.formats.files.output import write_file
from annotator.formats.tables import spreadsheets
from annotator.project.results import agreement, correlations, standings
from annotator.project.results.correlations import METHODS, Level
from annotator.project.results.measures import LAG, OR, Measure
from annotator.project.results.scores import Against
from annotator.project.results.summaries import Results


def graded_measures(results: Results) -> list[Measure]:
    """What graders were asked: OR and any further criteria."""
    return [m for m in results.measures.values() if m.graded and m is not LAG]


def metric_tables(results: Results, language: str) -> list[Table]:
    tables = (standings.metric_means(results, language, against) for against in Against)
    return [table for table in tables if table.rows]


def all_tables(results: Results) -> list[Table]:
    """Those that have anything to say."""
    tables: list[Table] = [standings.leaderboard(results)]
    tables += [standings.by_language(results, m) for m in results.measures.values() if m.graded]
    tables.append(standings.leads(results, LAG, ""))
    for language in results.languages():
        tables += [standings.means(results, LAG, language), standings.leads(results, LAG, language)]
        tables += metric_tables(results, language)
    for measure in graded_measures(results):
        tables += [agreement.by_language(results, measure), agreement.by_grader(results, measure)]
    for language, level in product(["", *results.languages(OR.key)], Level):
        tables.append(correlations.table(results, OR, language, level, "kendall"))
    return [table for table in tables if table.rows]


def export(results: Results, path: Path, overwrite: bool = False) -> None:
    suffix = path.suffix.lower()
    if suffix not in (".xlsx", ".tex"):
        raise AnnotatorError(
            f"{path} needs a name that ends in .xlsx or .tex, to hold many tables."
        )
    if not (tables := all_tables(results)):
        raise AnnotatorError("There are no results yet: the project has no system summaries.")
    if suffix == ".xlsx":
        write_file(path, spreadsheets.to_xlsx(tables), overwrite)
    else:
        write_file(path, b"\n".join(map(spreadsheets.to_latex, tables)), overwrite)


def as_data(results: Results) -> dict[str, Any]:
    """What cannot be computed is None. A language of None stands for all of them."""
    return {
        "systems": [
            {"system": author.label, **asdict(own)}
            for author, own in standings.standings(results).items()
        ],
        "agreement": [
            {"language": language, "alpha": alpha}
            for language, alpha in agreement.alphas(results).items()
        ],
        "graders": [
            {"language": language, "grader": letter, **asdict(own)}
            for language, letter, own in agreement.graders(results)
        ],
        "means": _means(results),
        "differences": _differences(results),
        "correlations": _correlations(results),
        "left_out": results.left_out,
        "warnings": list(results.warnings),
        "signatures": list(results.signatures),
    }


def _means(results: Results) -> list[dict[str, Any]]:
    return [
        {"language": language, "author": author.label, "is_person": author.is_person}
        | {"measure": measure.key, **asdict(estimate)}
        for measure in results.measures.values()
        for language in results.languages(measure.key)
        for author, estimate in standings.estimates(results, measure, language).items()
    ]


def _differences(results: Results) -> list[dict[str, Any]]:
    return [
        {"language": language or None, "measure": LAG.key if language else "cmp", **asdict(test)}
        | {"first": first.label, "second": second.label}
        for language in ("", *results.languages(LAG.key))
        for first, second, test in standings.tested_pairs(results, LAG, language)
    ]


def _correlations(results: Results) -> list[dict[str, Any]]:
    rows = []
    measures = [(x, y) for y, x in combinations(correlations.comparable(results), 2) if x.metric]
    for language, level, (x, y) in product(["", *results.languages()], Level, measures):
        points = correlations.pairs(results, x, y, language, level)
        about = {"language": language or None, "level": level, "measure": x.key, "against": y.key}
        for method in METHODS if points else ():
            found = correlations.estimate(points, method)
            lacking = {"value": None, "low": None, "high": None, "n": len(points)}
            rows.append(about | {"method": method} | (asdict(found) if found else lacking))
    return rows
