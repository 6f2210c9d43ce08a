"""Work that takes a while runs off the interface thread, with progress and Cancel."""

import threading
import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QDialog, QProgressBar

from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.interface import _
from annotator.domain.progress import Progress
from annotator.gui.widgets.parts import button, column, label, row

T = TypeVar("T")

_PATIENCE_MS = 200
_POLL_MS = 10
_QUIET_SECONDS = 0.12
_running: set["Job[Any]"] = set()


class Job(Generic[T]):
    """One function on a thread. It touches no Qt object: the interface looks in on it."""

    def __init__(self, function: Callable[[Progress], T]) -> None:
        self.step: tuple[str, float | None] = ("", None)
        self.cancelled = False
        self._outcome: list[T] = []
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._run, args=(function,), daemon=True)
        _running.add(self)
        self._thread.start()

    def _run(self, function: Callable[[Progress], T]) -> None:
        try:
            self._outcome.append(function(self._report))
        except BaseException as error:
            self._error = error
        finally:
            _running.discard(self)

    def _report(self, step: str, share: float | None) -> None:
        self.step = step, share
        if self.cancelled:
            raise Cancelled(_("Cancelled."))
        time.sleep(0)  # lets the interface thread have its turn

    @property
    def finished(self) -> bool:
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self.cancelled = True

    def result(self) -> T:
        self._thread.join()
        if self._error:
            raise self._error
        return self._outcome[0]


def busy() -> bool:
    return bool(_running)


def stop_all() -> None:
    """Cancels every job and waits for it, so that none outlives its file."""
    for job in list(_running):
        job.cancel()
    while _running:
        time.sleep(0.005)


class Background(QObject):
    """Runs a view's jobs. A newer job cancels the older one, whose result never arrives."""

    progressed = Signal(str, object)  # the step, and the share done or None
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: Job[Any] | None = None
        self._due: Callable[[Progress], object] | None = None
        self._step: tuple[str, float | None] = ("", None)
        self._done: Callable[[Any], object] = lambda _: None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._look)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, function: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """It begins at the first look, so that the view has the interpreter to paint with."""
        self.cancel()
        self._due, self._done, self._step = function, done, ("", None)
        self._timer.start()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._due = None
        self._timer.stop()

    def _look(self) -> None:
        job = self._job
        if self._due:
            self._job, self._due = Job(self._due), None
        elif job and not job.finished and job.step != self._step:
            self._step = job.step
            self.progressed.emit(*job.step)
        elif job and job.finished:
            self.cancel()
            try:
                self._done(job.result())
            except Cancelled:
                pass
            except AnnotatorError as error:
                self.failed.emit(str(error))


class Courtesy:
    """Holds a job back while the user is at work, since a thread slows the window's every call."""

    def __init__(self) -> None:
        self._busy_until = 0.0

    def give_way(self) -> None:
        self._busy_until = time.monotonic() + _QUIET_SECONDS

    def __call__(self, progress: Progress) -> Progress:
        def report(step: str, share: float | None) -> None:
            progress(step, share)
            while time.monotonic() < self._busy_until:
                time.sleep(0.02)
                progress(step, share)

        return report


class _Waiting(QDialog):
    def __init__(self, title: str, job: Job[Any]) -> None:
        super().__init__(QApplication.activeWindow())
        self._job = job
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 55)
        self._step, self._bar = label(f"{title}…", wrap=True), QProgressBar(textVisible=False)
        self._cancel = button(_("Cancel"), self.reject)
        self.setLayout(column(self._step, self._bar, row(..., self._cancel), margin=16, spacing=12))

    def show_step(self) -> None:
        step, share = self._job.step
        self._step.setText(
            _("Stopping…") if self._job.cancelled else f"{step or self.windowTitle()}…"
        )
        self._bar.setRange(0, 0 if share is None else 100)
        self._bar.setValue(round((share or 0) * 100))

    def reject(self) -> None:
        """Stays open until the job has really stopped."""
        self._job.cancel()
        self._cancel.setEnabled(False)


def wait_for(title: str, function: Callable[[Progress], T]) -> T:
    """Runs a job while the window stays painted, and returns or raises what it does."""
    job, loop = Job(function), QEventLoop()
    dialog, began = _Waiting(title, job), time.monotonic()

    def look() -> None:
        dialog.show_step()
        if job.finished or (time.monotonic() - began > _PATIENCE_MS / 1000 and dialog.isHidden()):
            loop.quit()

    timer = QTimer(dialog, interval=_POLL_MS)
    timer.timeout.connect(look)
    timer.start()
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    if not job.finished:
        dialog.show()
        loop.exec()
    timer.stop()
    dialog.hide()
    dialog.deleteLater()
    return job.result()
