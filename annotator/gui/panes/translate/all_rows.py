"""The text and the warnings of every row in the queue, read and checked off the thread."""

from collections.abc import Iterator, Sequence
from itertools import islice

from PySide6.QtCore import QObject, Signal

from annotator.domain.progress import Progress
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.project.records.handle import Project
from annotator.project.translation.document_queue import QueuedDocument
from annotator.project.translation.proofreading import Proofreader, RowText, row_texts
from annotator.project.translation.translation import Row
from annotator.text.translation.checks import Issue

_DOCUMENTS_AT_ONCE = 20
_MOST_REPEATS = 12  # rows of the same source that are checked again when one changes


class AllRows(QObject):
    warned = Signal(list)  # the documents whose warnings may have changed

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.tasks: dict[str, QueuedDocument] = {}
        self.warnings: dict[str, dict[int, list[Issue]]] = {}  # by document, then by row
        self.first = ""  # the document to check before the others
        self._rows: dict[str, RowText] = {}
        self._recent: dict[str, RowText] = {}  # changed since the file was read
        self._session, self._job = session, jobs.Background(self)
        self._whose, self._unchecked, self._complete = ("", ""), list[str](), False

    def load(self, tasks: Sequence[QueuedDocument], language: str) -> None:
        session = self._session
        if self._whose != (session.person_id, language):
            self._whose, self.warnings, self._rows = (session.person_id, language), {}, {}
        self.tasks, self._complete = {task.document.id: task for task in tasks}, False
        self.warnings = {id: own for id, own in self.warnings.items() if id in self.tasks}
        self.proofreader = Proofreader(session.project, session.person_id, language)
        self.proofreader.learn(self._rows.values())
        unsaved = {edit.slot.id for edit in session.saver.waiting}
        self._recent = {id: self._rows[id] for id in unsaved & self._rows.keys()}
        self._job.start(session.bound(self._read), self._take)

    def _read(self, project: Project, progress: Progress) -> list[RowText]:
        found = []
        for task in list(self.tasks.values()):
            progress("", None)
            found += row_texts(project, task, self._whose[1])
        return found

    def _take(self, found: list[RowText]) -> None:
        for gone in self._rows.values():
            self.proofreader.translations[gone.source].pop(gone.id, None)
        self._rows = {row.id: row for row in found} | self._recent
        self.proofreader.learn(self._rows.values())
        self._unchecked, self._complete = list(self.tasks), True
        self._check_more()

    def rows(self) -> Iterator[RowText]:
        """In the order of the queue. Whoever needs them before they are read waits for that."""
        if not self._complete:
            self._job.cancel()
            self._take(self._read(self._session.project, lambda *_step: None))
        return iter(self._rows.values())

    def _check_more(self) -> None:
        self._unchecked.sort(key=lambda id: id != self.first)
        ids, proofreader = set(self._unchecked[:_DOCUMENTS_AT_ONCE]), self.proofreader
        del self._unchecked[:_DOCUMENTS_AT_ONCE]
        rows = [row for row in self._rows.values() if row.document_id in ids]

        def job(progress: Progress) -> list[RowText]:
            warned = []
            for row in rows:
                progress("", None)
                warned += [row] * bool(proofreader.issues(row))
            return warned

        def take(warned: list[RowText]) -> None:
            for id in ids:
                self.of(id).clear()
            # Checked again, which costs nothing unless something has changed meanwhile.
            for row in (*warned, *(r for r in self._recent.values() if r.document_id in ids)):
                self._check(self._rows[row.id])
            self.warned.emit(list(ids))
            self._check_more()

        if ids:
            self._job.start(job, take)

    def of(self, document_id: str) -> dict[int, list[Issue]]:
        return self.warnings.setdefault(document_id, {})

    def _check(self, row: RowText) -> None:
        self.of(row.document_id).pop(row.number, None)
        if issues := self.proofreader.issues(row):
            self.of(row.document_id)[row.number] = issues

    def text_of(self, row: Row, number: int) -> RowText:
        return RowText.of(row, number, self.tasks[row.segment.document_id].topic.language)

    def note(self, row: Row, number: int) -> None:
        """The row has been opened or changed."""
        text = self._rows[row.segment.id] = self._recent[row.segment.id] = self.text_of(row, number)
        self.proofreader.learn([text])
        same = (id for id in self.proofreader.translations[text.source] if id in self._rows)
        touched = [text, *(self._rows[id] for id in islice(same, _MOST_REPEATS))]
        for each in touched:
            self._check(each)
        self.warned.emit(list({each.document_id for each in touched}))

    def dismiss(self, row: Row, number: int, issue: Issue) -> None:
        self._session.saver.put([self.proofreader.dismiss(self.text_of(row, number), issue)])
        self.note(row, number)
