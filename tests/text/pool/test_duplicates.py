import random

from annotator.text.pool.duplicates import fingerprint, near_duplicates
from tests.text.corpus2011 import documents


def words(seed, count=300, letters="abcdefgh"):
    rng = random.Random(seed)
    return ["".join(rng.choices(letters, k=5)) for _ in range(count)]


def copies(**texts):
    return near_duplicates({name: fingerprint(" ".join(text)) for name, text in texts.items()})


def test_copies_point_to_the_first_article():
    first = words(1)
    edited = ["changed" if place % 50 == 0 else word for place, word in enumerate(first)]
    found = copies(
        other=words(2),
        first=first,
        shouted=[f"{word.upper()},\n" for word in first],
        edited=[*edited, *words(3, 15)],
        follow_up=first[:100] + words(4, 200),
        shuffled=sorted(first),
    )
    assert found == {"shouted": "first", "edited": "first"}


def test_text_without_spaces():
    text = "".join(words(1, 100, [chr(0x4E00 + n) for n in range(500)]))
    assert copies(a=[text], b=[text[:200] + "新闻" + text[205:]], c=[text[::-1]]) == {"b": "a"}


def test_short_and_empty_texts():
    found = copies(a=[], b=["…"], c=["ship"], d=["Ship."], e=["ship", "sank"], f=["boat"])
    assert found == {"d": "c"}


def test_every_part_of_a_long_text_counts():
    start = words(1, 4200)
    assert copies(a=start + words(2, 6000), b=start + words(3, 6000)) == {}


def test_reports_of_one_event_are_not_copies(outside):
    texts = documents(outside, "english")
    texts["copy"] = texts["M0042"].partition("\n")[2] + "\nFrom our correspondent."
    assert near_duplicates({id: fingerprint(text) for id, text in texts.items()}) == {
        "copy": "M0042"
    }
