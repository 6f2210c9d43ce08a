import random

from annotator.text.translation.matching import Match, Memory

ENTRIES = [
    ("The ship sank at dawn.", "Le navire a coulé à l'aube.", "M0001"),
    ("The ship sank at dusk.", "Le navire a coulé au crépuscule.", "old.tmx"),
    ("the ship sank at dawn!", "le navire a coulé à l'aube !", "old.tmx"),
    ("The ship sank at dawn.", "Le navire a coulé à l'aube.", "repeated.tmx"),
    ("The ship sank at dawn.", " ", "untranslated.tmx"),
    ("It went down.", "जहाज़ आज समुद्र में डूब गया।", "M0002"),
]


def test_only_the_very_same_source_is_a_full_match():
    memory = Memory(ENTRIES)
    assert memory.matches("The ship  sank at dawn.") == [
        Match(*ENTRIES[0], 100),
        Match(*ENTRIES[2], 99),
        Match(*ENTRIES[1], 80),
    ]
    assert memory.matches("the ship sank at dawn!", limit=1) == [Match(*ENTRIES[2], 100)]


def test_nothing_matches_the_unlike_or_the_empty():
    assert Memory(ENTRIES).matches("The minister resigned at last.") == []
    assert Memory(ENTRIES).matches("") == []
    assert Memory(ENTRIES).matches(ENTRIES[0][0], limit=0) == []
    assert Memory([]).matches("The ship") == Memory([]).concordance("ship") == []


def test_the_index_finds_what_a_full_scan_finds():
    from nltk import edit_distance

    rng = random.Random(0)
    sources = sorted({" ".join(rng.choices("abcdef", k=rng.randint(2, 8))) for _ in range(200)})
    memory = Memory((source, "x", "") for source in sources)
    for _ in range(20):
        query = rng.choices("abcdefg", k=6)
        sizes = [(max(6, len(s.split())), edit_distance(query, s.split())) for s in sources]
        percents = sorted((100 * (size - edits) // size for size, edits in sizes), reverse=True)
        found = [match.percent for match in memory.matches(" ".join(query))]
        assert found == [percent for percent in percents[:5] if percent >= 50]


def test_the_concordance_searches_both_sides():
    memory = Memory(ENTRIES)
    assert [match.source for match in memory.concordance("CREPUSCULE")] == [ENTRIES[1][0]]
    assert [match.source for match in memory.concordance("गया")] == ["It went down."]
    assert len(memory.concordance("ship")) == 3
    assert len(memory.concordance("ship", limit=2)) == 2
    assert memory.concordance("dawn. Le") == memory.concordance(" ") == []
