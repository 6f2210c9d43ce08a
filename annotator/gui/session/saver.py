"""Writes people's edits in the background, and holds on to them until that succeeds."""

import threading
import time
from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import _
from annotator.project.records.handle import Project
from annotator.project.records.work import Edit
from annotator.project.recovery import unsaved_edits

_RETRY_SECONDS = 1.0
# A writer that waits for a lock keeps all readers out, the window too. So it tries briefly and
# often, and speaks up only when a lock lasts.
_TRY_SECONDS = 0.02
_GRACE_SECONDS = 0.6


class Saver(QObject):
    # Both come from the saver's thread, so connect them only to methods of Qt objects.
    reported = Signal()  # `waiting` or `problem` may have changed
    saved = Signal()  # work beyond drafts has reached the file

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self.problem = ""
        self.notice = ""  # something that went wrong and was dealt with
        self.rescued = False  # whether the waiting edits are safe in the data folder
        self.count = 0  # of all edits so far, by which a view knows that it is out of date
        self._project = project
        self._edits = unsaved_edits.kept(project)
        self._written: list[Edit] = []  # in case the file is lost or replaced while it is open
        self._rescued_edits: list[Edit] = []
        project.wait_for_locks(_TRY_SECONDS)
        self._changed, self._writing = threading.Condition(), threading.Lock()
        self._closed = False
        self._thread = threading.Thread(target=self._keep_saving, daemon=True)
        self._thread.start()

    @property
    def waiting(self) -> list[Edit]:
        with self._changed:
            return list(self._edits)

    @property
    def everything(self) -> list[Edit]:
        """All the work since the file was opened, saved or not."""
        with self._changed:
            return self._written + self._edits

    def put(self, edits: Sequence[Edit]) -> None:
        with self._changed:
            slots = {edit.slot.id for edit in edits}
            self._edits = [e for e in self._edits if not (e.draft and e.slot.id in slots)]
            self._edits += edits
            self.count += len(edits)
            self._changed.notify()
        self.reported.emit()

    def flush(self) -> bool:
        """Writes what is waiting now, and returns whether that worked."""
        deadline = time.monotonic() + (0 if self.problem else _GRACE_SECONDS)
        with self._writing:
            self._recall()
            while edits := self.waiting:
                try:
                    self._write(edits)
                except Exception as error:
                    # Whatever the cause, even a bug, the text is kept and the user is told.
                    self._rescue()
                    if unsaved_edits.may_pass(error) and time.monotonic() < deadline:
                        time.sleep(_TRY_SECONDS)
                        continue
                    known = isinstance(error, AnnotatorError)
                    self.problem = (
                        str(error) if known else _("Unexpected error: {error}.", error=repr(error))
                    )
                self.reported.emit()
                return not self.problem
            return True

    def _recall(self) -> None:
        """Work that has gone with its file, or with a sync tool's help, waits to be saved again."""
        if not self._written:
            return
        try:
            if not unsaved_edits.holds(self._project, self._written[-1]):
                self.notice = _(
                    "Another program, such as a sync tool, replaced {name}. Your answers since "
                    "you opened it were put in again. For anything else that is missing, see File "
                    "> Restore a backup.",
                    name=self._project.path.name,
                )
            elif self._project.is_in_place:
                return
        except Exception as error:
            if unsaved_edits.may_pass(error):
                return
        with self._changed:
            self._edits, self._written = self._written + self._edits, []
            self._changed.notify()

    def _write(self, edits: list[Edit]) -> None:
        placed, notice = unsaved_edits.save(self._project, edits)
        unsaved_edits.forget(self._project)
        self.problem, self.notice, self._rescued_edits = "", notice or self.notice, []
        with self._changed:
            done = set(map(id, edits))
            self._edits = [edit for edit in self._edits if id(edit) not in done]
            self._written += (edit for edit in placed if edit.lasting)
        if not all(edit.draft for edit in edits):
            self.saved.emit()

    def _rescue(self) -> None:
        if (edits := self.waiting) != self._rescued_edits:
            self.rescued = unsaved_edits.keep(self._project, edits)
            self._rescued_edits = edits if self.rescued else []

    def _keep_saving(self) -> None:
        while True:
            with self._changed:
                if self.problem and not self._closed:
                    self._changed.wait(_RETRY_SECONDS)
                self._changed.wait_for(lambda: self._edits or self._closed)
                if self._closed:
                    return
            self.flush()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()
        self.flush()
