"""A document's rows in one language, and what translators and reviewers do to them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Literal

from annotator.domain.catalogue import Segment, Sentence
from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import _
from annotator.domain.tasks.review import Review
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Answer, Revision, Slot, State
from annotator.project.records import documents, segments, work
from annotator.project.records.handle import Project


class Status(StrEnum):
    EMPTY = "empty"
    DRAFT = "draft"
    TRANSLATED = "translated"
    RETURNED = "returned"
    REVIEWED = "reviewed"
    STALE = "stale"
    FORKED = "forked"


_REVIEWED = {
    State.DONE: Status.REVIEWED,
    State.RETURNED: Status.RETURNED,
    State.FORKED: Status.FORKED,
}


@dataclass(frozen=True)
class Row:
    segment: Segment
    sentences: tuple[Sentence, ...]
    source: str
    translation: Answer
    review: Answer
    original: Revision | None  # the translator's latest, before any reviewer's edit

    @cached_property
    def body(self) -> Translation:
        return self.translation.read(Translation)

    @property
    def text(self) -> str:
        return self.body.text

    @property
    def ends_paragraph(self) -> bool:
        return any("\n" in sentence.after for sentence in self.sentences[-1:])

    @cached_property
    def status(self) -> Status:
        if self.translation.state is State.DONE:
            return _REVIEWED.get(self.review.state, Status.TRANSLATED)
        return Status(self.translation.state.value)

    @property
    def reply(self) -> str:
        """The translator's answer to the latest return."""
        return self.body.reply if self.body.reply_to == self.review.head else ""

    @property
    def before_edit(self) -> str | None:
        """The translator's text, if the reviewer has accepted the row with changes."""
        review = self.review.read(Review)
        return (
            review.seen if self.status is Status.REVIEWED and review.verdict == "edited" else None
        )

    def is_finished(self, reviewing: bool) -> bool:
        done = Status.RETURNED if reviewing else Status.TRANSLATED
        return self.status in (done, Status.REVIEWED)

    def takes(self, text: str) -> bool:
        """Only a row without a source, or one that an import left empty, may be confirmed empty."""
        left_empty = self.translation.state is State.DONE and not self.text
        return bool(text.strip()) or not self.source or left_empty

    def written(self, text: str, reviewing: bool) -> Translation:
        """The body for this text. White space that was imported belongs to the old source."""
        after = None if self.translation.state is State.STALE else self.body.after
        by_reviewer = reviewing if text != self.text else self.body.by_reviewer
        return replace(self.body, text=text, after=after, by_reviewer=by_reviewer)

    def with_translation(self, answer: Answer) -> "Row":
        review = Answer.of(replace(self.review.slot, basis=answer.head), self.review.heads)
        own = answer.heads and not answer.read(Translation).by_reviewer
        original = answer.heads[0] if own else self.original
        return replace(self, translation=answer, review=review, original=original)

    def check_reviewable(self, person_id: str) -> None:
        if not (self.original and self.original.submitted):
            raise AnnotatorError(_("The translator has not finished this row yet."))
        if self.original.author == person_id:
            raise AnnotatorError(
                "This is your own translation. A second person has to review it: in the "
                "organizer's project, choose them under Working as."
            )

    def reviewed(self, person_id: str, seconds: int, returned_with: str | None = None) -> "Row":
        """This row with a verdict on its present text. Nothing is written."""
        self.check_reviewable(person_id)
        seen = self.original.read(Translation).text if self.original else ""
        verdict: Literal["accepted", "edited", "returned"] = "returned"
        if returned_with is None:
            verdict = "accepted" if seen == self.text else "edited"
        body = Review(verdict, returned_with or "", seen)
        return replace(
            self, review=self.review.revised(body, person_id, submitted=True, seconds=seconds)
        )


def rows(
    project: Project, document_id: str, language: str, waiting: Sequence[work.Edit] = ()
) -> list[Row]:
    with project.read() as tx:
        linked = segments.of_document(tx, document_id, language)
        sentences = tx.by_id(Sentence, document_id=document_id)
        held = tx.all(Slot, subject=document_id, language=language, retired=False)
        answers = {answer.slot.id: answer for answer in work.load_many(project, held, waiting)}
        return [
            Row(
                segment,
                tuple(sentences[id] for id in segment.sentence_ids),
                segments.source_text(segment.sentence_ids, sentences),
                answers[segment.id],
                answers[segment.review_id],
                _original(project, answers[segment.id]),
            ).with_translation(answers[segment.id])
            for segment in linked
            if segment.id in answers
        ]


def _original(project: Project, answer: Answer) -> Revision | None:
    if not answer.read(Translation).by_reviewer:
        return None
    history = (revision for revision, _ in work.history(project, answer.slot.id))
    return next((r for r in history if not r.read(Translation).by_reviewer), None)


def preview(shown: Sequence[Row], language: str) -> str:
    """The translation as running text. Rows that are still empty show as an ellipsis."""
    bodies = (row.body if row.translation.heads else Translation("[…]") for row in shown)
    return documents.running_text(
        zip(bodies, (row.sentences for row in shown), strict=True), language
    )
