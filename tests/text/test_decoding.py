import pytest

from annotator.domain.errors import AnnotatorError
from annotator.text.decoding import decode

FRENCH = "Le séisme a détruit la côte, « très vite », et l’œuvre d’un été entier."


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        (FRENCH, "utf-8", ""),
        (FRENCH, "utf-8-sig", ""),
        (FRENCH, "utf-16", ""),
        (FRENCH, "utf-16-le", ""),
        (FRENCH, "cp1252", ""),
        ("Příliš žluťoučký kůň", "cp1250", "cs"),
        ("Ο σεισμός κατέστρεψε την ακτή.", "cp1253", "el"),
        ("רעידת האדמה הרסה את החוף.", "cp1255", "he"),
        ("دمر الزلزال الساحل.", "cp1256", "ar"),
        ("地震摧毁了海岸，许多人失去了家园。", "gb18030", "zh-Hans"),
        ("जहाज़ आज डूब गया।", "utf-8", "hi"),
        ("1 +AGE- 2 +ZeVnLIqe-", "ascii", ""),
        ("", "ascii", "en"),
    ],
)
def test_text_comes_back(text, encoding, language):
    assert decode(text.encode(encoding), "a.txt", language).text == text


def test_line_ends_become_lf_and_nothing_else_changes():
    assert decode("a\r\nb\rc\u0085d\u2028é ".encode(), "a.txt").text == "a\nb\nc\u0085d\u2028é "


def test_a_late_accent_is_seen():
    text = "plain words. " * 20_000 + "café"
    assert decode(text.encode(), "a.txt").text == text


def test_ascii_and_a_bom_count_as_utf8():
    assert {decode(data, "a").encoding for data in (b"abc", "é".encode("utf-8-sig"))} == {"utf-8"}


def test_a_picture_is_refused():
    with pytest.raises(AnnotatorError, match=r"a\.txt is not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(50), "a.txt")
