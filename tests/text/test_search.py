import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.text.search import find_spans, fold


@pytest.mark.parametrize(
    ("text", "query", "found"),
    [
        ("जहाज़ आज समुद्र में डूब गया।", "गया", ["गया"]),
        ("जहा\u095b डूबा", "जहाज", ["जहा\u095b"]),
        ("काम कम", "कम", ["कम"]),
        ("Un ÉTÉ, un e\u0301te\u0301", "ete", ["ÉTÉ", "e\u0301te\u0301"]),
        ("Ο ΣΕΙΣΜΟΣ", "σεισμός", ["ΣΕΙΣΜΟΣ"]),
        ("Příliš", "prilis", ["Příliš"]),
        ("Bucureşti", "București", ["Bucureşti"]),
        ("قال أَحْمَـدُ", "احمد", ["أَحْمَـدُ"]),
        ("שָׁלוֹם ארה״ב", 'שלום ארה"ב', ["שָׁלוֹם ארה״ב"]),
        ("Straße", "STRASSE", ["Straße"]),
        ("ß", "s", ["ß"]),
        ("sh\u200bip\u00a0 \n sank", "ship sank", ["sh\u200bip\u00a0 \n sank"]),
        ("l’eau", "l'eau", ["l’eau"]),
        ("सन् २००५", "2005", ["२००५"]),
        ("日本地震了", "地震", ["地震"]),
        ("a.c abc", "a.c", ["a.c"]),
        ("any text", " \u200b", []),
    ],
)
def test_a_query_is_found_as_the_text_spells_it(text, query, found):
    assert [text[start:end] for start, end in find_spans(text, query)] == found


def test_offsets_count_code_points():
    assert find_spans("😀😀 ship", "ship") == [(3, 7)]


def test_hindi_words_stay_whole():
    assert fold("समुद्र में डूब गया") == "समुद्र में डूब गया"


@given(st.text("aÉßﬁ \u0301\u200b\n"), st.text("aesf ", max_size=3))
def test_highlights_agree_with_the_folded_copy(text, query):
    spans = find_spans(text, query)
    assert bool(spans) == (fold(query) != "" and fold(query) in fold(text))
    assert all(fold(query) in fold(text[start:end]) for start, end in spans)
