"""What only Windows does. packaging/wine.sh runs these elsewhere."""

import subprocess
import sys

import pytest

from annotator.cli.entry import expanded
from annotator.domain.errors import AnnotatorError
from annotator.formats.files.output import write_file, write_tree
from annotator.project.campaign import assignments
from annotator.project.records import people
from annotator.project.records.handle import Project
from annotator.store.faults import Locked
from tests.campaign import add_topic, new_project
from tests.mishaps import held, windows_only
from tests.volunteers import hire, packet_for


def command(folder, *arguments):
    line = [sys.executable, "-m", "annotator", *arguments]
    return subprocess.run(line, cwd=folder, capture_output=True, encoding="utf-8", input="")


def test_wildcards_become_the_files_that_they_match(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b[1].multiling", "a.multiling", "a.txt"):
        (tmp_path / name).touch()
    given = ["*.multiling", "b[1].*", "Why?", "[a].txt", "--note=*"]
    assert expanded(given) == ["a.multiling", "b[1].multiling", "b[1].multiling", *given[2:]]


@windows_only
def test_merge_takes_a_pattern(tmp_path):
    (tmp_path / "returns").mkdir()
    with new_project(tmp_path / "pilot.multiling") as project:
        add_topic(project)
        translators = hire(project, "translator", 2)
        assignments.assign(project)
        for person in translators:
            packet_for(project, person).rename(tmp_path / "returns" / f"{person.name}.multiling")
    done = command(tmp_path, "merge", "pilot.multiling", "returns/*.multiling")
    assert done.returncode == 0, done.stderr
    assert all(f"Translator {n}" in done.stdout + done.stderr for n in (1, 2))


@windows_only
@pytest.mark.parametrize("name", ["q?.multiling", "q:1.multiling", "con.multiling"])
def test_a_name_that_windows_forbids_is_explained(tmp_path, name):
    with pytest.raises(AnnotatorError, match="Windows does not allow the name"):
        new_project(tmp_path / f"./{name}")
    assert not list(tmp_path.iterdir())


@windows_only
def test_a_held_project_is_called_locked_and_is_written_once_it_is_free(tmp_path):
    new_project(path := tmp_path / "p.multiling").close()
    with held(path, share=0), pytest.raises(Locked, match="locked by another program"):
        Project.open(path)
    with held(path):
        project = Project.open(path)
        with pytest.raises(Locked, match="locked by another program"):
            hire(project, "grader", 1)
    with project:
        hire(project, "grader", 1)
        assert "Grader 1" in [person.name for person in people.everyone(project)]


@windows_only
def test_a_file_that_is_open_in_excel_is_named_and_stays(tmp_path):
    write_tree(folder := tmp_path / "out", {"scores.csv": b"old"})
    with held(sheet := folder / "scores.csv"):
        with pytest.raises(AnnotatorError, match=r"scores\.csv is open in another program"):
            write_file(sheet, b"new", overwrite=True)
        with pytest.raises(AnnotatorError, match=r"scores\.csv is open in another program"):
            write_tree(folder, {"scores.csv": b"new"}, overwrite=True)
    assert sheet.read_bytes() == b"old"
