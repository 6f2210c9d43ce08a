"""Writing the datasheet, and all the tables at once."""

from PySide6.QtWidgets import QWidget

from annotator.domain.progress import Progress
from annotator.domain.wording import counted
from annotator.gui.platform import file_dialogs
from annotator.gui.session.session import Session
from annotator.project.exporting import datasheet
from annotator.project.records.handle import Project
from annotator.project.results import reading, result_tables


def write_datasheet(parent: QWidget, session: Session) -> None:
    stem, kinds = f"{session.settings.name} datasheet", {".md": "Markdown text"}
    if path := file_dialogs.pick_target(parent, "Write datasheet", stem, kinds):
        left = session.run(
            "Writing", lambda project, tell: datasheet.write_datasheet(project, path, True, tell)
        )
        session.told.emit(f"Wrote {path.name}, with {counted(left, 'question')} left to answer.")


def write_tables(parent: QWidget, session: Session) -> None:
    stem, kinds = f"{session.settings.name} results", {".xlsx": "Excel workbook", ".tex": "LaTeX"}
    if path := file_dialogs.pick_target(parent, "Write all tables", stem, kinds):

        def job(project: Project, progress: Progress) -> None:
            result_tables.export(reading.load(project, progress=progress), path, overwrite=True)

        session.run("Writing the tables", job)
        session.told.emit(f"Wrote {path.name}.")
