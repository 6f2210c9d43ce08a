import time
import zipfile

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QCheckBox

from annotator.formats.files import output
from annotator.gui.session import jobs
from tests.exporting import copy_of_full_project, files_in
from tests.gui.driving import click, command, expect, named, open_pane, press, words


@pytest.fixture
def folder(window, tmp_path):
    copy_of_full_project(tmp_path / "a.multiling").close()
    open_pane(window, tmp_path / "a.multiling", "Topics")
    (tmp_path / "exports").mkdir()
    return tmp_path / "exports"


def choose_format(dialog, *keys):
    named(dialog, "Format").setFocus()
    press(dialog, *keys)


def enabled(dialog):
    return [box.text().split()[0] for box in dialog.findChildren(QCheckBox) if box.isEnabled()]


def test_the_organizer_sees_what_is_not_ready_and_decides(window, folder, pick):
    pick(folder / "corpus")
    seen = []

    def read(dialog):
        tree = named(dialog, "What is not ready")
        seen.extend((tree.topLevelItem(0).text(0), tree.topLevelItem(0).child(0).text(0)))
        click(dialog, "Cancel")

    def fill(dialog):
        click(dialog, "Export")
        assert dialog.isVisible()
        assert not files_in(folder)
        named(dialog, "Languages").item(2).setCheckState(Qt.CheckState.Unchecked)
        click(dialog, "Add people's names")
        click(dialog, "For participants")
        assert enabled(dialog) == ["For", "Pack"]
        click(dialog, "Export")

    said = expect(fill, read, "Export anyway", "Done")
    command(window, "Export…")
    assert seen == ["Unfinished: 2 documents not fully translated.", "Arabic, M000, document 0"]
    assert said[-1].strip() == f"Wrote {folder / 'corpus.zip'}."
    with zipfile.ZipFile(folder / "corpus.zip") as archive:
        assert "SourceTexts/M0000.french" in archive.namelist()
        assert not [name for name in archive.namelist() if "summaries" in name or "people" in name]


def test_a_folder_is_replaced_only_after_a_yes(window, folder, pick):
    pick(folder)
    earlier = folder / "Wrecks rouge" / "README.txt"
    earlier.parent.mkdir()
    earlier.write_text("earlier")

    def fill(dialog):
        choose_format(dialog, "Down", "Down")
        click(dialog, "Pack into")
        click(dialog, "Export")
        assert earlier.read_text() == "earlier"
        click(dialog, "Export")

    expect(fill, "Export anyway", "Cancel", "Export anyway", "Replace", "Done")
    command(window, "Export…")
    assert "ROUGE" in earlier.read_text()


def test_a_mistake_stays_in_the_dialog(window, folder, pick):
    pick(folder / "memory")

    def fill(dialog):
        choose_format(dialog, "Down", "Down", "Down")
        assert enabled(dialog) == []
        named(dialog, "No topics").click()
        click(dialog, "Export")
        assert "Tick at least one of the topics." in words(dialog)
        named(dialog, "All topics").click()
        click(dialog, "Export")

    expect(fill, "Export anyway", "Done")
    command(window, "Export…")
    assert "غرق سفينة" in (folder / "memory.tmx").read_text(encoding="utf-8")


def test_cancel_leaves_nothing(window, folder, pick, monkeypatch):
    pick(folder / "corpus.zip")
    writing = []

    def slow_disk(target, files, progress):
        writing.append(True)
        for _ in range(3000):
            progress("Writing files", 0.5)
            time.sleep(0.01)

    def cancel():
        if writing and isinstance(waiting := QApplication.activeModalWidget(), jobs._Waiting):
            timer.stop()
            click(waiting, "Cancel")

    def fill(dialog):
        click(dialog, "Export")
        assert dialog.isVisible()

    monkeypatch.setattr(output, "write_zip", slow_disk)
    timer = QTimer(interval=20)
    timer.timeout.connect(cancel)
    timer.start()
    expect(fill, "Export anyway")
    command(window, "Export…")
    assert writing
    assert not list(folder.iterdir())
