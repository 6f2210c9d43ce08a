"""Everything that a summary can be measured by, with what to call it and what it means."""

from collections.abc import Iterable
from dataclasses import dataclass

from annotator.domain.questionnaire import OVERALL, Question
from annotator.project.results.scores import Against
from annotator.scoring.metrics import METRICS, value_label


@dataclass(frozen=True)
class Measure:
    key: str
    name: str
    explanation: str
    decimals: int = 2
    graded: bool = False  # it comes from people's grades
    metric: str = ""
    against: Against = Against.MODELS
    headline: bool = True

    @property
    def label(self) -> str:
        return self.name + _MARKS[self.against][0]


OR = Measure(
    "or",
    "OR",
    "Overall Responsiveness (OR) is the graders' grade from 1 to 5, for content and fluency alike.",
    graded=True,
)
LAG = Measure(
    "lag",
    "LAG",
    "The Length-Aware Grade (LAG) is the grade, lowered as far as the summary misses the length.",
    graded=True,
)
LENGTH = Measure("length", "Length", "Length is counted by the language's own rule.", decimals=0)

CMP_EXPLANATION = (
    "Combined Multilingual Performance (CMP) is a system's mean LAG over all the graded "
    "languages, where a language that it did not enter counts 1."
)
INSTABILITY_EXPLANATION = (
    "Instability grows as its LAG differs between languages, and as it enters fewer of them."
)

_MARKS = {
    Against.MODELS: ("", ""),
    Against.AUTOMATIC: (
        " (automatic reference)",
        " Here an automatic extract (WETS) stands in for the model summaries.",
    ),
    Against.JACKKNIFE: (
        " (jackknifed)",
        " One model summary is left out in turn, so that people and systems compare fairly.",
    ),
}


def criterion_key(name: str) -> str:
    return f"criterion:{name}"


def all_measures(questions: Iterable[Question]) -> list[Measure]:
    further = [
        Measure(
            criterion_key(c.key),
            c.name,
            f"The graders' answer, {c.scale}, on {c.name}. {c.help}".strip(),
            graded=True,
        )
        for c in questions
        if c.key != OVERALL
    ]
    automatic = [
        Measure(
            value + against,
            value_label(value),
            f"{metric.label}: {metric.explanation[0].lower()}{metric.explanation[1:]}{meaning}",
            decimals=metric.decimals,
            metric=metric.name,
            against=against,
            headline=value == metric.headline,
        )
        for against, (_, meaning) in _MARKS.items()
        for metric in METRICS.values()
        for value in metric.values
    ]
    return [OR, LAG, *further, LENGTH, *automatic]
