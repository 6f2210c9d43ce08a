"""An open file as the window sees it: who is working, and what has changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QDir, QLockFile, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from annotator.domain.errors import AnnotatorError, StorageError
from annotator.domain.ids import digest
from annotator.domain.progress import Progress
from annotator.domain.work import Answer, Slot
from annotator.gui import jobs, preferences
from annotator.gui.saver import Saver
from annotator.project import backups, people, work
from annotator.project.handle import ORGANIZER, Project

P = ParamSpec("P")
T = TypeVar("T")
ProjectJob = Callable[[Project, Progress], T]

_WATCH_MS = 2_000
_BACKUP_MS = 60_000


@dataclass(frozen=True)
class Place:
    """Somewhere to go: a pane by its title, and as much of an item as is known."""

    pane: str
    language: str = ""
    topic_id: str = ""
    subject: str = ""  # a document or an item
    slot_id: str = ""


class Session(QObject):
    changed = Signal()  # anything may have changed, so views read the file again
    sealing = Signal()  # editors hand over what is being typed
    going = Signal(Place)
    told = Signal(str)  # a few words for the status bar

    def __init__(self, path: Path, parent: QObject | None = None) -> None:
        self._lock = _lock(path)
        try:
            self.project = Project.open(path)
        except AnnotatorError:
            self._lock.unlock()
            raise
        super().__init__(parent)
        self.settings = self.project.settings
        self.person_id = self.project.owner or self._last_person()
        self.notice = self._seal_drafts()
        # The saver has a connection of its own, so that a slow disk never holds typing up.
        self._saving = Project.open(path)
        self.saver = Saver(self._saving, self)
        self.saver.flush()
        self._version = self._saving.version
        self._backup = jobs.Background(self)
        self._backup.failed.connect(self.told)
        self._every(_WATCH_MS, self._watch)
        self._every(_BACKUP_MS, self.back_up)

    def _every(self, interval: int, action: Callable[[], None]) -> None:
        timer = QTimer(self, interval=interval)
        timer.timeout.connect(action)
        timer.start()

    def _last_person(self) -> str:
        last = preferences.get(f"person/{self.project.id}")
        return last if any(p.id == last for p in people.everyone(self.project)) else ORGANIZER

    def _seal_drafts(self) -> str:
        try:
            work.seal_drafts(self.project)
        except StorageError as error:
            return f"What was last being typed cannot be brought back yet. {error}"
        return ""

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
        self.announce()
        return result

    def run(self, title: str, job: ProjectJob[T], *, changes: bool = True) -> T:
        """A long job, behind a progress dialog. It raises `Cancelled` if the user stops it."""
        self.settle()
        try:
            return jobs.wait_for(title, self.bound(job))
        finally:
            if changes:
                self.announce()

    def bound(self, job: ProjectJob[T]) -> Callable[[Progress], T]:
        """The job with a connection of its own, ready for `jobs.Background.start`."""
        path = self.project.path

        def function(progress: Progress) -> T:
            with Project.open(path) as project:
                return job(project, progress)

        return function

    def go(self, place: Place) -> None:
        self.going.emit(place)

    def announce(self) -> None:
        self.settings = self.project.settings
        self._version = self._saving.version
        self.changed.emit()

    def back_up(self) -> None:
        if not self._backup.running and not self.saver.problem:
            self._backup.start(self.bound(backups.back_up_if_due), lambda _: None)

    def _watch(self) -> None:
        """Notices what a command has changed. The saver's connection overlooks its own writes."""
        if not (jobs.busy() or self.saver.waiting or QApplication.activeModalWidget()):
            with suppress(StorageError):
                if self._saving.is_free and self._saving.version != self._version:
                    self.settle()
                    self.announce()

    def close(self, *views: QObject) -> None:
        self.sealing.emit()
        for view in (self, *views):
            for timer in view.findChildren(QTimer):
                timer.stop()
            for background in view.findChildren(jobs.Background):
                background.cancel()
        jobs.stop_all()
        self.saver.close()
        self._saving.close()
        self.project.close()
        self._lock.unlock()


def _lock(path: Path) -> QLockFile:
    """Not beside the file, where it would fail in a read-only folder and travel in a synced one."""
    lock = QLockFile(f"{QDir.tempPath()}/multiling-{digest(path.resolve().as_uri())}.lock")
    lock.setStaleLockTime(0)
    if not lock.tryLock(0) and lock.error() is QLockFile.LockError.LockFailedError:
        raise AnnotatorError(f"{path.name} is already open in another window. Go on in that one.")
    return lock
