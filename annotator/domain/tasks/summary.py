"""Writing a model summary of a topic."""

from dataclasses import dataclass

from annotator.domain.bodies import Body, Kind
from annotator.domain.interface import N_
from annotator.domain.study.settings import Role
from annotator.domain.tasks.task_type import Subject, TaskType


@dataclass(frozen=True)
class Summary(Body):
    text: str = ""

    def in_words(self, subject: str) -> str:
        return self.text


TYPE = TaskType(
    kind=Kind.SUMMARY,
    body=Summary,
    role=Role.SUMMARIZER,
    subject=Subject.TOPIC,
    quota="summarizers",
    reads_sources=True,
    minutes=45,
    stage=N_("Model summaries"),
    task="model summary",
    answer="model summary",
    unit="summary",
    rule="nobody summarizes a topic twice, or after being sent its summaries",
)
