"""What every working pane has to survive, and what every pane owes its users."""

import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QTextEdit,
    QWidget,
)

from annotator.domain.tasks.registry import CAMPAIGN_WORK
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Revision
from annotator.gui.dialogs.help.shortcuts import everywhere
from annotator.gui.pane_list import PANES
from annotator.gui.platform import theme
from annotator.project.ordering import sentence_sets
from annotator.project.records import pairs, settings, work
from annotator.project.records.handle import ORGANIZER, Project
from tests.campaign import add_system, add_topic, new_project, row_slots
from tests.gui.driving import named, open_pane, press, settle, write

WORKING = [entry.title for entry in PANES if entry.work]
JUDGING = ("Grade", "Compare", "Mark errors")
HEBREW = "NASA הודיעה היום. הספינה טבעה. כולם ניצלו."
LONG = " ".join(f"word{n}." if n % 100 == 99 else f"Word{n}" for n in range(10_000))


def campaign(path, summary=HEBREW):
    """Work for every pane, in Hebrew."""
    with new_project(path, ("he",)) as project:
        settings.change(project, replace(project.settings, work=CAMPAIGN_WORK))
        topic, [document, _] = add_topic(project)
        add_system(project, "rival", topic, "he", summary)
        work.submit(project, row_slots(project, document, "he")[0], Translation(HEBREW), ORGANIZER)
        sentence_sets.from_summary(project, add_system(project, "system", topic, "he", summary).id)
        pairs.draw(project, "he")
    return path


def hebrew_pane(window, path, title):
    pane = open_pane(window, path, title)
    pane.choose_language("he")
    if title in JUDGING:
        press(window, "Ctrl+Return")
    return pane


def do_some_work(window, title, text):
    """Leaves something unsubmitted, and returns what the stored body must then hold."""
    if title == "Reorder":
        press(window, "Ctrl+Down")
        return '"moves":[[0,1]]'
    if title in JUDGING:
        press(window, "F8")
    QApplication.clipboard().setText(text)
    press(window, "Ctrl+V")
    return text


def bodies(path):
    with Project.open(path) as project, project.read() as tx:
        return "\n".join(tx.values(Revision, "body"))


@pytest.mark.parametrize("title", WORKING)
def test_an_empty_queue_says_what_to_do_and_ignores_every_key(window, tmp_path, title):
    with new_project(tmp_path / "p.multiling") as project:
        settings.change(project, replace(project.settings, work=CAMPAIGN_WORK))
    pane = open_pane(window, tmp_path / "p.multiling", title)
    keys = {action.shortcut().toString() for action in pane.findChildren(QAction)} - {"", "F3"}
    press(window, *sorted(keys))

    assert pane.empty.advice.isVisible() and pane.empty.advice.text()
    assert pane.empty.button.isVisible()
    assert bodies(tmp_path / "p.multiling") == ""


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Translate", "Translation"),
        ("Summarize", "Your summary"),
        ("Grade", "Summary"),
        ("Compare", "Left summary"),
        ("Mark errors", "Summary"),
        ("Reorder", "Running text"),
    ],
)
def test_hebrew_that_starts_with_a_latin_word_runs_right_to_left(window, tmp_path, title, name):
    view = named(hebrew_pane(window, campaign(tmp_path / "p.multiling"), title), name)
    if not view.text():
        write(window, HEBREW)
    settle(window)
    view.select((len(HEBREW), len(HEBREW)))
    end = view.cursorRect().x()
    view.select((2, 2))

    assert view.text() == HEBREW
    assert view.cursorRect().x() > max(end, view.width() * 0.75)


@pytest.mark.parametrize("title", WORKING)
def test_ten_thousand_words_are_taken_and_kept(window, tmp_path, title):
    path = campaign(tmp_path / "p.multiling", summary=LONG)
    hebrew_pane(window, path, title)
    expected = do_some_work(window, title, LONG)
    settle(window)
    assert window.size().toTuple() == (1366, 768)
    window.close()

    assert expected in bodies(path)


KILLED = """
import os, sys, time
from pathlib import Path
from annotator.gui import launch
from annotator.gui.window import Window
from tests.gui import driving
from tests.gui.panes import test_contract

launch.application()
window = Window()
window.show()
test_contract.hebrew_pane(window, Path(sys.argv[1]), sys.argv[2])
print(test_contract.do_some_work(window, sys.argv[2], "typed"), flush=True)
until = time.monotonic() + 2
driving.wait_until(lambda: time.monotonic() > until)
os._exit(9)
"""


@pytest.mark.parametrize("title", WORKING)
def test_work_is_there_after_a_kill_two_seconds_later(window, tmp_path, title):
    path = campaign(tmp_path / "p.multiling")
    killed = subprocess.run(
        [sys.executable, "-c", KILLED, path, title], capture_output=True, text=True
    )
    assert killed.returncode == 9, killed.stderr
    window.open(path)

    assert killed.stdout.strip() in bodies(path)


@pytest.mark.parametrize("title", [entry.title for entry in PANES])
def test_every_control_has_a_name_and_no_two_commands_share_a_key(window, sample, title):
    with Project.open(sample) as project:
        settings.change(project, replace(project.settings, work=CAMPAIGN_WORK))
        pairs.draw(project, "en")
    pane = open_pane(window, sample, title)

    kinds = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QTextEdit)
    controls = [w for w in pane.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible()]
    parts_of_others = (QAbstractItemView, QComboBox, QLineEdit)
    nameless = [
        control
        for control in controls
        if not (
            control.accessibleName() or (isinstance(control, QAbstractButton) and control.text())
        )
        and not isinstance(control.parent(), parts_of_others)
    ]
    assert controls and not nameless

    actions = (*pane.findChildren(QAction), *everywhere(window))
    keys = Counter(key.toString() for action in set(actions) for key in action.shortcuts())
    assert [key for key, uses in keys.items() if uses > 1] == []


def test_every_pane_fits_a_small_laptop_with_large_text(window, sample):
    window.open(sample)
    theme.step_zoom(3)
    try:
        assert theme.zoom() == 150
        for entry in PANES:
            window.workspace.show_pane(entry.id)
            settle(window)
            assert window.minimumSizeHint().boundedTo(window.size()) == window.minimumSizeHint()
            assert window.size().toTuple() == (1366, 768), entry.title
    finally:
        window.close_file()
        theme.step_zoom(0)
