"""What other length limits would do to the results, to be shown before they are applied."""

from collections.abc import Iterable

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Topic
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.length import LengthRule
from annotator.domain.study.settings import Settings
from annotator.domain.tables import Table
from annotator.domain.wording import counted
from annotator.domain.work import Slot, State
from annotator.project.records.handle import Project
from annotator.project.results import rankings, reading
from annotator.project.results.measures import LAG, OR
from annotator.project.results.summaries import Results


def length_effect(
    project: Project, settings: Settings, topics: Iterable[Topic] = (), progress: Progress = quietly
) -> Table | None:
    """For these settings and these changed topics. None if no summary's LAG would move.

    The title is a sentence, and the rows have each system's standing before and after.
    """
    changed, now = {topic.id: topic for topic in topics}, project.settings
    with project.read() as tx:
        graded = tx.count(Slot, kind=Kind.GRADE, state=State.DONE)
    if not graded or not (changed or settings.languages != now.languages):
        return None

    def rule(topic: Topic, language: str) -> LengthRule:
        own = settings if language in settings.languages else now
        return changed.get(topic.id, topic).rule(own, language)

    before = reading.read_grades(project, progress)
    after = reading.read_grades(project, progress, rule=rule)
    old, new = (own.per_summary(_key(own)) for own in (before, after))
    if not (moved := int((abs(new - old) > 1e-9).sum())):
        return None
    was, will = (rankings.ranking(own, _key(own), "").means for own in (before, after))
    return Table(
        f"These length limits change the Length-Aware Grade of {counted(moved, 'graded summary')}.",
        ("System", "Now", "Then", "Change"),
        tuple((a.label, was[a].value, will[a].value, will[a].value - was[a].value) for a in was),
        f"The leaderboard's figures. The limits are now {before.lengths or 'none'}, and would be "
        f"{after.lengths or 'none'}. The grades themselves stay as they are.",
    )


def _key(results: Results) -> str:
    return LAG if LAG in results.measures else OR
