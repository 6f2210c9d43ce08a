import pytest

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError
from annotator.formats.files.reading import InputFile, collect
from annotator.formats.tables.columns import headers
from tests.formats.made_files import zip_bytes


def test_folders_and_zips_of_zips(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/B.TXT").write_bytes(b"b")
    (tmp_path / ".DS_Store").write_bytes(b"litter")
    inner = zip_bytes({"deep/c.txt": b"c", "__MACOSX/._c.txt": b"litter", "deep/": b""})
    (tmp_path / "a.zip").write_bytes(zip_bytes({"inner.zip": inner}))
    found = [(source.parts, source.suffix, source.read()) for source in collect([tmp_path])]
    assert found == [
        (("a", "inner", "deep", "c.txt"), ".txt", b"c"),
        (("sub", "B.TXT"), ".txt", b"b"),
    ]
    assert collect([tmp_path / "a.zip"])[0].parts == ("inner", "deep", "c.txt")


def test_a_zip_entry_stays_inside_and_nothing_is_unpacked(tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / "a.zip").write_bytes(zip_bytes({"../x.txt": b"", "/y.txt": b"", "..\\z.txt": b""}))
    assert {source.parts for source in collect([folder / "a.zip"])} == {
        ("x.txt",),
        ("y.txt",),
        ("z.txt",),
    }
    assert sorted(tmp_path.rglob("*")) == [folder, folder / "a.zip"]


def test_a_missing_file_and_a_broken_zip(tmp_path):
    with pytest.raises(AnnotatorError, match=r"gone\.csv does not exist"):
        collect([tmp_path / "gone.csv"])
    (tmp_path / "a.zip").write_bytes(zip_bytes({"a": b"a"})[:-10])
    with pytest.raises(AnnotatorError, match=r"a\.zip is not a zip file, or it is damaged"):
        collect([tmp_path])


def test_nesting_is_limited(tmp_path):
    data = zip_bytes({"a.txt": b"a"})
    for _ in range(limits.MAX_ZIP_DEPTH - 1):
        data = zip_bytes({"a.zip": data})
    (tmp_path / "a.zip").write_bytes(data)
    assert len(collect([tmp_path])) == 1
    (tmp_path / "a.zip").write_bytes(zip_bytes({"a.zip": data}))
    with pytest.raises(AnnotatorError, match="nest at most 3 deep"):
        collect([tmp_path])


@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_UNPACKED_BYTES", "once unpacked"), ("MAX_FILES", "at most 2 files")]
)
def test_limits_count_over_the_whole_import(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 2)
    for name in "ab":
        (tmp_path / f"{name}.zip").write_bytes(zip_bytes({"a.txt": b"12"}))
    assert collect([tmp_path / "a.zip"])
    with pytest.raises(AnnotatorError, match=cause):
        collect([tmp_path])


def test_a_large_file_is_refused_unopened():
    source = InputFile("big.csv", ("big.csv",), limits.MAX_FILE_BYTES + 1, opener=pytest.fail)
    with pytest.raises(AnnotatorError, match=r"big\.csv is larger than the limit of 200 MB"):
        source.read()


def test_a_workbook_that_unpacks_too_large(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 5_000)
    with pytest.raises(AnnotatorError, match="once unpacked"):
        headers(InputFile.of("a.xlsx", zip_bytes({"a.xml": bytes(10_000)})))


def test_a_long_text_is_refused():
    with pytest.raises(AnnotatorError, match="200,001 characters, and the limit is 200,000"):
        InputFile.of("a.txt", b"a" * 200_001).prose()
