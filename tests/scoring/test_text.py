"""Length, tokens, stop words and stems."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from annotator.domain.study.length import Unit
from annotator.text.length import cut, measure
from annotator.text.numbering import NumberedTokens
from annotator.text.tokens import token_spans, tokens
from annotator.text.unspaced import has_unspaced
from annotator.text.words import content_words, stems, stop_words

texts = st.text(st.sampled_from("ab1 -.\n\t\u00a0\u200f\u0301é船😀गा") | st.characters())


@pytest.mark.parametrize(
    ("text", "words", "letter_words"),
    [
        ("", 0, 0),
        (" \n\t", 0, 0),
        ("The ship - a ferry - sank.", 7, 5),
        ("जहाज़ आज समुद्र में डूब गया।", 6, 6),
        ("«\u00a0oui\u00a0» 10\u202f000 1\u20072", 3, 3),
        ("one\u2003two\u3000three\u0085four\r\nfive", 5, 5),
        ("שלום \u200f עולם \u200b \x05 \u00a0", 2, 2),
        ("well-known a\u200bb a\x1cb", 3, 3),
        ("😀 ٢٠٠٥", 2, 1),
    ],
)
def test_word_counts(text, words, letter_words):
    assert (measure(text), measure(text, Unit.LETTER_WORDS)) == (words, letter_words)


@given(st.text("aש. \t\n\x85\u2003\xa0\u202f\u200b\u200f\x05\x1c"))
def test_a_word_is_a_piece_between_breaking_spaces_with_something_to_see(text):
    pieces = re.split("[ \t\n\x85\u2003]", text)
    assert measure(text) == sum(bool(set(piece) & set("aש.")) for piece in pieces)


def test_bytes_leave_out_the_white_space_around():
    assert measure(" 船沉 a\n", Unit.BYTES) == 8


@pytest.mark.parametrize(
    ("text", "limit", "unit", "expected"),
    [
        ("a b\nc d", 3, Unit.WORDS, "a b\nc"),
        ("a - b c", 2, Unit.WORDS, "a -"),
        ("a - b c", 2, Unit.LETTER_WORDS, "a - b"),
        ("a b ", 2, Unit.WORDS, "a b "),
        (" 船沉了", 8, Unit.BYTES, " 船沉"),
    ],
)
def test_cut(text, limit, unit, expected):
    assert cut(text, limit, unit) == expected


@given(texts, st.integers(0, 8), st.sampled_from(Unit))
def test_a_cut_is_a_start_within_the_limit(text, limit, unit):
    start = cut(text, limit, unit)
    assert text.startswith(start)
    assert measure(start, unit) <= limit
    if unit is not Unit.BYTES and not has_unspaced(text):
        assert measure(start, unit) == min(limit, measure(text, unit))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Don't re-use it_2", "don t re use it 2"),
        ("आज समुद्र में डूब गया।", "आज समुद्र में डूब गया"),
        ("ΔΡΟΜΟΣ δρομος Straße", "δρομοσ δρομοσ strasse"),
        ("cafe\u0301 co\u00adoperate", "café cooperate"),
        ("2011年NASA宣布。", "2011 年 nasa 宣 布"),
    ],
)
def test_tokens(text, expected):
    assert tokens(text) == expected.split()
    assert [token for token, _, _ in token_spans(text)] == expected.split()


@given(texts)
@example("")
@example("a\ud83db\n\n⺀⺀々x")
def test_the_fast_tokenizer_equals_the_plain_one(text):
    found = NumberedTokens(text)
    words = found.vocabulary()
    assert len(set(words)) == len(words)
    assert [(line, words[n]) for line, n in zip(found.lines, found.numbers, strict=True)] == [
        (n, word) for n, line in enumerate(text.split("\n")) for word in tokens(line)
    ]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en-GB", "It's the world's first million", "world million"),
        ("fr", "L’eau de la rivière", "eau rivière"),
        ("el", "Το λιμάνι ΤΗΣ πόλης", "λιμάνι πόλησ"),
        ("hi", "समुद्र में तूफान", "समुद्र तूफान"),
        ("cy", "Y llong", "y llong"),
    ],
)
def test_content_words(language, text, expected):
    assert content_words(text, language) == expected.split()


@pytest.mark.parametrize("language", ["ar", "cs", "el", "es", "fr", "he", "hi", "ro", "zh"])
def test_campaign_languages_have_stop_words(language):
    assert len(stop_words(language)) > 100


def test_stems():
    assert stems(["ships", "sinking"], "en") == ["ship", "sink"]
    assert len(set(stems(tokens("δρόμος ΔΡΟΜΟΥ δρόμοι"), "el"))) == 1
    assert stems(["ספינות"], "he") == ["ספינות"]
