"""How well the graders agree, in each language and one by one."""

from collections.abc import Iterator
from dataclasses import dataclass

from annotator.domain.languages import language_name
from annotator.domain.tables import Cell
from annotator.project.records.people import letter_order
from annotator.project.results.measures import Measure
from annotator.project.results.summaries import (
    NOT_ENOUGH_GRADES,
    Results,
    ResultTable,
    Selection,
    kept,
)
from annotator.scoring.statistics import agreement, carelessness

ALPHA_EXPLANATION = (
    "Krippendorff's alpha (interval distance) is 1 when graders always agree, and 0 when they "
    "agree no more than by chance."
)


@dataclass(frozen=True)
class Agreement:
    alpha_interval: float | None
    low: float | None
    high: float | None
    alpha_ordinal: float | None
    exact: float | None
    weighted_kappa: float | None
    graders: int
    grades: int
    shared: int  # summaries with two grades or more


@kept
def of_language(results: Results, key: str, language: str) -> Agreement:
    data = results.observations(key, language)
    alpha = agreement.interval_alpha(data)
    return Agreement(
        alpha.value if alpha else None,
        alpha.low if alpha else None,
        alpha.high if alpha else None,
        agreement.ordinal_alpha(data),
        agreement.exact_agreement(data),
        agreement.weighted_kappa(data),
        data.count("g"),
        len(data.value),
        agreement.shared(data).count("lst"),
    )


def by_language(results: Results, *measures: Measure) -> ResultTable:
    """With several measures, a row for each in each language."""
    places = [(m, code) for m in measures for code in results.languages(m.key)]
    several = len(measures) > 1
    rows: list[tuple[Cell, ...]] = []
    for measure, language in places:
        own = of_language(results, measure.key, language)
        lacking = NOT_ENOUGH_GRADES if own.shared < 2 else "all grades are equal"
        alpha = lacking if own.alpha_interval is None else own.alpha_interval
        figures = (own.low, own.high, own.alpha_ordinal, own.exact, own.weighted_kappa)
        where = (*[measure.label] * several, language_name(language))
        rows.append((*where, alpha, *figures, own.graders, own.shared))
    figure_names = ("Alpha", "95% low", "95% high", "Ordinal alpha", "Exact", "Kappa")
    return ResultTable(
        f"Agreement on {measures[0].label}" if len(measures) == 1 else "Agreement",
        (*["Question"] * several, "Language", *figure_names, "Graders", "Shared"),
        tuple(rows),
        f"{ALPHA_EXPLANATION} Ordinal alpha counts only the order of the grades. Exact is the "
        "share of equal grades, and Kappa is Cohen's, weighted by squared distances, over pairs "
        "of graders. All rest on the shared summaries: those with two grades or more.",
        3,
        tuple(Selection(language, measure=measure.key) for measure, language in places),
    )


def graders(
    results: Results, measure: Measure
) -> Iterator[tuple[str, str, agreement.GraderAgreement]]:
    """(language, letter, how the grader stands to the others)"""
    for language in results.languages(measure.key):
        found = agreement.grader_agreement(results.observations(measure.key, language))
        own = {results.graders[n].letters[language]: standing for n, standing in found.items()}
        for letter in sorted(own, key=letter_order):
            yield language, letter, own[letter]


@kept
def doubts(results: Results) -> dict[tuple[str, str], carelessness.Doubt]:
    """The graders whose answers do not seem to depend on the summary, by language and letter."""
    found, everyone = {}, results.grades().count("lg")
    for language in results.languages():
        asked = [m for m in results.questions if language in results.languages(m.key)]
        answers = [results.observations(measure.key, language) for measure in asked]
        for doubt in carelessness.doubts(answers, everyone) if answers else ():
            found[language, results.graders[doubt.grader].letters[language]] = doubt
    return found


def doubt_in_words(doubt: carelessness.Doubt) -> str:
    return "always gives the same answer" if doubt.constant else "seems to answer at random"


def by_grader(results: Results, measure: Measure) -> ResultTable:
    found = list(graders(results, measure))
    remarks = {place: doubt_in_words(doubt) for place, doubt in doubts(results).items()}
    width = 7 if remarks else 6
    rows = (
        (
            language_name(code),
            letter,
            own.n,
            own.offset,
            own.distance,
            own.alpha_without,
            remarks.get((code, letter), ""),
        )
        for code, letter, own in found
    )
    return ResultTable(
        f"Graders on {measure.label}",
        ("Language", "Grader", "Shared", "Leniency", "Distance", "Alpha without", "Remark")[:width],
        tuple(row[:width] for row in rows),
        "On summaries shared with others, leniency is how far a grader is above their mean, and "
        "distance how far from it either way. Graders are lettered in each language"
        + (", apart from its summarizers." if results.settings.grade_models else "."),
        behind_rows=tuple(Selection(code, (), measure.key, letter) for code, letter, _ in found),
    )
