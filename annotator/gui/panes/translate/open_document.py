"""The open document's rows in memory. Every change to them goes to the saver from here."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject, Signal

from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Answer, Slot, State
from annotator.gui.panes.translate.cells import look
from annotator.gui.session.draft_keeper import DraftKeeper
from annotator.gui.session.session import Session
from annotator.gui.widgets.text import TextEditor
from annotator.project.records.work import Edit
from annotator.project.translation.translation import Row, Status


class OpenDocument(QObject):
    changed = Signal(int, object)  # a row's number, and the row as it was before

    def __init__(self, session: Session, editor: TextEditor, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.at = -1
        self.reviewing = False
        self._session, self._editor = session, editor
        self._undo: list[dict[int, Answer]] = []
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
        return self.row.written(self._editor.typed(), self.reviewing)

    def load(self, rows: Sequence[Row]) -> None:
        self.draft_keeper.open(None)
        if [row.translation.head for row in rows] != [row.translation.head for row in self.rows]:
            self._undo = []
        self.rows, self.at = list(rows), -1

    def open(self, number: int) -> None:
        self.draft_keeper.seal()
        self.at = number
        self.draft_keeper.open(self.row.translation)

    def _put(self, number: int, row: Row) -> None:
        before, self.rows[number] = self.rows[number], row
        self.changed.emit(number, before)

    def _stored(self, answer: Answer) -> None:
        self._undo.append({self.at: self.row.translation})
        self._put(self.at, self.row.with_translation(answer))

    def confirm(self) -> None:
        """Confirming a returned row unchanged sends it to the reviewer again."""
        self.draft_keeper.submit(again=self.row.status is Status.RETURNED)

    def review(self, returned_with: str | None = None) -> None:
        person_id = self._session.person_id
        self.row.check_reviewable(person_id)
        seconds = self.draft_keeper.clock.take()
        self.draft_keeper.submit()
        if returned_with is not None or self.row.status is not Status.VERIFIED:
            row = self.row.reviewed(person_id, seconds, returned_with)
            self._session.saver.put([Edit(row.review.slot, row.review.heads[0])])
            self._put(self.at, row)

    def rewrite(self, texts: Mapping[int, str]) -> None:
        """Changes many rows as one step to undo. Finished rows stay finished."""
        self.draft_keeper.seal()
        rows = {number: self.rows[number] for number in texts}
        self._undo.append({number: row.translation for number, row in rows.items()})
        self._write(
            {
                number: (row.written(texts[number], self.reviewing), row.translation.state)
                for number, row in rows.items()
            }
        )

    def undo(self) -> int | None:
        """Takes the last stored change back by a new revision, and returns its first row."""
        self.draft_keeper.seal()
        if not self._undo:
            return None
        step = self._undo.pop()
        self._write({number: (old.read(Translation), old.state) for number, old in step.items()})
        return min(step)

    def _write(self, bodies: Mapping[int, tuple[Translation, State]]) -> None:
        edits = []
        for number, (body, state) in bodies.items():
            row, author = self.rows[number], self._session.person_id
            answer = row.translation.revised(body, author, submitted=state is State.DONE)
            edits.append(Edit(answer.slot, answer.heads[0]))
            self._put(number, row.with_translation(answer))
        self._session.saver.put(edits)
        self.draft_keeper.open(self.row.translation)
