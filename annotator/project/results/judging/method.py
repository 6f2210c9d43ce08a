"""How the comparisons and the marking were done, in sentences that can go into a paper."""

from annotator.domain.wording import counted, listed
from annotator.project.results.judging import checks, errors, preferences
from annotator.project.results.summaries import Results

_ALL = 100  # names in a list that leaves none out


def comparisons(results: Results) -> str:
    duels = [preferences.duels(results, code) for code in preferences.languages(results)]
    if not duels:
        return ""
    graders = {grader for own in duels for grader in own.grader.tolist()}
    return (
        f"{counted(len(graders), 'grader')} made "
        f"{counted(sum(len(own.score) for own in duels), 'comparison')} of two summaries, with "
        "ties allowed. Strengths are Bradley-Terry log-odds with Firth's penalty, and a tie is "
        "half a win. Their 95% intervals add the variance between topics and between graders, "
        "estimated by moments."
    )


def marking(results: Results) -> str:
    given = [own for entry in results.entries if (own := errors.of_summary(results, entry))]
    if not given:
        return ""
    graders = {one.grader_id for own in given for one in own}
    categories, severities = (
        listed((f'"{own.name}"' for own in labels), _ALL)
        for labels in (results.settings.categories, results.settings.severities)
    )
    return (
        f"{counted(len(graders), 'grader')} marked the errors in {counted(len(given), 'summary')}. "
        f"The categories were {categories}."
        + f" The severities were {severities}."
        * bool(severities)
    )


def controls(results: Results) -> str:
    if not (own := checks.outcomes(results)):
        return ""
    failed = len(checks.failing(results))
    return (
        f"Of {counted(len(own), 'grader')} who met controls and whose work counts, "
        f"{failed or 'none'} failed them at a level of 1%."
    )
