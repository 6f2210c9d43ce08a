"""Everything that a summary can be measured by, with what to call it and what it means."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from annotator.domain.study.questionnaire import OVERALL, Question
from annotator.domain.study.settings import Settings
from annotator.project.scoring.scores import Against
from annotator.scoring.metrics import METRICS, value_label


class Origin(StrEnum):
    """Where a measure's values come from. Of two with one name, the earlier keeps it."""

    QUESTION = "question"
    JUDGED = "judged"  # worked out from people's answers
    IMPORTED = "imported"
    METRIC = "metric"
    COUNTED = "counted"


@dataclass(frozen=True)
class Measure:
    key: str  # the user's own names come after their origin, as in "question:fluency"
    name: str
    explanation: str
    origin: Origin
    decimals: int = 2
    limits: tuple[float, float] | None = None
    lower_is_better: bool = False
    metric: str = ""
    against: Against = Against.MODELS
    headline: bool = True

    @property
    def label(self) -> str:
        return self.name + _MARKS[self.against][0]

    @property
    def graded(self) -> bool:
        """Whether its values come from people, so that other people would give others."""
        return self.origin in (Origin.QUESTION, Origin.JUDGED)

    @property
    def scored(self) -> bool:
        return self.origin in (Origin.IMPORTED, Origin.METRIC)

    @property
    def sign(self) -> int:
        """Times this, a higher value is a better one."""
        return -1 if self.lower_is_better else 1

    @property
    def users_name(self) -> str:
        """If the user brought it, and so knows its direction: its name in the settings."""
        theirs = self.origin in (Origin.QUESTION, Origin.IMPORTED) and self.key != OR
        return self.key.partition(":")[2].casefold() if theirs else ""


class Value(NamedTuple):
    """What a summary got under one measure, from one grader or from none."""

    item_id: str
    grader_id: str
    value: float


OR, LAG, LENGTH = OVERALL, "lag", "length"
LENGTH_MEASURE = Measure(
    LENGTH, "Length", "Length is counted by the language's own rule.", Origin.COUNTED, decimals=0
)

CMP_EXPLANATION = (
    "Combined Multilingual Performance (CMP) is a system's mean LAG over all the graded "
    "languages, where a language or a topic that it skipped counts 1."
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


def of_question(question: Question) -> Measure:
    scale = question.scale
    if question.key == OVERALL:
        key, name = OR, "OR"
        meaning = f"Overall Responsiveness (OR) is the graders' grade from {scale}, for content "
        meaning += "and fluency alike."
    else:
        key, name = f"{Origin.QUESTION}:{question.key}", question.name
        meaning = f"{name} is the graders' answer, {scale}."
    return Measure(key, name, meaning, Origin.QUESTION, limits=(scale.low, scale.high))


def of_lag(overall: Measure, lengths: str) -> Measure:
    meaning = (
        "The Length-Aware Grade (LAG) is the grade, lowered as far as the summary misses the "
        f"length: {lengths}."
    )
    return Measure(
        LAG, "LAG", meaning, Origin.JUDGED, limits=overall.limits and (0, overall.limits[1])
    )


def of_import(name: str) -> Measure:
    meaning = f"{name} is a score that another program gave."
    return Measure(f"{Origin.IMPORTED}:{name}", name, meaning, Origin.IMPORTED, decimals=3)


def directed(measure: Measure, settings: Settings) -> Measure:
    if measure.users_name not in settings.lower_is_better:
        return measure
    meaning = f"{measure.explanation} Lower is better."
    return replace(measure, explanation=meaning, lower_is_better=True)


def of_metrics(has_summarizers: bool = True) -> list[Measure]:
    """A study that only grades calls its model summaries references."""
    found = [
        Measure(
            value + against,
            value_label(value),
            f"{metric.label}: {metric.explanation[0].lower()}{metric.explanation[1:]}{meaning}",
            Origin.METRIC,
            metric.decimals,
            metric=metric.name,
            against=against,
            headline=value == metric.headline,
        )
        for against, (_, meaning) in _MARKS.items()
        for metric in METRICS.values()
        for value in metric.values
    ]
    if has_summarizers:
        return found
    return [replace(m, explanation=_as_references(m.explanation)) for m in found]


def _as_references(text: str) -> str:
    return text.replace("model summaries", "references").replace("model summary", "reference")


def told_apart(measures: Iterable[Measure]) -> list[Measure]:
    """In order of origin. A name that is taken gets its origin, as in "Coverage (metric)"."""
    found: dict[str, Measure] = {}
    for measure in sorted(measures, key=lambda measure: list(Origin).index(measure.origin)):
        while measure.label.casefold() in found:
            measure = replace(measure, name=f"{measure.name} ({measure.origin})")
        found[measure.label.casefold()] = measure
    return list(found.values())


def script_keys(measures: Iterable[Measure]) -> dict[str, str]:
    """What scripts call each: its own key or, if that is taken, one like "metric:coverage"."""
    found: dict[str, str] = {}
    for measure in measures:
        own = measure.key.removeprefix(f"{measure.origin}:")
        while own in found.values():
            own = f"{measure.origin}:{own}"
        found[measure.key] = own
    return found
