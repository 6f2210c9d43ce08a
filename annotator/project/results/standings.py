"""Tables of how the systems stand: the leaderboard, means, and who really differs."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from annotator.domain.languages import language_name
from annotator.domain.tables import Cell, PValue
from annotator.domain.wording import counted, listed
from annotator.project.results import rankings
from annotator.project.results.measures import (
    CMP_EXPLANATION,
    INSTABILITY_EXPLANATION,
    LENGTH,
    Measure,
)
from annotator.project.results.rankings import Ranking, language_means
from annotator.project.results.summaries import (
    NOT_ENOUGH_GRADES,
    Author,
    Results,
    ResultTable,
    Selection,
)
from annotator.project.scoring.scores import Against
from annotator.scoring.statistics.comparisons import Mean
from annotator.scoring.statistics.inference import FEWEST_TOPICS, LEVEL, known

DIFFER = {True: "yes", False: "cannot tell"}


def _ranks(mean: Mean) -> str | None:
    return "–".join(map(str, dict.fromkeys(mean.ranks))) if mean.ranks else None


def _remark(results: Results, found: Ranking, author: Author) -> str:
    if author not in found.means:
        return NOT_ENOUGH_GRADES if found.measure.graded else "no scores"
    said = []
    if author in found.incomplete:
        own, wanted = found.incomplete[author]
        said.append(f"{'handed in' if found.is_cmp else 'incomplete:'} {own:,} of {wanted:,}")
    if not found.language:
        n = results.authors.index(author)
        entered, valued = (
            ~np.isnan(language_means(results, k)[n]) for k in (LENGTH, found.measure.key)
        )
        codes = np.array(list(results.settings.languages))[entered & ~valued].tolist()
        if codes:
            what = "grades" if found.measure.graded else "scores"
            said.append(f"partial: no {what} in {listed(map(language_name, codes), 3)}")
    return "; ".join(said)


def interval_note(found: Ranking) -> str:
    if not found.measure.graded:
        return "The 95% interval is for other topics like these."
    if found.only_for:
        return f"The 95% interval is for other topics, and holds only for {found.only_for}."
    return "The 95% interval is for other topics and other graders, harsh or mild."


def leaderboard(results: Results, measure: Measure, language: str) -> ResultTable:
    found = rankings.ranking(results, measure.key, language)
    entered = np.unique(results.places.system[results.within(language, people=False)])
    authors = list(dict.fromkeys([*found.means, *(results.authors[n] for n in entered)]))
    columns: dict[str, list[Cell]] = {"System": [author.label for author in authors]}
    means = [found.means.get(author) for author in authors]
    columns["Rank"] = [_ranks(mean) if mean else None for mean in means]
    columns["CMP" if found.is_cmp else "Mean"] = [mean.value if mean else None for mean in means]
    columns["95% low"] = [mean.low if mean else None for mean in means]
    columns["95% high"] = [mean.high if mean else None for mean in means]
    note = f"{measure.explanation} {interval_note(found)}"
    if found.is_cmp:
        columns["Instability"] = [rankings.standings(results)[a].instability for a in authors]
        note = f"{CMP_EXPLANATION} {note} {INSTABILITY_EXPLANATION}"
    columns["Topics"] = [mean.n if mean else 0 for mean in means]
    if any(remarks := [_remark(results, found, author) for author in authors]):
        columns["Remark"] = [*remarks]
    return ResultTable(
        f"Leaderboard: {found.about}",
        tuple(columns),
        tuple(zip(*columns.values(), strict=True)),
        f"{note} Rank gives the places that the tests leave open.",
        measure.decimals,
        tuple(Selection(language, (author,), measure.key) for author in authors),
    )


def entrants(results: Results) -> ResultTable:
    """Stands in for the leaderboard until there are grades."""
    entered = Counter(entry.author for entry in results.entries if not entry.author.is_person)
    authors = [author for author in results.authors if author in entered]
    return ResultTable(
        "Systems",
        ("System", "Summaries", "Remark"),
        tuple((author.label, entered[author], NOT_ENOUGH_GRADES) for author in authors),
        behind_rows=tuple(Selection(authors=(author,)) for author in authors),
    )


def _marked(found: Sequence[Ranking], author: Author) -> str:
    """Its mean is over other topics than the others' are."""
    lacking = any(author in one.incomplete and author in one.means for one in found)
    return author.label + " (incomplete)" * lacking


def by_language(results: Results, measure: Measure) -> ResultTable:
    """Each system's mean in each language, in the leaderboard's order."""
    found = [rankings.ranking(results, measure.key, c) for c in results.languages(measure.key)]
    systems = rankings.ranking(results, measure.key, "").means
    return ResultTable(
        f"{measure.label} by system and language",
        ("System", *(language_name(one.language) for one in found)),
        tuple(
            (_marked(found, author), *(_value(one, author) for one in found)) for author in systems
        ),
        measure.explanation,
        measure.decimals,
        tuple(Selection(authors=(author,), measure=measure.key) for author in systems),
        {n: Selection(one.language) for n, one in enumerate(found, start=1)},
    )


def _value(found: Ranking, author: Author) -> float | None:
    return found.means[author].value if author in found.means else None


def grade_means(results: Results, language: str) -> ResultTable:
    """People beside systems, by everything that graders were asked."""
    note = " ".join(
        measure.explanation for measure in results.graded[:2] if len(results.graded) < 3
    )
    note = f"A summary's grades are averaged first, then an author's summaries. {note}".strip()
    title = f"Grades in {language_name(language)}"
    return _profile(results, title, language, results.graded, note, 2)


def metric_means(results: Results, language: str, against: Against) -> ResultTable:
    """Each author's mean under every metric. Only jackknifed scores include people."""
    chosen = [m for m in results.measures.values() if m.scored and m.headline]
    chosen = [measure for measure in chosen if measure.against is against]
    title, note = {
        Against.MODELS: ("Metric scores", "Means over the topics that have scores."),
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
    chosen = [measure for measure in chosen if language in results.languages(measure.key)]
    found = [rankings.ranking(results, measure.key, language) for measure in chosen]
    having = np.zeros(len(results.entries), bool)
    for measure in chosen:
        having |= ~np.isnan(results.per_summary(measure.key)) & results.within(language)
    rows: dict[Author, tuple[Cell, ...]] = {}
    for n in np.unique(results.places.system[having]):
        author, own = results.authors[n], having & (results.places.system == n)
        length = known(results.per_summary(LENGTH)[own].mean())
        means = (_value(one, author) for one in found)
        rows[author] = (_marked(found, author), *means, length and round(length), int(own.sum()))
    length_name = results.measures[LENGTH].name if rows else ""
    return ResultTable(
        title,
        ("Author", *(measure.name for measure in chosen), length_name, "Topics"),
        tuple(rows.values()),
        note,
        decimals,
        tuple(Selection(language, (author,)) for author in rows),
        {n: Selection(measure=measure.key) for n, measure in enumerate(chosen, start=1)},
    )


def _test_note(found: Ranking) -> str:
    if not found.pairs:
        if found.measure.graded:
            return (
                f"Not enough grades: a test needs two authors who share {FEWEST_TOPICS} topics, "
                "and a grader who has judged both."
            )
        return f"Not enough scores: a test needs two authors who share {FEWEST_TOPICS} topics."
    how = "Paired t-tests with the topic as the unit"
    if found.measure.graded:
        how = "T-tests that allow for topics" + " and graders" * (not found.only_for)
    return (
        f"{how}, corrected for {counted(len(found.pairs), 'pair')} (Holm). Two differ if p is "
        f"below {LEVEL}; otherwise the study cannot tell."
    )


def differences(results: Results, measure: Measure, language: str) -> ResultTable:
    """Pair by pair."""
    found = rankings.ranking(results, measure.key, language)
    return ResultTable(
        f"Differences in {found.about}",
        ("Ahead", "Behind", "By", "95% low", "95% high", "p", "Topics", "Differ"),
        tuple(
            (a.label, b.label, t.difference, t.low, t.high, PValue(t.p), t.n, DIFFER[t.significant])
            for a, b, t in found.pairs
        ),
        _test_note(found) + " Each interval is for its own pair, uncorrected." * bool(found.pairs),
        4,
        tuple(Selection(language, (a, b), measure.key) for a, b, _ in found.pairs),
    )


def leads(results: Results, measure: Measure, language: str) -> ResultTable:
    """The same tests in brief: for each author, those whom it is shown to lead."""
    found = rankings.ranking(results, measure.key, language)
    paired = {author for a, b, _ in found.pairs for author in (a, b)}
    tested = [author for author in found.means if author in paired]
    shown = {(first, second) for first, second, test in found.pairs if test.significant}
    return ResultTable(
        f"Who differs by {found.about}",
        ("Author", "Really ahead of"),
        tuple(
            (author.label, ", ".join(o.label for o in tested if (author, o) in shown) or "–")
            for author in tested
        ),
        _test_note(found),
        behind_rows=tuple(Selection(language, (author,), measure.key) for author in tested),
    )
