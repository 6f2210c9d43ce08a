"""Translating a document, row by row."""

from dataclasses import dataclass

from annotator.domain.bodies import Body, Kind
from annotator.domain.interface import N_
from annotator.domain.study.settings import Role
from annotator.domain.tasks.task_type import Subject, TaskType


@dataclass(frozen=True)
class Translation(Body):
    text: str = ""
    before: str = ""  # white space, kept so that an imported document exports unchanged
    after: str | None = None  # None follows the source's
    by_reviewer: bool = False
    reply: str = ""  # to the comment with which the row was returned
    reply_to: str = ""  # that review's revision

    def in_words(self, subject: str) -> str:
        return self.text


TYPE = TaskType(
    kind=Kind.TRANSLATION,
    body=Translation,
    role=Role.TRANSLATOR,
    subject=Subject.DOCUMENT,
    minutes=0.15,
    stage=N_("Translation"),
    task="document",
    purpose=" to translate",
    answer="translated sentence",
    unit="word",
    rule="a document's reviewer does not translate it",
)
