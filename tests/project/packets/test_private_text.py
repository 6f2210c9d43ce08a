"""What people write for themselves, or for the organizer, goes no further."""

import pytest

from annotator.domain.bodies import Kind, Note
from annotator.domain.catalogue import MemoryEntry
from annotator.project.campaign import assignments
from annotator.project.packets import merging, sending
from annotator.project.records import slots, work
from annotator.project.records.handle import Project
from annotator.project.recovery import checking
from annotator.project.topics import topics
from annotator.project.translation import memory
from annotator.store import database
from tests import campaign
from tests.volunteers import finished_packet, hire, packet_for


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_PRAGMAS", (*database._PRAGMAS, "secure_delete=OFF"))
    with campaign.new_project(tmp_path / "pilot.multiling") as made:
        yield made


def note_in(project, person, topic, text, draft=False):
    slot = slots.personal_slot(Kind.NOTE, person.id, "en", topic.id)
    answer = work.load(project, slot).revised(Note(text), person.id, submitted=not draft)
    work.save(project, [work.Edit(slot, answer.heads[0], draft=draft)])


def test_notes_stay_on_the_volunteers_machines(project, tmp_path):
    topic, _ = campaign.add_topic(project)
    [writer] = hire(project, "summarizer", 1, ["en"])
    assignments.assign(project)
    note_in(project, writer, topic, "HeldAlready")
    working, laptop = finished_packet(project, writer), packet_for(project, writer, "laptop")
    with Project.open(working) as packet:
        for text in ("PrivateOld" * 500, "PrivateNew", "PrivateDraft"):
            note_in(packet, writer, topic, text, draft="Draft" in text)
        with packet.write() as tx:
            tx.put([MemoryEntry("1", "fr", "PrivateMemory", "x", memory.IMPORTED)])
        sending.send_back(packet, returned := tmp_path / "return.multiling")

    assert b"Private" not in returned.read_bytes()
    assert not checking.check(returned).faults
    reports = merging.merge(project, [returned, working])
    assert [str(report).partition(": ")[2] for report in reports] == [
        "new: 1 model summary.",
        "nothing new; 1 answer already there.",
    ]
    assert b"Private" not in project.path.read_bytes()
    assert b"HeldAlready" in project.path.read_bytes()
    campaign.run("merge", laptop, working)
    assert b"PrivateNew" in laptop.read_bytes()


def test_participants_get_no_topic_that_is_not_open(project, tmp_path):
    campaign.add_topic(project)
    closed = topics.create(project, "Embargoed")
    with project.write() as tx:
        article = campaign.Article("a", "Embargoed", None)
        topics.put_document(tx, closed.id, article, "Embargoed news.", 0)
    campaign.run("export", project.path, out := tmp_path / "out", "--participants")

    data = b"".join(path.read_bytes() for path in out.rglob("*") if path.is_file())
    assert b"Twelve sailors" in data
    assert b"Embargoed" not in data
    named = ("--participants", "--topics", closed.code)
    refused = campaign.run("export", project.path, tmp_path / "other", *named, check=False)
    assert "open for work, and not M001" in refused.stderr
