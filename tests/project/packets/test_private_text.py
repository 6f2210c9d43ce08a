"""What people write for themselves, or for the organizer, goes no further."""

import re

import pytest

from annotator.domain.bodies import Kind, Note
from annotator.domain.catalogue import Item, MemoryEntry
from annotator.domain.tasks.grade import Grade
from annotator.domain.work import FormerBasis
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


def test_flags_and_comments_are_exported_only_on_request(project, tmp_path):
    topic, _ = campaign.add_topic(project)
    item = campaign.add_system(project, "lead", topic, "en", "A ship sank.")
    [grader] = hire(project, "grader", 1, ["en"])
    with project.write() as tx:
        slot = campaign.answer_slot(tx, item, grader.id)
        work.submit(project, slot, Grade(4, flag="PrivateFlag", comment="PrivateWords"), grader.id)
    for name, options, private in (("public", [], 0), ("whole", ["--notes"], 2)):
        campaign.run("export", project.path, out := tmp_path / name, *options)
        data = b"".join(path.read_bytes() for path in out.rglob("*") if path.is_file())
        assert data.count(b"Private") == private
        campaign.run("import", project.path, out)
        assert len(work.history(project, slot.id)) == 1
    campaign.run("report", project.path, report := tmp_path / "report.html")
    results = campaign.run("results", project.path, "--json").stdout
    assert not re.search("Private[FW]|Grader 1", results + report.read_text("utf-8"))


def test_a_graders_packet_lays_all_summaries_out_alike(project):
    topic, _ = campaign.add_topic(project)
    campaign.summarize(project, topic, "en", " A ship sank.\n\nAll  live.")
    campaign.add_system(project, "lead", topic, "en", "First try.\nOf two lines.\n")
    [grader] = hire(project, "grader", 1, ["en"])
    assignments.assign(project)
    campaign.add_system(project, "lead", topic, "en", stored := "A ship sank.\nAll live.\n")
    with Project.open(finished_packet(project, grader)) as packet, packet.read() as tx:
        assert tx.values(Item, "text") == ["A ship sank. All live."] * 2
        assert tx.values(FormerBasis, "text") == ["First try. Of two lines."]

    assert merging.merge(project, [packet.path])[0].stale == 0
    with project.read() as tx:
        assert stored in tx.values(Item, "text")
