"""The planner: what a study of some size can find, what it costs, and which change buys most."""

from dataclasses import dataclass, field, replace
from math import sqrt
from typing import Any

import numpy as np

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, Person
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.questionnaire import RESPONSIVENESS, Question, key_of
from annotator.domain.study.settings import Quota, Role
from annotator.domain.tables import Table
from annotator.domain.wording import counted, listed
from annotator.formats.charts.shapes import Curves, Point
from annotator.project.campaign import effort, quotas
from annotator.project.campaign.effort import Effort
from annotator.project.records.handle import Project
from annotator.project.results import measures, reading
from annotator.project.results.exclusions import EVERYTHING, Choice
from annotator.project.results.summaries import Results
from annotator.scoring.statistics import power
from annotator.scoring.statistics.components import Observations
from annotator.scoring.statistics.power import Design, Variances
from annotator.store.transaction import Transaction

USUAL = Design(topics=10, systems=9, people=3, grades=3)
LIMITS = {
    "topics": (3, 10_000),
    "systems": (2, 1_000),
    "people": (1, 1_000),
    "grades": (1, 100),
}
_USUAL_WORDS = 1_000  # in a topic's sources
_GAIN_WORTH_NAMING = 0.02


@dataclass(frozen=True)
class Option:
    change: str
    design: Design
    difference: float
    in_full_table: float
    grades: int
    hours: float


@dataclass(frozen=True)
class Planner:
    """Everything is for one language. `design` is the project's as it stands."""

    design: Design = USUAL
    language: str = ""  # which, if the project has several
    question: Question = RESPONSIVENESS
    variances: Variances = power.OF_2011
    pilot_grades: int = 0  # that the variances were fitted to
    effort: Effort = field(default_factory=lambda: Effort([], 0))
    source_words: int = _USUAL_WORDS
    references: int = 0  # that are graded beside the systems, for each topic
    too_few_topics: int = 0  # how many there are, where the design had to assume more

    def sized(self, **sizes: int | None) -> Design:
        """The project's design, with any of its topics, systems, people and grades changed."""
        given = {name: size for name, size in sizes.items() if size is not None}
        for name, size in given.items():
            least, most = LIMITS[name]
            if not least <= size <= most:
                raise AnnotatorError(f"A plan takes {least} to {most:,} {name}, not {size:,}.")
        design = replace(self.design, **given)
        if given.get("grades", 0) > design.people:
            raise AnnotatorError(
                f"{design.grades} grades a summary take {design.grades} people, and the plan has "
                f"{design.people}."
            )
        return replace(design, grades=min(design.grades, design.people))

    def option(self, design: Design, change: str = "As planned") -> Option:
        turns = sum(design.turns)
        grades = turns * (design.systems + self.references)
        return Option(
            change,
            design,
            power.smallest_difference(design, self.variances),
            power.smallest_difference(design, self.variances, all_pairs=True),
            grades,
            self.effort.hours(Kind.GRADE, grades, turns * self.source_words),
        )

    def options(self, design: Design) -> list[Option]:
        """The design itself, and then changes to it."""
        changes = {"Twice the topics": replace(design, topics=2 * design.topics)}
        if design.grades < design.people:
            changes["One more grade a summary"] = replace(design, grades=design.grades + 1)
        if 1 < design.people < sum(design.turns):
            people = min(2 * design.people, sum(design.turns))
            changes["The same work, shared by more people"] = replace(design, people=people)
        if sum(design.turns) > design.topics:
            spread = replace(design, topics=sum(design.turns), grades=1)
            changes["The same work, on more topics"] = spread
        return [self.option(design), *(self.option(new, name) for name, new in changes.items())]

    def _shown(self, difference: float) -> str:
        scale = self.question.scale
        return f"{difference:.{2 if scale.high - scale.low < 20 else 1}f}"

    def finding(self, design: Design) -> str:
        own = self.option(design)
        where = f" in {language_name(self.language)}" if self.language else ""
        hours = f"about {counted(round(own.hours), 'hour')}" if own.hours >= 1 else "under an hour"
        least, caution = LIMITS["topics"][0], ""
        if self.too_few_topics and design == self.design:
            have = counted(self.too_few_topics, "topic")
            caution = f"The study has {have}{where}, and a test takes {least}. "
        return (
            f"{caution}With {counted(design.topics, 'topic')}, "
            f"{counted(design.people, 'grader')} and "
            f"{counted(design.grades, 'grade')} a summary{where}, the study can find a difference "
            f"of {self._shown(own.difference)} between two systems ({self.question.name}, "
            f"{self.question.scale}), and takes {hours} of grading."
            + " With one grader, that holds for this grader alone."
            * (design.people == 1)
        )

    def advice(self, design: Design) -> str:
        """The change that lowers the difference most for its hours."""
        own, *others = self.options(design)
        useful = [o for o in others if o.difference < own.difference * (1 - _GAIN_WORTH_NAMING)]
        if not useful:
            return "No one change helps much: add both topics and people."
        best = max(useful, key=lambda o: (own.difference - o.difference) / o.hours)
        more = best.hours - own.hours
        cost = f"{more:,.0f} more hours" if more >= 0.5 else "no more hours"
        return (
            f"What buys most: {best.change.lower()} ({counted(best.design.topics, 'topic')}, "
            f"{counted(best.design.people, 'grader')}, {counted(best.design.grades, 'grade')} a "
            f"summary). That finds {self._shown(best.difference)}, for {cost}."
        )

    @property
    def basis(self) -> str:
        spread = "the grades of MultiLing 2011, until the project has enough of its own"
        if self.pilot_grades:
            spread = f"this project's {self.pilot_grades:,} grades"
        timed = self.effort.trusted_pace(Kind.GRADE)
        pace = "the graders' own pace" if timed else "a usual pace, until grading has been timed"
        return f"Differences rest on {spread}. Hours rest on {pace}."

    def table(self, design: Design) -> Table:
        return Table(
            "What the study can find",
            ("Design", "Topics", "People", "Grades each", "Finds", "Among all", "Hours"),
            tuple(
                (
                    o.change,
                    o.design.topics,
                    o.design.people,
                    o.design.grades,
                    o.difference,
                    o.in_full_table,
                    round(o.hours),
                )
                for o in self.options(design)
            ),
            "Finds is the smallest difference that is found four times in five, between two "
            "systems chosen beforehand. Among all is the same in the leaderboard, which corrects "
            f"for comparing every pair. {self.basis}",
        )

    def chart(self, design: Design) -> Curves:
        """Each curve runs over more and more topics."""
        sizes = sorted({max(round(design.topics * sqrt(2) ** n), 3) for n in range(-2, 5)})
        points = []
        for people in (
            design.people * times for times in (1, 2, 4)[: 3 if design.people > 1 else 1]
        ):
            for topics in sizes:
                own = self.option(replace(design, topics=topics, people=people))
                about = f"{counted(topics, 'topic')}: {self._shown(own.difference)}"
                points.append(Point(own.hours, own.difference, about, counted(people, "person")))
        own = self.option(design)
        return Curves(
            "More topics, more people",
            "Hours of grading, as topics are added",
            "Smallest difference found",
            points,
            Point(own.hours, own.difference, "As planned"),
        )

    def as_data(self, design: Design) -> dict[str, Any]:
        own, *others = (
            {"change": o.change, **vars(o.design)}
            | {"smallest_difference": o.difference, "smallest_among_all": o.in_full_table}
            | {"total_grades": o.grades, "hours": o.hours}
            for o in self.options(design)
        )
        del own["change"]
        return own | {
            "language": self.language or None,
            "question": self.question.key,
            "variances": vars(self.variances),
            "pilot_grades": self.pilot_grades,
            "changes": others,
            "advice": self.advice(design),
        }


def planner(
    project: Project,
    progress: Progress = quietly,
    question: str = "",
    language: str = "",
    choice: Choice = EVERYTHING,
    quota: Quota | None = None,
    as_graded: bool = False,
) -> Planner:
    """By default for the first question, in the language whose study is the weakest.

    With `as_graded`, the sizes are those of the grades given, whatever is still planned.
    """
    results, asked = reading.read_grades(project, progress, choice), project.settings.asked
    asked = asked or [RESPONSIVENESS]
    chosen = [one for one in asked if key_of(question) in ("", one.key, key_of(one.name))]
    if not chosen:
        known = listed(one.key for one in asked)
        raise AnnotatorError(f'There is no question "{question}". There are {known}.')
    if language and language not in project.settings.languages:
        raise AnnotatorError(f"{language_name(language)} is not a language of the project.")
    scale, key = chosen[0].scale, measures.of_question(chosen[0]).key
    found = Planner(
        question=chosen[0],
        variances=power.OF_2011.scaled(((scale.high - scale.low) / 4) ** 2),
        effort=effort.measure(project, progress),
    )
    if key in results.measures:
        data = results.observations(key, "")
        if own := power.pilot_variances(data):
            found = replace(found, variances=own, pilot_grades=len(data.value))
    with project.read() as tx:
        codes = [language] if language else list(tx.settings.languages)
        codes = [code for code in codes if quotas.topics_in(tx, code)] or codes
        if as_graded:
            codes = [code for code in codes if len(_grades_in(results, code).value)] or codes
        quota = quota or tx.settings.quota
        each = [_in_language(tx, found, results, code, quota, as_graded) for code in codes]

    def weakness(one: Planner) -> tuple[bool, float]:
        return one.too_few_topics > 0, one.option(one.design).difference

    return max(each, key=weakness, default=found)


def _grades_in(results: Results, language: str) -> Observations:
    grades = results.grades()
    return grades.where(results.within(language)[grades.value.astype(int)])


def _in_language(
    tx: Transaction, found: Planner, results: Results, language: str, quota: Quota, as_graded: bool
) -> Planner:
    """What the project does not have yet is taken from the usual design."""
    topics = [topic.id for topic in quotas.topics_in(tx, language)]
    topics = [id for id in topics if id not in results.omitted.topics]
    systems = len(set(results.places.system[results.within(language, people=False)]))
    people = sum(
        person.can(Role.GRADER, language)
        for person in tx.all(Person)
        if person.id not in results.omitted.graders
    )
    done, count = _grades_in(results, language), len(topics)
    grades, shared = max(quota.graders, 1), quota.shared
    if as_graded := as_graded and len(done.value) > 0:
        of_systems = results.within(language, people=False)[done.value.astype(int)]
        count, systems = done.count("t"), done.where(of_systems).count("s")
    if as_graded or (not people and len(done.value)):  # or the grades were imported
        counts = np.bincount(done.unit("lst"))
        people, grades = (
            done.count("g"),
            int(np.median(counts[counts > 1])) if counts.max() > 1 else 1,
        )
        shared = round(100 * float((counts > 1).mean()))
    people = people or grades
    design = Design(
        count or USUAL.topics, systems or USUAL.systems, people, min(grades, people), shared
    )
    if quota.cap and not as_graded:
        room = people * max(quota.cap // design.systems, 1)
        design = replace(
            design, topics=min(design.topics, room * design.topics // sum(design.turns))
        )
    words = sum(tx.values(Document, "words", topic_id=topics, removed=False))
    writes = Kind.SUMMARY in tx.settings.work and tx.settings.grade_models
    return replace(
        found,
        design=replace(
            design, topics=max(design.topics, LIMITS["topics"][0]), systems=max(design.systems, 2)
        ),
        language=language if len(tx.settings.languages) > 1 else "",
        source_words=words // len(topics) if topics else _USUAL_WORDS,
        references=quota.summarizers * writes,
        too_few_topics=design.topics if design.topics < LIMITS["topics"][0] else 0,
    )


def finding(
    project: Project,
    progress: Progress = quietly,
    choice: Choice = EVERYTHING,
    quota: Quota | None = None,
    as_graded: bool = False,
) -> str:
    """What the study can find as it stands, in a sentence."""
    own = planner(project, progress, choice=choice, quota=quota, as_graded=as_graded)
    return own.finding(own.design)
