"""Tries an installed app from end to end, through the real window."""

from pathlib import Path

from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from annotator.domain import interface
from annotator.domain.errors import AnnotatorError
from annotator.gui import launch
from annotator.gui.pane_list import PANES
from annotator.gui.panes.translate import TranslatePane
from annotator.gui.platform import language
from annotator.gui.session import jobs
from annotator.gui.window import Window
from annotator.project import sample
from annotator.project.exporting import export
from annotator.project.scoring import scores
from annotator.text.spelling import speller

_TYPED = "Essai, تجربة, परीक्षण."


def _expect(holds: object, fault: str) -> None:
    if not holds:
        raise AnnotatorError(f"The self-test failed: {fault}.")


def _check_languages(folder: Path) -> None:
    (folder / "é.aff").write_text("SET UTF-8\n", "utf-8")
    (folder / "é.dic").write_text("1\nété\n", "utf-8")
    checker = speller("fr", folder / "é.dic")
    _expect(checker and checker.misspelled("été étté") == [(4, 8)], "spelling is not checked")
    language.use("zh")
    _expect(not interface._("Send back").isascii(), "the translations are missing")
    qt_text = QApplication.translate("QPlatformTheme", "Cancel")
    _expect(not qt_text.isascii(), "Qt's translations are missing")
    language.use("en")


def run(folder: Path) -> None:
    app, path = launch.application(), folder / "sample.multiling"
    _check_languages(folder)
    sample.build(path)
    window = Window()
    window.open(path)
    window.show()
    assert window.workspace and window.session
    for entry in PANES:
        window.workspace.show_pane(entry.id)
        app.processEvents()
        while jobs.busy() or any(job.running for job in window.findChildren(jobs.Background)):
            jobs.wait_for("Testing", lambda _: None)
    pane = window.workspace.show_pane("translate")
    assert isinstance(pane, TranslatePane)
    typing = QInputMethodEvent()
    typing.setCommitString(_TYPED)
    QApplication.sendEvent(pane.row_editor.editor, typing)
    pane.primary.click()
    rows = window.session.run("Scoring", lambda project, _: scores.score_rows(project))
    _expect(any(row.value for row in rows), "nothing was scored")
    bundle = folder / "bundle"
    window.session.run("Exporting", lambda project, _: export.export(project, bundle))
    window.close()
    exported = (table.read_text("utf-8") for table in bundle.rglob("*.jsonl"))
    _expect(any(_TYPED in text for text in exported), "what was typed is not in the export")
