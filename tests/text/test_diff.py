import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.text.diff import word_diff

MARKS = {"same": "{}", "removed": "[{}]", "added": "<{}>"}


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        (
            "The big old ship sank.",
            "The new red ship sank!",
            "The [big old]<new red> ship sank[.]<!>",
        ),
        ("It sank", "It sank today", "It sank< today>"),
        ("« oui »", "«\u00a0oui »", "«[ ]<\u00a0>oui »"),
        ("डूब गया।", "डूब गयी।", "डूब [गया]<गयी>।"),
        ("船沉了", "船来了", "船[沉]<来>了"),
        ("", "New", "<New>"),
        ("", "", ""),
    ],
)
def test_changes_are_whole_words(old, new, shown):
    assert "".join(MARKS[op].format(text) for op, text in word_diff(old, new)) == shown


@given(st.text("ab .\n\u00a0\x1c船"), st.text("ab .\n\u00a0\x1c船"))
def test_both_versions_can_be_rebuilt(old, new):
    diff = word_diff(old, new)
    assert "".join(text for op, text in diff if op != "added") == old
    assert "".join(text for op, text in diff if op != "removed") == new


@pytest.mark.parametrize("words", [10_000, 30_000])
def test_one_change_in_a_long_text(words):
    old = " ".join(f"w{number}" for number in range(words))
    changes = [piece for piece in word_diff(old, old.replace(" w77 ", " x ")) if piece[0] != "same"]
    assert changes == [("removed", "w77"), ("added", "x")]
