"""A bundle's records. The descriptions go into the dataset card.

Bundles outlive releases, so these stand apart from the app's own records. A
field may be added, with a default, but never renamed, removed or given another meaning. Each
field has one type and no object has free keys, since Arrow needs that to load a file.
"""

import datetime
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from annotator.domain.bodies import Kind
from annotator.domain.limits import MAX_TEXT_CHARACTERS
from annotator.domain.study.marks import CATEGORIES, SEVERITIES, Label
from annotator.domain.study.questionnaire import Question, overall_and
from annotator.domain.study.scales import LARGEST
from annotator.domain.study.settings import TASK_GUIDELINES, Quota, Settings, Wording


def _says(description: str) -> Meta:
    return Meta(description=description)


Name = Annotated[str, Meta(min_length=1)]
Text = Annotated[str, Meta(max_length=MAX_TEXT_CHARACTERS)]
Index = Annotated[int, Meta(ge=0, lt=1_000_000)]
Points = (
    Annotated[float, Meta(ge=-LARGEST, le=LARGEST)] | Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
)
Wanted = Annotated[int, Meta(ge=0, le=1_000)]
Part = Literal["translator", "reviewer", "summarizer", "grader", "judge"]
Status = Literal["unfinished", "translated", "accepted", "edited", "returned"]
SummaryKind = Literal["model", "system"]

_Number = Annotated[Index, _says("The document's number in its topic; not its place in time.")]
_Date = Annotated[datetime.date | None, _says("The day of publication, or null.")]
_Kind = Annotated[SummaryKind, _says("model for a person's summary, or system.")]
_Author = Annotated[Name, _says("The summarizer's letter, or the system's name.")]
_Length = Annotated[int, _says("The summary's length, in its language's unit.")]
_After = Annotated[str, _says("The white space that follows.")]
_Set = Annotated[Index, _says("The number of the sentence set.")]


class Limits(Struct, frozen=True):
    code: Name
    minimum: Annotated[int, Meta(ge=0)]
    maximum: Annotated[int, Meta(ge=0)]
    unit: Literal["words", "letter-words", "characters", "bytes"]


class CriterionRow(Struct, frozen=True):
    name: Name
    question: str


class QuotaRow(Struct, frozen=True):
    documents: Wanted
    summarizers: Wanted
    graders: Wanted
    judges: Wanted
    shared: Annotated[int, Meta(ge=0, le=100)] = 100
    cap: Annotated[int, Meta(ge=0, le=LARGEST)] = 0
    opponents: Wanted = Quota.opponents
    comparers: Wanted = Quota.comparers
    markers: Wanted = Quota.markers
    controls: Wanted = 0


class ScoringRow(Struct, frozen=True):
    tokens: Literal["unicode", "ascii"]
    graph_text: Literal["nfc", "stored"]
    memog_merge: Literal["mean", "2011"]
    stem: bool
    stop_words: bool
    chrf_beta: Literal[1, 2, 3]
    alpha: Annotated[float, Meta(ge=0, le=1)]


class Campaign(Struct, frozen=True):
    name: str
    description: str
    licence: str
    source_language: Name
    languages: tuple[Limits, ...]  # those exported, and the source language in any case
    guidelines: dict[Part, str]
    criteria: tuple[CriterionRow, ...]
    quota: QuotaRow
    scoring: ScoringRow
    automatic_reference: bool
    questions: tuple[Question, ...] | None = None
    work: tuple[Kind, ...] = Settings.work
    translate_into: tuple[Name, ...] | None = None  # None: all but the source language
    news_topics: bool = True
    grade_models: bool = True
    evidence: bool = True
    task_guidelines: dict[Kind, str] = msgspec.field(default_factory=TASK_GUIDELINES.copy)
    criterion: str = Settings.criterion
    categories: Annotated[tuple[Label, ...], Meta(min_length=1)] = CATEGORIES
    severities: tuple[Label, ...] = SEVERITIES
    wordings: dict[str, dict[str, Wording]] = msgspec.field(default_factory=dict)
    lower_is_better: tuple[str, ...] = ()

    @property
    def questionnaire(self) -> tuple[Question, ...]:
        if self.questions is None:
            return overall_and((criterion.name, criterion.question) for criterion in self.criteria)
        return self.questions


class TopicRow(Struct, frozen=True):
    """A topic: the documents that are summarized together."""

    topic: Annotated[Name, _says("Its code, by which every other file names it.")]
    title: str
    news_type: str
    confirmed: Annotated[bool, _says("An organizer checked that it is an event sequence.")]
    opened: Annotated[bool, _says("It was opened for work.")]
    language: Annotated[str, _says("The language that its documents were written in.")] = ""
    code: Annotated[
        str, _says("Its id in the study, if a topic of another language has that too. Else empty.")
    ] = ""
    minimum: Annotated[Index | None, _says("With maximum, its own limits of length, or null.")] = (
        None
    )
    maximum: Index | None = None


class ArticleRow(Struct, frozen=True):
    """The article behind a document, with its credit."""

    topic: Name
    number: _Number
    title: str
    date: _Date
    url: str
    origin: Annotated[str, _says("The publisher, or the file that it came from.")]
    licence: str
    categories: tuple[str, ...]
    lead: Annotated[str, _says("The white space before its first sentence.")]


class DocumentRow(Struct, frozen=True):
    """A whole document in one language: the source, or a finished translation."""

    topic: Name
    number: _Number
    language: Name
    is_source: bool
    date: _Date
    text: str


class SourceSentenceRow(Struct, frozen=True):
    """A sentence of a document, in its topic's language."""

    topic: Name
    number: _Number
    position: Index
    text: Name
    after: _After
    heading: Annotated[bool, _says("It is the title or the date line.")]


class AlignedRow(Struct, frozen=True):
    """A piece of a translation, with the source sentences that it stands for."""

    topic: Name
    number: _Number
    language: Name
    position: Index
    source_positions: Annotated[tuple[Index, ...], _says("Usually one; none for added text.")]
    source: str
    text: Annotated[str, _says("Empty if unfinished, or if the translation omits the source.")]
    before: Annotated[str, _says("White space. before + text + after add up to the document.")]
    after: _After
    status: Annotated[
        Status,
        _says("unfinished, translated, or a reviewer's verdict: accepted, edited or returned."),
    ]
    translator: Annotated[str, _says("A letter. Empty for an imported translation.")]
    reviewer: str
    comment: Annotated[str, _says("The reviewer's, if notes were exported.")]


class SummaryRow(Struct, frozen=True):
    """A summary of a topic's documents."""

    topic: Name
    language: Name
    kind: _Kind
    author: _Author
    text: Text
    length: _Length
    in_range: Annotated[bool, _says("The length is within the limits, if there are any.")]


class CriterionGrade(Struct, frozen=True):
    name: Name
    value: Points


class GradeRow(Struct, frozen=True):
    """One grader's grade of one summary."""

    topic: Name
    language: Name
    kind: _Kind
    author: _Author
    grader: Name
    grade: Annotated[
        Points | None,
        _says("Overall Responsiveness, or null if not asked. An imported one may be 0."),
    ]
    length: _Length
    length_aware_grade: Annotated[
        float | None, _says("grade × (1 − max(min − length, length − max, 0) / min), at least 0.")
    ]
    criteria: Annotated[
        tuple[CriterionGrade, ...], _says("Answers to the other questions, by key.")
    ]
    flag: Annotated[str, _says("What the grader reported as wrong, if exported with notes.")]
    comment: Annotated[str, _says("The grader's comment, if exported with notes.")] = ""


class ComparisonRow(Struct, frozen=True):
    """One grader's choice between two summaries of a topic."""

    topic: Name
    language: Name
    first_kind: _Kind
    first: Annotated[Name, _says("The author of the summary on the left.")]
    second_kind: _Kind
    second: Annotated[Name, _says("The author of the summary on the right.")]
    grader: Name
    winner: Annotated[Literal["first", "second", "tie"], _says("first, second or tie.")]
    reason: Annotated[str, _says("The grader's, if exported with notes.")]


class ErrorSpan(Struct, frozen=True):
    start: Index
    end: Index
    text: Name
    category: Name
    severity: str
    source_number: Index | None
    source_start: Index | None
    source_text: str


class MarkingRow(Struct, frozen=True):
    """The errors that one grader marked in one summary."""

    topic: Name
    language: Name
    kind: _Kind
    author: _Author
    grader: Name
    errors: Annotated[
        tuple[ErrorSpan, ...],
        _says(
            "Empty if they found none. start and end count Unicode code points of the summary's "
            "text from 0, without end. category and severity are keys. source_number, source_start "
            "and source_text give the passage of a document that they pointed to, if any."
        ),
    ]
    comment: Annotated[str, _says("The grader's, if exported with notes.")]


class SetSentence(Struct, frozen=True):
    text: Text
    number: Index | None
    position: Index


class SetRow(Struct, frozen=True):
    """Sentences whose orders were studied. An order lists indexes into them."""

    set: _Set
    topic: Name
    language: Name
    name: str
    sentences: Annotated[
        tuple[SetSentence, ...],
        _says("Each with its document's number, or null, and its position in that one's body."),
    ]
    shuffle: Annotated[tuple[Index, ...], _says("The order that people started arranging from.")]
    summary_kind: Annotated[Literal["", "model", "system"], _says("If taken from a summary.")]
    summary_author: str


class MoveStep(Struct, frozen=True):
    start: Index
    end: Index


_Moves = Annotated[
    tuple[MoveStep, ...], _says("Each takes the sentence at start out, and puts it in at end.")
]


class OrderingRow(Struct, frozen=True):
    """One method's or person's order of a set."""

    set: _Set
    topic: Name
    language: Name
    method: Annotated[Name, _says("HO is a person's order, made from the shuffle by moves.")]
    judge: Annotated[str, _says("That person's letter.")]
    order: tuple[Index, ...]
    moves: _Moves


class VerdictRow(Struct, frozen=True):
    """One judge's rating of one order, with the moves that mend it."""

    set: _Set
    topic: Name
    language: Name
    methods: Annotated[tuple[str, ...], _says("All that gave this order, which was judged once.")]
    judge: Name
    rating: Annotated[
        int, Meta(ge=1, le=4), _says("4 perfect, 3 acceptable, 2 poor, 1 unacceptable.")
    ]
    order: tuple[Index, ...]
    moves: _Moves
    corrected: Annotated[tuple[Index, ...], _says("The order after the moves.")]


class ScoreRow(Struct, frozen=True, gc=False):
    """One value of a metric, for a system summary against the model summaries."""

    topic: Name
    language: Name
    system: Name
    metric: Annotated[Name, _says("_r, _p and _f are recall, precision and F.")]
    value: Annotated[float, _says("From 0 to 1; BLEU and chrF from 0 to 100.")]
    signature: str


class OutsideScoreRow(Struct, frozen=True):
    """What another program gave a summary. The organizers imported it."""

    topic: Name
    language: Name
    kind: _Kind
    author: _Author
    metric: Name
    value: float


class NamedScore(Struct, frozen=True):
    metric: Name
    value: float


class NegativeExampleRow(Struct, frozen=True):
    """A summary that the app damaged on purpose, to probe metrics. Nobody submitted it."""

    topic: Name
    language: Name
    system: Annotated[Name, _says("A generated name. Scores for it are imported under that.")]
    generated: Annotated[bool, _says("Always true: keep these out of any ranking of systems.")]
    damage: Annotated[
        Name,
        _says("shuffled, repeated, off-topic, cut, numbers, names or salad; none for an original."),
    ]
    original: Annotated[Name, _says("The name of the row that it should score lower than.")]
    kind: _Kind
    author: Annotated[Name, _says("Whose summary the original is.")]
    candidate: Annotated[str, _says("The text to score.")]
    references: Annotated[tuple[str, ...], _says("The model summaries to score it against.")]
    outside_scores: Annotated[tuple[NamedScore, ...], _says("What other programs gave it.")]


class PersonRow(Struct, frozen=True):
    """The name behind a letter."""

    language: Name
    role: Part
    letter: Name
    name: Name


class Highlight(Struct, frozen=True):
    number: Index
    offset: Index
    passage: str


class NoteRow(Struct, frozen=True):
    """A person's own notes on a topic."""

    topic: Name
    language: Name
    role: Part
    letter: Name
    text: str
    highlights: Annotated[tuple[Highlight, ...], _says("Passages marked in the documents.")]


@dataclass
class Bundle:
    """Each list is the file data/NAME.jsonl, which is absent if the list is empty."""

    campaign: Campaign
    topics: list[TopicRow] = field(default_factory=list)
    articles: list[ArticleRow] = field(default_factory=list)
    documents: list[DocumentRow] = field(default_factory=list)
    source_sentences: list[SourceSentenceRow] = field(default_factory=list)
    aligned_sentences: list[AlignedRow] = field(default_factory=list)
    summaries: list[SummaryRow] = field(default_factory=list)
    grades: list[GradeRow] = field(default_factory=list)
    comparisons: list[ComparisonRow] = field(default_factory=list)
    marked_errors: list[MarkingRow] = field(default_factory=list)
    scores: list[ScoreRow] = field(default_factory=list)
    outside_scores: list[OutsideScoreRow] = field(default_factory=list)
    negative_examples: list[NegativeExampleRow] = field(default_factory=list)
    sentence_sets: list[SetRow] = field(default_factory=list)
    orderings: list[OrderingRow] = field(default_factory=list)
    ordering_verdicts: list[VerdictRow] = field(default_factory=list)
    people: list[PersonRow] = field(default_factory=list)
    notes: list[NoteRow] = field(default_factory=list)

    @property
    def fits_2011_layout(self) -> bool:
        native = set(self.source_languages.values()) - {self.campaign.source_language}
        graded = all(row.grade is not None for row in self.grades)
        return self.campaign.news_topics and graded and not native

    @property
    def source_languages(self) -> dict[str, str]:
        """By topic."""
        return {row.topic: row.language or self.campaign.source_language for row in self.topics}


TABLES: dict[str, Any] = {each.name: get_args(each.type)[0] for each in fields(Bundle)[1:]}
