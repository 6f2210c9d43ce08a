"""The open document's rows in memory. Every change to them goes to the saver from here."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QObject, Signal

from annotator.domain.bodies import Translation
from annotator.domain.work import Answer, State
from annotator.gui.desk import Desk
from annotator.gui.panes.translate.cells import look
from annotator.gui.session import Session
from annotator.gui.widgets.text import TextEditor
from annotator.project.translation import Row, Status
from annotator.project.work import Edit


class Sheet(QObject):
    changed = Signal(int, object)  # a row's number, and the row as it was before

    def __init__(self, session: Session, editor: TextEditor, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.at = -1
        self.reviewing = False
        self._session, self._editor = session, editor
        self._undo: list[dict[int, Answer]] = []
        self.desk = Desk(session, self._body, self)
        self.desk.stored.connect(self._stored)
        editor.edited.connect(self.desk.touch)

    @property
    def row(self) -> Row:
        return self.rows[self.at]

    def look(self, number: int) -> tuple[str, str, str]:
        typing = number == self.at and self.desk.has_draft
        return look(Status.DRAFT if typing else self.rows[number].status, self.reviewing)

    def _body(self) -> Translation:
        return self.row.written(self._editor.typed(), self.reviewing)

    def load(self, rows: Sequence[Row]) -> None:
        self.desk.open(None)
        if [row.translation.head for row in rows] != [row.translation.head for row in self.rows]:
            self._undo = []
        self.rows, self.at = list(rows), -1

    def open(self, number: int) -> None:
        self.desk.seal()
        self.at = number
        self.desk.open(self.row.translation)

    def _put(self, number: int, row: Row) -> None:
        before, self.rows[number] = self.rows[number], row
        self.changed.emit(number, before)

    def _stored(self, answer: Answer) -> None:
        self._undo.append({self.at: self.row.translation})
        self._put(self.at, self.row.with_translation(answer))

    def confirm(self) -> None:
        """Confirming a returned row unchanged sends it to the reviewer again."""
        self.desk.submit(again=self.row.status is Status.RETURNED)

    def review(self, returned_with: str | None = None) -> None:
        person_id = self._session.person_id
        self.row.check_reviewable(person_id)
        seconds = self.desk.clock.take()
        self.desk.submit()
        if returned_with is not None or self.row.status is not Status.VERIFIED:
            row = self.row.reviewed(person_id, seconds, returned_with)
            self._session.saver.put([Edit(row.review.slot, row.review.heads[0])])
            self._put(self.at, row)

    def rewrite(self, texts: Mapping[int, str]) -> None:
        """Changes many rows as one step to undo. Finished rows stay finished."""
        self.desk.seal()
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
        self.desk.seal()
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
        self.desk.open(self.row.translation)
