"""How well the graders agree, in each language and one by one."""

from collections import Counter
from collections.abc import Iterator

from annotator.domain.languages import language_name
from annotator.domain.tables import Cell
from annotator.project.records.people import letter_order
from annotator.project.results.measures import OR, Measure, criterion_key
from annotator.project.results.summaries import NOT_ENOUGH_GRADES, Results, ResultTable, Selection
from annotator.scoring.statistics import agreement

ALPHA_EXPLANATION = (
    "Krippendorff's alpha (interval distance) is 1 when graders always agree, and 0 when they "
    "agree no more than by chance."
)


def _grades(results: Results, language: str, measure: Measure) -> list[tuple[str, str, float]]:
    """(grader's letter, summary, grade)"""
    found: list[tuple[str, str, float]] = []
    for entry in results.entries:
        for given in entry.given if entry.language == language else ():
            answers = {criterion_key(name): value for name, value in given.grade.criteria.items()}
            value = given.grade.overall if measure is OR else answers.get(measure.key)
            if value is not None:
                found.append((given.letter, entry.peer.item.id, value))
    return found


def alphas(results: Results, measure: Measure = OR) -> dict[str, float | None]:
    languages = results.languages(measure.key)
    return {code: agreement.alpha(_grades(results, code, measure)) for code in languages}


def by_language(results: Results, measure: Measure = OR) -> ResultTable:
    found = alphas(results, measure)
    rows: list[tuple[Cell, ...]] = []
    for language, alpha in found.items():
        grades = _grades(results, language, measure)
        shared = sum(count > 1 for count in Counter(item for _, item, _ in grades).values())
        lacking = NOT_ENOUGH_GRADES if shared < 2 else "all grades are equal"
        graders = len({letter for letter, _, _ in grades})
        shown = lacking if alpha is None else alpha
        rows.append((language_name(language), shown, graders, len(grades), shared))
    return ResultTable(
        f"Agreement on {measure.label}",
        ("Language", "Alpha", "Graders", "Grades", "Shared"),
        tuple(rows),
        f"{ALPHA_EXPLANATION} It rests on the shared summaries: those with two grades or more.",
        3,
        tuple(Selection(language, measure=measure.key) for language in found),
    )


def graders(
    results: Results, measure: Measure = OR
) -> Iterator[tuple[str, str, agreement.GraderAgreement]]:
    """(language, letter, how the grader stands to the others)"""
    for language in results.languages(measure.key):
        found = agreement.grader_agreement(_grades(results, language, measure))
        for letter in sorted(found, key=letter_order):
            yield language, letter, found[letter]


def by_grader(results: Results, measure: Measure = OR) -> ResultTable:
    found = list(graders(results, measure))
    return ResultTable(
        f"Graders on {measure.label}",
        ("Language", "Grader", "Shared", "Leniency", "Distance", "Alpha without"),
        tuple(
            (language_name(code), letter, own.n, own.offset, own.distance, own.alpha_without)
            for code, letter, own in found
        ),
        "On summaries shared with others, leniency is how far a grader is above their mean, and "
        "distance how far from it either way. Graders are lettered in each language, apart from "
        "its summarizers.",
        behind_rows=tuple(Selection(code, (), measure.key, letter) for code, letter, _ in found),
    )
