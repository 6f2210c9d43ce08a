import shutil
from dataclasses import replace

import pytest

from annotator.domain.bodies import Kind, Note
from annotator.domain.catalogue import MemoryEntry, Reading, Term
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.settings import Role
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.summary import Summary
from annotator.domain.work import Revision, Slot
from annotator.formats.files.reading import InputFile
from annotator.formats.translations.tmx import write_tmx
from annotator.project.campaign import assignments, queues
from annotator.project.importing import imports
from annotator.project.packets import merging, sending
from annotator.project.records import documents, people, settings, slots, systems, work
from annotator.project.records.handle import ORGANIZER, Project
from annotator.project.translation import cat_files, memory
from annotator.store import database
from tests import campaign
from tests.volunteers import (
    add_orders,
    finish,
    finished_packet,
    held,
    hire,
    packet_for,
    sql,
)


@pytest.fixture
def project(tmp_path):
    with campaign.new_project(tmp_path / "pilot.multiling") as made:
        yield made


@pytest.fixture
def translator(project):
    campaign.add_topic(project)
    [person] = hire(project, "translator", 1)
    assignments.assign(project)
    return person


@pytest.fixture
def graded(project, monkeypatch):
    """A grader, beside another who has graded everything. Deleted rows would stay in the bytes."""
    monkeypatch.setattr(database, "_PRAGMAS", (*database._PRAGMAS, "secure_delete=OFF"))
    topic, _ = campaign.add_topic(project)
    settings.change(project, replace(project.settings, description="Entrants: Zeppelin"))
    for number, name in enumerate(("Zeppelin", "Quokka", "Xylograph")):
        campaign.add_system(project, name, topic, "en", f"Machine text {number}.")
    author = people.add(project, "Summarizer 1", ["en"], [Role.SUMMARIZER])
    campaign.summarize(project, topic, "en", "Human text.", author.id)
    grader, other = hire(project, "grader", 2, ["en"])
    assignments.assign(project)
    for slot in held(project, other):
        work.submit(project, slot, Grade(2, flag="SomebodyElsesFlag"), other.id)
    note = slots.personal_slot(Kind.NOTE, other.id, "en", topic.id)
    work.submit(project, note, Note("SomebodyElsesNote"), other.id)
    return grader


def test_a_graders_packet_names_no_system_no_author_and_no_other_grade(project, graded):
    data = packet_for(project, graded).read_bytes()
    with project.read() as tx:
        foreign = [slot for slot in tx.all(Slot) if slot.owner not in ("", graded.id)]
        secrets = [tx.identity.secret, "SomebodyElses", '"overall"', *tx.values(Revision, "id")]
    secrets += [slot.id for slot in foreign]
    others = [
        person for person in people.everyone(project) if person.id not in (graded.id, ORGANIZER)
    ]
    secrets += [
        text for row in (*others, *systems.all_systems(project)) for text in (row.id, row.name)
    ]
    home = project.path.read_bytes()
    assert all(secret.encode() in home for secret in secrets)
    assert [secret for secret in secrets if secret.encode() in data] == []
    assert all(text in data for text in (b"Human text.", b"Machine text 2.", b"Twelve sailors"))


def test_renaming_and_reordering_the_systems_changes_no_byte_of_it(
    project, graded, tmp_path, monkeypatch
):
    monkeypatch.setattr("annotator.project.packets.sending._next_serial", lambda last: last + 1)
    twin = tmp_path / "twin.multiling"
    shutil.copy(project.path, twin)
    for table in ("systems", "system_summaries", "items", "slots", "assignments"):
        sql(
            twin,
            f"CREATE TEMP TABLE t AS SELECT * FROM {table} ORDER BY rowid DESC;"
            f"DELETE FROM {table}; INSERT INTO {table} SELECT * FROM t",
        )
    with Project.open(twin) as renamed:
        for number, system in enumerate(reversed(systems.all_systems(renamed))):
            systems.rename(renamed, system.id, f"A{number}")
        assert (
            packet_for(renamed, graded, "b").read_bytes()
            == packet_for(project, graded).read_bytes()
        )


def test_a_judge_gets_no_sources(project):
    add_orders(project, campaign.add_topic(project)[0])
    judge = hire(project, "judge", 2)[1]
    assignments.assign(project)
    data = packet_for(project, judge).read_bytes()
    assert b"Ensuite." in data
    assert not any(word in data for word in (b"Ship sinks", b"sailors", b"POT"))


def test_a_summarizer_reads_the_translation_without_its_history(project, translator):
    finish(project, translator)
    [writer] = hire(project, "summarizer", 1)
    assignments.assign(project)
    with Project.open(packet_for(project, writer)) as packet, packet.read() as tx:
        [task] = queues.items(packet, writer.id, Kind.SUMMARY, "fr")
        expected = documents.read_topic(project, task.topic.id, "fr")
        assert documents.read_topic(packet, task.topic.id, "fr") == expected
        assert (tx.count(Reading, language="en"), tx.count(Revision)) == (2, 0)


def test_the_glossary_and_only_the_matching_memory_travel(project, translator):
    term = Term("fr", "wreck", "épave")
    near = MemoryEntry("1", "fr", "Divers found the ship.", "Des plongeurs…", "old.tmx")
    memory.set_glossary(project, "fr", [term])
    with project.write() as tx:
        tx.put([near, MemoryEntry("2", "fr", "Nothing alike at all here.", "Rien.", "old.tmx")])
    with Project.open(packet_for(project, translator)) as packet:
        assert (memory.glossary(packet, "fr"), [*memory.entries(packet.read, "fr")]) == (
            [term],
            [near],
        )


def test_an_unsubmitted_model_summary_reaches_no_grader(project):
    topic, _ = campaign.add_topic(project)
    answer = campaign.summarize(project, topic, "en", "First version.")
    [grader] = hire(project, "grader", 1, ["en"])
    assignments.assign(project)
    reopened = answer.revised(Summary("Half rewritten"), ORGANIZER, submitted=False)
    work.save(project, [work.Edit(answer.slot, reopened.heads[0])])
    assert b"Half rewritten" not in packet_for(project, grader).read_bytes()
    campaign.summarize(project, topic, "en", "Second version.")
    data = packet_for(project, grader, "newer").read_bytes()
    assert b"Second version." in data
    assert b"Half rewritten" not in data


def test_sending_replaces_an_earlier_packet_but_never_unmerged_work(project, translator):
    packet_for(project, translator)
    path = finished_packet(project, translator)
    with pytest.raises(AnnotatorError, match="may hold work that is not merged"):
        packet_for(project, translator)
    with pytest.raises(AnnotatorError, match="is the file that you work in"):
        sending.send(project, translator, project.path, overwrite=True)
    assert merging.merge(project, [path])[0].new.total() == 9


def test_names_that_make_the_same_file_name_get_a_packet_each(project, tmp_path):
    campaign.add_topic(project)
    for name in ("../A/B", "../a:b"):
        people.add(project, name, ["fr"], [Role.TRANSLATOR])
    assignments.assign(project)
    written = sending.send_all(project, tmp_path / "out")
    assert len(written) == 2
    assert set((tmp_path / "out").iterdir()) == set(written)


def test_a_newer_packet_keeps_the_memory_that_the_volunteer_imported(project, translator):
    own = write_tmx("en", [("1", {"en": "My own.", "fr": "La mienne."})])
    with Project.open(packet_for(project, translator)) as packet:
        cat_files.import_files(packet, [InputFile.of("own.tmx", own)], translator.id)
        assert merging.merge(packet, [packet_for(project, translator, "newer")])[0].changed
        assert [entry.target for entry in memory.entries(packet.read, "fr")] == ["La mienne."]


def test_the_article_pool_stays_at_home(project, translator, tmp_path):
    (tmp_path / "pool.csv").write_text("title,date,text\nUnchosen,2005-03-03,Unchosen news.\n")
    imports.import_files(project, [tmp_path / "pool.csv"], "articles")
    assert b"Unchosen" in project.path.read_bytes()
    assert b"Unchosen" not in packet_for(project, translator).read_bytes()


def test_no_packet_replaces_a_project(project, translator, tmp_path):
    campaign.new_project(other := tmp_path / "other.multiling").close()
    before = other.read_bytes()
    with pytest.raises(AnnotatorError, match="is a project"):
        sending.send(project, translator, other, overwrite=True)
    assert other.read_bytes() == before
