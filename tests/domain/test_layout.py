import random

import pytest

from annotator.domain.layout import laid_out, same_span


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("  One.  Two.\n\n\tThree.\r\nFour.\n", "One. Two. Three. Four."),
        ("A line that is\nwrapped.", "A line that is wrapped."),
        ("Ship sinks\n\n\nIt sank.\nAll live.", "Ship sinks\nIt sank. All live."),
        ("Il dit «\u00a0oui\u00a0».\u00a0 Bien.", "Il dit «\u00a0oui\u00a0». Bien."),
        ("船沉了。\n\n\u3000十二人\n获救。 船长 Li 发言。", "船沉了。十二人获救。船长 Li 发言。"),
        (
            "Stalo se to.\n3. března klesla.\n9. března ne.",
            "Stalo se to. 3. března klesla. 9. března ne.",
        ),
        ("He spoke.\n- No, he said.", "He spoke. - No, he said."),
        ("Intro.\n\n##  Facts\n\nOne.\n\nTwo.", "Intro.\n## Facts\nOne. Two."),
        ("Intro.\n\n**Key points:**\nOne.", "Intro.\n**Key points:**\nOne."),
        (
            "So:\n\n-  a\n  long one\n\n  * b\n- c\nThe end.\nYes.",
            "So:\n- a long one\n    * b\n- c\n\nThe end. Yes.",
        ),
        ("1. One.\n\n2. Two.\n", "1. One.\n2. Two."),
        (" \n", ""),
    ],
)
def test_layout(text, shown):
    assert laid_out(text) == shown
    assert laid_out(shown) == shown


def test_only_white_space_changes_and_spans_lead_back():
    rng = random.Random(0)
    pieces = [
        "\n",
        "\n\n",
        " ",
        "  ",
        "\t",
        "\x85",
        "- ",
        "1. ",
        "2. ",
        "# ",
        "Ab",
        "c.",
        "船。",
        "😀",
    ]
    for _ in range(500):
        shown = laid_out(text := "".join(rng.choices(pieces, k=14)))
        start, end = sorted(rng.choices(range(len(shown) + 1), k=2))
        first, last = same_span(laid_out(text), text, start, end)

        assert "".join(shown.split()) == "".join(text.split())
        assert "".join(text[first:last].split()) == "".join(shown[start:end].split())
