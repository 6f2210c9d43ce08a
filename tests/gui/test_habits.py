"""Keys and clicks that people make by habit must lose nothing, and decide nothing unseen."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from annotator.project.campaign import questions
from tests.campaign import add_system, add_topic, new_project
from tests.gui.driving import expect, hold, named, open_pane, press, wait_until, words, write


@pytest.fixture
def project(tmp_path):
    with new_project(tmp_path / "p.multiling", length=(1, 10)) as made:
        topic, _ = add_topic(made)
        for number in range(3):
            add_system(made, f"S{number}", topic, "en", f"Summary {number}.")
        yield made


def lines(pane):
    return [(line.text, line.state.value) for line in pane.queue.lines.values()]


def test_enter_accepts_a_dialog(window, project):
    def give_reason(dialog):
        write(dialog, "Wrong language")
        press(dialog, "Return")

    pane = open_pane(window, project.path, "Grade")
    expect(give_reason)
    press(window, "Ctrl+Return", "F9")

    assert lines(pane)[0] == ("Summary 1 · flagged", "done")


def test_escape_asks_before_it_drops_a_text(window, project):
    def ask(dialog):
        write(dialog, "ما معنى CNN؟")
        assert dialog.focusWidget().cursorRect().x() > dialog.width() / 2
        press(dialog, "Escape", "Ctrl+Return")

    open_pane(window, project.path, "Summarize")
    said = expect(ask, "Go back")
    press(window, "F4")

    assert "“Shipwreck”" in said[0]
    assert [asked.question for asked in questions.exchanges(project)] == ["ما معنى CNN؟"]


def test_a_held_key_answers_once(window, project):
    pane = open_pane(window, project.path, "Grade")
    press(window, "Ctrl+Return", "3")
    hold(window, "3")
    assert [state for _, state in lines(pane)] == ["done", "empty", "empty"]

    hold(window, "Alt+Down")
    assert pane.heading.text() == "Summary 3"


def test_escape_leaves_the_search_so_that_a_digit_grades(window, project):
    pane = open_pane(window, project.path, "Grade")
    press(window, "Ctrl+Return", "Ctrl+F", "Escape", "4")

    assert lines(pane)[0] == ("Summary 1 · 4", "done")


def test_typing_goes_on_after_the_notes_a_click_and_reopening(window, project):
    pane = open_pane(window, project.path, "Summarize")
    press(window, "F8", "F8")
    write(window, "One")
    [guideline] = [b for b in pane.findChildren(QPushButton) if b.text() == "Guideline"]
    QTest.mouseClick(guideline, Qt.MouseButton.LeftButton)
    write(window, " two")
    window.close_file()
    pane = open_pane(window, project.path, "Summarize")
    write(window, " three")

    assert named(pane, "Your summary").text() == "One two three"


def test_a_changed_answer_shows_as_a_draft_until_the_change_is_undone(window, project):
    pane = open_pane(window, project.path, "Summarize")
    write(window, "A ship sank.")
    press(window, "Ctrl+Return")
    write(window, "!")
    wait_until(lambda: lines(pane) == [("Shipwreck", "draft")])
    assert "It counts again after “Submit”" in words(window)

    press(window, "Backspace", "Ctrl+3")
    assert lines(pane) == [("Shipwreck", "done")]
    write(window, "Naufrage")
    wait_until(lambda: "Row 1 of 5 · Draft" in words(window))
