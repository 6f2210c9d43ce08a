import pytest

from annotator.project.campaign import assignments
from tests import campaign
from tests.gui.driving import expect
from tests.volunteers import hire, packet_for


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
