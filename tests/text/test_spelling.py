import os
import sys

import pytest

from annotator.domain.errors import AnnotatorError
from annotator.text.spelling import speller


@pytest.fixture
def words(tmp_path):
    pytest.importorskip("enchant", exc_type=ImportError)
    (tmp_path / "moje čeština.aff").write_text("SET UTF-8\nTRY ďlo\n", "utf-8")
    (tmp_path / "moje čeština.dic").write_text("3\nloď\nmoře\nगया\n", "utf-8")
    return tmp_path / "moje čeština.dic"


def test_a_chosen_dictionary_marks_and_suggests(words):
    before = dict(os.environ)
    checker = speller("cs", words)
    text = "😀 Loď lod morře mor\u030ce गया NATO A330 www.example.org a@example.org"
    assert [text[start:end] for start, end in checker.misspelled(text)] == ["lod", "morře"]
    assert "moře" in checker.suggest("morře")
    assert checker.suggest("") == []
    assert dict(os.environ) == before


def test_an_edited_dictionary_is_read_again(words):
    assert speller("cs", words).misspelled("ryba") == [(0, 4)]
    words.write_text("1\nryba\n", "utf-8")
    assert speller("cs", words).misspelled("ryba") == []


def test_a_dictionary_without_its_affixes_is_refused(words):
    words.with_suffix(".aff").unlink()
    with pytest.raises(AnnotatorError, match=r"moje čeština\.aff cannot be read"):
        speller("cs", words)


@pytest.mark.parametrize("content", [b"", b"ship\nsea\n", "1\nship\n".encode("utf-16")])
def test_another_kind_of_file_is_refused(words, content):
    words.write_bytes(content)
    with pytest.raises(AnnotatorError, match=r"moje čeština\.dic is not a Hunspell dictionary"):
        speller("cs", words)


def test_the_system_dictionary_is_found_by_language():
    english = speller("en")
    if not english:
        pytest.skip("this system has no English dictionary")
    assert english.misspelled("The shipp didn’t sink.") == [(4, 9)]
    assert speller("tlh") is None


def test_there_is_no_speller_without_enchant(monkeypatch):
    monkeypatch.setitem(sys.modules, "enchant", None)
    assert speller("en") is None


@pytest.mark.parametrize("end", ["\r\n", "\r", " \n"])
def test_line_ends_and_a_byte_order_mark_change_nothing(words, end):
    words.write_bytes(end.join(["2", "loď", "moře", ""]).encode("utf-8-sig"))
    assert speller("cs", words).misspelled("loď moře ryba") == [(9, 13)]
