"""Each author's mean, interval and rank under a measure, and the tests between them."""

from dataclasses import dataclass, replace

import numpy as np

from annotator.domain.languages import language_name
from annotator.project.results.measures import LAG, LENGTH, Measure
from annotator.project.results.summaries import Author, Results, kept
from annotator.scoring.statistics import comparisons
from annotator.scoring.statistics.comparisons import Difference, Forfeit, Mean
from annotator.scoring.statistics.components import Observations
from annotator.scoring.statistics.grades import NOT_ENTERED, Standing, standing
from annotator.scoring.statistics.inference import Floats, known, ratio

ALL_LANGUAGES = "all languages"


@dataclass(frozen=True)
class Ranking:
    """In one language or, with none, over all of them. LAG over all of them is CMP."""

    measure: Measure
    language: str
    means: dict[Author, Mean]  # the best first, and incomplete systems last
    pairs: list[tuple[Author, Author, Difference]]  # the better one first; the surest first
    incomplete: dict[Author, tuple[int, int]]  # summaries handed in, and of how many
    topics: int
    graders: int
    only_for: str  # whom the results are limited to, if they cannot speak for other graders

    @property
    def is_cmp(self) -> bool:
        return self.measure.key == LAG and not self.language

    @property
    def name(self) -> str:
        return "CMP" if self.is_cmp else self.measure.label

    @property
    def about(self) -> str:
        return self.name if self.is_cmp else f"{self.name} in {scope(self.language)}"

    @property
    def ranked(self) -> list[Author]:
        return [author for author, mean in self.means.items() if mean.ranks]


def scope(language: str) -> str:
    return language_name(language) if language else ALL_LANGUAGES


def only_for(results: Results, grades: Observations) -> str:
    if grades.count("g") != 1:
        return ""
    unnamed = results.graders[grades.grader[0]].unnamed
    return "whoever gave these grades, which name no grader" if unnamed else "this one grader"


@kept
def _handed_in(results: Results, key: str, language: str) -> tuple[Floats, Floats]:
    """Of the topics in which any system has a value: how many each author wrote a summary of, by
    author and language, and how many there are in each language."""
    places, systems = results.places, results.within(language, people=False)
    cell, width = places.unit("lt"), len(results.settings.languages)
    valued = np.bincount(cell, systems & ~np.isnan(results.per_summary(key))) > 0
    size = len(results.authors) * width
    own = np.bincount(places.system * width + places.language, valued[cell] & systems, size)
    wanted = np.bincount(places.language, valued[cell] / np.bincount(cell)[cell], width)
    return own.astype(float).reshape(len(results.authors), width), wanted.astype(float).round()


@kept
def ranking(results: Results, key: str, language: str) -> Ranking:
    measure, data = results.measures[key], results.observations(key, language)
    found = Ranking(
        measure,
        language,
        {},
        [],
        {},
        data.count("t"),
        data.count("g"),
        only_for(results, data) if measure.graded else "",
    )
    if not len(data.value):
        return found
    authors, (own, wanted) = results.authors, _handed_in(results, key, language)
    people = [n for n, author in enumerate(authors) if author.is_person]
    short = [n for n in np.flatnonzero(own.sum(axis=1) < wanted.sum()).tolist() if n not in people]
    signed = replace(data, value=-data.value) if measure.lower_is_better else data
    if found.is_cmp:
        # A language without grades is missing for everybody, like one that was entered.
        compared = comparisons.compare_grades(
            signed, forfeit=Forfeit(ratio(own, wanted, 1), NOT_ENTERED)
        )
    else:
        compare = comparisons.compare_grades if measure.graded else comparisons.compare_scores
        compared = compare(signed, [*short, *people])
    last = () if found.is_cmp else short
    order = sorted(compared.means, key=lambda n: n in last)
    return replace(
        found,
        means={authors[n]: _on_scale(compared.means[n], measure) for n in order},
        pairs=[(authors[d.first], authors[d.second], d) for d in compared.differences],
        incomplete={authors[n]: (int(own[n].sum()), int(wanted.sum())) for n in short},
    )


def _on_scale(mean: Mean, measure: Measure) -> Mean:
    """With its sign back, and an interval that ends where the scale does."""
    value = 0 + measure.sign * mean.value
    if mean.low is None or mean.high is None:
        return replace(mean, value=value)
    low, high = sorted((measure.sign * mean.low, measure.sign * mean.high))
    least, most = map(float, measure.limits or (low, high))
    return replace(
        mean, value=value, low=min(max(low, least), value), high=max(min(high, most), value)
    )


@kept
def language_means(results: Results, key: str) -> Floats:
    """By author and language, or NaN. Summaries weigh the same, however many grades they have."""
    places, values = results.places, results.per_summary(key)
    width, has = len(results.settings.languages), ~np.isnan(values)
    at, size = (places.system * width + places.language)[has], len(results.authors) * width
    means = ratio(np.bincount(at, values[has], size), np.bincount(at, minlength=size))
    return means.reshape(len(results.authors), width)


@kept
def standings(results: Results) -> dict[Author, Standing]:
    """Every system's CMP and instability, the best first."""
    means, entered = language_means(results, LAG), ~np.isnan(language_means(results, LENGTH))
    own, wanted = _handed_in(results, LAG, "")
    share = ratio(own, wanted, 1)
    means = np.where(share == 0, NOT_ENTERED, share * means + (1 - share) * NOT_ENTERED)
    codes = list(results.settings.languages)
    graded = [code for code, count in zip(codes, wanted, strict=True) if count]
    found = {}
    for n, author in enumerate(results.authors):
        if not author.is_person:
            theirs = {codes[k]: known(means[n, k]) for k in np.flatnonzero(entered[n])}
            if np.isnan(language_means(results, LAG)[n]).all():
                theirs = dict.fromkeys(theirs)
            found[author] = standing(theirs, graded)
    return dict(sorted(found.items(), key=lambda pair: (pair[1].cmp is None, -(pair[1].cmp or 0))))
