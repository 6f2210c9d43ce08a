import zipfile

import pytest

from annotator.domain.errors import AnnotatorError
from annotator.text.spelling import keep_dictionary, speller


@pytest.fixture
def words(tmp_path):
    (tmp_path / "moje čeština.aff").write_text("SET UTF-8\nTRY ďlo\n", "utf-8")
    (tmp_path / "moje čeština.dic").write_text("3\nloď\nmoře\nगया\n", "utf-8")
    return tmp_path / "moje čeština.dic"


def test_a_chosen_dictionary_marks_and_suggests(words):
    checker = speller("cs", words)
    text = "😀 Loď lod morře mor\u030ce गया NATO A330 www.example.org a@example.org"
    assert [text[start:end] for start, end in checker.misspelled(text)] == ["lod", "morře"]
    assert "moře" in checker.suggest("morře")
    assert checker.suggest("") == []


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


@pytest.mark.parametrize("end", ["\r\n", "\r", " \n"])
def test_line_ends_and_a_byte_order_mark_change_nothing(words, end):
    words.write_bytes(end.join(["2", "loď", "moře", ""]).encode("utf-8-sig"))
    assert speller("cs", words).misspelled("loď moře ryba") == [(9, 13)]


def test_a_kept_dictionary_outlives_the_download(words):
    kept = keep_dictionary(words.with_suffix(".aff"), "cs")
    words.unlink()
    assert speller("cs", kept).misspelled("loď ryba") == [(4, 8)]


def test_an_extension_gives_the_dictionary_of_the_language(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "dict.oxt", "w") as extension:
        extension.writestr("hyph_es_ES.dic", "UTF-8\n.a2\n")
        for name, word in (("d/es_AR", "vos"), ("d/es_ES", "vosotros"), ("d/ca", "vosaltres")):
            extension.writestr(f"{name}.dic", f"1\n{word}\n")
            extension.writestr(f"{name}.aff", "SET UTF-8\n")
    assert speller("es", path).misspelled("vos vosotros") == [(0, 3)]
    assert speller("es-AR", path).misspelled("vos vosotros") == [(4, 12)]


@pytest.mark.parametrize(
    ("name", "codec", "word"),
    [("ISO8859-7", "iso8859-7", "πλοίο"), ("microsoft-cp1251", "cp1251", "судно")],
)
def test_a_dictionary_in_an_old_encoding_knows_its_words(words, name, codec, word):
    words.write_text(f"1\n{word}\n", codec)
    words.with_suffix(".aff").write_text(f"SET {name}\n")
    checker = speller("el", words)
    assert checker.misspelled(f"{word} गया") == [(6, 9)]
    assert checker.suggest("गया") == []
