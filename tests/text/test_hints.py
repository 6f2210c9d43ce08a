import pytest

from annotator.domain.study.length import Unit
from annotator.text.hints import checker

SOURCE = "On Monday the old ship sank near the coast of Chile, and twenty-five of 1,500 died."


def hints(summary, sources, language="en", unit=Unit.WORDS):
    return checker(tuple(sources), language).hints(summary, "ABC", unit)


def marked(summary, sources, language="en"):
    return [(h.kind, summary[h.start : h.end]) for h in hints(summary, sources, language)]


def test_a_copied_passage_names_its_document_and_is_counted_as_the_counter_counts():
    summary = "😀 Sadly, The old ship sank, near the coast of Chile and twenty-five drowned."
    [hint] = hints(summary, ["Other news.", SOURCE])
    assert summary[hint.start : hint.end] == summary[9:-9]
    assert hint.message == "11 words are copied from “B”."


def test_passages_from_two_documents_are_two_hints():
    other = "Divers who had come from the port found the wreck after a week."
    found = hints(f"{SOURCE} {other}", [other, SOURCE])
    assert [hint.message for hint in found] == [
        "16 words are copied from “B”.",
        "13 words are copied from “A”.",
    ]


def test_nine_shared_words_are_not_yet_a_copy():
    assert marked("So the old ship sank near the coast of Chile today.", [SOURCE]) == []


def test_chinese_is_measured_in_characters():
    source = "官员星期一说这艘旧船在智利海岸附近沉没造成多人死亡"
    assert marked(source[:12], [source], "zh") == []
    assert marked(source, [source], "zh") == [("copied", source)]
    assert hints(source, [source], "zh", Unit.BYTES)[0].message.startswith("75 bytes")


@pytest.mark.parametrize(
    ("summary", "source", "language", "unknown"),
    [
        ("25 of 1500 died, not 26 or 2 million.", SOURCE, "en", ["26", "2 million"]),
        ("२००५ में २० लाख, २००६", "2005 में 2,000,000", "hi", ["२००६"]),
        ("40 कि०मी० दूर", "40 किलोमीटर", "hi", []),
    ],
)
def test_numbers_that_no_source_holds(summary, source, language, unknown):
    assert marked(summary, [source], language) == [("number", number) for number in unknown]


def test_a_planted_town_a_swapped_number_and_an_invented_one_are_all_marked():
    sources = [
        "Bombs in London killed 52 people. The police said that the bombs were home-made.",
        "July 25, 2005\nTrains in London run again. People hurt by the bombs left hospital.",
    ]
    found = hints("Bombs in Leeds killed 25 people and hurt 900. Trains ran on July 25.", sources)
    assert [hint.message for hint in found] == [
        "No source has the name Leeds.",
        "The closest source has 52, not 25.",
        "No source has the number 900.",
    ]


@pytest.mark.parametrize(
    ("sentence", "source", "language", "new"),
    [
        ("Iranian ships left Iraq.", "Ships left Iran.", "en", ["Iraq"]),
        ("Loď z Londýna v Brně.", "Loď opustila Londýn.", "cs", ["Brně"]),
        ("הספינה טבעה בלונדון ובחיפה", "ספינה טבעה ליד לונדון", "he", ["ובחיפה"]),
        ("जहाज़ मुंबई में डूबा", "जहाज़ लंदन में डूबा", "hi", ["मुंबई"]),
    ],
)
def test_words_that_no_source_has_are_found_in_any_script(sentence, source, language, new):
    assert [sentence[a:b] for a, b in checker((source,), language).new_words(sentence)] == new
