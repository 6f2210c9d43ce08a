import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.domain.catalogue import Term
from annotator.domain.languages import MULTILING_LANGUAGES
from annotator.text.translation.checks import CHECKS, check, find_terms

LONG = "The ship sank at dawn near the coast, and nobody on board was hurt, officials said."


def kinds(source, target, language, **given):
    return [issue.kind for issue in check(source, target, "en", language, **given)]


@pytest.mark.parametrize(
    ("source", "target", "language"),
    [
        ("Why?", "لماذا؟", "ar"),
        ("Why?", "Γιατί;", "el"),
        ("Why?", "为什么？", "zh"),
        ("The Pourquoi Pas? sank.", "Le Pourquoi Pas a coulé.", "fr"),
        ('"Why?"', "«\u00a0Pourquoi\u00a0?\u00a0»", "fr"),
        ("2005", "२००५", "hi"),
        ("2005", "٢٠٠٥", "ar"),
        ("1,234.5", "1\u202f234,5", "fr"),
        ("1,234.5", "١٬٢٣٤٫٥", "ar"),
        ("150,000", "1,50,000", "hi"),
        ("150,000", "1 लाख 50 हज़ार", "hi"),
        ("2 million", "२० लाख", "hi"),
        ("500,000,000 USD", "500 milionů dolarů", "cs"),
        ("$5m", "5 mil. dolarů", "cs"),
        ("85 miles", "85 mil", "cs"),
        ("2 billion", "2 mil millones", "es"),
        ("20 million", "20 de milioane", "ro"),
        ("150 million", "1亿5000万", "zh"),
        ("25 ships", "二十五艘船", "zh"),
        ("80 ships", "quatre-vingts navires", "fr"),
        ("13 ships", "ثلاث عشرة سفينة", "ar"),
        ("3 ships", "ושלוש ספינות", "he"),
        ("5 to 10 million", "de 5 millions à 10 millions", "fr"),
        ("5 million", "5 Millionen", "de"),
        ("at 3:30 pm", "à 15\u00a0h\u00a030", "fr"),
        ("at 8 p.m.", "à 20 heures", "fr"),
        ("at 1100 UTC", "στις 11.00", "el"),
        ("5 1/2 feet", "5,5 pieds", "fr"),
        ("the 1990s", "les années 90", "fr"),
        ("March 1, 2005", "1.3.2005", "cs"),
        ("66 km (41 miles) away", "66 km daleko", "cs"),
        ("two ships", "2 navires", "fr"),
        ("Margaret Beckett", "Margaret Beckett", "fr"),
        ("We wash.", "Nous nous lavons.", "fr"),
        ("Slowly.", "धीरे धीरे।", "hi"),
        ("It sank (again.", "Il a coulé (encore.", "fr"),
        ("It sank (again).", "它（又）沉了。", "zh"),
        (LONG, "官员说，该船黎明时在海岸附近沉没，无人受伤。", "zh"),
        ("", "Note du traducteur : ce passage ne figure pas dans le texte d'origine.", "fr"),
    ],
)
def test_right_translations_get_no_warning(source, target, language):
    assert kinds(source, target, language) == []


@pytest.mark.parametrize(
    ("source", "target", "language", "kind"),
    [
        ("It sank.", " \u200f", "he", "empty"),
        ("It sank.", "It sank.", "fr", "untranslated"),
        ("Friday, March 10, 2006", "Friday, March 10, 2006", "hi", "untranslated"),
        (LONG, "Le navire a coulé à l'aube, and nobody on board was hurt.", "fr", "untranslated"),
        ("2005", "२००६", "hi", "numbers"),
        ("214 died", "124 נהרגו", "he", "numbers"),
        ("5 million", "5 लाख", "hi", "numbers"),
        ("5 million", "5 milliards", "fr", "numbers"),
        ("5 million", "6 Millionen", "de", "numbers"),
        ("4.1", "41", "fr", "numbers"),
        ("1.5", "1,500", "he", "numbers"),
        ("at 7:20", "à 7h30", "fr", "numbers"),
        ("15 sailors", "des marins", "fr", "numbers"),
        ("66 km (41 miles)", "68 km (41 mil)", "cs", "numbers"),
        ("66 km (41 miles)", "daleko", "cs", "numbers"),
        (LONG, "Le navire a coulé.", "fr", "length"),
        ("The wars.", "Des des guerres.", "fr", "doubled_word"),
        ("On Monday.", "सोमवार को को।", "hi", "doubled_word"),
        ("It sank.", "Il a  coulé.", "fr", "doubled_space"),
        ("It sank (again).", "Il a coulé (encore.", "fr", "brackets"),
        ("It sank [again].", "غرقت ]مجددا[.", "ar", "brackets"),
        ("Why?", "Γιατί.", "el", "punctuation"),
        ("Why?", "Pourquoi ;", "fr", "punctuation"),
    ],
)
def test_each_fault_gets_its_own_warning(source, target, language, kind):
    assert kinds(source, target, language) == [kind]


def test_a_number_warning_shows_both_spellings():
    [issue] = check("26 million in 2005", "२००५ में २६९ करोड़", "en", "hi")
    assert issue.message == "The source has 26 million, but the translation has २६९ करोड़."


def test_other_translations_differ_by_their_words():
    assert kinds("It sank.", "Il a coulé.", "fr", other_translations=["il a coulé !", ""]) == []
    assert kinds("It sank.", "Il a coulé.", "fr", other_translations=["Il sombra."]) == [
        "inconsistent"
    ]


@pytest.mark.parametrize(
    ("language", "wanted", "target", "missed"),
    [
        ("fr", ["navire"], "Les NAVIRES ont coulé.", False),
        ("fr", ["navire"], "Les bateaux ont coulé.", True),
        ("fr", ["navire", "bateau"], "Les bateaux ont coulé.", False),
        ("cs", ["válečná loď"], "Válečné lodě se potopily.", False),
        ("he", ["ספינה"], "והספינות טבעו.", False),
        ("ar", ["الباخرة"], "غرق للباخرتين.", False),
        ("zh", ["轮船"], "轮船沉了。", False),
        ("zh", ["轮船"], "船的轮子沉了。", True),
    ],
)
def test_glossary_terms_may_be_inflected(language, wanted, target, missed):
    terms = [Term(language, "ship", word) for word in wanted]
    assert kinds("The ships sank, ship by ship.", target, language, terms=terms) == (
        ["glossary"] * missed
    )


def test_terms_are_whole_words_and_the_longest_wins():
    names = ["ship", "minister", "prime minister", "US", "a"]
    terms = [Term("fr", name, "x") for name in names]
    source = "😀😀 ship as friendship: the US Prime Ministers told us"
    found = [
        (start, source[start:end], term.source) for start, end, term in find_terms(source, terms)
    ]
    assert found == [
        (3, "ship", "ship"),
        (27, "US", "US"),
        (30, "Prime Ministers", "prime minister"),
    ]
    assert find_terms(source, terms[1:2])[0][:2] == (36, 45)


ODD_TEXT = st.text("019٣५.,:٫ \u00a0'’h½/mA$亿万(?\u200f")


@given(ODD_TEXT, ODD_TEXT, st.sampled_from(MULTILING_LANGUAGES))
def test_any_text_can_be_checked_and_keeps_its_own_numbers(source, target, language):
    assert set(kinds(source, target, language)) <= set(CHECKS)
    assert "numbers" not in [issue.kind for issue in check(source, source, language, language)]


def test_an_endless_number_is_no_fault():
    assert kinds("9" * 5000, "9" * 5000, "fr") == []
