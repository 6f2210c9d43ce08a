"""Keeps a session's results up to date, off the interface thread."""

from PySide6.QtCore import QObject, Signal

from annotator.domain.progress import Progress
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.project.records.handle import Project
from annotator.project.results import reading
from annotator.project.results.summaries import Results
from annotator.project.vectors import installed_vectors

_Basis = tuple[Results, list[installed_vectors.InstalledVectors]]


def _read(project: Project, progress: Progress) -> _Basis:
    return reading.read_grades(project, progress), installed_vectors.listing()


class Scorer(QObject):
    """Grades come first, then scores. No old score is ever shown."""

    changed = Signal()
    progressed = Signal(str, object)  # no step means that the work is over

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.results: Results | None = None
        self.problem = ""
        self._jackknife = False
        self._basis: _Basis | None = None
        self._reading, self._scoring = jobs.Background(self), jobs.Background(self)
        self._scoring.progressed.connect(self.progressed)
        for background in (self._reading, self._scoring):
            background.failed.connect(self._give_up)

    def refresh(self) -> None:
        if self.results is None:
            self.progressed.emit("Reading grades", None)
        self._reading.start(self._session.bound(_read), self._take_grades)

    def _take_grades(self, basis: _Basis) -> None:
        if basis != self._basis:
            self._basis, self.results, self.problem = basis, basis[0], ""
            self._score(basis[0])
        self.changed.emit()

    def add_people(self) -> None:
        """Jackknifing takes several times as long, so it waits until it is asked for."""
        if not self._jackknife:
            self._jackknife = True
            if self._basis:
                self._score(self._basis[0])

    def _score(self, graded: Results) -> None:
        jackknife = self._jackknife

        def job(project: Project, progress: Progress) -> Results:
            return reading.with_scores(project, graded, None, progress, jackknife=jackknife)

        self._scoring.start(self._session.bound(job), self._take_scores)

    def _take_scores(self, scored: Results) -> None:
        self.results = scored
        self.progressed.emit("", None)
        self.changed.emit()

    def stop(self) -> None:
        self._reading.cancel()
        self._give_up("Scoring was stopped, so some scores are missing.")

    def _give_up(self, problem: str) -> None:
        self._scoring.cancel()
        self._basis, self.problem = None, problem
        self.progressed.emit("", None)
        self.changed.emit()
