"""How the study was done, in sentences and tables that can go into a paper."""

from dataclasses import dataclass
from statistics import median

import numpy as np

from annotator import __version__
from annotator.domain.bodies import Kind
from annotator.domain.languages import language_name
from annotator.domain.study.questionnaire import Question
from annotator.domain.tables import Cell, Table
from annotator.domain.wording import counted, listed
from annotator.project.records.handle import Project
from annotator.project.results import agreement, measures, rankings
from annotator.project.results.judging import method as judging
from annotator.project.results.measures import CMP_EXPLANATION, LAG
from annotator.project.results.summaries import Results
from annotator.scoring.statistics.components import Observations
from annotator.scoring.statistics.inference import LEVEL, Codes
from annotator.store import queries

_ALL = 100  # names in a list that leaves none out
AVERAGING = "A summary's grades were averaged first, then a system's summaries, then its languages."
CORRELATIONS = (
    "Correlations of metrics with grades have Fisher's z interval among one language's systems, "
    "and otherwise a jackknife over systems, topics and languages, which also tests whether one "
    "metric does better than another."
)


def span(counts: Codes) -> str:
    """Such as "3" or "1 to 3"."""
    return " to ".join(dict.fromkeys(f"{end:,}" for end in (counts.min(), counts.max())))


def scale_in_words(question: Question) -> str:
    named = [
        f"{point.value} = {': '.join(filter(None, (point.name, point.meaning.rstrip('.'))))}"
        for point in question.scale.points
        if point.name or point.meaning
    ]
    return "; ".join(named) or str(question.scale)


@dataclass(frozen=True)
class Method:
    """Of the grades that count. Only those given in this app are known to have been blind."""

    results: Results
    seconds: list[int]  # of each grade that was given in this app

    @classmethod
    def of(cls, project: Project, results: Results) -> "Method":
        counting = {grader.id for grader in results.graders}
        with project.read() as tx:
            timed = (queries.timed_work(tx, Kind.GRADE, code) for code in results.languages())
            seconds = [spent for own in timed for who, _, spent in own if who in counting]
            return cls(results, seconds)

    @property
    def grades(self) -> Observations:
        return self.results.grades()

    @property
    def questions(self) -> list[Question]:
        """Those that have answers or, before there are any, those that will be asked."""
        settings, answered = self.results.settings, self.results.measures
        found = [q for q in settings.questions if measures.of_question(q).key in answered]
        return found or settings.asked

    @property
    def all_imported(self) -> bool:
        return bool(len(self.grades.value)) and not self.seconds

    @property
    def grader_count(self) -> int:
        """0 if it is not known."""
        graders = [self.results.graders[n] for n in np.unique(self.grades.grader)]
        return 0 if any(grader.unnamed for grader in graders) else len(graders)

    def sample(self) -> str:
        results, grades = self.results, self.grades
        by_system = results.places.value[grades.value.astype(int)] == 0
        made, written = grades.where(by_system), grades.where(~by_system)
        languages = [language_name(results.entries[n].language) for n in np.unique(grades.value)]
        people = f" and {counted(written.count('lst'), 'summary')} by people" * len(
            written.value[:1]
        )
        what = (
            f"{counted(made.count('lst'), 'summary')} by {counted(made.count('s'), 'system')}"
            f"{people}, on {counted(grades.count('t'), 'topic')} in "
            f"{listed(dict.fromkeys(languages), _ALL)}"
        )
        if not self.grader_count:
            return f"Graders judged {what}. The data does not say how many they were."
        return (
            f"{counted(self.grader_count, 'grader')} judged {what}. Each summary was judged by "
            f"{span(np.bincount(grades.unit('lst')))} of them, which makes "
            f"{counted(len(grades.value), 'judgement')}."
        )

    def collection(self) -> str:
        app = f"MultiLing Annotator {__version__}"
        if self.all_imported:
            return f"The grades were collected elsewhere, and analysed with {app}."
        said = (
            f"Graders worked offline in {app}, with the sources beside each summary. They saw "
            "neither its author nor any other grade or score."
        )
        shown = "were" if self.results.settings.evidence else "were not"
        said += f" The source sentences closest to each of its sentences {shown} pointed out."
        if self.seconds:
            said += f" A summary took {counted(round(median(self.seconds)), 'second')} (median)."
        if (elsewhere := len(self.grades.value) - len(self.seconds)) > 0 and self.seconds:
            said += f" At least {counted(elsewhere, 'judgement')} came from elsewhere."
        return said

    def checks(self) -> str:
        said = list(filter(None, (judging.practice(self.results), judging.controls(self.results))))
        if self.grader_count:
            doubted = len(agreement.doubts(self.results))
            said.append(
                "A check for random or constant answers flags "
                f"{counted(doubted, 'grader') if doubted else 'none'} of those whose grades count."
            )
        return " ".join(said)

    def tests(self, key: str = "") -> str:
        """Of the grades, or of the measure with this key."""
        given = self.results.observations(key, "") if key in self.results.columns else self.grades
        if only := rankings.only_for(self.results, given):
            how = f"treat topics as a random sample, and hold only for {only}"
        else:
            how = (
                "treat both topics and graders as random samples: variance components were "
                "estimated by moments (Henderson's first method), with Satterthwaite's degrees "
                "of freedom"
            )
        return (
            f"The 95% intervals and the t-tests {how}. Within each table, p-values were "
            f"corrected for all pairs of authors by Holm's method in Shaffer's form, at a level of "
            f"{LEVEL}. Metrics' scores were compared by paired t-tests over topics, with Holm's "
            "correction."
        )

    def agreement(self, question: Question) -> str:
        """Such as "0.42", or "0.10 to 0.65" over several languages."""
        results, key = self.results, measures.of_question(question).key
        found = (agreement.of_language(results, key, code) for code in results.languages(key))
        alphas = sorted(own.alpha_interval for own in found if own.alpha_interval is not None)
        return " to ".join(dict.fromkeys(f"{alpha:z.2f}" for alpha in alphas[:1] + alphas[-1:]))

    def paragraph(self) -> str:
        results = self.results
        judged = (judging.comparisons(results), judging.marking(results))
        if not len(self.grades.value):
            rest = (self.checks(), results.left_out or "Nothing was left out.")
            return " ".join(filter(None, (*judged, *rest))) if any(judged) else ""
        asked = [f"{q.name} ({q.scale})" for q in self.questions] if results.questions else []
        alphas = [f"{own} for {q.name}" for q in self.questions if (own := self.agreement(q))]
        lag = results.measures.get(LAG)
        said = (
            self.sample(),
            f"They were asked about {listed(asked, _ALL)}." if asked else "",
            self.collection(),
            *judged,
            self.checks(),
            results.left_out or "Nothing was left out.",
            AVERAGING,
            f"{lag.explanation} {CMP_EXPLANATION}" if lag else "",
            self.tests(),
            f"Krippendorff's alpha (interval) was {listed(alphas, _ALL)}." if alphas else "",
            CORRELATIONS if any(m.scored for m in results.measures.values()) else "",
        )
        return " ".join(filter(None, said))

    def questionnaire(self) -> Table:
        rows = tuple((q.name, q.help, scale_in_words(q)) for q in self.questions)
        return Table("Questionnaire", ("Question", "Help", "Scale"), rows)

    def graders(self) -> Table:
        results, grades, codes = self.results, self.grades, list(self.results.settings.languages)
        rows: list[tuple[Cell, ...]] = []
        for unit in range(grades.count("lg")):
            own = grades.where(grades.unit("lg") == unit)
            language = codes[own.language[0]]
            letter = results.graders[own.grader[0]].letters[language]
            counts = (own.count("t"), own.count("s"), len(own.value))
            rows.append((language_name(language), letter, *counts))
        rows.sort(key=lambda row: (row[0], len(str(row[1])), row[1]))
        columns = ("Language", "Grader", "Topics", "Authors", "Summaries")
        return Table("Who graded what", columns, tuple(rows))
