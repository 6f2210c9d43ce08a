"""Shows who would get what, and then shares the work out."""

from PySide6.QtWidgets import QWidget

from annotator.domain.bodies import Kind
from annotator.domain.progress import Progress
from annotator.domain.tables import Table
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.lines import Lines
from annotator.gui.widgets.parts import check_box, label, row
from annotator.gui.widgets.table import TableView
from annotator.project.campaign import assignments
from annotator.project.campaign.planning import AssignmentPlan
from annotator.project.records.handle import Project


class AssignDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Assign work", (105, 32))
        self._session = session
        self._stages = {
            kind: check_box(task_type.stage, True) for kind, task_type in TASK_TYPES.items()
        }
        for box in self._stages.values():
            box.toggled.connect(self._plan)
        self._summary, self._left_title = label(role="strong"), label("Left for later", "strong")
        self._changes, self._left = TableView("Who gets what"), Lines("Left for later")
        self._job = jobs.Background(self)
        self._job.failed.connect(self._failed)
        self.fill(
            row(*self._stages.values(), ..., spacing=14),
            self._summary,
            (self._changes, 3),
            self._left_title,
            (self._left, 2),
            primary="Assign",
            on_accept=self._assign,
        )
        self.finished.connect(self._job.cancel)
        self._plan()

    def _kinds(self) -> list[Kind]:
        return [kind for kind, box in self._stages.items() if box.isChecked()]

    def _failed(self, message: str) -> None:
        self.problem.say(message, role="error")

    def _plan(self) -> None:
        kinds = self._kinds()

        def plan(project: Project, progress: Progress) -> tuple[AssignmentPlan, Table]:
            planned = assignments.preview(project, kinds, progress)
            return planned, assignments.changes(project, planned)

        self._summary.setText("Working it out…")
        self.primary.setEnabled(False)
        self._job.start(self._session.bound(plan), lambda found: self._show(*found))

    def _show(self, plan: AssignmentPlan, changes: Table) -> None:
        self._summary.setText("Who gets what" if changes.rows else "Nothing can be given out now.")
        self._changes.show_table(changes, stretch=3)
        self.primary.setEnabled(bool(changes.rows))
        lines = [(str(line), "warning", "warn") for line in (*plan.shortages, *plan.cautions)]
        self._left.show_lines(lines + [(str(gap), "stale", "muted") for gap in plan.waiting])
        for part in (self._left_title, self._left):
            part.setVisible(self._left.count() > 0)

    def _assign(self) -> None:
        kinds = self._kinds()
        self._session.run(
            "Assigning", lambda project, tell: assignments.assign(project, kinds, tell)
        )
        self._session.told.emit("Assigned. Send packets next.")


def assign_work(parent: QWidget, session: Session) -> None:
    session.settle()
    AssignDialog(parent, session).ask()
