"""Check, salvage, restore and Save a copy, through the window."""

import pytest

from annotator.domain.errors import AnnotatorError
from annotator.project.records import backups
from annotator.project.recovery import checking
from tests import mishaps
from tests.campaign import add_topic, new_project, summarize
from tests.gui.driving import click, command, expect, named, open_pane, settle, wait_until, write


@pytest.fixture
def path(tmp_path):
    """Its backups hold the first version and the second; the file holds the third."""
    with new_project(tmp_path / "p.multiling") as project:
        topic, _ = add_topic(project)
        for text, reason in (("First.", "before an import"), ("Second.", "automatic")):
            summarize(project, topic, "en", text)
            backups.back_up(project, reason)
        summarize(project, topic, "en", "Third.")
    return project.path


def shown(window):
    pane = window.workspace.show_pane("summarize")
    settle(window)
    return window.session.project.path.stem, pane.editor.text()


def test_the_open_file_is_checked(window, path):
    window.open(path)
    said = expect("Close")
    command(window, "Check and repair a file…")

    assert "p.multiling is sound. Its structure, 3 revisions and 2 documents" in said[0]


def test_a_file_that_will_not_open_is_salvaged_and_left_as_it_was(window, path, pick):
    mishaps.wipe_table(path, "people")
    before = path.read_bytes()
    pick(path.with_name("new.multiling"))
    said = expect("Salvage", "OK")
    window.open(path)

    assert "p.multiling is damaged" in said[0]
    assert "Took 1 row of people from a backup" in said[1]
    assert (shown(window), path.read_bytes()) == (("new", "Third."), before)


@pytest.mark.parametrize("harm", ["destroyed", "emptied", "deleted"])
def test_a_file_that_is_past_reading_is_restored_from_the_list(window, path, pick, harm):
    path.write_bytes(b"\xff" * 9000 if harm == "destroyed" else b"")
    if harm == "deleted":
        path.unlink()
    pick(path.with_name("new.multiling"))

    def choose_older(dialog):
        view = named(dialog, "Backups")
        assert [row[2] for row in view.table.rows] == ["Automatic", "Before an import"]
        view.select_row(1)
        click(dialog, "Restore")

    expect("Restore a backup", choose_older)
    window.open(path)

    assert shown(window) == ("new", "First.")


def test_restoring_keeps_the_open_file_and_its_typing(window, path, pick):
    pane = open_pane(window, path, "Summarize")
    pane.editor.selectAll()
    write(window, "Fourth.")
    pick(path.with_name("new.multiling"))
    expect(lambda dialog: click(dialog, "Restore"))
    command(window, "Restore a backup…")
    assert window.session.project.path.stem == "new"

    window.open(path)
    assert shown(window) == ("p", "Fourth.")


def test_save_a_copy_holds_the_typing_and_stays_in_the_file(window, path, pick):
    pane = open_pane(window, path, "Summarize")
    pane.editor.selectAll()
    write(window, "Fourth.")
    pick(path)
    said = expect("OK")
    command(window, "Save a copy…")
    assert "the file that you work in" in said[0]

    pick(copy := path.with_name("copy.multiling"))
    command(window, "Save a copy…")
    assert window.session.project.path == path
    assert not checking.check(copy).faults
    window.open(copy)
    assert shown(window) == ("copy", "Fourth.")


def test_closing_can_take_unsaved_work_along(window, path, pick):
    pane = open_pane(window, path, "Summarize")
    pane.editor.selectAll()
    pick(copy := path.with_name("copy.multiling"))
    with mishaps.locked(path, "exclusive"):
        write(window, "Fourth.")
        expect("Save elsewhere")
        assert window.close_file()

    window.open(copy)
    assert shown(window) == ("copy", "Fourth.")


def test_a_file_that_is_no_use_leaves_the_open_one_open(window, path):
    window.open(path)
    (other := path.with_name("letter.multiling")).write_text("Dear organizer")
    with pytest.raises(AnnotatorError, match="not a MultiLing project"):
        window.open(other)

    assert shown(window) == ("p", "Third.")


def test_damage_that_the_window_has_not_met_is_found_by_the_backup(window, path):
    mishaps.wipe_table(path, "scores")
    window.open(path)
    window.session.back_up()
    wait_until(window.banner.isVisible)

    assert "p.multiling is damaged" in window.banner.message.text()
    assert len(backups.of_file(path)) == 2
