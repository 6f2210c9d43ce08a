"""How the comparisons and the marking were done, in sentences that can go into a paper."""

from collections.abc import Iterator, Mapping, Sized
from dataclasses import dataclass

from annotator.domain.bodies import Kind
from annotator.domain.wording import counted, listed
from annotator.project.results.judging import checks, errors, preferences
from annotator.project.results.summaries import Results

_NO_SCALE = "There was no scale."
_ALL = 100  # names in a list that leaves none out


@dataclass(frozen=True)
class Criterion:
    """What a datasheet says about one thing that graders judged."""

    name: str
    definition: str
    possible: str  # how many answers
    answers: str
    shown: str
    unscaled: str  # what graders did, if there was no scale
    asked: str
    form: str
    aggregation: str
    tests: str
    agreement: str


def graders(results: Results) -> set[str]:
    """The ids of those who compared or marked anything that counts."""
    marked = (one for entry in results.entries for one in errors.of_summary(results, entry))
    duels = (preferences.duels(results, code) for code in preferences.languages(results))
    compared = {results.graders[n].id for own in duels for n in set(own.grader.tolist())}
    return compared | {one.grader_id for one in marked}


def _range(name: str, values: list[float]) -> str:
    ends = dict.fromkeys(f"{value:z.2f}" for value in sorted(values)[:1] + sorted(values)[-1:])
    return f"{name}: {' to '.join(ends)}." if ends else ""


def criteria(results: Results, averaging: str, tests: str) -> Iterator[Criterion]:
    """`averaging` and `tests` are those of any measure."""
    settings = results.settings
    if preferences.languages(results):
        in_app = Kind.COMPARISON in settings.work
        rows = preferences.as_data(results)["preference_agreement"]
        pis = [row["beyond_chance"] for row in rows if row["beyond_chance"] is not None]
        yield Criterion(
            "Preference",
            settings.task_guidelines.get(Kind.COMPARISON, "") * in_app,
            "3",
            "The left summary, the right one, or a tie.",
            "Three buttons below two summaries, side by side." * in_app,
            "There was a scale.",
            settings.criterion * in_app,
            "As a choice between two summaries.",
            comparisons(results),
            "By the strengths' 95% intervals, which are not corrected for their number.",
            _range("Scott's pi", pis),
        )
    if codes := errors.languages(results):
        alphas = [own.value for code in codes if (own := errors.agreement(results, code).alpha)]
        yield Criterion(
            "Errors",
            " ".join(f"{own.name}: {own.help}" for own in settings.categories if own.help),
            _NO_SCALE,
            _NO_SCALE,
            _NO_SCALE,
            marking(results),
            settings.task_guidelines.get(Kind.MARKING, ""),
            "As marked spans of a summary.",
            f"As errors per 100 words, and the share of summaries without any. {averaging}",
            tests,
            _range("Krippendorff's alpha on whether each word is marked", alphas),
        )


def comparisons(results: Results) -> str:
    duels = [preferences.duels(results, code) for code in preferences.languages(results)]
    if not duels:
        return ""
    who = {grader for own in duels for grader in own.grader.tolist()}
    return (
        f"{counted(len(who), 'grader')} made "
        f"{counted(sum(len(own.score) for own in duels), 'comparison')} of two summaries, with "
        "ties allowed. Strengths are Bradley-Terry log-odds with Firth's penalty, and a tie is "
        "half a win. Their 95% intervals add the variance between topics and between graders, "
        "estimated by moments."
    )


def marking(results: Results) -> str:
    given = [own for entry in results.entries if (own := errors.of_summary(results, entry))]
    if not given:
        return ""
    who = {one.grader_id for own in given for one in own}
    categories, severities = (
        listed((f'"{own.name}"' for own in labels), _ALL)
        for labels in (results.settings.categories, results.settings.severities)
    )
    return (
        f"{counted(len(who), 'grader')} marked the errors in {counted(len(given), 'summary')}. "
        f"The categories were {categories}."
        + f" The severities were {severities}."
        * bool(severities)
    )


def _each(given: Mapping[checks.Who, Sized], noun: str) -> str:
    """Such as "3 practice items" or "2 to 3 practice items"."""
    least, most = (end(map(len, given.values())) for end in (min, max))
    return f"{least} to " * (least < most) + counted(most, noun)


def practice(results: Results) -> str:
    if not (own := checks.attempts(results)):
        return ""
    return f"{counted(len(own), 'grader')} first did {_each(own, 'practice item')}, with feedback."


def controls(results: Results) -> str:
    if not (own := checks.outcomes(results)):
        return ""
    return (
        f"{counted(len(own), 'grader')} whose work counts met {_each(own, 'corrupted summary')} "
        f"hidden in it, and {len(checks.failing(results)) or 'none'} failed them at a level of 1%."
    )
