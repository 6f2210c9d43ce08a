"""A corpus as plain values, on its way into or out of a project."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from annotator.formats.tables.records import GradeRecord, SummaryRecord


@dataclass(frozen=True)
class TopicRecord:
    code: str
    title: str = ""
    news_type: str = ""


@dataclass(frozen=True)
class DocumentRecord:
    topic: str
    number: int  # counted from 0
    language: str
    text: str
    place: str = field(default="", compare=False)


@dataclass(frozen=True)
class ModelRecord:
    topic: str
    language: str
    letter: str
    text: str
    place: str = field(default="", compare=False)


@dataclass(frozen=True)
class Corpus:
    documents: Sequence[DocumentRecord] = ()
    models: Sequence[ModelRecord] = ()
    summaries: Sequence[SummaryRecord] = ()
    grades: Sequence[GradeRecord] = ()  # a grade's `system` may be a model summary's letter
    remarks: list[str] = field(default_factory=list, compare=False)
    topics: Sequence[TopicRecord] = ()

    def topic_codes(self) -> set[str]:
        records: list[DocumentRecord | ModelRecord | SummaryRecord | GradeRecord]
        records = [*self.documents, *self.models, *self.summaries, *self.grades]
        return {record.topic for record in records} | {topic.code for topic in self.topics}
