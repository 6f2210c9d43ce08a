import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTabWidget

from annotator.domain.study.length import LengthRule, Unit
from annotator.domain.tasks.registry import CAMPAIGN_WORK
from annotator.gui.pane_list import PANES
from annotator.gui.session.draft_keeper import Clock
from annotator.gui.workbench.pane import Pane
from annotator.project.campaign import questions
from annotator.project.records import settings
from tests.campaign import add_topic, new_project, run_process, translate
from tests.gui.driving import (
    click,
    command,
    expect,
    named,
    open_pane,
    press,
    wait_until,
    words,
    write,
)


@pytest.fixture
def project(tmp_path):
    with new_project(tmp_path / "p.multiling") as made:
        yield made


def test_a_new_project_is_made_from_the_start_screen_and_comes_back_as_recent(
    window, pick, tmp_path
):
    def fill(dialog):
        named(dialog, "Name").setText("Pilot")
        click(dialog, "Build a corpus")
        click(dialog, "Hindi")
        click(dialog, "Chinese")
        click(dialog, "Create")

    pick(tmp_path / "pilot")
    expect(fill)
    click(window, "New project")
    assert window.workspace.shown == "topics"
    assert window.session.settings.languages == {
        "en": LengthRule(240, 250),
        "zh": LengthRule(720, 750, Unit.BYTES),
        "hi": LengthRule(240, 250),
    }

    press(window, "Ctrl+W")
    recent = named(window, "Recent files")
    recent.itemClicked.emit(recent.item(0))
    assert window.session.project.path == tmp_path / "pilot.multiling"


def test_a_new_project_never_replaces_a_file(window, pick, project):
    before, seen = project.path.read_bytes(), []

    def fill(dialog):
        named(dialog, "Name").setText("Pilot")
        click(dialog, "Create")
        seen.append(words(dialog))

    pick(project.path)
    expect(fill)
    click(window, "New project")

    assert "never replaces" in seen[0]
    assert project.path.read_bytes() == before


def test_settings_change_languages_limits_guidelines_and_questions(window, project):
    add_topic(project)
    pane = open_pane(window, project.path, "Translate")

    def fill(dialog):
        tabs = dialog.findChild(QTabWidget)
        named(dialog, "English longest").setValue(100)
        adding = named(dialog, "Add a language…")
        adding.choose("el")
        adding.activated.emit(0)
        tabs.setCurrentIndex(3)
        named(dialog, "Translators").setPlainText("Keep <b>names</b>.")
        tabs.setCurrentIndex(4)
        next(a for a in dialog.findChildren(QAction) if "of your own" in a.text()).trigger()
        named(dialog, "Question's name").setText("Tone")
        click(dialog, "Keep")

    expect(fill)
    command(window, "Settings…")
    pane.choose_language("el")
    press(window, "F2")

    assert project.settings.languages["en"] == LengthRule(5, 100)
    assert [question.key for question in project.settings.questions] == ["or", "tone"]
    assert "Keep <b>names</b>." in words(pane)
    assert len(pane.open_document.rows) == 5


def test_a_language_with_work_in_it_cannot_be_removed(window, project):
    translate(project, add_topic(project)[1][0], "fr")
    window.open(project.path)
    seen = []

    def remove(dialog):
        named(dialog, "Remove French").click()
        click(dialog, "Keep")
        seen.append(words(dialog))

    expect(remove)
    command(window, "Settings…")

    assert "French already has work in it" in seen[0]
    assert "fr" in project.settings.languages


def test_work_is_done_as_a_named_person_who_can_ask_a_question(window, project):
    add_topic(project)
    pane = open_pane(window, project.path, "Summarize")
    write(window, "The organizer's draft")

    def answer(text, button):
        def step(dialog):
            write(dialog, text)
            click(dialog, button)

        return step

    expect(answer("Writer 1", "Add"), answer("Which ship?", "Ask"))
    person = window.workspace.person
    person.setCurrentIndex(person.count() - 1)
    person.activated.emit(person.currentIndex())
    press(window, "F4")

    assert (person.currentText(), pane.editor.text()) == ("Writer 1", "")
    assert [(e.asker, e.question) for e in questions.exchanges(project)] == [
        ("Writer 1", "Which ship?")
    ]


def test_the_help_sheet_lists_the_keys_of_the_pane_in_view(window, project):
    open_pane(window, project.path, "Translate")
    rows = []
    expect(lambda dialog: rows.extend(named(dialog, "Shortcuts").table.rows))
    press(window, "Shift+F1")

    assert ("Translate", "Next unfinished row", "Ctrl+U") in rows
    assert ("Everywhere", "Go to Grade", "Ctrl+5") in rows


@pytest.mark.parametrize("entry", PANES, ids=lambda entry: entry.title)
def test_help_opens_the_page_of_the_pane_in_view(window, project, entry):
    settings.change(project, replace(project.settings, work=CAMPAIGN_WORK))
    open_pane(window, project.path, entry.id)
    seen = []

    def read(dialog):
        page = named(dialog, "Manual page")
        seen.extend((page.name, page.textCursor().block().text()))

    expect(read)
    press(window, "F1")

    name, _, heading = entry.manual.partition("#")
    assert seen[0] == name
    assert seen[1] == entry.title or not heading


def test_long_pauses_are_left_out_of_active_time():
    moments = iter([0, 10, 25.5, 1000, 1004, 1004.75])
    clock = Clock(lambda: next(moments))
    for _ in range(4):
        clock.tick()

    assert clock.take() == 29  # 10 + 15.5 + 4
    assert clock.take() == 1  # the half second left over, and 0.75


STARTED = """
import sys
from pathlib import Path
import annotator.cli
from annotator.gui import launch
from annotator.gui.window import Window

launch.application()
window = Window()
window.open(Path(sys.argv[1]))
window.show()
print(*{"numpy", "scipy", "nltk", "gensim", "matplotlib"} & set(sys.modules))
window.close()
"""


def test_no_heavy_library_is_imported_before_the_window_is_up(sample):
    done = subprocess.run([sys.executable, "-c", STARTED, sample], capture_output=True, text=True)

    assert (done.returncode, done.stdout.strip()) == (0, ""), done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks screens and libraries")
def test_without_a_screen_or_qts_libraries_the_command_says_what_to_do(tmp_path):
    blank = {"QT_QPA_PLATFORM": "", "DISPLAY": "", "WAYLAND_DISPLAY": ""}
    assert "no screen" in run_process(check=False, **blank).stderr

    (tmp_path / "libxcb-cursor.so.0").write_text("not a library")
    broken = run_process(
        check=False, **blank | {"DISPLAY": ":9999", "LD_LIBRARY_PATH": str(tmp_path)}
    )
    assert broken.returncode == 1
    assert "sudo apt install" in broken.stderr and "libxcb-cursor0" in broken.stderr


def test_preparing_the_other_panes_leaves_the_keyboard_and_the_keys_alone(window, project):
    settings.change(project, replace(project.settings, work=CAMPAIGN_WORK))
    add_topic(project)
    pane = open_pane(window, project.path, "Summarize")
    window.workspace.prepare_panes()
    wait_until(lambda: len(window.findChildren(Pane)) == len(PANES))
    write(window, "A ship sank near the port.")
    press(window, "Ctrl+Return")

    assert pane.queue.progress.text() == "1 of 1 done"
    assert window.workspace.show_pane("translate").open_document.row.source == "Ship sinks"
