from dataclasses import replace

import pytest

from annotator.domain.errors import AnnotatorError
from annotator.formats.files.reading import InputFile
from annotator.text.decoding import UnknownEncoding

FRENCH = "Le séisme a détruit la côte, « très vite », et l’œuvre d’un été entier."
CZECH = "Příliš žluťoučký kůň"


def read(data, told=""):
    return replace(InputFile.of("a.txt", data), encoding=told).text()


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (FRENCH, "utf-8"),
        (FRENCH, "utf-8-sig"),
        (FRENCH, "utf-16"),
        (FRENCH, "utf-16-le"),
        ("Ο σεισμός κατέστρεψε την ακτή.", "cp1253"),
        ("רעידת האדמה הרסה את החוף.", "cp1255"),
        ("دمر الزلزال الساحل.", "cp1256"),
        ("地震摧毁了海岸，许多人失去了家园。", "gb18030"),
        ("जहाज़ आज डूब गया।", "utf-8"),
        ("1 +AGE- 2 +ZeVnLIqe-", "ascii"),
        ("plain words. " * 20_000 + "café", "utf-8"),
        ("", "ascii"),
    ],
    ids=lambda value: value[:12],
)
def test_text_comes_back(text, encoding):
    assert read(text.encode(encoding)) == text


def test_a_doubtful_encoding_is_asked_about():
    with pytest.raises(UnknownEncoding, match="--encoding") as raised:
        read(CZECH.encode("cp1250"))
    assert raised.value.choices["Windows-1250"] == CZECH
    assert read(CZECH.encode("cp1250"), "Windows-1250") == CZECH


def test_a_named_encoding_leaves_unicode_alone():
    assert read(CZECH.encode(), "Windows-1250") == CZECH


def test_line_ends_become_lf_and_nothing_else_changes():
    assert read("a\r\nb\rc\u0085d\u2028é ".encode()) == "a\nb\nc\u0085d\u2028é "


def test_a_picture_is_refused():
    with pytest.raises(AnnotatorError, match=r"a\.txt is not a text file"):
        read(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(50))
