"""Writing the report."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from annotator.domain.progress import Progress
from annotator.gui import files, messages
from annotator.gui.session import Session
from annotator.project.handle import Project


def write_report(parent: QWidget, session: Session) -> None:
    stem = f"{session.settings.name} report"
    if not (path := files.pick_target(parent, "Write report", stem, {".html": "Web page"})):
        return

    def job(project: Project, progress: Progress) -> None:
        from annotator.project import report

        report.write_report(project, path, True, progress)

    session.run("Writing the report", job, changes=False)
    if messages.confirm(parent, f"The report is in {path}.", "Open it", cancel="Close"):
        QDesktopServices.openUrl(QUrl.fromLocalFile(path))
