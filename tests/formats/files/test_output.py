import errno
import zipfile

import pytest

from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.formats.files.output import (
    AlreadyExists,
    replacing,
    safe_name,
    write_file,
    write_tree,
)

FILES = {"b/é.txt": b"2", "a.txt": b"1"}


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Μεταφραστής 1", "Μεταφραστής 1"),
        ("../x", "_._x"),
        ("CON", "_CON"),
        ("nul.txt", "_nul.txt"),
        ("<script>", "_script_"),
        ("=1+1", "_1+1"),
        ("C:\\a\n.", "C__a__"),
        ("", "_"),
    ],
)
def test_safe_names(text, name):
    assert safe_name(text) == name


def test_long_names_are_cut_and_stay_apart():
    names = {safe_name("ह" * 200 + end) for end in "ab"}
    assert len(names) == 2
    assert all(len(name.encode()) <= 100 for name in names)


def test_a_file_is_replaced_only_when_asked(tmp_path):
    write_file(tmp_path / "a", b"old")
    with pytest.raises(AlreadyExists):
        write_file(tmp_path / "a", b"new")
    assert contents(tmp_path) == {"a": b"old"}
    write_file(tmp_path / "a", b"new", overwrite=True)
    assert contents(tmp_path) == {"a": b"new"}


def test_a_full_disk_leaves_the_old_file(tmp_path):
    write_file(tmp_path / "a", b"old")
    with (
        pytest.raises(AnnotatorError, match="a cannot be written: No space left"),
        replacing(tmp_path / "a", overwrite=True) as temporary,
    ):
        temporary.write_bytes(b"ha")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert contents(tmp_path) == {"a": b"old"}


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(AnnotatorError, match=r"the folder .*gone does not exist"):
        write_file(tmp_path / "gone/a", b"")


def test_a_zip_has_the_same_bytes_each_time(tmp_path):
    write_tree(tmp_path / "a.zip", FILES)
    write_tree(tmp_path / "b.ZIP", dict(reversed(FILES.items())))
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.ZIP").read_bytes()
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == FILES
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}


def test_a_folder_keeps_its_other_files(tmp_path):
    write_tree(tmp_path / "out", {"a.txt": b"old", "mine.txt": b"mine"})
    with pytest.raises(AlreadyExists):
        write_tree(tmp_path / "out", FILES)
    write_tree(tmp_path / "out", FILES, overwrite=True)
    assert contents(tmp_path / "out") == {**FILES, "b": False, "mine.txt": b"mine"}


def test_a_failed_overwrite_puts_everything_back(tmp_path):
    write_tree(tmp_path, {"a.txt": b"old", "z/inside": b"z"})
    before = contents(tmp_path)
    with pytest.raises(AnnotatorError, match="z is a folder"):
        write_tree(tmp_path, {**FILES, "z": b""}, overwrite=True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["out", "out.zip"])
def test_cancelling_leaves_nothing(tmp_path, name):
    def cancel(step, share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        write_tree(tmp_path / name, FILES, progress=cancel)
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("name", ["../x", "a/../../x", "..\\x"])
def test_a_name_cannot_leave_the_folder(tmp_path, name):
    with pytest.raises(AnnotatorError, match="cannot be the name"):
        write_tree(tmp_path / "out", {name: b""})
    assert contents(tmp_path) == {}
