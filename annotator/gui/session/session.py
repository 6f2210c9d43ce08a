"""An open file as the window sees it: who is working, and what has changed."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QDir, QLockFile, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from annotator.domain.errors import AnnotatorError, StorageError
from annotator.domain.ids import digest
from annotator.domain.interface import _
from annotator.domain.progress import Progress
from annotator.domain.work import Answer, Slot
from annotator.gui.platform import preferences
from annotator.gui.session import jobs
from annotator.gui.session.saver import Saver
from annotator.project.records import backups, people, work
from annotator.project.records.changes import EVERYTHING, NOTHING, Change
from annotator.project.records.handle import ORGANIZER, Project
from annotator.project.recovery import unsaved_edits

P = ParamSpec("P")
T = TypeVar("T")
ProjectJob = Callable[[Project, Progress], T]

_WATCH_MS = 2_000
_FIRST_BACKUP_MS = 2_000
_BACKUP_MS = 60_000


@dataclass(frozen=True)
class Place:
    """Somewhere to go: a pane by its id, and as much of an item as is known."""

    pane: str
    language: str = ""
    topic_id: str = ""
    subject: str = ""  # a document or an item
    slot_id: str = ""


class Session(QObject):
    changed = Signal(Change)
    sealing = Signal()  # editors hand over what is being typed
    going = Signal(Place)
    told = Signal(str)  # a few words for the status bar
    noticed = Signal()  # `missing` or the saver's notice has changed

    def __init__(self, path: Path, parent: QObject | None = None) -> None:
        with ExitStack() as opened:
            opened.callback(_lock(path).unlock)
            self.project = opened.enter_context(Project.open(path))
            self.project.read_past_locks()
            # The saver has a connection of its own, so that a slow disk never holds typing up.
            self._saving = opened.enter_context(Project.open(path))
            self.settings = self.project.settings
            self.person_id = self.project.owner or self._last_person()
            self.unsaved_elsewhere = unsaved_edits.elsewhere(self.project)
            self._version = self._saving.version
            super().__init__()
            self.saver = Saver(self._saving, self)
            self._opened = opened.pop_all()
        self.setParent(parent)
        self.missing = False
        self.saver.flush()
        self._backed_up = False
        self._backup = jobs.Background(self)
        self._backup.failed.connect(self._backup_failed)
        self._every(_WATCH_MS, self._watch)
        self._backup_timer = self._every(_BACKUP_MS, self.back_up)
        self._every(_FIRST_BACKUP_MS, self.back_up).setSingleShot(True)

    def _every(self, interval: int, action: Callable[[], None]) -> QTimer:
        timer = QTimer(self, interval=interval)
        timer.timeout.connect(action)
        timer.start()
        return timer

    def _last_person(self) -> str:
        last = preferences.get(f"person/{self.project.id}")
        return last if any(p.id == last for p in people.everyone(self.project)) else ORGANIZER

    def add_unsaved_elsewhere(self) -> None:
        """Adds the work that could not be saved in another copy of the project."""
        if self.unsaved_elsewhere:
            self.sealing.emit()
            self.saver.put(self.unsaved_elsewhere.edits)
            self.unsaved_elsewhere = None
            self.settle()
            self.announce()

    def work_as(self, person_id: str) -> None:
        self.settle()
        self.person_id = person_id
        preferences.put(f"person/{self.project.id}", person_id)
        self.announce()

    def answers(self, slots: Sequence[Slot]) -> list[Answer]:
        """The slots' answers, edits that are still on their way to the file included."""
        return work.load_many(self.project, slots, self.saver.waiting)

    def answer(self, slot: Slot) -> Answer:
        return self.answers([slot])[0]

    def settle(self) -> None:
        """Gets all typing into the file, or raises the reason why not."""
        self.sealing.emit()
        if not self.saver.flush():
            raise StorageError(self.saver.problem)

    def do(
        self, action: Callable[Concatenate[Project, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """A quick change to the file, after which views refresh themselves."""
        self.settle()
        result = action(self.project, *args, **kwargs)
        self.announce(self.project.take_change())
        return result

    def run(self, title: str, job: ProjectJob[T]) -> T:
        """A long job, behind a progress dialog. It raises `Cancelled` if the user stops it."""
        self.settle()
        change = NOTHING

        def watched(project: Project, progress: Progress) -> T:
            nonlocal change
            try:
                return job(project, progress)
            finally:
                change = project.take_change()

        try:
            return jobs.wait_for(title, self.bound(watched))
        finally:
            if change:
                self.announce(change)

    def bound(self, job: ProjectJob[T]) -> Callable[[Progress], T]:
        """The job with a connection of its own, ready for `jobs.Background.start`."""
        path = self.project.path

        def function(progress: Progress) -> T:
            with Project.open(path) as project:
                return job(project, progress)

        return function

    def go(self, place: Place) -> None:
        self.going.emit(place)

    def announce(self, change: Change = EVERYTHING) -> None:
        self.settings = self.project.settings
        with suppress(StorageError):
            self._version = self._saving.version
        self.changed.emit(change)

    def back_up(self) -> None:
        """Through the saver's connection: another one would start again after every save."""

        def job(progress: Progress) -> None:
            try:
                backups.back_up_if_due(self._saving, progress, at_once=not self._backed_up)
                self._backed_up = True
            except StorageError as error:
                if not unsaved_edits.may_pass(error):
                    raise

        if not self._backup.running:
            self._backup.start(job, lambda _: None)

    def _backup_failed(self, message: str) -> None:
        if self.project.is_in_place:
            self._backup_timer.setInterval(int(backups.INTERVAL.total_seconds() * 1000))
            self.saver.notice = message
            self.noticed.emit()

    def _watch(self) -> None:
        """Notices what a command has changed. The saver's connection overlooks its own writes."""
        if self.missing == self.project.is_in_place:
            self._went_or_came()
        if not (jobs.busy() or self.saver.waiting or QApplication.activeModalWidget()):
            with suppress(StorageError):
                if self._saving.is_free and self._saving.version != self._version:
                    self.settle()
                    self.announce()

    def _went_or_came(self) -> None:
        self.missing = not self.missing
        self.saver.flush()
        self.noticed.emit()
        if self.missing:
            # A deleted file can be read for as long as it stays open.
            job = partial(backups.back_up, self.project, "when the file went missing", verify=True)
            self._backup.start(job, lambda _: None)

    def close(self, *views: QObject) -> None:
        self.sealing.emit()
        for view in (self, *views):
            for timer in view.findChildren(QTimer):
                timer.stop()
            for background in view.findChildren(jobs.Background):
                background.cancel()
        jobs.stop_all()
        self.saver.close()
        self._opened.close()


def _lock(path: Path) -> QLockFile:
    """Not beside the file, where it would fail in a read-only folder and travel in a synced one."""
    lock = QLockFile(f"{QDir.tempPath()}/multiling-{digest(path.resolve().as_uri())}.lock")
    lock.setStaleLockTime(0)
    if not lock.tryLock(0) and lock.error() is QLockFile.LockError.LockFailedError:
        raise AnnotatorError(
            _("{name} is already open in another window. Go on in that one.", name=path.name)
        )
    return lock
