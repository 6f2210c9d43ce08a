"""What the tables of a study hold, and what is known before they are read."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from annotator.domain.study.questionnaire import Question
from annotator.domain.study.scales import Number, Scale
from annotator.formats.tables.records import SummaryRecord


class Use(StrEnum):
    """What a column holds. The values are the names that `--map` takes."""

    NONE = "none"
    TOPIC = "topic"
    LANGUAGE = "language"
    SOURCE = "source"
    SOURCE_LANGUAGE = "source language"
    TITLE = "title"
    DATE = "date"
    URL = "url"
    REFERENCE = "reference"
    SYSTEM = "system"
    SUMMARY = "summary"
    OUTPUTS = "outputs"  # the summaries of the system that the header names
    GRADER = "grader"
    QUESTION = "question"  # which question the row's rating answers
    RATING = "rating"
    RATED_BY = "rated by"  # the ratings of the grader that the header names
    COMMENT = "comment"
    METRIC = "metric"  # which metric the row's score is of
    SCORE = "score"


CONTENT = (Use.SOURCE, Use.REFERENCE, Use.SUMMARY, Use.OUTPUTS, Use.RATING, Use.SCORE)
ONE_COLUMN = {*Use} - {
    Use.NONE,
    Use.SOURCE,
    Use.REFERENCE,
    Use.OUTPUTS,
    Use.RATING,
    Use.RATED_BY,
    Use.SCORE,
}


@dataclass(frozen=True)
class Setting:
    """What the project and the user say about the tables."""

    uses: Collection[Use] = tuple(Use)  # that this kind of import takes
    # A use or a question's name, by table and header. The table "" stands for all.
    chosen: Mapping[tuple[str, str], str] = field(default_factory=dict)
    questions: Sequence[Question] = ()
    topics: Collection[str] = ()
    systems: Collection[str] = ()
    scale: Scale | None = None  # of new questions


@dataclass
class Field:
    """A column, and how it is read."""

    table: str
    header: str
    cells: Sequence[str] = field(repr=False)
    use: Use = Use.NONE
    chosen: bool = False  # by the user
    why: str = ""  # it is left out, where that needs saying
    # What the header itself says, as "bart_fluency" does.
    name: str = ""  # of a question or a metric
    topic: str = ""
    system: str = ""
    grader: str = ""


@dataclass(frozen=True)
class SourceRecord:
    topic: str
    language: str
    text: str
    title: str = ""
    date: str = ""
    url: str = ""
    place: str = field(default="", compare=False)


@dataclass(frozen=True)
class ReferenceRecord:
    topic: str
    language: str
    text: str
    place: str = field(default="", compare=False)


@dataclass(slots=True)
class RatingRecord:
    """One grader's answers about one summary."""

    topic: str
    language: str
    system: str
    grader: str  # "" if the table names nobody
    answers: dict[str, Number]  # by the question's key
    comment: str = ""
    place: str = field(default="", compare=False)


@dataclass(slots=True)
class ScoreRecord:
    topic: str
    language: str
    system: str
    metric: str
    value: float
    place: str = field(default="", compare=False)


@dataclass
class Study:
    """A language is "" where no table states it."""

    sources: list[SourceRecord] = field(default_factory=list)
    references: list[ReferenceRecord] = field(default_factory=list)
    summaries: list[SummaryRecord] = field(default_factory=list)
    ratings: list[RatingRecord] = field(default_factory=list)
    scores: list[ScoreRecord] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)  # that are new
    notes: list[str] = field(default_factory=list)
