"""Compare, Mark errors and the practice round, by keyboard."""

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.tasks.comparison import Preference, Winner
from annotator.domain.tasks.marking import Mark, Marking
from annotator.domain.work import State
from annotator.project.campaign import assignments
from annotator.project.records import work
from tests.gui.driving import click, expect, named, open_pane, press, settle, words, write
from tests.judging import study
from tests.volunteers import packet_for


def packet(tmp_path, kind, **options):
    project, [grader] = study(tmp_path / "p.multiling", (kind,), 1, 1, **options)
    with project:
        assignments.assign(project)
        return packet_for(project, grader)


def stored(window, slot, body):
    settle(window)
    answer = work.load(window.session.project, slot)
    return answer.read(body), answer.state


def test_one_key_compares_and_moves_on_and_undo_takes_it_back(window, tmp_path):
    pane = open_pane(window, packet(tmp_path, Kind.COMPARISON), "Compare")
    first = pane.task.slot
    press(window, "1")
    assert stored(window, first, Preference)[1] is State.EMPTY  # the documents come first
    press(window, "Ctrl+Return", "Ctrl+K")
    write(window, "Shorter, 2 facts")
    press(window, "Return", "3")

    assert stored(window, first, Preference) == (
        Preference(Winner.RIGHT, "Shorter, 2 facts"),
        State.DONE,
    )
    assert pane.task.slot.id != first.id and pane.views[0].text() != pane.views[1].text()
    press(window, "Ctrl+Z")
    assert stored(window, first, Preference) == (Preference(None, "Shorter, 2 facts"), State.DRAFT)


@pytest.mark.parametrize(
    ("language", "text", "keys", "start", "marked"),
    [
        ("en", "👩‍👧 🚢 ships sank here.", ["Right"] * 4 + ["Ctrl+Shift+Right"], 6, "ships"),
        ("he", "🚢 הספינה טבעה היום.", ["Left"] * 2 + ["Ctrl+Shift+Left"], 2, "הספינה"),
        ("zh", "𠮷船沉了。水手获救。", ["Ctrl+Down", "S"], 5, "水手获救。"),
    ],
)
def test_errors_are_marked_by_keyboard_in_code_points(
    window, tmp_path, language, text, keys, start, marked
):
    path = packet(tmp_path, Kind.MARKING, language=language, text=lambda *_: text)
    pane = open_pane(window, path, "Mark errors")
    slot = pane.task.slot
    press(window, "Ctrl+Return", *keys, "2", "Ctrl+Return")
    assert pane.task.slot.id == slot.id  # it has no severity yet
    press(window, "2", "Ctrl+Return")

    mark = Mark(start, marked, "contradiction", "major")
    assert stored(window, slot, Marking) == (Marking((mark,)), State.DONE)
    assert text[mark.start : mark.end] == marked


def test_a_mark_is_linked_changed_and_removed_and_no_errors_is_said_outright(window, tmp_path):
    pane = open_pane(window, packet(tmp_path, Kind.MARKING), "Mark errors")
    slot = pane.task.slot
    press(window, "Ctrl+Return", "Ctrl+Return")
    assert stored(window, slot, Marking)[1] is State.EMPTY
    press(window, "S", "1", "1")
    settle(window)
    press(window, "Ctrl+E", "Ctrl+L", "3", "2", "0")
    [mark] = pane.body().marks
    assert (mark.category, mark.severity) == ("repetition", "major")
    assert mark.source.text == "A ship sank near the port."
    press(window, "Del", "Ctrl+Z")
    assert pane.body().marks == (mark,)
    press(window, "Ctrl+J", "Del", "0")

    assert stored(window, slot, Marking) == (Marking(clean=True), State.DONE)


def test_marks_follow_their_words_into_a_changed_summary():
    marks = Mark(2, "ship", "grammar"), Mark(7, "sank", "grammar")
    assert Marking(marks).within("A big ship rose. A ship") == [Mark(6, "ship", "grammar")]


def test_practice_is_picked_in_the_pane_done_first_and_explained(window, tmp_path):
    project, [grader] = study(tmp_path / "p.multiling", (Kind.GRADE,), 1, 1)
    with project:
        assignments.assign(project)
        pane = open_pane(window, project.path, "Grade")
        press(window, "Ctrl+Return", "2", "Alt+Up")

        def explain(dialog):
            assert "Overall: 2 (Poor)" in words(dialog)
            named(dialog, "Explanation").setFocus()
            write(dialog, "It <b>misses</b> the wreck.")
            click(dialog, "Use for practice")

        expect(explain)
        click(pane, "Use for practice")
        window.close_file()
        pane = open_pane(window, packet_for(project, grader), "Grade")
    press(window, "Alt+Down", "4")
    assert "The practice round comes first." in words(pane)
    press(window, "Ctrl+Return", "Ctrl+Return")
    assert pane.heading.text() == "Practice 1" and not pane.feedback.isVisible()
    press(window, "5")
    assert pane.heading.text() == "Practice 1" and pane.feedback.isVisible()
    assert pane.feedback.text().endswith("Overall: 2 (Poor)\nWhy\nIt <b>misses</b> the wreck.")
    press(window, "Ctrl+Return")

    assert pane.heading.text() == "Summary 1" and not pane.feedback.isVisible()
    assert pane.queue.progress.text() == "1 of 4 done"
