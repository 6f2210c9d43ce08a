"""The generator of negative examples. The texts are model-written."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.scoring.negatives import Damage, negative_examples, wrecked

SENTENCES = {
    "en": ["A ferry left Dover with 120 people.", "It sank near Calais.", "Only 3 were hurt."],
    "ar": ["غادرت العبارة الإسكندرية مع ١٢٠ راكبا.", "غرقت قرب بيروت.", "أصيب ٣ فقط."],
    "zh": ["渡轮载着120人离开上海。", "它在宁波附近沉没。", "只有3人受伤。"],
    "km": ["កប៉ាល់ចេញពីកំពតជាមួយមនុស្ស១២០នាក់។", "វាលិចនៅជិតកោះកុង។", "មនុស្ស៣នាក់របួស។"],
}


@pytest.mark.parametrize("language", SENTENCES)
def test_each_kind_does_its_damage_and_no_other(language):
    sentences, space = SENTENCES[language], "" if language == "zh" else " "
    text = space.join(sentences)
    made = negative_examples(text, language, 1, ["Prices rose."])
    assert list(made) == list(Damage)
    assert text not in made.values()
    assert all(sentence in made[Damage.SHUFFLED] for sentence in sentences)
    assert made[Damage.REPEATED].removeprefix(text + space) in sentences
    assert made[Damage.OFF_TOPIC] == f"{text}{space}Prices rose."
    assert text.startswith(made[Damage.CUT])
    assert 0.35 < len(made[Damage.CUT]) / len(text) < 0.65
    assert [c for c in made[Damage.NUMBERS] if not c.isdigit()] == [
        c for c in text if not c.isdigit()
    ]
    for kind in (Damage.SHUFFLED, Damage.NUMBERS, Damage.NAMES, Damage.SALAD):
        assert sorted(made[kind]) == sorted(text)
    assert made == negative_examples(text, language, 1, ["Prices rose."])
    assert made != negative_examples(text, language, 2, ["Prices rose."])


def test_names_and_numbers_change_places():
    made = negative_examples(" ".join(SENTENCES["en"]), "en", 0)
    assert made[Damage.NAMES].startswith("A ferry left Calais with 120 people. It sank near Dover.")
    assert made[Damage.NUMBERS].endswith("3 people. It sank near Calais. Only 120 were hurt.")


def test_damage_that_a_text_does_not_allow_is_left_out():
    assert set(negative_examples("The ship sank.", "en", 0)) == {"repeated", "cut", "salad"}
    assert negative_examples(" … ", "en", 0) == {}


@given(st.text("aB 1.٢\n船。เรือ"), st.sampled_from(["en", "zh", "th"]))
def test_an_example_always_differs_from_its_original(text, language):
    made = negative_examples(text, language, 0, [text, ""])
    assert all(new.strip() and new != text.strip() for new in made.values())


@pytest.mark.parametrize(
    ("language", "text", "other"),
    [
        ("en", "A ship sank near the old port at night.", "Bees like wild flowers best."),
        ("zh", "一艘货船昨晚在港口附近沉没。十二名船员全部获救。", "图书馆从三月起取消滞纳金。"),
        (
            "ar",
            "غرقت سفينة قرب الميناء القديم. أنقذ اثنا عشر بحارا.",
            "ألغت المكتبة غرامات التأخير.",
        ),
    ],
)
def test_a_control_keeps_about_its_length_and_none_of_its_sentences(language, text, other):
    for others in ([other], []):
        made = wrecked(text, language, 1, others)
        assert 0.7 < len(made) / len(text) < 1.6
        assert not any(one in made for one in re.findall(r"[^.。 ][^.。]+", text + other))
    assert wrecked("Yes.", "en", 1) == wrecked("", "en", 1, [other]) == ""
