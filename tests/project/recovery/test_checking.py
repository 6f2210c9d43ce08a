"""Check finds each kind of damage, and salvage makes a sound file of what is left."""

import random
import shutil

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Term
from annotator.domain.errors import AnnotatorError
from annotator.domain.work import Revision, Slot, State
from annotator.project.campaign import assignments
from annotator.project.records import backups, documents
from annotator.project.records.handle import Project
from annotator.project.recovery import checking, salvaging
from annotator.project.translation import links
from tests import mishaps
from tests.campaign import (
    TEXTS,
    add_system,
    add_topic,
    grade,
    new_project,
    row_slots,
    summarize,
    translate,
)
from tests.mishaps import sql
from tests.volunteers import add_orders, finished_packet, hire, work_in

LONG = "Long " + "कहानी " * 2000  # a revision that spans pages


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    texts = (*TEXTS, "Many\nMarch 20, 2005\n" + "".join(f"Boat {n} sank. " for n in range(60)))
    with new_project(tmp_path_factory.mktemp("original") / "p.multiling") as project:
        topic, held = add_topic(project, texts=texts)
        for document in held:
            translate(project, document, "fr")
        for text in ("First try.", "Second try.", LONG):
            summarize(project, topic, "en", text)
        grade(project, add_system(project, "S1", topic, "en", "A ship sank."), 4)
        add_orders(project, topic)
    return project.path


@pytest.fixture
def path(original, tmp_path):
    return shutil.copy(original, tmp_path / "p.multiling")


def back_up(path):
    with Project.open(path) as project:
        backups.back_up(project, "automatic")


def salvaged(path):
    before, new = path.read_bytes(), path.with_name("new.multiling")
    new.unlink(missing_ok=True)
    said = "\n".join(salvaging.salvage(path, new).lines)
    assert (checking.check(new).faults, path.read_bytes()) == ((), before)
    return new, said


def french(path):
    with Project.open(path) as project, project.read() as tx:
        held = documents.of_topic(tx, tx.find(Slot).topic_id)
        return sorted(reading.text for reading in documents.readings(tx, held, "fr"))


HARM = {
    "UPDATE revisions SET body = replace(body, 'Second', 'Other')": "not as it was written",
    "UPDATE revisions SET body = '{' WHERE body LIKE '%Long%'": "not as it was written",
    "UPDATE revisions SET parents = 'x' WHERE rowid = 1": "cannot be read",
    "DELETE FROM revisions WHERE body LIKE '%First%'": "earlier revision is missing",
    "DELETE FROM revisions WHERE body LIKE '%Long%'": "does not follow from the revisions",
    "UPDATE slots SET state = 'draft' WHERE kind = 'grade'": "does not follow from the revisions",
    "DELETE FROM slots WHERE kind = 'summary'": "Missing slots",
    "DELETE FROM topics": "Missing topics",
    "DELETE FROM sentences WHERE text LIKE 'Twelve%'": 'missing or altered: "Ship sinks"',
    "DELETE FROM segments WHERE position = 4": "do not match the sentences",
    "UPDATE people SET roles = '[7]'": "cannot be read",
    "DELETE FROM about WHERE name = 'settings'": "cannot be read",
    "DROP TABLE glossary": "cannot be read",
}


@pytest.mark.parametrize(("statement", "fault"), HARM.items())
def test_each_harm_is_found_and_made_good_from_a_backup(original, path, statement, fault):
    back_up(path)
    sql(path, statement)
    assert fault in "\n".join(checking.check(path).faults)

    new, _ = salvaged(path)
    assert (work_in(new), french(new)) == (work_in(original), french(original))


def test_files_made_by_ordinary_work_are_sound(path):
    with Project.open(path) as project:
        with project.read() as tx:
            first = documents.of_topic(tx, tx.find(Slot).topic_id)[0]
            sentences = documents.sentences_of(tx, first.id)
        links.rewrite_source(project, [sentences[2].id], ["A ship sank.", "It was near."])
        links.split_row(project, row_slots(project, first, "fr")[0].id, 1, 2)
        [person] = hire(project, "translator", 1, ("en", "fr"), also=("summarizer", "judge"))
        assignments.assign(project)
        packet = finished_packet(project, person)

    assert checking.check(path).faults == checking.check(packet).faults == ()
    assert work_in(salvaged(packet)[0]) == work_in(packet)


@pytest.mark.parametrize("table", ["revisions", "slots", "segments", "topics", "documents"])
def test_without_a_backup_a_lost_table_costs_no_revision(original, path, table):
    mishaps.wipe_table(path, table)
    new, said = salvaged(path)

    assert (work_in(new)[0], french(new)) == (work_in(original)[0], french(original))
    assert f"Not all {table} could be read" in said


def test_work_since_the_backup_is_kept_and_nothing_deleted_comes_back(path):
    with Project.open(path) as project:
        with project.write() as tx:
            tx.put([Term("fr", "ship", "navire")])
        backups.back_up(project, "automatic")
        with project.write() as tx:
            tx.delete(Term)
        topic, _ = add_topic(project, "Later")
        summarize(project, topic, "en", "Written since.")
    before = work_in(path)
    mishaps.wipe_table(path, "topics")
    new, said = salvaged(path)

    assert work_in(new) == before
    assert not sql(new, "SELECT * FROM glossary")
    assert "Took 1 row of topics from a backup" in said
    assert "The name of 1 topic is lost" in said


def test_a_lost_revision_is_told_and_its_neighbours_are_left_to_settle(path):
    path.write_bytes(path.read_bytes().replace(b"Second try", b"Sec0nd try"))
    new, said = salvaged(path)

    assert "1 earlier revision went missing" in said
    assert [s.state for s in work_in(new)[1] if s.kind is Kind.SUMMARY] == [State.FORKED]


def test_words_whose_task_is_lost_go_to_a_text_file(path):
    for table in ("slots", "segments"):
        mishaps.wipe_table(path, table)
    new, said = salvaged(path)

    aside = new.with_name("new - texts without a place.txt")
    assert aside.name in said
    assert "fr 61." in aside.read_text("utf-8")


@pytest.mark.parametrize("seed", range(4))
def test_random_damage_is_found_and_no_backed_up_revision_is_lost(original, path, seed):
    back_up(path)
    dice, content = random.Random(seed), path.read_bytes()
    if seed % 2:
        path.write_bytes(content[: dice.randrange(len(content) - mishaps.PAGE)])
    else:
        for number in dice.sample(range(1, len(content) // mishaps.PAGE + 1), 4):
            mishaps.overwrite_page(path, number, dice.randbytes(mishaps.PAGE))

    assert checking.check(path).faults
    with Project.open(salvaged(path)[0]) as project, project.read() as tx:
        assert set(tx.all(Revision)) == work_in(original)[0]


def test_salvage_never_overwrites(path):
    with pytest.raises(AnnotatorError, match="already exists"):
        salvaging.salvage(path, path)
