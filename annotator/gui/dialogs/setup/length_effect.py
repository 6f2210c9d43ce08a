"""Shows what other limits of length would do to the results, before they are kept."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from annotator.domain.catalogue import Topic
from annotator.domain.errors import Cancelled
from annotator.domain.progress import Progress
from annotator.domain.study.settings import Settings
from annotator.domain.tables import Table
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import label
from annotator.gui.widgets.table import TableView
from annotator.project.records.handle import Project


def agree_to_lengths(
    parent: QWidget, session: Session, settings: Settings, topics: Sequence[Topic] = ()
) -> None:
    """Raises `Cancelled` unless the results stay, or the organizer accepts their change."""

    def compare(project: Project, progress: Progress) -> Table | None:
        from annotator.project.results.length_effect import length_effect

        return length_effect(project, settings, topics, progress)

    if (topics or settings.languages != session.settings.languages) and (
        effect := session.run("Comparing the results", compare)
    ):
        dialog, view = Dialog(parent, "This changes the results", (90, 26)), TableView("Effect")
        view.show_table(effect)
        notes = label(effect.title, "strong", wrap=True), label(effect.note, "muted", wrap=True)
        dialog.fill(notes[0], (view, 1), notes[1], primary="Change the length")
        if not dialog.ask():
            raise Cancelled
