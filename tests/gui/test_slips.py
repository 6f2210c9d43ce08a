"""A slip of the finger decides nothing unseen, and can be taken back."""

import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from annotator.domain.tasks.summary import Summary
from annotator.domain.work import State
from annotator.project.ordering import sentence_sets
from annotator.project.records import slots, work
from annotator.project.records.handle import ORGANIZER
from tests.campaign import add_system, add_topic, new_project
from tests.gui.driving import (
    expect,
    named,
    open_pane,
    press,
    settle,
    tap,
    wait_until,
    words,
    write,
)


@pytest.fixture
def project(tmp_path):
    with new_project(tmp_path / "p.multiling", ("fr", "he"), (1, 10)) as made:
        topic, _ = add_topic(made)
        add_topic(made, "Second")
        for number in range(3):
            item = add_system(made, f"S{number}", topic, "en", f"One {number}. Two. Three.")
            sentence_sets.from_summary(made, item.id)
        yield made


def states(window):
    """As the file has them."""
    settle(window)
    tasks = window.workspace.pane.tasks.values()
    return [work.load(window.session.project, task.slot).state.value for task in tasks]


def grading(window, project):
    pane = open_pane(window, project.path, "Grade")
    press(window, "Ctrl+Return")
    pane.GLANCE_SECONDS = 60  # however slow the machine is
    return pane


def test_a_second_tap_or_click_does_not_grade_the_next_summary(window, project):
    pane = grading(window, project)
    tap(window, "4", "4", "5", "Ctrl+Return")
    three = next(
        b for b in pane.findChildren(QAbstractButton) if b.isVisible() and b.text()[:1] == "3"
    )
    QTest.mouseClick(three, Qt.MouseButton.LeftButton)
    assert states(window) == ["done", "empty", "empty"]
    assert "too soon" in words(window)

    press(window, "2")
    assert states(window) == ["done", "done", "empty"]


def test_a_held_key_that_hides_its_repeats_grades_once(window, project):
    pane = open_pane(window, project.path, "Grade")
    press(window, "Ctrl+Return", "4")
    for _ in range(50):
        time.sleep(0.02)
        tap(window, "4")
    assert states(window) == ["done", "empty", "empty"]

    time.sleep(0.2)
    tap(window, "4")
    assert pane.queue.progress.text() == "2 of 3 done"


def test_undo_takes_grades_back_in_turn(window, project):
    pane = grading(window, project)
    keys, texts = list(pane.tasks), lambda: [line.text for line in pane.queue.lines.values()]
    press(window, "4", "2", "Alt+Up", "Alt+Up", "1")
    tap(window, "Ctrl+Z")
    assert (pane.key, texts()[0]) == (keys[0], "Summary 1 · 4")
    assert states(window) == ["done", "done", "empty"]

    tap(window, "Ctrl+Z")
    assert (pane.key, texts()[1]) == (keys[1], "Summary 2")
    assert states(window) == ["done", "draft", "empty"]


def test_undo_takes_a_submission_back_and_keeps_its_text(window, project):
    pane = open_pane(window, project.path, "Summarize")
    write(window, "A ship sank.")
    press(window, "Ctrl+Return", "Ctrl+Z")
    assert (pane.editor.text(), states(window)) == ("A ship sank.", ["draft", "empty"])

    press(window, "Ctrl+Return")
    write(window, "Next")
    press(window, "Ctrl+Z", "Ctrl+Z")
    assert (pane.editor.text(), states(window)) == ("", ["done", "empty"])


def test_undo_takes_a_verdict_back_and_keeps_its_moves(window, project):
    pane = open_pane(window, project.path, "Reorder")
    first = pane.key
    press(window, "2", "Ctrl+Down", "Ctrl+Return", "Ctrl+Z")

    assert (pane.key, pane.body().rating, pane.body().moves) == (first, 2, ((0, 1),))
    assert "done" not in states(window)


@pytest.mark.parametrize("between", [(), ("Ctrl+1", "Ctrl+4")])
def test_a_stray_letter_that_is_undone_leaves_a_summary_submitted(window, project, between):
    pane = open_pane(window, project.path, "Summarize")
    write(window, "A ship sank.")
    press(window, "Ctrl+Return", "Alt+Up", "x", *between)
    wait_until(lambda: pane.queue.lines[pane.key].state is State.DRAFT)
    press(window, "Ctrl+Z")
    wait_until(lambda: pane.queue.lines[pane.key].state is State.DONE, 5)

    assert states(window) == ["done", "empty"]


def test_a_fork_is_settled_only_by_choosing_between_its_versions(window, project):
    pane = open_pane(window, project.path, "Summarize")
    with project.read() as tx:
        blank = work.load(project, slots.summary_slot(tx, pane.task.topic.id, "en", ORGANIZER))
    for text in ("A ship sank.", "A boat sank."):
        [head] = blank.revised(Summary(text), ORGANIZER, submitted=True).heads
        work.save(project, [work.Edit(blank.slot, head)])
    window.session.announce()
    seen = []

    def enter(dialog):
        seen.extend(named(dialog, f"Version {n}").text() for n in (1, 2))
        press(dialog, "Return")

    expect(enter)
    write(window, "!")
    press(window, "Ctrl+Return")
    assert sorted(text.rstrip("!") for text in seen) == ["A boat sank.", "A ship sank."]
    assert states(window)[0] == "forked"

    expect("Keep version 1")
    press(window, "Ctrl+Return")
    assert (pane.editor.text(), states(window)[0]) == (seen[0], "done")


def test_reopening_lands_where_work_stopped(window, project):
    pane = open_pane(window, project.path, "Summarize")
    pane.choose_language("he")
    press(window, "Alt+Down")
    write(window, "הספינה")
    window.close_file()
    window.open(project.path)

    pane = window.workspace.pane
    assert (pane.language, pane.task.topic.title, pane.editor.text()) == ("he", "Second", "הספינה")
