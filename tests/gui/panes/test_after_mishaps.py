"""What the window offers after a mishap."""

import pytest

from annotator.project.campaign import assignments
from annotator.project.packets import merging
from annotator.project.records import documents
from annotator.project.records.handle import Project
from annotator.project.results import judgements
from annotator.project.translation import links
from tests import campaign
from tests.gui.driving import click, command, expect, named, press, settle, words
from tests.volunteers import finished_packet, held, hire, packet_for


@pytest.fixture
def project(tmp_path):
    with campaign.new_project(tmp_path / "pilot.multiling", ()) as made:
        campaign.add_system(made, "ID1", campaign.add_topic(made)[0], "en", "All were saved.")
        yield made


def counted(project):
    with project.read() as tx:
        return len(judgements.grades(tx, "en"))


def test_a_newcomers_work_is_adopted_in_a_restored_file(window, project, qtbot, tmp_path):
    project.copy_to(restored := tmp_path / "restored.multiling")
    [grader] = hire(project, "grader", 1, ["en"])
    assignments.assign(project, release=True)
    window.open(restored)
    expect("Merge")
    window.take_files([finished_packet(project, grader)])
    pane = window.workspace.show_pane("overview")
    settle(window)
    pane.tabs.setCurrentWidget(pane.alerts)
    assert "Grader 1 sent 1 answer that this file did not ask for" in words(pane)
    said = expect("OK")
    click(pane, "Adopt")

    assert "Adopted 1 grade from Grader 1." in said[0]
    assert counted(window.session.project) == 1


def test_grading_is_released_by_a_tick(window, project, qtbot):
    [grader] = hire(project, "grader", 1, ["en"])
    window.open(project.path)

    def release(dialog):
        qtbot.waitUntil(lambda: "Nothing can be given out" in words(dialog))
        click(dialog, "Release grading")
        qtbot.waitUntil(dialog.primary.isEnabled)
        dialog.primary.click()

    expect(release)
    command(window, "Assign work…")
    assert len(held(project, grader)) == 1


def test_a_grader_is_shown_the_correction_and_confirms(window, project):
    [grader] = hire(project, "grader", 1, ["en"])
    assignments.assign(project, release=True)
    working = finished_packet(project, grader)
    with project.read() as tx:
        [first, _] = documents.of_topic(tx, held(project, grader)[0].topic_id)
        saved = documents.sentences_of(tx, first.id)[3]
    links.rewrite_source(project, [saved.id], ["Nobody survived."])
    with Project.open(working) as packet:
        merging.merge(packet, [packet_for(project, grader, "newer")])
    window.open(working)
    pane, shown = window.workspace.show_pane("grade"), []
    assert "A document was corrected after you answered" in words(pane)
    expect(lambda dialog: shown.append(named(dialog, "Change").toPlainText()))
    click(pane, "Show the change")
    assert "Twelve sailors" in shown[0]
    assert "Nobody survived" in shown[0]

    pane.entered()
    press(window, "Ctrl+Return")
    settle(window)
    merging.merge(project, [working])
    assert counted(project) == 1
