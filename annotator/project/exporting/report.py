"""The campaign's report: the corpus, the effort and all the results, in one HTML file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

from annotator import __version__
from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Topic
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.scoring import ScoringSettings
from annotator.domain.tables import Cell, Table
from annotator.domain.wording import counted
from annotator.formats.charts.report import Figure, Report, Section, to_html
from annotator.formats.files.output import replacing
from annotator.project.campaign import effort, overview
from annotator.project.exporting.method import Method
from annotator.project.ordering import order_results
from annotator.project.records.handle import Project
from annotator.project.results import (
    agreement,
    correlations,
    findings,
    rankings,
    result_charts,
    result_tables,
    standings,
)
from annotator.project.results.correlations import Level
from annotator.project.results.exclusions import EVERYTHING, Choice
from annotator.project.results.judging import checks, errors, preferences
from annotator.project.results.measures import LAG, Measure
from annotator.project.results.reading import load
from annotator.project.results.summaries import ResultChart, Results

_NO_GRADES = "There are not enough grades yet."


def write_report(
    project: Project,
    path: Path,
    overwrite: bool = False,
    progress: Progress = quietly,
    settings: ScoringSettings | None = None,
    choice: Choice = EVERYTHING,
) -> list[str]:
    """Returns the cautions that the report opens with."""
    with replacing(path, overwrite) as temporary:
        results = load(project, None, settings, progress, choice=choice)
        progress("Working out the tables", None)
        report = _report(project, results)
        temporary.write_bytes(to_html(report, progress))
    return list(report.cautions)


def _report(project: Project, results: Results) -> Report:
    asks = Kind.GRADE in results.settings.work or results.questions
    sections = [
        _section("The corpus", [_languages(results), _topics(project)]),
        _section("Effort", [_effort(project)], "No work has been timed."),
        _method(Method.of(project, results)),
        *_leaderboards(results),
        *_judging(results),
        *(_language(results, language) for language in results.languages()),
        *([_agreement(results)] if asks else []),
        *([_correlations(results)] if asks or results.graded else []),
        *([_ordering_study(project, results)] if Kind.VERDICT in results.settings.work else []),
        _section("The measures", _glossary(results), "Nothing has been measured yet."),
    ]
    licence = f" Licence of the corpus: {text}" if (text := results.settings.licence) else ""
    return Report(
        results.settings.name,
        results.settings.description,
        sections,
        [caution for caution in (results.left_out, *results.warnings) if caution],
        f"Made with MultiLing Annotator {__version__}.{licence}",
        _facts(project),
    )


def _section(
    title: str, parts: Iterable[Table | ResultChart | None], otherwise: str = ""
) -> Section:
    said: set[str] = set()

    def once(note: str) -> str:
        """Without the sentences that the section has already."""
        new = [sentence for sentence in re.split(r"(?<=\.) ", note) if sentence not in said]
        said.update(new)
        return " ".join(new)

    blocks = [
        Figure(part.chart, once(part.note))
        if isinstance(part, ResultChart)
        else replace(part, note=once(part.note))
        for part in parts
        if isinstance(part, ResultChart) or (part and part.rows)
    ]
    return Section(title, blocks, "" if blocks else otherwise)


def _facts(project: Project) -> list[str]:
    status = overview.status(project)
    counts = {
        "language": status.languages,
        "topic": status.topics,
        "document": status.documents,
        "model summary" if project.settings.grade_models else "reference": status.model_summaries,
        "system summary": status.system_summaries,
        "grade": status.grades,
    }
    return [counted(number, noun) for noun, number in counts.items() if number]


def _languages(results: Results) -> Table:
    rows: list[tuple[Cell, ...]] = []
    people = results.places.value == 1
    for n, (language, rule) in enumerate(results.settings.languages.items()):
        own, grades = results.within(language), results.grades().language == n
        counts = ((own & people).sum(), (own & ~people).sum(), grades.sum())
        rows.append((language_name(language), str(rule), *map(int, counts)))
    models = "Model summaries" if results.settings.grade_models else "References"
    columns = ("Language", "Length", models, "System summaries", "Grades")
    return Table("Languages", columns, tuple(rows))


def _topics(project: Project) -> Table:
    with project.read() as tx:
        topics = tx.all(Topic, "code")
        documents = tx.all(Document, removed=False)
    rows = []
    for topic in topics:
        own = [document for document in documents if document.topic_id == topic.id]
        years = sorted({document.date.year for document in own if document.date})
        span = "–".join(map(str, dict.fromkeys(years[:1] + years[-1:])))
        rows.append((topic.label, span, len(own), sum(document.words for document in own)))
    return Table("Topics", ("Topic", "Years", "Documents", "Source words"), tuple(rows))


def _effort(project: Project) -> Table:
    """Only the stages in which some work was timed."""
    table = effort.table(project)
    timed = table.columns.index("Timed")
    return replace(table, rows=tuple(row for row in table.rows if row[timed]))


def _method(method: Method) -> Section:
    section = _section("Method", [method.questionnaire(), method.graders()])
    return replace(section, lead=method.paragraph() or "Nothing has been graded yet.")


def _leaderboards(results: Results) -> list[Section]:
    if not results.graded and not preferences.languages(results):
        parts = [standings.entrants(results)]
        return [_section("Leaderboard", parts, "There are no system summaries yet.")]
    return [_leaderboard(results, *one) for one in result_tables.leading(results)]


def _leaderboard(results: Results, measure: Measure, language: str) -> Section:
    found, several = rankings.ranking(results, measure.key, language), len(results.languages()) > 1
    parts = [
        standings.leaderboard(results, measure, language),
        result_charts.intervals(results, measure, language),
        result_charts.heat_map(standings.by_language(results, measure)) if several else None,
        standings.leads(results, measure, language),
    ]
    section = _section(f"Leaderboard: {found.name}", parts, _NO_GRADES)
    return replace(section, lead=" ".join(findings.sentences(found)) or section.lead)


def _judging(results: Results) -> Iterator[Section]:
    for code in preferences.languages(results):
        first, *others = preferences.tables(results, code)
        parts: list[Table | ResultChart] = [
            first,
            preferences.strength_chart(results, code),
            *others,
        ]
        section = _section(f"Comparisons in {language_name(code)}", parts)
        yield replace(section, lead=preferences.sentences(results, code))
    for code in errors.languages(results):
        yield _section(f"Marked errors in {language_name(code)}", errors.tables(results, code))
    if (checked := _section("Checks on graders", checks.tables(results))).blocks:
        yield checked


def _language(results: Results, language: str) -> Section:
    graded = [m for m in results.graded if language in results.languages(m.key)]
    parts: list[Table | ResultChart | None] = [
        *(
            result_charts.box_plot(results, m, language)
            for m in graded
            if m.key != LAG and m.headline
        ),
        standings.grade_means(results, language),
    ]
    if len(results.languages()) > 1 and (main := results.main) and main in graded:
        parts += [
            table(results, main, language) for table in (standings.leaderboard, standings.leads)
        ]
        asked = results.first_question or main
        parts.append(result_tables.correlation_table(results, asked, language, Level.SYSTEM))
    parts += result_tables.metric_tables(results, language)
    section = _section(language_name(language), parts, _NO_GRADES)
    return replace(section, lead=result_charts.BOXES) if graded else section


def _agreement(results: Results) -> Section:
    tables = [agreement.by_language(results, *results.questions)]
    tables += [agreement.by_grader(results, measure) for measure in results.questions[:1]]
    return _section("Agreement", tables, _NO_GRADES)


def _correlations(results: Results) -> Section:
    language = next(iter(results.scopes()), "")
    parts: list[Table | ResultChart | None] = [
        result_tables.trust_table(results, question) for question in results.questions
    ]
    parts += (
        result_tables.correlation_table(results, measure, language, level)
        for measure, level in product(results.questions, Level)
    )
    if (asked := results.first_question) and correlations.metrics(results):
        best = correlations.closest(results, asked, language, Level.SYSTEM, "kendall")
        parts.append(result_charts.scatter(results, best, asked, language, Level.SYSTEM))
    matrix = correlations.matrix(results, language, Level.SYSTEM, "kendall")
    parts.append(result_charts.heat_map(matrix, signed=True))
    return _section(
        "Metrics and grades", parts, _NO_GRADES if parts[-1] else "There are no scores."
    )


def _ordering_study(project: Project, results: Results) -> Section:
    study = order_results.load(project, without=results.omitted.topics)
    chart = order_results.chart_of(study)
    parts = [ResultChart(chart) if chart else None, *order_results.tables_of(study)]
    section = _section("Sentence ordering", parts, "No ordering has been judged.")
    return replace(section, lead=section.lead or order_results.methods_key(study))


def _glossary(results: Results) -> list[Table]:
    measures = [m for m in results.measures.values() if m.headline]
    meanings = {m.metric or m.key: (m.name, m.explanation) for m in reversed(measures)}
    order = dict.fromkeys(m.metric or m.key for m in measures)
    return [
        Table("What they mean", ("Measure", "Meaning"), tuple(meanings[key] for key in order)),
        Table(
            "Signatures",
            ("Signature",),
            tuple((signature,) for signature in results.signatures),
            "Scores compare only with others of the same signature.",
        ),
    ]
