import json

import pytest

from annotator.domain.catalogue import Person
from annotator.project.campaign import questions
from annotator.project.records.handle import Project
from tests import campaign
from tests.campaign import run
from tests.volunteers import finish, held


@pytest.fixture
def file(tmp_path):
    with campaign.new_project(tmp_path / "pilot.multiling") as project:
        campaign.add_topic(project)
    return project.path


def test_work_goes_out_and_comes_back(file, tmp_path):
    run("people", "add", file, "מתרגם 1", "--languages", "French", "--roles", "Translator")
    assigned = run("assign", file)
    assert "Gets 2 documents (33 words)" in assigned.stdout
    assert "Add 3 summarizers." in assigned.stderr
    packet, junk = tmp_path / "packet.multiling", tmp_path / "junk.multiling"
    run("send", file, "--to", "מתרגם 1", "--out", packet)
    with Project.open(packet) as working, working.write() as tx:
        [person] = tx.all(Person)
        finish(working, person)
        questions.ask(working, person.id, held(working, person)[0], "Which port?")
    junk.write_bytes(packet.read_bytes()[:5000])
    merged = run("merge", file, packet, junk, check=False)
    assert merged.returncode == 1
    assert "new: 9 translated sentences and 1 question" in merged.stdout
    assert merged.stderr.startswith("Error: junk.multiling is damaged or incomplete.")
    status = json.loads(run("status", file, "--json").stdout)
    assert (status["languages"], status["topics"], status["documents"]) == (2, 1, 4)
    assert status["progress"]["fr"]["translation"] == {"done": 33, "total": 33}
    with Project.open(file) as project:
        [asked] = questions.exchanges(project)
    assert "Brest" in run("questions", file, "--reply-to", asked.id[:8], "--text", "Brest").stdout


def test_people_come_from_a_table_whole_or_not_at_all(file, tmp_path):
    table = tmp_path / "people.csv"
    rows = "Name;Languages;Roles\nTranslator 1;fr;translator\nTranslator 2;French;translator\n"
    table.write_text(rows + "Grader 1;el;grader\n")
    refused = run("people", "import", file, table, check=False).stderr
    assert "people.csv, row 4: Greek is not a language of pilot.multiling" in refused
    table.write_text(rows + "translator 1;en;grader\n")
    assert "Added 2 people and updated 0" in run("people", "import", file, table).stderr
    assert json.loads(run("people", "list", file, "--json").stdout)[1] == {
        "name": "Translator 1",
        "languages": ["fr", "en"],
        "roles": ["translator", "grader"],
        "active": True,
        "cap": 0,
        "former_names": [],
    }
    run("assign", file)
    moved = run("reassign", file, "--from", "Translator 2", "--to", "Translator 1")
    assert "Moved 1 task" in moved.stderr
    run("people", "edit", file, "Translator 2", "--inactive")
    written = run("send", file, "--all", "--out", tmp_path / "post").stdout.splitlines()
    assert written == [
        str(*(tmp_path / "post").glob("pilot - Translator 1 - packet 1 of 2*.multiling"))
    ]
