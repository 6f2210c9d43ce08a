"""All of a campaign's results at once, as tables to print or export."""

from dataclasses import replace
from itertools import product
from pathlib import Path

from annotator.domain.errors import AnnotatorError
from annotator.domain.tables import Table
from annotator.formats.files.output import write_file
from annotator.formats.tables import spreadsheets
from annotator.project.results import agreement, correlations, findings, rankings, standings, trust
from annotator.project.results.correlations import Level
from annotator.project.results.judging import checks, errors, preferences
from annotator.project.results.measures import LAG, Measure
from annotator.project.results.summaries import Results
from annotator.project.scoring.scores import Against


def metric_tables(results: Results, language: str) -> list[Table]:
    tables = (standings.metric_means(results, language, against) for against in Against)
    return [table for table in tables if table.rows]


def leading(results: Results) -> list[tuple[Measure, str]]:
    """Each graded measure, the main one first, with its widest scope."""
    graded = sorted(
        (m for m in results.graded if m.headline), key=lambda measure: measure != results.main
    )
    return [(m, "" if m.key == LAG else results.scopes(m.key)[0]) for m in graded]


def _with_findings(results: Results, measure: Measure, language: str) -> Table:
    table = standings.leaderboard(results, measure, language)
    said = findings.sentences(rankings.ranking(results, measure.key, language))
    return replace(table, note=" ".join([*said, table.note]))


def all_tables(results: Results) -> list[Table]:
    """Those that have anything to say."""
    compared = preferences.languages(results)
    tables: list[Table] = [] if results.graded or compared else [standings.entrants(results)]
    for measure, widest in leading(results):
        for language in dict.fromkeys([widest, *results.scopes(measure.key)]):
            tables += [_with_findings(results, measure, language)]
            tables += [standings.leads(results, measure, language)]
        if len(results.languages(measure.key)) > 1:
            tables.append(standings.by_language(results, measure))
    for language in compared:
        first, *others = preferences.tables(results, language)
        said = preferences.sentences(results, language)
        tables += [replace(first, note=f"{said} {first.note}"), *others]
    for language in errors.languages(results):
        tables += errors.tables(results, language)
    tables += checks.tables(results)
    for language in results.languages():
        tables += metric_tables(results, language)
    for measure in results.measures.values():
        if measure.scored and measure.headline:
            tables.append(standings.leads(results, measure, results.scopes(measure.key)[0]))
    tables.append(agreement.by_language(results, *results.questions))
    for measure in results.questions:
        tables.append(agreement.by_grader(results, measure))
        tables.append(trust_table(results, measure))
        for language, level in product(results.scopes(measure.key), Level):
            tables.append(correlation_table(results, measure, language, level))
    return [table for table in tables if table.rows]


def correlation_table(results: Results, against: Measure, language: str, level: Level) -> Table:
    """With the tests between the metrics, in a sentence."""
    table = correlations.table(results, against, language, level, "kendall")
    said = correlations.verdict(results, against, language, level, "kendall")
    return replace(table, note=f"{said} {table.note}".strip())


def trust_table(results: Results, question: Measure) -> Table:
    language = results.scopes(question.key)[0]
    table = trust.table(results, question, language)
    return replace(table, note=f"{trust.verdict(results, question, language)} {table.note}".strip())


def _conditions(results: Results) -> list[Table]:
    """What a file must say, since its reader sees no warnings."""
    lengths = results.lengths and f"Length limits: {results.lengths}."
    said = tuple((text,) for text in (results.left_out, lengths, *results.warnings) if text)
    return [Table("Conditions", ("These results rest on the following",), said)] if said else []


def export(results: Results, path: Path, overwrite: bool = False) -> None:
    suffix = path.suffix.lower()
    if suffix not in (".xlsx", ".tex"):
        raise AnnotatorError(
            f"{path} needs a name that ends in .xlsx or .tex, to hold many tables."
        )
    if not (tables := all_tables(results)):
        raise AnnotatorError("There are no results yet: the project has no system summaries.")
    tables += _conditions(results)
    if suffix == ".xlsx":
        write_file(path, spreadsheets.to_xlsx(tables), overwrite)
    else:
        write_file(path, b"\n".join(map(spreadsheets.to_latex, tables)), overwrite)
