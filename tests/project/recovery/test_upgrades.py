"""A whole campaign as the first release left it. The expected values are what that printed."""

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from annotator.domain.errors import StorageError
from annotator.domain.study.settings import Role
from annotator.project.importing.credits import credit
from annotator.project.importing.plan import ImportReport
from annotator.project.packets import sending
from annotator.project.records import backups, people
from annotator.project.records.handle import Project
from annotator.project.recovery import checking
from annotator.store.tables import FORMAT
from tests import mishaps
from tests.campaign import new_project, run
from tests.exporting import table
from tests.format1 import FIXTURES, assert_kept, rows_of, schema
from tests.mishaps import sql
from tests.volunteers import work_in

ROLES = ("grader", "summarizer", "translator")
RETURNS = [f"return-{role}.multiling" for role in ROLES]
PROJECT, WORKING = Path("project.multiling"), Path("working-translator.multiling")


@pytest.fixture(autouse=True)
def campaign(tmp_path, monkeypatch):
    with zipfile.ZipFile(FIXTURES / "campaign.zip") as archive:
        archive.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)


def version(path):
    return sql(path, "PRAGMA user_version")[0][0]


def stored(name):
    return json.loads(Path(name).read_text("utf-8"))


def assert_status(path, name):
    now, then = json.loads(run("status", path, "--json").stdout), stored(name)
    counts = {key: value for key, value in then.items() if isinstance(value, int)}
    assert {key: now[key] for key in counts} == counts
    for language, stages in then["progress"].items():
        assert {stage: now["progress"][language][stage] for stage in stages} == stages


def test_every_file_is_upgraded_whole_after_a_backup():
    paths = sorted(Path().glob("*.multiling"))
    new_project(new := Path("new.multiling")).close()
    assert len(paths) == 9
    for path in paths:
        before = rows_of(path)
        Project.open(path).close()

        assert (version(path), checking.check(path).faults) == (FORMAT, ())
        assert_kept(before, path)
        backup = backups.of_file(path)[0]
        assert (backup.reason, version(backup.path)) == ("before an upgrade", 1)
        assert rows_of(backup.path) == before
    assert schema(PROJECT) == schema(WORKING) == schema(new)


def test_the_counts_and_the_mean_grades_are_the_same():
    def means(results):
        return {
            (row["language"], row["author"], measure, row["n"]): pytest.approx(row["value"])
            for row in results["means"]
            if (measure := row["measure"].removeprefix("criterion:")) in ("or", "lag", "coherence")
        }

    assert_status(PROJECT, "status.json")
    then = means(stored("results.json"))
    assert len(then) > 5
    assert means(json.loads(run("results", PROJECT, "--json").stdout)) == then


def test_old_returns_merge_into_the_upgraded_project_and_stay_as_they_are():
    before = [Path(name).read_bytes() for name in RETURNS]
    grader, summarizer, translator = run("merge", PROJECT, *RETURNS).stdout.splitlines()

    assert (
        "new: 5 grades, 4 verdicts, 1 draft and 1 question; 1 answer whose source changed" in grader
    )
    assert "new: 1 model summary and 1 question" in summarizer
    assert "nothing new" in translator
    assert_status(PROJECT, "status-merged.json")
    assert [Path(name).read_bytes() for name in RETURNS] == before
    assert run("merge", PROJECT, *RETURNS).stdout.count("nothing new") == 3


def test_the_organizer_is_told_who_needs_a_newer_app_until_they_have_one():
    def notice():
        return run("send", PROJECT, "--to", "Translator Four", "--out", "new.multiling").stderr

    assert "Translator Four may still have an older MultiLing Annotator" in notice()
    run("merge", PROJECT, RETURNS[2])
    assert "older" in notice()
    before = work_in(WORKING)[0]
    run("merge", WORKING, "new.multiling")
    run("merge", WORKING, "packet-translator.multiling")
    assert work_in(WORKING)[0] >= before
    with Project.open(WORKING) as working:
        sending.send_back(working, Path("back.multiling"))
    run("merge", PROJECT, "back.multiling")
    Path("new.multiling").unlink()
    assert "older" not in notice()


def test_the_old_bundle_imports_as_the_same_corpus():
    run("new", "copy.multiling", "--languages", "fr,ar", "--length", "5-10")
    run("import", "copy.multiling", "bundle.zip")
    run("export", "copy.multiling", "again", "--notes", "--names")
    shutil.unpack_archive("bundle.zip", "first")

    def said(folder, name, keys):
        return sorted(json.dumps([row[key] for key in keys]) for row in table(Path(folder), name))

    for name in ("documents", "summaries", "grades", "orderings", "ordering_verdicts", "notes"):
        keys = [key for key in table(Path("first"), name)[0] if key != "grader"]
        assert said("again", name, keys) == said("first", name, keys), name


@pytest.mark.parametrize(
    "command",
    [
        ("check", PROJECT),
        ("check", PROJECT, "--salvage", "saved.multiling"),
        ("merge", PROJECT, *RETURNS, "--preview"),
        ("assign", PROJECT, "--preview"),
    ],
)
def test_a_command_that_only_reads_upgrades_nothing(command):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    run(*command)
    assert {path: path.read_bytes() for path in before} == before
    assert not backups.of_file(PROJECT)


_DIES_IN_AN_UPGRADE = """
import os, sys
from pathlib import Path
from annotator.project.records.handle import Project
from annotator.store import database, upgrades

# With no room in the cache, what is half done reaches the file itself.
database._PRAGMAS += ("cache_size=1", "cache_spill=1")
upgrade = upgrades.upgrade
upgrades.upgrade = lambda connection: (upgrade(connection), os._exit(9))
Project.open(Path(sys.argv[1]))
"""


def test_a_kill_during_an_upgrade_leaves_the_old_file(request):
    before = PROJECT.read_bytes()
    command = [sys.executable, "-c", _DIES_IN_AN_UPGRADE, PROJECT.resolve()]
    assert subprocess.run(command, cwd=request.config.rootpath).returncode == 9
    assert PROJECT.read_bytes() != before, "it had begun to write"

    assert not checking.check(PROJECT).faults
    assert PROJECT.read_bytes() == before
    assert_status(PROJECT, "status.json")


@mishaps.linux_only
def test_a_full_disk_during_an_upgrade_leaves_the_old_file():
    before = PROJECT.read_bytes()
    with mishaps.files_limited_to(len(before)), pytest.raises(StorageError):
        Project.open(PROJECT)
    assert PROJECT.read_bytes() == before
    assert_status(PROJECT, "status.json")


@mishaps.linux_only
def test_an_old_file_that_is_read_only_is_read_and_takes_no_write():
    run("status", shutil.copy(PROJECT, "twin.multiling"))  # loads the modules, as root
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(shutil.copy(PROJECT, folder))).chmod(0o444)
        with mishaps.read_only(path.parent):
            counts = json.loads(run("status", path, "--json").stdout)
            refused = run("people", "add", path, "Newcomer", check=False)
        assert path.read_bytes() == PROJECT.read_bytes()
    assert counts["grades"] == stored("status.json")["grades"]
    assert "project.multiling" in refused.stderr
    assert "read-only" in refused.stderr


@pytest.mark.parametrize("command", ["status", "check", "merge", "salvage"])
def test_a_file_from_a_newer_app_is_named_and_left_alone(command):
    path = Path(RETURNS[0])
    sql(path, f"PRAGMA user_version={FORMAT + 1}")
    sql(path, "ALTER TABLE slots RENAME TO places")
    before = path.read_bytes()
    words = {"merge": ("merge", PROJECT, path), "salvage": ("check", path, "--salvage", "new")}
    refused = run(*words.get(command, (command, path)), check=False)

    assert f"{path} was made by a newer MultiLing Annotator" in refused.stderr
    assert (refused.returncode, path.read_bytes()) == (1, before)


def test_an_old_backup_is_restored_and_does_not_become_the_newest():
    with Project.open(PROJECT) as project:
        backups.back_up(project, "automatic")
        home = backups.folder(project.id, "")
    shutil.copy("backup.multiling", home / "20200101-120000-000000 here automatic.multiling")
    listed = backups.of_file(PROJECT)
    run("restore", PROJECT, "--backup", 3, "--out", new := Path("restored.multiling"))

    assert (version(new), checking.check(new).faults) == (FORMAT, ())
    assert_kept(rows_of(Path("backup.multiling")), new)
    assert backups.of_file(PROJECT) == listed


@pytest.mark.parametrize("lost", ["", "scores", "topics"])
def test_an_old_file_is_salvaged_whole_with_an_old_backup(lost):
    before = rows_of(PROJECT)
    Project.open(Path(shutil.copy(PROJECT, "twin.multiling"))).close()
    if lost:
        mishaps.wipe_table(PROJECT, lost)
    done = run("check", PROJECT, "--salvage", new := Path("saved.multiling"), check=False)

    assert (done.returncode, checking.check(new).faults) == (bool(lost), ())
    drafts, revisions, slots = (
        before[next(query for query in before if query.endswith(f"FROM {name}"))]
        for name in ("drafts", "revisions", "slots")
    )
    # The draft is sealed, which changes the state of its slot.
    revisions.add(draft := drafts.pop())
    slots -= {slot for slot in slots if slot[0] == draft[1]}
    assert_kept(before, new)
    assert sql(new, "SELECT count(*) FROM revisions") == [(len(revisions),)]
    assert sql(new, "SELECT DISTINCT language FROM topics") == [("en",)]


def test_a_name_that_stood_as_a_letter_gets_one_and_still_means_its_person():
    [(id,)] = sql(PROJECT, "SELECT person_id FROM letters WHERE letter = 'Li'")
    with Project.open(PROJECT) as project, project.write() as tx:
        letters = people.letters(tx, "en", Role.GRADER)
        found = credit(tx, "en", Role.GRADER, ["li"], lambda *_: False, ImportReport())
    assert sorted(letters.values()) == ["A", "B", "C", "Q", "ZA", "ZB"]
    assert (letters[id], found) == ("ZA", {"li": id})
