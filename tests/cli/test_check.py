import pytest

from annotator.cli import main
from annotator.store.tables import FORMAT
from tests import mishaps
from tests.campaign import add_topic, new_project, run_process, summarize


def make(path):
    with new_project(path) as project:
        summarize(project, add_topic(project)[0], "en", "A ship sank.")
    return path


def test_damage_fails_the_check_and_is_salvaged_even_in_an_ascii_locale(tmp_path):
    path, new = make(tmp_path / "مشروع %20.multiling"), tmp_path / "नया.multiling"
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    mishaps.wipe_table(path, "topics")
    before = path.read_bytes()

    failed = run_process("check", path, "--salvage", new, check=False, **ascii_only)
    assert (failed.returncode, path.read_bytes()) == (1, before)
    assert "مشروع %20.multiling is damaged" in failed.stderr
    assert "Kept 1 revision" in failed.stdout
    assert "नया.multiling is sound" in run_process("check", new, **ascii_only).stdout


def newer(path):
    mishaps.sql(make(path), f"PRAGMA user_version={FORMAT + 1}")


@pytest.mark.parametrize(
    ("prepare", "cause"),
    [
        (lambda path: None, "does not exist"),
        (lambda path: path.mkdir(), "is a folder"),
        (lambda path: path.touch(), "is not a MultiLing project"),
        (lambda path: path.write_text("title,date\n" * 99), "is not a MultiLing project"),
        (lambda path: mishaps.sql(path, "CREATE TABLE t (a)"), "is not a MultiLing project"),
        (newer, "was made by a newer MultiLing Annotator"),
    ],
)
def test_a_file_of_no_use_gets_one_message_and_is_left_untouched(
    tmp_path, prepare, cause, monkeypatch, capsys
):
    def everything():
        return {p: p.is_file() and p.read_bytes() for p in tmp_path.rglob("*")}

    prepare(path := tmp_path / "x.multiling")
    before = everything()
    for command, *rest in (["check", "--salvage", tmp_path / "new"], ["open"], ["status"]):
        monkeypatch.setattr("sys.argv", ["annotator", command, str(path), *map(str, rest)])
        with pytest.raises(SystemExit, match=r"^1$"):
            main()
        [message] = capsys.readouterr().err.splitlines()
        assert f"x.multiling {cause}" in message
        assert everything() == before
