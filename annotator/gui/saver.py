"""Writes people's edits in the background, and holds on to them until that succeeds."""

import threading
from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from annotator.domain.errors import AnnotatorError
from annotator.project import rescue, work
from annotator.project.handle import Project
from annotator.project.work import Edit

_RETRY_SECONDS = 1.0


class Saver(QObject):
    # Both come from the saver's thread, so connect them only to methods of Qt objects.
    reported = Signal()  # `waiting` or `problem` may have changed
    saved = Signal()  # work beyond drafts has reached the file

    def __init__(self, project: Project, parent: QObject) -> None:
        super().__init__(parent)
        self.problem = ""
        self.rescued = False  # whether the waiting edits are safe in the data folder
        self.count = 0  # of all edits so far, by which a view knows that it is out of date
        self._project = project
        self._edits = rescue.kept(project)
        self._changed, self._writing = threading.Condition(), threading.Lock()
        self._closed = False
        self._thread = threading.Thread(target=self._keep_saving, daemon=True)
        self._thread.start()

    @property
    def waiting(self) -> list[Edit]:
        with self._changed:
            return list(self._edits)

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
        with self._writing:
            if edits := self.waiting:
                self._write(edits)
            return not (edits and self.problem)

    def _write(self, edits: list[Edit]) -> None:
        try:
            work.save(self._project, edits)
        except Exception as error:
            # Whatever the cause, even a bug, the text is kept and the user is told.
            known = isinstance(error, AnnotatorError)
            self.problem = str(error) if known else f"Unexpected error: {error!r}."
            self.rescued = rescue.keep(self._project, self.waiting)
        else:
            with self._changed:
                written = set(map(id, edits))
                self._edits = [edit for edit in self._edits if id(edit) not in written]
            self.problem = ""
            rescue.forget(self._project)
            if not all(edit.draft for edit in edits):
                self.saved.emit()
        self.reported.emit()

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
