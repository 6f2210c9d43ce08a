"""What a leaderboard establishes, in plain sentences, and what it would take to settle the rest."""

from math import ceil, comb
from statistics import NormalDist, median

from annotator.domain.wording import counted, listed
from annotator.project.results.rankings import Ranking
from annotator.scoring.statistics.comparisons import Difference
from annotator.scoring.statistics.inference import FEWEST_TOPICS, LEVEL, ratio
from annotator.scoring.statistics.power import POWER

_LARGEST_GROWTH = 30
_NAMED = 5


def sentences(found: Ranking) -> list[str]:
    ranked = found.ranked
    pairs = {(a, b): test for a, b, test in found.pairs if a in ranked and b in ranked}
    said = []
    if len(ranked) > 1 and not pairs:
        said.append(
            f"No difference can be tested yet: that takes {FEWEST_TOPICS} topics"
            + ", and a grader who has judged several systems" * found.measure.graded
            + "."
        )
    elif pairs:
        best, sure = ranked[0], {pair for pair, test in pairs.items() if test.significant}
        behind = [other.label for other in ranked if (best, other) in sure]
        level = [other.label for other in ranked[1:] if (best, other) not in sure]
        said += [_count(len(sure), len(pairs)), _leader(best.label, found.name, behind, level)]
        if unsure := [test for test in pairs.values() if not test.significant]:
            said.append(_to_settle(found, unsure))
        if found.only_for:
            said.append(f"All this holds only for {found.only_for}.")
    short = [author.label for author in found.incomplete if author in found.means]
    if short and not found.is_cmp:
        said.append(f"Not ranked, for lack of summaries of some topics: {listed(short, _NAMED)}.")
    return said


def _count(sure: int, pairs: int) -> str:
    if pairs == 1:
        return f"The difference between the two systems is {'' if sure else 'not '}established."
    how_many = {0: "None of the", pairs: "All"}.get(sure, f"{sure:,} of the")
    verb = "is" if sure < 2 else "are"
    return f"{how_many} {pairs:,} differences between systems {verb} established."


def _leader(best: str, name: str, behind: list[str], level: list[str]) -> str:
    if not level:
        return f"{best} is ahead of every other system in {name}."
    if not behind:
        return f"{best} comes first in {name}, but that may be chance."
    return (
        f"{best} is ahead of {listed(behind, _NAMED)}, but cannot be told from "
        f"{listed(level, _NAMED)}."
    )


def _to_settle(found: Ranking, unsure: list[Difference]) -> str:
    """A difference's variance falls in proportion when topics and graders both grow."""
    normal, tests = NormalDist(), max(comb(len(found.means), 2), 1)
    steps = normal.inv_cdf(1 - LEVEL / 2 / tests) + normal.inv_cdf(POWER)
    growth = median(float(ratio(steps * t.error, t.difference, 1e6)) ** 2 for t in unsure)
    if growth > _LARGEST_GROWTH:
        rest = "gap is" if len(unsure) == 1 else "gaps are mostly"
        return f"The open {rest} too small even for a study {_LARGEST_GROWTH} times this size."
    growth = max(growth, 1.2)
    size = counted(ceil(found.topics * growth), "topic")
    now = f"{found.topics:,}"
    if found.measure.graded and not found.only_for:
        size += f" and {counted(ceil(found.graders * growth), 'grader')}"
        now += f" and {found.graders:,}"
    what = "the open gap, if it is" if len(unsure) == 1 else "half of the open gaps, if they are"
    return f"To settle {what} real, would take about {size} (now {now})."
