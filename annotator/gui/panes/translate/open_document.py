"""The open document's rows in memory. Every change to rows goes to the saver from here."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from annotator.domain.tasks.review import Review
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Answer, Slot, State
from annotator.gui.panes.translate.cells import look
from annotator.gui.session.draft_keeper import DraftKeeper
from annotator.gui.session.session import Session
from annotator.gui.widgets.text import TextEditor
from annotator.project.records.work import Edit
from annotator.project.translation import translation
from annotator.project.translation.translation import Row, Status

Numbered = tuple[int, Row]
_MOST_STEPS = 200


class OpenDocument(QObject):
    changed = Signal(int, object, object)  # in any document: a row's number, the row before and now

    def __init__(self, session: Session, editor: TextEditor, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.id = self.language = self._person_id = ""
        self.at = -1
        self.reviewing = False
        self._session, self._editor = session, editor
        self._undo: deque[list[Row]] = deque(maxlen=_MOST_STEPS)  # each step's rows as they were
        self._heads: dict[str, str] = {}  # of the translations, as they were left here
        self._reply = ""
        self.draft_keeper = DraftKeeper(session, self._body, self)
        self.draft_keeper.stored.connect(self._stored)
        editor.edited.connect(self.draft_keeper.touch)

    @property
    def row(self) -> Row:
        return self.rows[self.at]

    @property
    def fork(self) -> Slot | None:
        """The current row's two versions, if they are this person's to settle."""
        answers = (self.row.translation, *[self.row.review] * self.reviewing)
        return next((answer.slot for answer in answers if answer.state is State.FORKED), None)

    def look(self, number: int) -> tuple[str, str, str]:
        typing = number == self.at and self.draft_keeper.has_draft
        return look(Status.DRAFT if typing else self.rows[number].status, self.reviewing)

    def _body(self) -> Translation:
        body = self.row.written(self._editor.typed(), self.reviewing)
        return (
            replace(body, reply=self._reply, reply_to=self.row.review.head) if self._reply else body
        )

    def load(self, document_id: str, language: str) -> None:
        self.draft_keeper.open(None)
        if (language, self._session.person_id) != (self.language, self._person_id):
            self._undo.clear()
        self.id, self.language, self._person_id = "", language, self._session.person_id
        self.rows = self.rows_of(document_id) if document_id else []
        self.id, self.at = document_id, -1

    def rows_of(self, document_id: str) -> list[Row]:
        if document_id == self.id:
            return self.rows
        session = self._session
        return translation.rows(session.project, document_id, self.language, session.saver.waiting)

    def open(self, number: int) -> None:
        self.draft_keeper.seal()
        self.at = number
        self.draft_keeper.open(self.row.translation)

    def _put(self, number: int, before: Row, row: Row) -> None:
        self._heads[row.segment.id] = row.translation.head
        if row.segment.document_id == self.id:
            self.rows[number] = row
        self.changed.emit(number, before, row)

    def _stored(self, answer: Answer) -> None:
        self._undo.append([self.row])
        self._put(self.at, self.row, self.row.with_translation(answer))

    def confirm(self, reply: str = "") -> None:
        """Confirming a returned row unchanged sends it to the reviewer again."""
        self._reply = reply
        self.draft_keeper.submit(again=self.row.status is Status.RETURNED)
        self._reply = ""

    def review(self, returned_with: str | None = None) -> None:
        person_id, before = self._session.person_id, self.row
        self.row.check_reviewable(person_id)
        seconds = self.draft_keeper.clock.take()
        self.draft_keeper.submit()
        if returned_with is not None or self.row.status is not Status.REVIEWED:
            if self.row is before:
                self._undo.append([before])
            row = self.row.reviewed(person_id, seconds, returned_with)
            self._session.saver.put([Edit(row.review.slot, row.review.heads[0])])
            self._put(self.at, self.row, row)

    def rewrite(self, texts: Sequence[tuple[Numbered, str]]) -> None:
        """Changes rows of any documents as one step to undo. Finished rows stay finished."""
        self._undo.append([row for (_number, row), _text in texts])
        self._write(
            (number, row, self._revised(row, row.written(text, self.reviewing), row))
            for (number, row), text in texts
        )

    def undo(self) -> list[Numbered]:
        """Takes the last step back by new revisions, except where somebody has written since."""
        self.draft_keeper.seal()
        step = {old.segment.id: old for old in self._undo.pop()} if self._undo else {}
        rows = [
            (number, row)
            for id in dict.fromkeys(old.segment.document_id for old in step.values())
            for number, row in enumerate(self.rows_of(id))
            if row.segment.id in step and self._is_as_left(row)
        ]
        self._write((n, row, self._restored(row, step[row.segment.id])) for n, row in rows)
        return rows

    def _is_as_left(self, row: Row) -> bool:
        answer = row.translation
        return answer.head == self._heads[row.segment.id] and answer.state is not State.FORKED

    def _revised(self, row: Row, body: Translation, like: Row) -> Row:
        done = like.translation.state is State.DONE
        return row.with_translation(row.translation.revised(body, self._person_id, submitted=done))

    def _restored(self, row: Row, old: Row) -> Row:
        if old.status is Status.RETURNED and not self.reviewing:
            # The return held for the earlier revision. As a draft, the row is still to do.
            draft = row.translation.revised(old.body, self._person_id, submitted=False)
            return row.with_translation(draft)
        if (row.body, row.translation.state) != (old.body, old.translation.state):
            row = replace(self._revised(row, old.body, old), original=old.original)
        judged = old.status in (Status.REVIEWED, Status.RETURNED)
        if self.reviewing and row.review.heads and (judged or row.review.head != old.review.head):
            verdict = row.review.revised(old.review.read(Review), self._person_id, submitted=judged)
            row = replace(row, review=verdict)
        return row

    def _write(self, changes: Iterable[tuple[int, Row, Row]]) -> None:
        edits = []
        for number, before, row in changes:
            for old, new in ((before.translation, row.translation), (before.review, row.review)):
                edits += [Edit(new.slot, new.heads[0])] if new.head != old.head else []
            self._put(number, before, row)
        self._session.saver.put(edits)
        self.draft_keeper.open(self.row.translation)
