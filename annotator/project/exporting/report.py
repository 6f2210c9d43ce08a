"""The campaign's report: the corpus, the effort and all the results, in one HTML file."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from pathlib import Path

from annotator import __version__
from annotator.domain.catalogue import Document, Topic
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.scoring import ScoringSettings
from annotator.domain.settings import Role
from annotator.domain.tables import Table
from annotator.domain.wording import counted
from annotator.formats.charts.report import Figure, Report, Section, to_html
from annotator.formats.files.output import replacing
from annotator.project.campaign import effort, overview
from annotator.project.ordering import order_results
from annotator.project.records import people
from annotator.project.records.handle import Project
from annotator.project.records.people import public_letters
from annotator.project.results import (
    agreement,
    correlations,
    result_charts,
    result_tables,
    standings,
)
from annotator.project.results.correlations import Level
from annotator.project.results.measures import LAG, OR
from annotator.project.results.scores import author_label
from annotator.project.results.summaries import Author, MeasuredSummary, ResultChart, Results, load

_NO_GRADES = "There are not enough grades yet."


def write_report(
    project: Project,
    path: Path,
    overwrite: bool = False,
    progress: Progress = quietly,
    settings: ScoringSettings | None = None,
) -> list[str]:
    """Returns the cautions that the report opens with."""
    with replacing(path, overwrite) as temporary:
        results = load(project, None, settings, progress)
        progress("Working out the tables", None)
        report = _report(project, _nameless(project, results))
        temporary.write_bytes(to_html(report, progress))
    return list(report.cautions)


def _nameless(project: Project, results: Results) -> Results:
    """People go by the same letters as in an export, even if an imported table named them."""
    public = {}
    with project.read() as tx:
        for code, role in product(results.settings.languages, (Role.SUMMARIZER, Role.GRADER)):
            own = people.letters(tx, code, role)
            public[code, role] = {
                own[id]: new for id, new in public_letters(tx, code, role).items()
            }

    def renamed(entry: MeasuredSummary) -> MeasuredSummary:
        graders = public[entry.language, Role.GRADER]
        entry = replace(entry, given=[replace(g, letter=graders[g.letter]) for g in entry.given])
        if entry.peer.is_model:
            peer = replace(
                entry.peer, author=public[entry.language, Role.SUMMARIZER][entry.peer.author]
            )
            return replace(entry, peer=peer, author=Author(author_label(peer), is_person=True))
        return entry

    return replace(results, entries=list(map(renamed, results.entries)))


def _report(project: Project, results: Results) -> Report:
    sections = [
        _section("The corpus", [_languages(results), _topics(project)]),
        _section("Effort", [_effort(project)], "No work has been timed."),
        _leaderboard(results),
        *(_language(results, language) for language in results.languages()),
        _agreement(results),
        _correlations(results),
        _ordering_study(project),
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
    return [
        counted(status.languages, "language"),
        counted(status.topics, "topic"),
        counted(status.documents, "document"),
        counted(status.model_summaries, "model summary"),
        counted(status.system_summaries, "system summary"),
        counted(status.grades, "grade"),
    ]


def _languages(results: Results) -> Table:
    rows = []
    for language, rule in results.settings.languages.items():
        own = [entry for entry in results.entries if entry.language == language]
        models = sum(entry.author.is_person for entry in own)
        grades = sum(len(entry.given) for entry in own)
        rows.append((language_name(language), str(rule), models, len(own) - models, grades))
    columns = ("Language", "Length", "Model summaries", "System summaries", "Grades")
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


def _leaderboard(results: Results) -> Section:
    parts = [
        standings.leaderboard(results),
        result_charts.leaderboard(results),
        result_charts.lag_map(results),
        standings.leads(results, LAG, ""),
    ]
    return _section("Leaderboard", parts, "There are no system summaries yet.")


def _language(results: Results, language: str) -> Section:
    further = [m for m in result_tables.graded_measures(results) if m is not OR]
    parts = [
        *(result_charts.box_plot(results, measure, language) for measure in (OR, LAG, *further)),
        standings.means(results, LAG, language),
        standings.leads(results, LAG, language),
        *result_tables.metric_tables(results, language),
    ]
    if language in results.languages(OR.key):
        parts += [correlations.table(results, OR, language, level, "kendall") for level in Level]
    section = _section(language_name(language), parts, _NO_GRADES)
    return replace(section, lead=result_charts.BOXES) if parts[0] else section


def _agreement(results: Results) -> Section:
    tables = [agreement.by_language(results, m) for m in result_tables.graded_measures(results)]
    return _section("Agreement", [*tables, agreement.by_grader(results)], _NO_GRADES)


def _correlations(results: Results) -> Section:
    parts: list[Table | ResultChart | None] = []
    if OR.key in results.measures:
        parts += [correlations.table(results, OR, "", level, "kendall") for level in Level]
    parts.append(result_charts.heat_map(correlations.matrix(results, "", Level.SYSTEM, "kendall")))
    if memog := results.measures.get("memog"):
        parts.append(result_charts.scatter(results, memog, OR, "", Level.SYSTEM))
    return _section("Metrics and grades", parts, _NO_GRADES)


def _ordering_study(project: Project) -> Section:
    study = order_results.load(project)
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
