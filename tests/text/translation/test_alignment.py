import random
from itertools import pairwise, product
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.text.sentences import sentence_spans
from annotator.text.translation.alignment import align
from annotator.text.translation.gale_church import PLAIN, Side, best_path
from tests.text.corpus2011 import LANGUAGES, numbers_in_place, pairs


def linked(source, target, language="fr", **options):
    links = align(source, sentence_spans(source, "en"), target, language, **options)
    return [(link.sources, target[link.start : link.end]) for link in links]


def assert_nothing_is_lost(links, sentences, target):
    assert [index for link in links for index in link.sources] == list(range(sentences))
    end = 0
    for link in links:
        assert end <= link.start <= link.end
        assert link.sources or link.start < link.end
        assert not target[end : link.start].strip()
        end = link.end
    assert not target[end:].strip()


def sentence(length, word="a"):
    return f"X{word} ".ljust(length - 1, "x") + "."


def test_the_plain_model_equals_nltk():
    from nltk.translate.gale_church import align_blocks

    rng = random.Random(0)
    for _ in range(60):
        source, target = [], []
        for _ in range(12):
            length = rng.uniform(40, 200)
            for side in (source, target):
                parts = rng.choice([1, 1, 1, 2])
                side += [length / parts * rng.uniform(0.8, 1.2) for _ in range(parts)]
        sides = (Side(side, [False] * (len(side) - 1)) for side in (source, target))
        _, path = best_path(*sides, {}, PLAIN)
        ours = [p for (i, j), (k, m) in pairwise(path) for p in product(range(i, k), range(j, m))]
        assert ours == sorted(align_blocks(source, target))


def test_one_sentence_may_become_two():
    source = "The ship sank at dawn, and nobody on board was hurt. Rescuers came from the port."
    target = "Le navire a coulé à l'aube. Personne n'a été blessé. Les secours sont venus du port."
    assert linked(source, target) == [
        ((0,), "Le navire a coulé à l'aube. Personne n'a été blessé."),
        ((1,), "Les secours sont venus du port."),
    ]


@pytest.mark.parametrize(("gaps", "sources"), [("\n ", [(0,), (1, 2)]), (" \n", [(0, 1), (2,)])])
def test_paragraphs_decide_where_lengths_cannot(gaps, sources):
    source = sentence(100) + gaps[0] + sentence(20) + gaps[1] + sentence(100)
    assert [link[0] for link in linked(source, f"{sentence(110)}\n{sentence(110)}")] == sources


def test_a_number_in_another_script_outweighs_lengths():
    source = " ".join([sentence(100), sentence(20, " 2005"), sentence(100)])
    target = " ".join([sentence(105, " २००५"), sentence(115)])
    assert [link[0] for link in linked(source, target)] == [(0, 1), (2,)]
    assert [link[0] for link in linked(source, target, use_numbers=False)] == [(0,), (1, 2)]


def test_an_unfinished_translation_leaves_the_last_sentences_empty():
    lines = [sentence(length) for length in (40, 180, 90, 220, 60, 150, 200, 110, 170, 80)]
    expected = [((i,), line if i < 6 else "") for i, line in enumerate(lines)]
    assert linked("\n".join(lines), "\n".join(lines[:6])) == expected


def test_a_long_document_with_an_omission_and_an_addition():
    rng = random.Random(0)
    lines = [sentence(rng.randrange(30, 300), f" {number}") for number in range(1000)]
    target = [*lines[:200], *lines[201:800], sentence(250), *lines[800:]]
    expected = [((i,), "" if i == 200 else line) for i, line in enumerate(lines)]
    expected.insert(800, ((), sentence(250)))
    assert linked("\n".join(lines), "\n".join(target)) == expected


@pytest.mark.parametrize(
    ("sources", "targets"), [(0, 900), (900, 0), (2, 900), (900, 2), (130, 2000)]
)
def test_very_unequal_texts_lose_nothing(sources, targets):
    source, target = "One two.\n" * sources, "Un deux.\n" * targets
    assert_nothing_is_lost(
        align(source, sentence_spans(source, "en"), target, "fr"), sources, target
    )


@given(st.text("Ab5. \n"), st.text("Ab5. \n\u200b"))
def test_any_texts_lose_nothing(source, target):
    spans = sentence_spans(source, "en")
    assert_nothing_is_lost(align(source, spans, target, "fr"), len(spans), target)


@pytest.mark.parametrize("language", LANGUAGES)
def test_numbers_of_2011_lie_in_the_linked_sentence_without_their_cue(outside, language):
    placed = []
    for source, target in pairs(outside, language):
        spans = sentence_spans(source, "en")
        links = align(source, spans, target, language, use_numbers=False)
        assert_nothing_is_lost(links, len(spans), target)
        placed += numbers_in_place(source, spans, target, links)
    assert len(placed) > 600
    assert fmean(placed) >= (0.90 if language == "hi" else 0.97)
