"""Typing survives whatever happens to its file."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document
from annotator.domain.errors import AnnotatorError
from annotator.domain.tasks.summary import Summary
from annotator.domain.work import Slot, State
from annotator.gui import crashes
from annotator.gui.dialogs.files import recovery  # noqa: F401 (an ordinary user may be unable to read it)
from annotator.gui.session.session import Session
from annotator.project.records import backups, work
from annotator.project.records.handle import Project
from annotator.project.recovery import checking
from annotator.project.translation import translation
from tests import mishaps
from tests.campaign import add_topic, new_project
from tests.gui.driving import click, expect, open_pane, press, settle, wait_until, write
from tests.mishaps import linux_only, locked


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    """The fault run keeps the real waits."""
    for name, short in {
        "saver._GRACE_SECONDS": 0.05,
        "saver._RETRY_SECONDS": 0.05,
        "session._WATCH_MS": 200,
        "session._FIRST_BACKUP_MS": 200,
        "draft_keeper.DRAFT_MS": 50,
    }.items():
        monkeypatch.setattr(f"annotator.gui.session.{name}", short)


def make(path):
    path.parent.mkdir(exist_ok=True)
    with new_project(path, length=(1, 9000)) as project:
        add_topic(project)
    return path


@pytest.fixture
def path(tmp_path):
    return make(tmp_path / "drive" / "p.multiling")


def rows(path):
    """The first document's translated rows, and whether each is confirmed."""
    with Project.open(path) as project, project.read() as tx:
        found = translation.rows(project, tx.find(Document, number=0).id, "fr")
    return [(row.text, row.translation.state) for row in found if row.text]


def done(*texts):
    return [(text, State.DONE) for text in texts]


def summaries(path):
    with Project.open(path) as project, project.read() as tx:
        answers = work.answers(tx, tx.all(Slot, kind=Kind.SUMMARY))
    return sorted((answer.read(Summary).text, answer.state) for answer in answers)


def confirm(window, *texts):
    for text in texts:
        write(window, text)
        press(window, "Ctrl+Return")


def warning(window):
    wait_until(lambda: window.status.state.text() == "Not saved")
    assert window.banner.isVisible()
    return window.banner.message.text()


def saved(window):
    settle(window)
    wait_until(lambda: window.status.state.text() == "Saved")


def close_unsaved(window):
    said = expect("Close anyway")
    assert window.close_file()
    return said[0]


@pytest.mark.parametrize("kind", mishaps.LOCKS)
def test_under_a_lock_work_goes_on_and_is_saved_once_it_lifts(window, path, kind, data_folder):
    pane = open_pane(window, path, "Translate")
    with locked(path, kind):
        confirm(window, "Un", "Deux")
        assert "locked by another program" in warning(window)
        press(window, "Alt+Down")
        assert pane.open_document.row.source == "Wreck found"
        press(window, "Alt+Up")
        assert [row.text for row in pane.open_document.rows[:2]] == ["Un", "Deux"]
        window.workspace.show_pane("summarize")
        confirm(window, "A ship sank.")

    saved(window)
    assert not window.banner.isVisible()
    assert (rows(path), summaries(path)) == (done("Un", "Deux"), done("A ship sank."))
    assert not list(data_folder.rglob("*.json"))


def test_work_left_unsaved_comes_back_as_one_version(window, path):
    open_pane(window, path, "Summarize")
    write(window, "A ship")
    wait_until(lambda: mishaps.sql(path, "SELECT 1 FROM drafts"))
    with locked(path, "shared"):
        write(window, " sank.")
        said = expect("Keep working")
        assert not window.close_file()
        assert "locked" in said[0]
        assert "kept on this computer" in close_unsaved(window)

    pane = open_pane(window, path, "Summarize")
    assert pane.editor.text() == "A ship sank."
    assert summaries(path) == [("A ship sank.", State.DRAFT)]


def test_another_copy_neither_takes_nor_wipes_unsaved_work(window, path):
    twin = shutil.copy(path, path.with_name("twin.multiling"))
    open_pane(window, path, "Translate")
    with locked(path, "shared"):
        confirm(window, "Original")
        close_unsaved(window)

    open_pane(window, twin, "Translate")
    assert "could not be saved in p.multiling" in window.banner.message.text()
    click(window.banner, "Not now")
    confirm(window, "Twin")
    saved(window)
    open_pane(window, path, "Translate")

    assert not window.banner.isVisible()
    assert (rows(path), rows(twin)) == (done("Original"), done("Twin"))


def test_unsaved_work_can_follow_a_file_that_has_moved(window, path):
    open_pane(window, path, "Translate")
    with locked(path, "shared"):
        confirm(window, "Un")
        close_unsaved(window)

    pane = open_pane(window, moved := path.rename(path.with_name("moved.multiling")), "Translate")
    click(window.banner, "Add it to this file")
    saved(window)

    assert (rows(moved), pane.open_document.rows[0].text) == (done("Un"), "Un")
    assert not window.banner.isVisible()


@linux_only
def test_a_full_disk_is_told_and_saving_resumes_when_there_is_room(window, path):
    open_pane(window, path, "Summarize")
    with mishaps.files_limited_to(path.stat().st_size):
        confirm(window, text := "word " * 4000 + "end")
        assert "full" in warning(window)
        assert "kept on this computer" in warning(window)
        assert not checking.check(path).faults

    saved(window)
    assert summaries(path) == done(text)


@linux_only
def test_with_no_room_anywhere_the_words_can_still_be_taken_away(window, path, pick):
    open_pane(window, path, "Summarize")
    pick(copy := path.with_name("copy.multiling"))
    with mishaps.files_limited_to(100):
        confirm(window, "जहाज़ डूब गया।")
        assert "only in this window" in warning(window)
        said = expect("Keep working", "Copy it", "Save it as text")
        assert not window.close_file()
        click(window.banner, "Save elsewhere")
        click(window.banner, "Save elsewhere")

    assert "If you close now, it is lost" in said[0]
    assert QApplication.clipboard().text() == "जहाज़ डूब गया।"
    assert Path(f"{copy}.txt").read_text("utf-8") == "जहाज़ डूब गया।"
    assert not copy.exists()
    saved(window)


@linux_only
def test_a_read_only_folder_is_told_and_work_goes_on_in_a_copy(window, pick, monkeypatch):
    with tempfile.TemporaryDirectory() as name:
        (home := Path(name)).chmod(0o777)
        monkeypatch.setenv("ANNOTATOR_DATA", str(home / "data"))
        (path := make(home / "shelf" / "p.multiling")).chmod(0o666)
        open_pane(window, path, "Translate")
        window.close_file()
        shutil.rmtree(home / "data")
        pick(copy := home / "copy.multiling")
        with mishaps.read_only(path.parent):
            open_pane(window, path, "Translate")
            confirm(window, "Un")
            assert "read-only" in warning(window)
            click(window.banner, "Save elsewhere")
            confirm(window, "Deux")
            saved(window)
            assert window.session.project.path == copy
            window.close_file()

        assert (rows(path), rows(copy)) == ([], done("Un", "Deux"))


def backed_up(window, path):
    open_pane(window, path, "Translate")
    wait_until(lambda: backups.of_file(path))
    confirm(window, "Un")
    saved(window)


@linux_only
def test_a_pulled_drive_is_made_good_from_the_backup_of_the_opening(window, path, pick, tmp_path):
    backed_up(window, path)
    mishaps.pull_drive(path)
    confirm(window, "Deux")
    assert "disconnected" in warning(window)

    pick(copy := tmp_path / "copy.multiling")
    said = expect("OK")
    click(window.banner, "Save elsewhere")
    confirm(window, "Trois")
    saved(window)

    assert "was made from the backup" in said[0]
    assert rows(copy) == done("Un", "Deux", "Trois")
    assert not checking.check(copy).faults


@linux_only
def test_saving_resumes_when_the_drive_is_back(window, path):
    open_pane(window, path, "Translate")
    away = mishaps.pull_drive(path)
    confirm(window, "Un")
    warning(window)
    away.rename(path.parent)
    saved(window)
    press(window, "Alt+Down")

    assert rows(path) == done("Un")
    assert not window.banner.isVisible()


@linux_only
def test_a_deleted_file_is_noticed_without_typing_and_can_be_put_back(window, path, pick):
    open_pane(window, path, "Translate")
    confirm(window, "Un")
    saved(window)
    path.unlink()
    assert "deleted" in warning(window)
    wait_until(lambda: any("missing" in backup.reason for backup in backups.of_file(path)))

    pick(path)
    click(window.banner, "Save elsewhere")
    confirm(window, "Deux")
    saved(window)
    assert rows(path) == done("Un", "Deux")


@linux_only
@pytest.mark.parametrize("put", [os.replace, shutil.copyfile], ids=["renamed", "overwritten"])
def test_work_is_put_again_into_an_older_version_from_a_sync_tool(window, path, put):
    older = shutil.copy(path, path.with_name("older"))
    open_pane(window, path, "Translate")
    confirm(window, "Un")
    saved(window)
    put(older, path)
    confirm(window, "Deux")
    saved(window)

    assert rows(path) == done("Un", "Deux")
    assert "replaced p.multiling" in window.banner.message.text()
    assert not checking.check(path).faults


@linux_only
@pytest.mark.parametrize("put", [os.replace, shutil.copyfile], ids=["renamed", "overwritten"])
def test_another_project_in_the_files_place_is_never_written_to(window, path, put, pick):
    stranger = make(path.with_name("stranger.multiling"))
    content = stranger.read_bytes()
    open_pane(window, path, "Translate")
    backups.back_up(window.session.project, "automatic")
    confirm(window, "Un")
    saved(window)
    put(stranger, path)
    confirm(window, "Deux")
    assert "not this project" in warning(window)

    pick(copy := path.with_name("copy.multiling"))
    if put is shutil.copyfile:
        expect("OK")
    click(window.banner, "Save elsewhere")
    assert (rows(copy), path.read_bytes()) == (done("Un", "Deux"), content)


@linux_only
def test_work_on_a_topic_that_the_file_has_lost_is_kept_as_text(window, tmp_path, data_folder):
    with new_project(path := tmp_path / "p.multiling", length=(1, 9)) as project:
        shutil.copy(path, older := tmp_path / "older")
        add_topic(project)
    open_pane(window, path, "Summarize")
    older.replace(path)
    confirm(window, "A ship sank.")
    saved(window)

    [aside] = data_folder.rglob("*.txt")
    assert aside.read_text() == "A ship sank."
    assert str(aside) in window.banner.message.text()


def test_a_second_window_is_refused_until_the_first_lets_go(window, path):
    window.open(path)
    with pytest.raises(AnnotatorError, match="already open in another window"):
        Session(path.parent / ".." / "drive" / path.name)
    window.close_file()
    Session(path).close()


def test_an_unexpected_error_saves_logs_and_offers_the_details(
    window, path, data_folder, monkeypatch
):
    open_pane(window, path, "Summarize")
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    crashes.watch(window)
    write(window, "Half a thought")
    said = expect("Copy the details")
    window.session.told.connect(lambda _: 1 / 0)
    window.session.told.emit("")

    assert "Your work is saved" in said[0]
    assert summaries(path) == [("Half a thought", State.DRAFT)]
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert QApplication.clipboard().text() in (data_folder / "errors.log").read_text("utf-8")


def test_a_file_copied_while_open_holds_even_the_draft_and_shows_it_under_a_lock(window, path):
    open_pane(window, path, "Translate")
    confirm(window, "Un")
    write(window, "De")
    wait_until(lambda: mishaps.sql(path, "SELECT 1 FROM drafts"))
    copy = shutil.copy(path, path.with_name("mailed.multiling"))
    assert not checking.check(copy).faults

    with locked(copy, "shared"):
        window.open(copy)
        assert window.workspace.pane.row_editor.editor.text() == "De"
    saved(window)
    assert rows(copy) == [("Un", State.DONE), ("De", State.DRAFT)]


@linux_only
@pytest.mark.parametrize("name", ["a?mode=ro", "a%20b #1", "مشروع हिन्दी"])
def test_any_name_will_do(window, tmp_path, name):
    path = make(tmp_path / name / f"{name}.multiling")
    open_pane(window, path, "Translate")
    confirm(window, "Un")
    saved(window)
    backups.back_up(window.session.project, "automatic")

    assert list(path.parent.iterdir()) == [path]
    assert rows(path) == rows(backups.of_file(path)[0].path) == done("Un")
