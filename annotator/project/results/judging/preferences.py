"""What the comparisons say: the systems' strengths, their wins, and how the graders choose."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from annotator.domain.languages import language_name
from annotator.domain.tables import Cell, Table
from annotator.domain.wording import counted, listed
from annotator.formats.charts.shapes import Bar, Ranking
from annotator.project.results import correlations
from annotator.project.results.summaries import (
    Author,
    ResultChart,
    Results,
    ResultTable,
    Selection,
    kept,
)
from annotator.scoring.statistics import preferences
from annotator.scoring.statistics.inference import FEWEST_TOPICS, Codes, Estimate
from annotator.scoring.statistics.preferences import TIE, Duels, Strength

_STRENGTH = (
    "A strength is in Bradley-Terry log-odds, with a mean of 0: a system that is 1 above another "
    "wins 73% of their comparisons. A tie is half a win."
)


@kept
def _between_summaries(results: Results, language: str) -> Duels:
    """The comparisons that count, with the numbers of entries in place of systems."""
    entries = {e.peer.item.id: e.number for e in results.entries if e.language == language}
    graders = {grader.id: n for n, grader in enumerate(results.graders)}
    rows = [
        (entries[one.left_id], entries[one.right_id], graders[one.grader_id], 2 * one.winner.score)
        for one in results.judged.duels
        if one.left_id in entries and one.right_id in entries and one.grader_id in graders
    ]
    left, right, grader, doubled = np.array(rows, np.int64).reshape(-1, 4).T
    return Duels(left, right, doubled / 2, results.places.topic[left], grader)


def duels(results: Results, language: str) -> Duels:
    own, system = _between_summaries(results, language), results.places.system
    return replace(own, left=system[own.left], right=system[own.right])


def languages(results: Results) -> list[str]:
    codes = results.settings.languages if results.judged.duels else ()
    return [code for code in codes if len(_between_summaries(results, code).score)]


@kept
def strengths(results: Results, language: str) -> dict[Author, Strength]:
    found = preferences.strengths(duels(results, language))
    return {results.authors[n]: own for n, own in found.items()}


@kept
def _record(results: Results, language: str) -> Counter[tuple[Author, Author, float]]:
    """How often the first got each score against the second."""
    own, authors, found = duels(results, language), results.authors, Counter[Any]()
    for left, right, score in zip(own.left, own.right, own.score.tolist(), strict=True):
        found[authors[left], authors[right], score] += 1
        found[authors[right], authors[left], 1 - score] += 1
    return found


def _behind(results: Results, language: str) -> tuple[Selection, ...]:
    return tuple(Selection(language, (author,)) for author in strengths(results, language))


def _interval_note(results: Results, language: str) -> str:
    own = duels(results, language)
    if all(one.low is None for one in strengths(results, language).values()):
        return f"Intervals need comparisons in {FEWEST_TOPICS} topics."
    if len(np.unique(own.grader)) == 1:
        return "The 95% interval is for other topics, and holds for this one grader alone."
    return "The 95% interval is for other topics and other graders."


def strength_table(results: Results, language: str) -> ResultTable:
    found, record = strengths(results, language), _record(results, language)
    groups, rows = len({own.group for own in found.values()}), []
    for author, own in found.items():
        counts = [sum(record[author, other, score] for other in found) for score in (1, TIE, 0)]
        group = [own.group + 1] * (groups > 1)
        rows.append((author.label, *group, own.value, own.low, own.high, *counts))
    figures = ("Strength", "95% low", "95% high", "Wins", "Ties", "Losses")
    return ResultTable(
        f"Strengths in {language_name(language)}",
        ("System", *["Group"] * (groups > 1), *figures),
        tuple(rows),
        f"{_STRENGTH} {_interval_note(results, language)}",
        behind_rows=_behind(results, language),
    )


def strength_chart(results: Results, language: str) -> ResultChart:
    found = strengths(results, language)
    several = any(own.group for own in found.values())
    bars = [
        Bar(a.label + f" (group {s.group + 1})" * several, s.value, s.low, s.high, a.is_person)
        for a, s in found.items()
    ]
    chart = Ranking(f"Ranking by comparisons in {language_name(language)}", "Strength", bars)
    return ResultChart(chart, _behind(results, language), "A bar is a strength's 95% interval.")


def win_table(results: Results, language: str) -> ResultTable:
    authors, record = list(strengths(results, language)), _record(results, language)

    def cell(one: Author, other: Author) -> Cell:
        counts = [record[one, other, score] for score in (1, TIE, 0)]
        return "–".join(map(str, counts)) if any(counts) else None

    return ResultTable(
        f"Wins in {language_name(language)}",
        ("System", *(author.label for author in authors)),
        tuple((one.label, *(cell(one, other) for other in authors)) for one in authors),
        "Each cell has the wins, ties and losses of its row's system against its column's.",
        behind_rows=_behind(results, language),
    )


def _ahead(results: Results, language: str, key: str) -> Codes:
    """For each comparison: 1 if the left summary has more of a measure, -1 if less, else 0."""
    own, values = _between_summaries(results, language), results.per_summary(key)
    return np.asarray(np.nan_to_num(np.sign(values[own.left] - values[own.right])), np.int64)


@kept
def biases(results: Results, language: str) -> dict[str, Estimate | None]:
    own, pairs = duels(results, language), _between_summaries(results, language)
    sizes = np.array([len("".join(entry.peer.item.text.split())) for entry in results.entries])
    longer = np.sign(sizes[pairs.left] - sizes[pairs.right]).astype(float)
    return {
        "left": preferences.advantage(own, np.ones(len(own.score))),
        "longer": preferences.advantage(own, longer),
    }


def _leans(own: Estimate | None) -> int:
    if own is None or own.low is None or own.high is None:
        return 0
    return (own.low > 0.5) - (own.high < 0.5)


def grader_table(results: Results, language: str) -> Table:
    own = duels(results, language)
    rows: list[tuple[Cell, ...]] = []
    if concord := preferences.concord(own):
        rows.append(("Two graders give the same answer", concord.same, None, None, concord.pairs))
        rows.append(
            (
                "Agreement beyond chance (Scott's pi)",
                concord.beyond_chance,
                None,
                None,
                concord.pairs,
            )
        )
    rows.append(
        ("A grader calls it a tie", float(np.mean(own.score == TIE)), None, None, len(own.score))
    )
    for trait, bias in biases(results, language).items():
        figures = (bias.value, bias.low, bias.high, bias.n) if bias else (None, None, None, 0)
        rows.append((f"The {trait} summary wins", *figures))
    return Table(
        f"Agreement and bias in {language_name(language)}",
        ("How often", "Share", "95% low", "95% high", "Cases"),
        tuple(rows),
        "The last two hold for systems of equal strength, so 0.50 means no bias. They have no "
        "figure where the side or the length always goes with the system.",
    )


def metric_table(results: Results, language: str) -> Table:
    own, rows = _between_summaries(results, language), []
    for measure in (m for m in correlations.metrics(results) if m.headline):
        values = results.per_summary(measure.key)
        usable = (own.score != TIE) & ~np.isnan(values[own.left] - values[own.right])
        if usable.any():
            ahead = measure.sign * _ahead(results, language, measure.key)
            hits = (1 + ahead * (2 * own.score - 1)) / 2
            found = preferences.share(hits[usable], own.topic[usable])
            rows.append((measure.label, found.value, found.low, found.high, found.n))
    return Table(
        f"Metrics and comparisons in {language_name(language)}",
        ("Metric", "Picks the winner", "95% low", "95% high", "Comparisons"),
        tuple(sorted(rows, key=lambda row: -row[1])),
        "How often the summary that a grader preferred has the better score. Chance is 0.50, and "
        "ties between the summaries are left out. The interval is for other topics.",
    )


def sentences(results: Results, language: str) -> str:
    found, record = strengths(results, language), _record(results, language)
    own = duels(results, language)
    amounts = (("topic", own.topic), ("grader", own.grader))
    base = listed(counted(len(np.unique(codes)), noun) for noun, codes in amounts)
    said = [f"This rests on {counted(len(own.score), 'comparison')}, {base}."]
    if groups := max(one.group for one in found.values()):
        said.append(
            f"The systems fall into {groups + 1} groups that never met, and strengths compare "
            "only within a group."
        )
    above = [a.label for a, one in found.items() if one.low is not None and one.low > 0]
    below = [a.label for a, one in found.items() if one.high is not None and one.high < 0]
    average = "their group's average" if groups else "the average"
    for names, where in ((above, "above"), (below, "below")):
        if names:
            said.append(f"Clearly {where} {average}: {listed(names, 6)}.")
    if not (above or below):
        said.append(f"No system is clearly above or below {average}.")
    for score, verb in ((1, "won"), (0, "lost")):
        if names := [
            a.label for a, one in found.items() if one.n == sum(record[a, b, score] for b in found)
        ]:
            said.append(
                f"{listed(names, 4)} {verb} every comparison, so may lie further out than shown."
            )
    for (trait, bias), opposite in zip(
        biases(results, language).items(), ("right", "shorter"), strict=True
    ):
        if bias and (lean := _leans(bias)):
            share = max(bias.value, 1 - bias.value)
            said.append(
                f"Between equal systems, graders choose the {trait if lean > 0 else opposite} "
                f"summary {share:.0%} of the time."
            )
    return " ".join(said)


def tables(results: Results, language: str) -> list[Table]:
    first = strength_table(results, language)
    others = (win_table, grader_table, metric_table)
    return [first, *(table(results, language) for table in others)]


def as_data(results: Results) -> dict[str, list[dict[str, Any]]]:
    found: dict[str, list[dict[str, Any]]] = {
        name: [] for name in ("preferences", "wins", "preference_agreement", "preference_biases")
    }
    for code in languages(results):
        about, record = {"language": code}, _record(results, code)
        for author, own in strengths(results, code).items():
            figures = {"strength": own.value, "low": own.low, "high": own.high}
            found["preferences"].append(
                {**about, "system": author.label, **figures, "n": own.n, "group": own.group + 1}
            )
        for one, other in sorted(
            {key[:2] for key in record}, key=lambda p: (p[0].order, p[1].order)
        ):
            counts = {
                name: record[one, other, n]
                for name, n in (("wins", 1), ("ties", TIE), ("losses", 0))
            }
            found["wins"].append({**about, "system": one.label, "against": other.label, **counts})
        if concord := preferences.concord(duels(results, code)):
            found["preference_agreement"].append(about | vars(concord))
        for trait, bias in biases(results, code).items():
            if bias:
                found["preference_biases"].append({**about, "towards": trait, **vars(bias)})
    return found
