import json
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QCheckBox

from annotator.domain.study_texts import with_wordings
from annotator.project.campaign import assignments
from annotator.project.records import settings
from tests import campaign
from tests.gui.driving import click, expect, named
from tests.volunteers import finish, hire, packet_for


@pytest.fixture
def known_owner():
    """Here nobody is."""


@pytest.fixture
def project(tmp_path):
    with campaign.new_project(tmp_path / "pilot.multiling") as made:
        campaign.add_topic(made)
        yield made


def test_whose_packet_it_is_is_confirmed_once(window, project):
    first, second = hire(project, "summarizer", 2, ["en"])
    assignments.assign(project)
    said = expect("That is not me", "I am Summarizer 1")
    window.open(packet_for(project, second, "theirs"))
    assert window.session is None
    assert "made for Summarizer 2" in said[0]

    for path in [packet_for(project, first)] * 2:
        window.open(path)
        assert window.session.person_id == first.id
        window.close_file()


def test_consent_comes_first_and_again_when_it_changes(window, project, qtbot, tmp_path):
    shown = []

    def agree(dialog):
        assert not dialog.primary.isEnabled()
        shown.append(named(dialog, "Consent").toPlainText())
        dialog.findChild(QCheckBox).click()
        click(dialog, "Go on")

    first, second = hire(project, "summarizer", 2, ["en", "fr"])
    assignments.assign(project)
    finish(project, second)
    asking = replace(project.settings, consent="You may <b>stop</b>.")
    settings.change(project, with_wordings(asking, "fr", {"consent": "Vous pouvez arrêter."}))
    before = (path := packet_for(project, first)).read_bytes()
    expect("I am", "Cancel", agree)
    window.open(path)
    assert (window.session, path.read_bytes()) == (None, before)
    for _ in range(2):
        window.open(path)
        window.session.do(finish, first)
        window.close_file()
    assert shown == ["Vous pouvez arrêter."]
    campaign.run("merge", project.path, path)

    campaign.run("settings", project.path, "consent=You may stop at any time.")
    assert "accepted the earlier version" in campaign.run("people", "list", project.path).stdout
    campaign.run("export", project.path, out := tmp_path / "out")
    card = (out / "README.md").read_text("utf-8")
    assert "| 1 | You may &lt;b&gt;stop&lt;/b&gt;. |" in card
    assert "| None on record | 1 |" in card

    window.open(path)
    said = expect("Merge", agree)
    window.take_files([packet_for(project, first, "newer")])
    qtbot.waitUntil(lambda: len(shown) == 2)
    assert ("has changed this text" in said[1], shown[1]) == (True, "You may stop at any time.")
    window.close_file()
    campaign.run("merge", project.path, path)
    listed = json.loads(campaign.run("people", "list", project.path, "--json").stdout)
    assert [it["consent"] and it["consent"]["is_current"] for it in listed] == [None, True, None]
