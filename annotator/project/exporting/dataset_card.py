"""The figures of the dataset card. All but the effort are counted in the bundle itself."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from annotator.domain.languages import language_name
from annotator.domain.study.length import LengthRule, Unit
from annotator.domain.tables import Cell, Table
from annotator.domain.tasks.registry import CAMPAIGN_WORK, TASK_TYPES
from annotator.domain.wording import listed
from annotator.formats.bundle.card import DatasetCard
from annotator.formats.bundle.rows import Bundle
from annotator.project.campaign import effort
from annotator.project.exporting.export_checks import Finding
from annotator.project.exporting.scope import Scope
from annotator.project.records import consents
from annotator.project.records.handle import ORGANIZER, Project
from annotator.project.results.agreement import ALPHA_EXPLANATION
from annotator.scoring.statistics.agreement import alpha
from annotator.store import queries

_Row = tuple[Cell, ...]


def card_of(
    project: Project, scope: Scope, bundle: Bundle, findings: Sequence[Finding]
) -> DatasetCard:
    held = project.settings.languages
    rules = {code: held[code] for code in sorted(scope.languages, key=language_name)}
    return DatasetCard(
        scope.languages,
        _sizes(bundle, rules),
        _topics(bundle),
        _credits(bundle),
        _people(bundle, list(rules)),
        _agreement(bundle),
        _effort(project, scope),
        [finding.headline for finding in findings],
        scope.choices.participants,
        _consent(project, scope),
    )


def _counts_table(languages: dict[str, _Row], lead: _Row, counts: dict[str, Counter[str]]) -> Table:
    """A row a language. A column that would hold only zeros is left out."""
    kept = {name: counter for name, counter in counts.items() if counter.total()}
    rows = tuple(
        (language_name(code), *first, *(counter[code] for counter in kept.values()))
        for code, first in languages.items()
    )
    return Table("", ("Language", *map(str, lead), *kept), rows if kept or lead else ())


def _sizes(bundle: Bundle, rules: dict[str, LengthRule]) -> Table:
    aligned, summaries = bundle.aligned_sentences, bundle.summaries
    counted: dict[str, Sequence[Any]] = {
        "Topics": [] if bundle.campaign.news_topics else bundle.topics,
        "Documents": bundle.documents,
        "Aligned sentences": [row for row in aligned if row.status != "unfinished"],
        "Reviewed": [row for row in aligned if row.status in ("accepted", "edited")],
        "Model summaries": [row for row in summaries if row.kind == "model"],
        "System summaries": [row for row in summaries if row.kind == "system"],
        "Grades": bundle.grades,
        "Comparisons": bundle.comparisons,
        "Marked summaries": bundle.marked_errors,
        "Outside scores": bundle.outside_scores,
        "Generated examples": bundle.negative_examples,
        "Orderings": bundle.orderings,
        "Verdicts": bundle.ordering_verdicts,
    }
    counts = {name: Counter(row.language for row in rows) for name, rows in counted.items()}
    first: dict[str, _Row] = {code: (code, str(rule)) for code, rule in rules.items()}
    table = _counts_table(first, ("Code", "Summary length"), counts)
    notes = [unit.explanation for unit in Unit if any(r.unit is unit for r in rules.values())]
    if any(row.maximum is not None for row in bundle.topics):
        notes.append("Some topics have limits of their own, in `data/topics.jsonl`.")
    if "Reviewed" in table.columns:
        notes.append("A reviewed sentence was accepted or edited by a second person.")
    return Table("Sizes", table.columns, table.rows, " ".join(notes))


def _topics(bundle: Bundle) -> Table:
    counts = Counter(article.topic for article in bundle.articles)
    dates = defaultdict(list)
    for article in bundle.articles:
        if article.date:
            dates[article.topic].append(article.date.isoformat())
    rows = tuple(
        (
            row.topic,
            row.title or None,
            counts[row.topic],
            min(own, default=None),
            max(own, default=None),
        )
        for row in bundle.topics
        for own in [dates[row.topic]]
    )
    columns = ("Topic", "Title", "Articles", "First", "Last")
    return Table("Topics", columns, rows if bundle.campaign.news_topics else ())


def _credits(bundle: Bundle) -> Table:
    origins = defaultdict(list)
    for article in bundle.articles:
        site = article.url.partition("//")[2].partition("/")[0]
        origins[article.licence or "not stated"].append(site or article.origin or "not stated")
    rows = tuple(
        (licence, len(own), listed(dict.fromkeys(own), 4))
        for licence, own in sorted(origins.items())
    )
    note = "`data/articles.jsonl` credits each article."
    return Table("Sources", ("Licence of the articles", "Articles", "From"), rows, note)


def _people(bundle: Bundle, languages: Sequence[str]) -> Table:
    graded: list[Sequence[Any]] = [bundle.grades, bundle.comparisons, bundle.marked_errors]
    judged = [(row.language, row.judge) for row in bundle.orderings]
    letters = {
        "Translators": {(row.language, row.translator) for row in bundle.aligned_sentences},
        "Reviewers": {(row.language, row.reviewer) for row in bundle.aligned_sentences},
        "Summarizers": {(r.language, r.author) for r in bundle.summaries if r.kind == "model"},
        "Graders": {(row.language, row.grader) for rows in graded for row in rows},
        "Judges": {*judged, *((row.language, row.judge) for row in bundle.ordering_verdicts)},
    }
    counts = {
        role: Counter(code for code, letter in own if letter) for role, own in letters.items()
    }
    return _counts_table(dict.fromkeys(languages, ()), (), counts)


def _agreement(bundle: Bundle) -> Table:
    given: dict[tuple[str, str], list[tuple[str, str, float]]] = defaultdict(list)
    for row in bundle.grades:
        summary = repr((row.topic, row.kind, row.author))
        for name, value in [("", row.grade), *((it.name, it.value) for it in row.criteria)]:
            if value is not None:
                given[name, language_name(row.language)].append((row.grader, summary, value))

    def rows() -> Iterator[_Row]:
        for (name, language), grades in sorted(given.items()):
            shared = sum(n > 1 for n in Counter(summary for _, summary, _ in grades).values())
            yield name or "Overall grade", language, alpha(grades), shared

    columns = ("Question", "Language", "Alpha", "Summaries with several grades")
    return Table("Agreement", columns, tuple(rows()), ALPHA_EXPLANATION, decimals=3)


def _consent(project: Project, scope: Scope) -> Table:
    """Counts the people who have worked on these topics in these languages."""
    accepted = consents.on_record(project)
    if not (accepted or project.settings.consent):
        return Table("Consent", (), ())
    with project.read() as tx:
        where = {"language": scope.languages, "topic_id": list(scope.codes)}
        authors = {id for _, id in queries.authors(tx, kind=CAMPAIGN_WORK, **where)} - {ORGANIZER}
    versions = Counter((it.version, it.text) for id, it in accepted.items() if id in authors)
    rows: list[_Row] = [(version, n, text) for (version, text), n in sorted(versions.items())]
    if without := len(authors - accepted.keys()):
        rows.append(("None on record", without, None))
    note = "Volunteers accept the text before they see a task. Imported work has no record."
    return Table("Consent", ("Version", "People", "Text"), tuple(rows), note)


def _effort(project: Project, scope: Scope) -> Table:
    spent = effort.measure(project)
    rows = tuple(
        (language_name(cost.language), task_type.stage, task_type.unit, cost.timed, pace, hours)
        for cost in sorted(spent.costs, key=lambda cost: language_name(cost.language))
        if cost.timed and cost.language in scope.languages
        for task_type, pace, hours in [
            (TASK_TYPES[cost.kind], spent.pace(cost), cost.seconds / 3600)
        ]
    )
    note = (
        "Active time on finished work, over all of the campaign's topics. Idle time and imported "
        "work are left out. Words are source words."
    )
    return Table(
        "Effort", ("Language", "Stage", "Unit", "Timed", "Minutes each", "Hours"), rows, note
    )
