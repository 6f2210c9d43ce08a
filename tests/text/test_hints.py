import pytest

from annotator.text.hints import summary_hints

SOURCE = "On Monday the old ship sank near the coast of Chile, and twenty-five of 1,500 died."


def marked(summary, sources, language="en"):
    return [(h.kind, summary[h.start : h.end]) for h in summary_hints(summary, sources, language)]


def test_a_copied_passage_is_one_hint_whatever_its_case_and_punctuation():
    summary = "😀 Sadly, The old ship sank, near the coast of Chile and twenty-five drowned."
    [hint] = summary_hints(summary, ["Other news.", SOURCE], "en")
    assert summary[hint.start : hint.end] == summary[9:-9]
    assert hint.message == "These 12 words are copied from a source."


def test_nine_shared_words_are_not_yet_a_copy():
    assert marked("So the old ship sank near the coast of Chile today.", [SOURCE]) == []


def test_chinese_is_measured_in_characters():
    source = "官员星期一说这艘旧船在智利海岸附近沉没造成多人死亡"
    assert marked(source[:12], [source], "zh") == []
    assert marked(source, [source], "zh") == [("copied", source)]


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
