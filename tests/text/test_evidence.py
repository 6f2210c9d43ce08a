import pytest

from annotator.text.evidence import Sources, sentence_at
from tests.text.extracts2011 import extracted, is_at, with_sources


@pytest.mark.parametrize(
    ("language", "source", "sentence"),
    [
        ("cs", "Pršelo celý den. Loď se potopila u přístavu.", "U přístavů se potápějí lodě."),
        ("ar", "هطل المطر طوال اليوم. غرقت السفينة قرب الميناء.", "سفينة تغرق بالميناء"),
        ("zh", "今天下了一天雨。一艘船在港口附近沉没。", "港口有船沉没了"),
        ("th", "วันนี้ฝนตกทั้งวัน\nเรือจมใกล้ท่าเรือ", "มีเรือจม"),
    ],
)
def test_a_reworded_sentence_finds_its_source(language, source, sentence):
    assert Sources([source], language).closest(sentence)[0].end == len(source)


def test_nothing_is_close_to_what_shares_nothing():
    assert Sources(["A ship sank.", "", "…"], "en").closest("Ένα πλοίο") == []
    assert Sources([], "en").closest("A ship") == []


@pytest.mark.parametrize(
    ("offset", "sentence"), [(0, "It sank."), (9, "Nobody died."), (21, "Nobody died."), (22, "")]
)
def test_the_sentence_under_the_cursor(offset, sentence):
    text = "It sank. Nobody died.\n"
    assert text[slice(*sentence_at(text, offset, "en"))] == sentence


def test_the_true_source_of_an_extracted_sentence_comes_first(outside):
    hits = []
    for topic, texts in list(with_sources(outside, "he"))[:3]:
        sources = Sources(texts, "he")
        hits += (is_at(sources.closest(text), places) for text, places in extracted(topic, texts))
    assert len(hits) > 100 and sum(hits) >= 0.95 * len(hits)
