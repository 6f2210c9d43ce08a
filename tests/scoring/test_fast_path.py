"""The fast path against the plain definitions, and BLEU against nltk."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.translate.bleu_score import SmoothingFunction, sentence_bleu

from annotator.scoring import ScoringSettings, score
from annotator.text.length import is_blank
from tests.scoring import plain

PIECES = [
    *("a ", "a ", "b ", "b ", "c ", "d ", "A", "aaaa", "1", ". ", "-", "\n", "\n", "\r\n", "\r"),
    *("é", "e\u0301", "ß", "İ", "\u212a", "Σ", "ς ", "गया ", "ज़", "שלום ", "船", "😀", "𠀀"),
    *("\u200b", "\u200f", "\u00a0", "\u0085", "\u2028", "\x00"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
prose = st.lists(st.sampled_from(["a ", "b ", "c ", "d ", "e ", "\n"]), max_size=90).map("".join)
written = (texts | prose).filter(lambda text: not is_blank(text))
some_references = st.lists(written, min_size=1, max_size=4)
some_texts = st.lists(texts | prose, min_size=1, max_size=4)
any_settings = st.builds(
    ScoringSettings,
    tokens=st.sampled_from(["unicode", "ascii"]),
    graph_text=st.sampled_from(["nfc", "stored"]),
    memog_merge=st.sampled_from(["mean", "2011"]),
    chrf_beta=st.integers(1, 3),
)


def assert_equals_plain(candidates, references, chosen):
    found = score(candidates, references, "en", settings=chosen)
    for candidate, row in zip(candidates, found, strict=True):
        expected = plain.scores(candidate, references, chosen)
        assert {name: row[name] for name in expected} == pytest.approx(expected, abs=1e-9)


@settings(max_examples=150)
@given(some_texts, some_references, any_settings)
def test_fast_path_equals_the_definitions(candidates, references, chosen):
    assert_equals_plain(candidates, references, chosen)


def test_an_alphabet_too_large_to_pack_into_one_integer():
    rng = random.Random(1)
    phrases = ["".join(chr(0x4E00 + rng.randrange(9000)) for _ in range(8)) for _ in range(20)]
    drawn = ["".join(rng.choices(phrases, k=12)) for _ in range(4)]
    filler = "".join(map(chr, range(0x4E00, 0x4E00 + 5000)))
    found = score([drawn[0], filler], drawn[1:], "zh")[0]
    expected = plain.scores(drawn[0], drawn[1:], ScoringSettings())
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-9)


def test_sentences_longer_than_a_machine_word():
    rng = random.Random(2)
    drawn = [
        "\n".join(" ".join(rng.choices("abcdefghijklmnopqrst", k=n)) for n in (63, 64, 65, 130))
        for _ in range(3)
    ]
    assert_equals_plain(drawn[:1], drawn[1:], ScoringSettings())


def test_more_candidates_than_one_batch_holds():
    candidates = [f"ship {n % 7} sank {n % 3}" for n in range(150)]
    assert_equals_plain(candidates, ["ship 1 sank 2", "the ship 4"], ScoringSettings())


@given(some_texts, some_references)
def test_bleu_equals_nltk(candidates, references):
    weights = [(1 / n,) * n for n in (1, 2, 3, 4)]
    theirs = [plain.words(reference) for reference in references]
    found = score(candidates, references, "en", metrics="bleu")
    for candidate, row in zip(candidates, found, strict=True):
        expected = sentence_bleu(
            theirs, plain.words(candidate), weights, SmoothingFunction().method3
        )
        assert list(row.values()) == pytest.approx([100 * value for value in expected], abs=1e-9)
