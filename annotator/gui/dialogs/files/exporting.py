"""Exporting: what to write, what is not ready, and then where."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QLayout,
    QListWidget,
    QListWidgetItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress
from annotator.formats.files.output import AlreadyExists, safe_name
from annotator.gui.dialogs.campaign.send import offer_folder
from annotator.gui.platform import file_dialogs, messages
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.parts import Choice, button, check_box, column, label, row
from annotator.project.exporting import export
from annotator.project.exporting.export import FORMATS, Choices, Finding
from annotator.project.records.handle import Project
from annotator.project.topics import checklist, topics

_MOST_PLACES = 500
_ADVICE = (
    "You can export as things stand, or go back and have these finished first. Open a line to "
    "see where."
)
_NO_LICENCE = (
    "The corpus has no licence, so nobody will know how they may use it. Enter one in the "
    "project's settings before you publish."
)


def export_corpus(parent: QWidget, session: Session) -> None:
    if not topics.all_topics(session.project):
        raise AnnotatorError("There is nothing to export yet. Make a topic, or import a corpus.")
    dialog = ExportDialog(parent, session)
    if dialog.ask() and (path := dialog.written):
        offer_folder(parent, f"Wrote {path}.", path if path.is_dir() else path.parent)


class _Ticks(QListWidget):
    """Labels by value, all ticked at first."""

    def __init__(self, name: str, options: Mapping[str, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._items = {value: QListWidgetItem(text, self) for value, text in options.items()}
        self._tick_all(Qt.CheckState.Checked)

    def _tick_all(self, state: Qt.CheckState) -> None:
        for item in self._items.values():
            item.setCheckState(state)

    def with_heading(self) -> QLayout:
        name = self.accessibleName()
        every = button("All", lambda: self._tick_all(Qt.CheckState.Checked), "quiet")
        none = button("None", lambda: self._tick_all(Qt.CheckState.Unchecked), "quiet")
        every.setAccessibleName(f"All {name.lower()}")
        none.setAccessibleName(f"No {name.lower()}")
        return column(row(label(name), ..., every, none), (self, 1), spacing=4)

    def ticked(self) -> list[str]:
        return [v for v, it in self._items.items() if it.checkState() is Qt.CheckState.Checked]

    def chosen(self) -> list[str]:
        if not (ticked := self.ticked()):
            raise AnnotatorError(f"Tick at least one of the {self.accessibleName().lower()}.")
        return ticked


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Export", (84, 30))
        self._session = session
        self.written: Path | None = None
        self._format = Choice("Format", {name: each.label for name, each in FORMATS.items()})
        self._about = label(role="muted", wrap=True)
        languages = {code: language_name(code) for code in session.settings.languages}
        self._languages = _Ticks("Languages", languages)
        labels = {each.topic.code: each.label for each in checklist.of_topics(session.project)}
        self._topics = _Ticks("Topics", labels)
        self._participants = check_box("For participants: the documents only")
        self._names = check_box("Add people's names to their letters")
        self._notes = check_box("Add private notes, flags and comments")
        self._negatives = check_box("Add generated negative examples")
        self._zip = check_box("Pack into one zip file", checked=True)
        unlicensed = label(_NO_LICENCE, "warn", wrap=True)
        self.fill(
            form(("Format", self._format)),
            self._about,
            (row((self._languages.with_heading(), 1), (self._topics.with_heading(), 2)), 1),
            row(
                column(self._participants, self._zip, ...),
                column(self._names, self._notes, self._negatives),
            ),
            unlicensed,
            primary="Export…",
            on_accept=self._export,
        )
        unlicensed.setHidden(bool(session.settings.licence))
        for signal in (self._format.activated, self._participants.toggled):
            signal.connect(self._adapt)
        self._languages.itemChanged.connect(self._adapt)
        self._adapt()

    def _adapt(self) -> None:
        chosen = FORMATS[self._format.value]
        self._about.setText(chosen.explanation)
        self._participants.setEnabled(chosen.has_participants_preset)
        for box in (self._names, self._notes, self._negatives):
            box.setEnabled(chosen.personal and not self._participants.isChecked())
        self._zip.setEnabled(not self._is_one_file())
        self.problem.say("")

    def _is_one_file(self) -> bool:
        targets = set(self._languages.ticked()) & set(self._session.settings.targets)
        return export.is_one_file(FORMATS[self._format.value], len(targets))

    def _choices(self) -> Choices:
        boxes = (self._participants, self._names, self._notes, self._negatives)
        ticks = (box.isEnabled() and box.isChecked() for box in boxes)
        return Choices(self._languages.chosen(), self._topics.chosen(), *ticks)

    def _export(self) -> None:
        name, choices = self._format.value, self._choices()
        findings = self._session.run(
            "Checking the work",
            lambda project, progress: export.check(project, name, choices, progress),
        )
        if findings and not _FindingsDialog(self, findings).ask():
            raise Cancelled
        path, overwrite = self._target(choices)

        def write(overwrite: bool) -> None:
            self._session.run(
                "Exporting",
                lambda project, progress: export.export(
                    project, path, name, choices, overwrite=overwrite, progress=progress
                ),
            )

        try:
            write(overwrite)
        except AlreadyExists:
            if not messages.confirm(self, f"{path} already exists. Replace it?", "Replace"):
                raise Cancelled from None
            write(overwrite=True)
        self.written = path

    def _target(self, choices: Choices) -> tuple[Path, bool]:
        """Where to write, and whether the user has agreed to replace what is there."""
        name, chosen = self._format.value, FORMATS[self._format.value]
        ending = "for participants" if choices.participants else name
        stem = f"{self._session.settings.name} {ending}"
        if self._is_one_file() or self._zip.isChecked():
            kinds = dict.fromkeys(chosen.suffixes, chosen.label)
            path = file_dialogs.pick_target(
                self, "Export", stem, kinds if self._is_one_file() else {".zip": "Zip file"}
            )
            if path:
                return path, True
        elif folder := file_dialogs.pick_target_folder(self, "Where to put the export's folder"):
            return folder / safe_name(stem), False
        raise Cancelled


class _FindingsDialog(Dialog):
    def __init__(self, parent: QWidget, findings: Sequence[Finding]) -> None:
        super().__init__(parent, "Before you export", (90, 22))
        tree = QTreeWidget()
        tree.setHeaderHidden(True)
        tree.setAccessibleName("What is not ready")
        for finding in findings:
            line = QTreeWidgetItem(tree, [finding.headline])
            for place in finding.places[:_MOST_PLACES]:
                QTreeWidgetItem(line, [place])
            if (more := len(finding.places) - _MOST_PLACES) > 0:
                QTreeWidgetItem(line, [f"and {more:,} more"])
        self.fill(label(_ADVICE, wrap=True), (tree, 1), primary="Export anyway…")


def write_report(parent: QWidget, session: Session) -> None:
    stem = f"{session.settings.name} report"
    if not (path := file_dialogs.pick_target(parent, "Write report", stem, {".html": "Web page"})):
        return

    def job(project: Project, progress: Progress) -> None:
        from annotator.project.exporting import report

        report.write_report(project, path, True, progress)

    session.run("Writing the report", job)
    if messages.confirm(parent, f"The report is in {path}.", "Open it", cancel="Close"):
        QDesktopServices.openUrl(QUrl.fromLocalFile(path))
