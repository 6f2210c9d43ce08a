"""How the systems stand: the leaderboard, means with intervals, and who really differs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from annotator.domain.languages import language_name
from annotator.domain.tables import Cell, PValue
from annotator.domain.wording import counted, listed
from annotator.project.results.measures import (
    CMP_EXPLANATION,
    INSTABILITY_EXPLANATION,
    LAG,
    LENGTH,
    OR,
    Measure,
)
from annotator.project.results.scores import Against
from annotator.project.results.summaries import (
    NOT_ENOUGH_GRADES,
    Author,
    MeasuredSummary,
    Results,
    ResultTable,
    Selection,
    pooled_mean,
)
from annotator.scoring.statistics.estimates import (
    FEWEST_VALUES,
    LEVEL,
    Difference,
    Estimate,
    mean_interval,
    paired_differences,
)
from annotator.scoring.statistics.grades import Standing, standing

_DIFFER = {True: "yes", False: "cannot tell"}


def standings(results: Results, topic: str = "") -> dict[Author, Standing]:
    """Every system, the best first. With a topic, from the grades of that topic alone."""
    means = {
        author: {
            language: pooled_mean((e for e in own if topic in ("", e.topic)), LAG.key)
            for language, own in _by_language(entries).items()
        }
        for author, entries in results.by_author(LENGTH.key).items()
    }
    graded = {code for own in means.values() for code, mean in own.items() if mean is not None}
    found = {author: standing(own, graded) for author, own in means.items()}
    return dict(sorted(found.items(), key=lambda pair: (pair[1].cmp is None, -(pair[1].cmp or 0))))


def _by_language(entries: Iterable[MeasuredSummary]) -> dict[str, list[MeasuredSummary]]:
    found = defaultdict(list)
    for entry in entries:
        found[entry.language].append(entry)
    return found


def leaderboard(results: Results) -> ResultTable:
    found, entries = standings(results), results.by_author(LENGTH.key)
    rows: list[tuple[Cell, ...]] = []
    for author, own in found.items():
        languages = _by_language(entries[author])
        waiting = [language_name(c) for c, e in languages.items() if pooled_mean(e, OR.key) is None]
        grades = sum(len(entry.values.get(OR.key, ())) for entry in entries[author])
        remark = f"partial: no grades in {listed(waiting, 3)}" if waiting else ""
        remark = remark if grades else NOT_ENOUGH_GRADES
        rows.append((author.label, own.cmp, own.instability, len(languages), grades, remark))
    width = 6 if any(row[-1] for row in rows) else 5
    return ResultTable(
        "Leaderboard",
        ("System", "CMP", "Instability", "Languages", "Grades", "Remark")[:width],
        tuple(row[:width] for row in rows),
        f"{CMP_EXPLANATION} {INSTABILITY_EXPLANATION}",
        behind_rows=tuple(Selection(authors=(author,), measure=LAG.key) for author in found),
    )


def by_language(results: Results, measure: Measure, order: Sequence[Author] = ()) -> ResultTable:
    """Each system's mean in each language."""
    languages, systems = results.languages(measure.key), results.by_author(measure.key)
    systems = {author: systems[author] for author in order if author in systems} | systems
    grouped = {author: _by_language(entries) for author, entries in systems.items()}
    return ResultTable(
        f"{measure.label} by system and language",
        ("System", *map(language_name, languages)),
        tuple(
            (author.label, *(pooled_mean(own[code], measure.key) for code in languages))
            for author, own in grouped.items()
        ),
        measure.explanation,
        measure.decimals,
        tuple(Selection(authors=(author,), measure=measure.key) for author in systems),
        {n: Selection(code) for n, code in enumerate(languages, start=1)},
    )


def estimates(results: Results, measure: Measure, language: str) -> dict[Author, Estimate]:
    """Each author's mean with its interval, the best first."""
    found = {
        author: _estimate([entry.values[measure.key] for entry in entries])
        for author, entries in results.by_author(measure.key, language).items()
    }
    return dict(sorted(found.items(), key=lambda pair: -pair[1].value))


def _estimate(topics: Sequence[Sequence[float]]) -> Estimate:
    """Topics are resampled. Each counts by its number of grades, as it does in the mean."""
    mean, usual = fmean(v for own in topics for v in own), fmean(map(len, topics))
    return mean_interval(mean + (fmean(own) - mean) * len(own) / usual for own in topics)


def means(results: Results, measure: Measure, language: str) -> ResultTable:
    found = estimates(results, measure, language)
    return ResultTable(
        f"{measure.label} in {language_name(language)}",
        ("Author", "Mean", "95% low", "95% high", "Topics"),
        tuple((author.label, e.value, e.low, e.high, e.n) for author, e in found.items()),
        f"{measure.explanation} The interval comes from resampling the topics (bootstrap), and "
        f"takes {FEWEST_VALUES} of them.",
        measure.decimals,
        tuple(Selection(language, (author,), measure.key) for author in found),
    )


def grade_means(results: Results, language: str) -> ResultTable:
    """People beside systems, by everything that graders were asked."""
    graded = [measure for measure in results.measures.values() if measure.graded]
    note = f"{OR.explanation} {LAG.explanation}"
    return _profile(results, f"Grades in {language_name(language)}", language, graded, note, 2)


def metric_means(results: Results, language: str, against: Against) -> ResultTable:
    """Each author's mean under every metric. Only jackknifed scores include people."""
    metrics = [m for m in results.measures.values() if m.metric and m.headline]
    chosen = [measure for measure in metrics if measure.against is against]
    title, note = {
        Against.MODELS: ("Metric scores", "Means over the topics that have model summaries."),
        Against.AUTOMATIC: (
            "Automatic-reference scores",
            "Means over the topics without model summaries, where an automatic extract (WETS) "
            "stands in for them. They do not compare with scores against model summaries, and "
            "they favour extracts, WETS itself most.",
        ),
        Against.JACKKNIFE: (
            "Jackknifed scores",
            "A person is scored against the other model summaries, and a system against the same "
            "sets in turn, so that the two compare fairly. It takes two model summaries a topic.",
        ),
    }[against]
    return _profile(results, f"{title} in {language_name(language)}", language, chosen, note, 3)


def can_jackknife(results: Results) -> bool:
    models = Counter((e.language, e.topic) for e in results.entries if e.author.is_person)
    return max(models.values(), default=0) > 1


def _profile(
    results: Results, title: str, language: str, chosen: list[Measure], note: str, decimals: int
) -> ResultTable:
    authors = {
        author: having
        for author, entries in results.by_author(LENGTH.key, language).items()
        if (having := [e for e in entries if any(m.key in e.values for m in chosen)])
    }
    return ResultTable(
        title,
        ("Author", *(measure.name for measure in chosen), "Length", "Topics"),
        tuple(
            (
                author.label,
                *(pooled_mean(own, measure.key) for measure in chosen),
                round(pooled_mean(own, LENGTH.key) or 0),
                len(own),
            )
            for author, own in authors.items()
        ),
        note,
        decimals,
        tuple(Selection(language, (author,)) for author in authors),
        {n: Selection(measure=measure.key) for n, measure in enumerate(chosen, start=1)},
    )


def tested_pairs(
    results: Results, measure: Measure, language: str
) -> list[tuple[Author, Author, Difference]]:
    """Without a language, systems are compared by their CMP on each topic."""
    by_topic: dict[Author, dict[str, float]] = defaultdict(dict)
    if language:
        for author, entries in results.by_author(measure.key, language).items():
            by_topic[author] = {entry.topic: fmean(entry.values[measure.key]) for entry in entries}
    else:
        for topic in sorted({entry.topic for entry in results.entries}):
            for author, own in standings(results, topic).items():
                if own.cmp is not None:
                    by_topic[author][topic] = own.cmp
    authors: Mapping[str, Author] = {str(n): author for n, author in enumerate(by_topic)}
    tests = paired_differences({n: by_topic[author] for n, author in authors.items()})
    tests.sort(key=lambda test: (test.p, -test.difference))
    return [(authors[test.first], authors[test.second], test) for test in tests]


def _about_test(measure: Measure, language: str, pairs: int) -> tuple[str, str]:
    """A title and a note."""
    about = f"{measure.label} in {language_name(language)}" if language else "CMP"
    lacking = NOT_ENOUGH_GRADES.capitalize() if measure.graded else "Not enough scores"
    note = (
        f"Paired t-tests with the topic as the unit, corrected for {counted(pairs, 'pair')} "
        f"(Holm). Two differ if p is below {LEVEL}; otherwise the topics cannot tell."
        if pairs
        else f"{lacking}: a test needs two authors who share {FEWEST_VALUES} topics."
    )
    return f"Who differs by {about}", note


def differences(results: Results, measure: Measure, language: str) -> ResultTable:
    """Pair by pair."""
    pairs = tested_pairs(results, measure, language)
    title, note = _about_test(measure, language, len(pairs))
    return ResultTable(
        title,
        ("Ahead", "Behind", "By", "p", "Topics", "Differ"),
        tuple(
            (a.label, b.label, t.difference, PValue(t.p), t.n, _DIFFER[t.significant])
            for a, b, t in pairs
        ),
        note,
        4,
        tuple(Selection(language, (a, b), measure.key) for a, b, _ in pairs),
    )


def leads(results: Results, measure: Measure, language: str) -> ResultTable:
    """The same tests in brief: for each author, those whom it is shown to lead."""
    pairs = tested_pairs(results, measure, language)
    ranking = estimates(results, measure, language) if language else standings(results)
    tested = [author for author in ranking if any(author in pair[:2] for pair in pairs)]
    shown = {(first, second) for first, second, test in pairs if test.significant}
    rows = (
        (author.label, ", ".join(o.label for o in tested if (author, o) in shown) or "–")
        for author in tested
    )
    title, note = _about_test(measure, language, len(pairs))
    behind = tuple(Selection(language, (author,), measure.key) for author in tested)
    return ResultTable(title, ("Author", "Really ahead of"), tuple(rows), note, behind_rows=behind)
