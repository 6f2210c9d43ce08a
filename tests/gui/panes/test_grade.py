from dataclasses import replace

import pytest
from PySide6.QtWidgets import QLineEdit, QPushButton

from annotator.domain.bodies import Kind
from annotator.domain.study.questionnaire import overall_and
from annotator.domain.tasks.grade import Grade
from annotator.domain.work import State
from annotator.project.campaign import queues
from annotator.project.records import people, settings, work
from annotator.project.records.handle import ORGANIZER
from tests.campaign import add_system, add_topic, new_project, summarize
from tests.gui.driving import click, expect, open_pane, press, settle, words, write


@pytest.fixture
def project(tmp_path):
    with new_project(tmp_path / "p.multiling") as project:
        topic, _ = add_topic(project)
        add_system(project, "secretsystem", topic, "en", "By a machine.")
        add_system(project, "othersystem", topic, "en", "By another.")
        summarize(project, topic, "en", "By a person.", people.add(project, "Secret Writer").id)
        summarize(project, topic, "en", "My own.")
        yield project


def start(window, project):
    pane = open_pane(window, project.path, "Grade")
    click(pane, "I have read the documents")
    return pane


def stored(window, project):
    settle(window)
    tasks = queues.items(project, ORGANIZER, Kind.GRADE, "en")
    return [(work.load(project, task.slot).read(Grade), task.slot.state) for task in tasks]


def test_no_grade_is_taken_before_the_sources_are_confirmed_as_read(window, project):
    pane = open_pane(window, project.path, "Grade")
    press(window, "3")
    assert not pane.summary.isVisible()
    assert {state for _, state in stored(window, project)} == {State.EMPTY}

    press(window, "Ctrl+Return")
    assert pane.summary.isVisible()


def test_one_key_grades_and_moves_on_and_the_grader_can_go_back(window, project):
    pane, seen = start(window, project), []
    for key in "543":
        seen.append(pane.summary.text())
        assert "ecret" not in words(window) and "system" not in words(window)
        press(window, key)
    press(window, "Alt+Up", "1")

    assert sorted(seen) == ["By a machine.", "By a person.", "By another."]
    assert [grade.overall for grade, _ in stored(window, project)] == [5, 1, 3]
    assert pane.queue.progress.text() == "3 of 3 done"


def test_a_click_grades_too_and_skipping_gives_no_grade(window, project):
    pane = start(window, project)
    click(pane, "Skip")
    click(pane, "4  Good")

    assert stored(window, project)[:2] == [(Grade(), State.EMPTY), (Grade(4), State.DONE)]


def test_digits_typed_into_the_search_do_not_grade(window, project):
    pane = start(window, project)
    press(window, "Ctrl+F", "4")

    assert pane.reader.search.text() == "4"
    assert stored(window, project)[0] == (Grade(), State.EMPTY)


def test_a_summary_is_flagged_with_a_reason(window, project):
    start(window, project)

    def reason(dialog):
        dialog.findChild(QLineEdit).setText("Wrong language")
        click(dialog, "Flag")

    expect(reason)
    press(window, "F9")

    assert stored(window, project)[0] == (Grade(flag="Wrong language"), State.DONE)


def test_further_criteria_take_one_key_each(window, project):
    settings.change(
        project,
        replace(project.settings, questions=overall_and([("fluency", ""), ("coherence", "")])),
    )
    start(window, project)
    press(window, "5", "4", "3", "2", "Alt+Down")

    assert stored(window, project)[:2] == [
        (Grade(5, {"fluency": 4, "coherence": 3}), State.DONE),
        (Grade(2), State.DRAFT),
    ]


def test_a_topics_grades_are_reviewed_together_and_changed(window, project):
    pane = start(window, project)
    press(window, "2", "5", "3")

    def lower_the_best(dialog):
        buttons = dialog.findChildren(QPushButton)
        next(b for b in buttons if b.accessibleName().startswith("Overall: 4")).click()

    expect(lower_the_best)
    press(window, "F3")

    assert [grade.overall for grade, _ in stored(window, project)] == [2, 4, 3]
    assert pane.queue.list.item(2).text() == "Summary 2 · 4"


def test_a_grade_goes_stale_when_its_summary_changes(window, project):
    pane = start(window, project)
    press(window, "4", "4", "4")
    settle(window)
    add_system(project, "secretsystem", pane.task.topic, "en", "Changed.")
    window.session.announce()
    assert pane.queue.progress.text() == "2 of 3 done"

    pane.open(pane.queue.next_open())
    assert "has changed since you graded" in words(pane)
    press(window, "Ctrl+Return")
    assert {state for _, state in stored(window, project)} == {State.DONE}


def test_someone_still_writing_a_summary_sees_none_of_that_topic(window, project):
    open_pane(window, project.path, "Summarize")
    write(window, "More ")
    pane = window.workspace.show_pane("grade")

    assert pane.empty.isVisible()
