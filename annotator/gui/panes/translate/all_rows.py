"""The text and the warnings of every row in the queue, read and checked off the thread."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from PySide6.QtCore import QObject, Signal

from annotator.domain.grouping import grouped
from annotator.domain.progress import Progress, quietly
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.project.records.handle import Project
from annotator.project.translation.document_queue import QueuedDocument
from annotator.project.translation.proofreading import (
    DOCUMENTS_AT_ONCE,
    Proofreader,
    RowText,
    row_texts,
)
from annotator.project.translation.translation import Row
from annotator.text.translation.checks import Issue

_MOST_REPEATS = 12  # rows of the same source that are checked again when one changes


@dataclass(frozen=True)
class _Reading:
    rows: dict[str, RowText]
    ids: dict[str, list[str]]  # of each document's rows
    translations: dict[str, dict[str, str]]
    changed: set[str]  # the documents whose warnings may differ from the last reading's


class AllRows(QObject):
    warned = Signal(list)  # the documents whose warnings may have changed

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.tasks: dict[str, QueuedDocument] = {}
        self.warnings: dict[str, dict[int, list[Issue]]] = {}  # by document, then by row
        self.first = ""  # the document to check before the others
        self.proofreader: Proofreader
        self.politely = jobs.Courtesy()
        self._rows: dict[str, RowText] = {}
        self._ids: dict[str, list[str]] = {}
        self._recent: dict[str, RowText] = {}  # changed since the file was read
        self._session, self._job = session, jobs.Background(self)
        self._whose, self._unchecked, self._complete = ("", ""), set[str](), False

    def load(self, tasks: Sequence[QueuedDocument], language: str) -> None:
        session = self._session
        new = Proofreader(session.project, session.person_id, language)
        self.tasks, self._complete = {task.document.id: task for task in tasks}, False
        if self._whose == (session.person_id, language):
            old, new.translations = self.proofreader, self.proofreader.translations
            if (old.terms, old.dismissed) != (new.terms, new.dismissed):
                self._unchecked = set(self.tasks)
        else:
            self._whose, self.warnings, self._rows = (session.person_id, language), {}, {}
            self._ids, self._recent = {}, {}
        self.proofreader = new
        self.warnings = {id: own for id, own in self.warnings.items() if id in self.tasks}
        unsaved = {edit.slot.id for edit in session.saver.waiting}
        self._recent = {id: row for id, row in self._recent.items() if id in unsaved}
        self._read = partial(_read, tasks, self._whose, self._rows, self._ids)
        read = session.bound(self._read)
        self._job.start(lambda progress: read(self.politely(progress)), self._take)

    def _take(self, read: _Reading) -> None:
        self._rows, self._ids, self._complete = read.rows, read.ids, True
        self._rows |= self._recent
        self.proofreader.translations = read.translations
        self.proofreader.learn(self._recent.values())
        self._unchecked = (self._unchecked | read.changed) & self.tasks.keys()
        self._check_more()

    def rows(self) -> Iterator[RowText]:
        """In the order of the queue. Whoever needs them before they are read waits for that."""
        if not self._complete:
            self._job.cancel()
            self._take(self._read(self._session.project, quietly))
        return iter(self._rows.values())

    def _check_more(self) -> None:
        due = (id for id in (self.first, *self.tasks) if id in self._unchecked)
        ids, proofreader = set(islice(due, DOCUMENTS_AT_ONCE)), self.proofreader
        rows = [self._rows[row_id] for id in ids for row_id in self._ids.get(id, ())]

        def job(progress: Progress) -> list[RowText]:
            warned, report = [], self.politely(progress)
            for row in rows:
                report("", None)
                warned += [row] * bool(proofreader.issues(row))
            return warned

        def take(warned: list[RowText]) -> None:
            self._unchecked -= ids
            for id in ids:
                self.of(id).clear()
            # Checked again, which costs nothing unless something has changed meanwhile.
            for row in (*warned, *(r for r in self._recent.values() if r.document_id in ids)):
                self._check(self._recent.get(row.id, row))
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
        self.politely.give_way()
        text = self.text_of(row, number)
        changed = text != self._rows.get(text.id)
        self._rows[text.id] = self._recent[text.id] = text
        self.proofreader.learn([text])
        same = (id for id in self.proofreader.translations[text.source] if id in self._rows)
        touched = [text, *(self._rows[id] for id in islice(same, _MOST_REPEATS * changed))]
        for each in touched:
            self._check(each)
        self.warned.emit(list({each.document_id for each in touched}))

    def dismiss(self, row: Row, number: int, issue: Issue) -> None:
        self._session.saver.put([self.proofreader.dismiss(self.text_of(row, number), issue)])
        self.note(row, number)


def _read(
    tasks: Sequence[QueuedDocument],
    whose: tuple[str, str],
    known: dict[str, RowText],
    known_ids: dict[str, list[str]],
    project: Project,
    progress: Progress,
) -> _Reading:
    rows = {row.id: row for row in row_texts(project, tasks, whose[1], progress)}
    learner = Proofreader(project, *whose)
    learner.learn(rows.values())
    ids = grouped((row.document_id, row.id) for row in rows.values())
    sources = {row.source for id, row in rows.items() if known.get(id) != row}
    changed = {row.document_id for row in rows.values() if row.source in sources}
    changed |= {id for id, own in ids.items() if own != known_ids.get(id)}
    return _Reading(rows, ids, learner.translations, changed)
