"""The marked errors by system and category, and how well the graders agree on them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import Any

from annotator.domain.grouping import grouped
from annotator.domain.languages import language_name
from annotator.domain.study.marks import Label
from annotator.domain.tables import Cell, Table
from annotator.domain.tasks.marking import Mark
from annotator.project.results import judged
from annotator.project.results.judged import CLEAN, ERRORS, Marked
from annotator.project.results.summaries import (
    Author,
    MeasuredSummary,
    Results,
    ResultTable,
    Selection,
    kept,
)
from annotator.scoring.statistics import spans
from annotator.scoring.statistics.spans import MarkedText, SpanAgreement

_Column = tuple[str, str, Callable[[Marked], float]]
_BySummary = list[tuple[MeasuredSummary, list[Marked]]]


@kept
def _by_item(results: Results) -> dict[str, list[Marked]]:
    order = {grader.id: n for n, grader in enumerate(results.graders)}
    counting = (one for one in results.judged.marked if one.grader_id in order)
    return grouped(
        (one.item_id, one) for one in sorted(counting, key=lambda it: order[it.grader_id])
    )


def of_summary(results: Results, entry: MeasuredSummary) -> list[Marked]:
    return _by_item(results).get(entry.peer.item.id, [])


def _marked(results: Results, language: str) -> _BySummary:
    entries = (entry for entry in results.entries if entry.language == language)
    return [(entry, own) for entry in entries if (own := of_summary(results, entry))]


def languages(results: Results) -> list[str]:
    return results.languages(ERRORS.key)


def _categories(results: Results, language: str) -> list[Label]:
    marked = [one for _, own in _marked(results, language) for one in own]
    return judged.categories(results.settings.categories, marked)


def _mean(summaries: Sequence[list[Marked]], value: Callable[[Marked], float]) -> float:
    """A summary's graders first, and then the summaries, as for every measure."""
    return fmean(fmean(map(value, own)) for own in summaries)


def _by_author(results: Results, language: str) -> dict[Author, list[list[Marked]]]:
    """The fewest errors first."""
    found = grouped((entry.author, own) for entry, own in _marked(results, language))
    return dict(sorted(found.items(), key=lambda it: (_mean(it[1], Marked.rate), it[0].order)))


def _is_clean(one: Marked, category: str) -> float:
    return not one.rate(category)


def _table(
    results: Results,
    language: str,
    title: str,
    columns: Sequence[_Column],
    note: str,
) -> ResultTable:
    """A column is a name, the key of the measure behind it, and its value for one marking."""
    authors = _by_author(results, language)
    return ResultTable(
        f"{title} in {language_name(language)}",
        ("System", *(name for name, *_ in columns), "Summaries"),
        tuple(
            (author.label, *(_mean(own, value) for *_, value in columns), len(own))
            for author, own in authors.items()
        ),
        note,
        behind_rows=tuple(Selection(language, (author,), ERRORS.key) for author in authors),
        behind_columns={n: Selection(measure=key) for n, (_, key, _) in enumerate(columns, 1)},
    )


def _by_category(results: Results, language: str, value: Callable[..., float]) -> list[_Column]:
    return [
        (own.name, judged.of_category(own).key, partial(value, category=own.key))
        for own in _categories(results, language)
    ]


def rate_table(results: Results, language: str) -> ResultTable:
    columns = [
        ("All errors", ERRORS.key, Marked.rate),
        *_by_category(results, language, Marked.rate),
    ]
    note = "Each summary's rate is averaged over its graders, and then a system's summaries."
    return _table(results, language, "Errors per 100 words", columns, note)


def clean_table(results: Results, language: str) -> ResultTable:
    whole = ("Any error", CLEAN.key, partial(_is_clean, category=""))
    columns: list[_Column] = [whole, *_by_category(results, language, _is_clean)]
    note = "The share of a system's summaries in which a grader marked no such error."
    return _table(results, language, "Summaries free of errors", columns, note)


def severity_table(results: Results, language: str) -> ResultTable:
    def rate(one: Marked, severity: str) -> float:
        return 100 * sum(mark.severity == severity for mark in one.marks) / max(len(one.words), 1)

    listed = results.settings.severities
    columns = [(own.name, ERRORS.key, partial(rate, severity=own.key)) for own in listed]
    return _table(results, language, "Errors by severity", columns, "Per 100 words.")


def _touched(words: Sequence[tuple[int, int]], mark: Mark) -> range:
    """A mark on punctuation alone touches the word before it."""
    last = sum(start < mark.end for start, _ in words)
    return range(max(min(sum(end <= mark.start for _, end in words), last - 1), 0), max(last, 1))


@kept
def agreement(results: Results, language: str, category: str = "") -> SpanAgreement:
    def touched(one: Marked) -> list[spans.Marked]:
        chosen = (mark for mark in one.marks if category in ("", mark.category))
        return [(_touched(one.words, mark), mark.category) for mark in chosen]

    return spans.span_agreement(
        [
            MarkedText(entry.topic, len(own[0].words), list(map(touched, own)))
            for entry, own in _marked(results, language)
        ]
    )


def _agreements(results: Results, language: str) -> Iterator[tuple[Label, SpanAgreement]]:
    if any(len(own) > 1 for _, own in _marked(results, language)):
        for category in (Label("", "All errors"), *_categories(results, language)):
            yield category, agreement(results, language, category.key)


def _figures(category: Label, own: SpanAgreement) -> dict[str, float | None]:
    alpha = own.alpha
    return {
        "alpha": alpha.value if alpha else None,
        "low": alpha.low if alpha else None,
        "high": alpha.high if alpha else None,
        "overlap": own.overlap,
        "same_category": None if category.key else own.same_category,
    }


def agreement_table(results: Results, language: str) -> Table:
    rows: list[tuple[Cell, ...]] = [
        (category.name, *_figures(category, own).values())
        for category, own in _agreements(results, language)
    ]
    return Table(
        f"Agreement on errors in {language_name(language)}",
        ("Category", "Alpha", "95% low", "95% high", "Found by a second", "Same category"),
        tuple(rows),
        "Alpha is Krippendorff's, on whether each word is marked. The last two say how often a "
        "second grader marked some of an error's words, and then chose the same category."
        if rows
        else "Agreement needs summaries that two graders have marked.",
    )


def tables(results: Results, language: str) -> list[Table]:
    severities = [severity_table] * (len(results.settings.severities) > 1)
    makers = (rate_table, clean_table, *severities, agreement_table)
    return [table(results, language) for table in makers]


def as_data(results: Results) -> dict[str, list[dict[str, Any]]]:
    return {
        "errors": [
            {
                "language": code,
                "system": author.label,
                "category": key or None,
                "per_100_words": _mean(own, partial(Marked.rate, category=key)),
                "clean": _mean(own, partial(_is_clean, category=key)),
                "n": len(own),
            }
            for code in languages(results)
            for keys in [("", *(category.key for category in _categories(results, code)))]
            for author, own in _by_author(results, code).items()
            for key in keys
        ],
        "error_agreement": [
            {"language": code, "category": category.key or None, **_figures(category, own)}
            for code in languages(results)
            for category, own in _agreements(results, code)
        ],
    }
