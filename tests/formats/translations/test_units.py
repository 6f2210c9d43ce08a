import io

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from annotator.domain.errors import AnnotatorError
from annotator.formats.files.reading import InputFile, collect
from annotator.formats.translations.reading import read_units
from annotator.formats.translations.record import TranslationUnit, UnitFile
from annotator.formats.translations.tmx import read_tmx, write_tmx
from annotator.formats.translations.two_column import write_two_column
from annotator.formats.translations.xliff import write_xliff
from tests.formats.made_files import text_file

# For each file: its language pairs with their sizes, and one unit of the first pair.
OTHER_TOOLS = {
    "adding-segprop.sdlxliff": ("en-US fr-FR 3", 2, "Last sentence.", "Phrase finale."),
    "test.txt_en-US_fr-FR.sdlxliff": ("en-US fr-FR 5", 4, "And CM match.", "Et match CM."),
    "sampe_sch.xliff": (
        "en-US zh-CN 1",
        0,
        "\u2009UNCITRAL Yearbook, vol. XXVII:",
        "《贸易法委员会年鉴》，第二十七卷：",
    ),
    "sample-20.xlf": ("en fr 2", 0, "Hello World!", "Bonjour le Monde !"),
    "xliff12-with-segment-state.xliff": ("en it 10", 9, "Upload a video", "Upload a video"),
    "mytm.tmx": (
        "en-US fr-FR 25",
        0,
        "Elephants cannot fly.",
        "Les éléphants ne peuvent pas voler.",
    ),
    "project_save.tmx": ("en fr 5", 4, "Error {0}: {1}", "Error {0}: {1}"),
    "sampleTMX2.tmx": ("en-US fr-CA 2, en-US fr-FR 1", 1, "menu", "menu"),
    "test-level2.tmx": ("en be 4", 3, "3 xx", "tr"),
    "test01.tmx": (
        "en-US fr-FR 4",
        1,
        "A simple sentence with nothing special.",
        "Une phrase simple sans rien de spécial.",
    ),
}
WRITERS = {
    "a.tmx": lambda file: write_tmx(
        "en", [(unit.id, {"en": unit.source, file.language: unit.target}) for unit in file.units]
    ),
    "a.xlf": write_xliff,
    "a.xlsx": write_two_column,
}
TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\r"), max_size=20)


@pytest.mark.parametrize("name", OTHER_TOOLS)
def test_files_of_other_tools(outside, name):
    pairs, at, *texts = OTHER_TOOLS[name]
    files = read_units(*collect([outside / "cat-files" / name]), "en")
    assert ", ".join(f"{it.source_language} {it.language} {len(it.units)}" for it in files) == pairs
    assert [files[0].units[at].source, files[0].units[at].target] == texts


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=15)
@given(source=TEXT, target=TEXT)
@example(source="\x05<b>&amp;\x00", target=" «\u00a0oui\u00a0»\n\x0b_x0005_ U+0005\uffff ")
@example(source="", target="=1+1")
@example(source="", target="\x05")
@example(source="", target=" ")
def test_our_exports_come_back_unchanged(name, source, target):
    file = UnitFile(
        "en",
        "he",
        [TranslationUnit(f"={source}", target, "00e1"), TranslationUnit("Next.", "", "12")],
    )
    assert read_units(InputFile.of(name, WRITERS[name](file)), "en") == [file]


@pytest.mark.parametrize("name", ["a.xlf", "a.xlsx"])
@pytest.mark.parametrize("language", ["id", "no", "pt-BR", "gaa"])
def test_notes_and_any_language_come_back(name, language):
    file = UnitFile("en", language, [TranslationUnit("One.", "Satu.", "a", "M000, document 1")])
    assert read_units(InputFile.of(name, WRITERS[name](file)), "en") == [file]


def test_the_workbook_hides_its_ids_and_reads_right_to_left():
    data = write_two_column(UnitFile("en", "ar", [TranslationUnit("One.", "", "a")]))
    sheet = openpyxl.load_workbook(io.BytesIO(data)).active
    assert (sheet["B1"].value, sheet["B2"].alignment.readingOrder) == ("Arabic", 2)
    assert (sheet["D2"].value, sheet.column_dimensions["D"].hidden) == ("a", True)


def test_a_table_of_several_languages():
    source = text_file("a.csv", "No;EN;French;el\n1;Ship ;Navire;Πλοίο\n")
    assert read_units(source, "en") == [
        UnitFile("en", "fr", [TranslationUnit("Ship", "Navire")]),
        UnitFile("en", "el", [TranslationUnit("Ship", "Πλοίο")]),
    ]


def test_a_memory_is_read_from_the_wanted_language():
    memory = InputFile.of(
        "a.tmx", write_tmx("fr", [("", {"fr": "un", "en": "one", "cs": "jeden"})])
    )
    assert [(it.source_language, it.language) for it in read_tmx(memory)] == [
        ("fr", "cs"),
        ("fr", "en"),
    ]
    assert [it.units[0] for it in read_units(memory, "en")] == [
        TranslationUnit("one", "un"),
        TranslationUnit("one", "jeden"),
    ]
    with pytest.raises(
        AnnotatorError, match=r"no translations from Greek\. Its languages are Czech"
    ):
        read_units(memory, "el")


def test_xliff_into_the_source_language_is_turned_round():
    source = InputFile.of(
        "a.xlf", write_xliff(UnitFile("fr", "en", [TranslationUnit("un", "one", "a")]))
    )
    assert read_units(source, "en") == [UnitFile("en", "fr", [TranslationUnit("one", "un", "a")])]


def test_our_unit_stays_whole_when_a_tool_splits_it():
    data = write_xliff(UnitFile("en", "fr", [TranslationUnit("A. B.", "TARGET", "a")])).decode()
    marks = '<mrk mtype="seg" mid="1">{}</mrk> <mrk mtype="seg" mid="2">{}</mrk>'
    data = data.replace(
        "</source>", f"</source><seg-source>{marks.format('A.', 'B.')}</seg-source>"
    )
    source = text_file("a.sdlxliff", data.replace("TARGET", marks.format("C.", "D.")))
    assert read_units(source, "en")[0].units == (TranslationUnit("A. B.", "C. D.", "a"),)


def test_entities_are_not_read(tmp_path):
    (tmp_path / "private.txt").write_text("private words")
    for definition in (f'SYSTEM "{(tmp_path / "private.txt").as_uri()}"', '"inner words"'):
        memory = (
            f'<!DOCTYPE tmx [<!ENTITY e {definition}>]><tmx><body><tu><tuv lang="en"><seg>&e;'
            '</seg></tuv><tuv lang="fr"><seg>a</seg></tuv></tu></body></tmx>'
        )
        with pytest.raises(AnnotatorError, match="line 1: the entity &e; is not read"):
            read_units(text_file("a.tmx", memory), "en")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.tmx", "<tmx>\n<body>", "line 2, is not well-formed XML"),
        ("a.tmx", "<xliff/>", "not a TMX file"),
        ("a.tmx", "<tmx>" + "<a>" * 300, "not well-formed XML: .*depth"),
        ("a.tmx", "<tmx><body><tu><tuv/></tu></body></tmx>", "line 1: the language is not stated"),
        ("a.xlf", '<xliff><file target-language="en"/></xliff>', "source language is not stated"),
        ("a.csv", "English,Translation\na,b", "head the column of translations with its language"),
        ("a.po", "", "not a TMX, XLIFF"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(name, text, cause):
    with pytest.raises(AnnotatorError, match=cause):
        read_units(text_file(name, text), "en")


def tmx(segment, tool=""):
    variants = "".join(
        f'<tuv xml:lang="{code}"><seg>{segment}</seg></tuv>' for code in ("en", "fr", "rhl-MM")
    )
    return text_file(
        "a.tmx", f'<tmx><header creationtool="{tool}"/><body><tu>{variants}</tu></body></tmx>'
    )


@pytest.mark.parametrize(
    "source",
    [
        tmx('It held<ph type="lb">&lt;br/&gt;</ph>fast'),
        tmx("It held <ph>&lt;br /&gt;</ph>fa<ph>&lt;b&gt;</ph>st"),
        tmx("It &lt;t0/&gt;held&lt;/t0&gt;&lt;br1/&gt;fast", "OmegaT"),
    ],
)
def test_markup_neither_stays_nor_glues_words_and_an_odd_language_is_left_out(source):
    assert read_units(source, "en") == [
        UnitFile("en", "fr", [TranslationUnit("It held fast", "It held fast")])
    ]
    assert source.remarks == ["Left out, as no known language: rhl-MM"]


@pytest.mark.parametrize(
    ("unit", "target", "more", "done"),
    [
        ("", "", "", True),
        ("", 'state="translated" state-qualifier="fuzzy-match"', "", True),
        ("", 'state="signed-off"', "", True),
        ("", 'state="new"', "", False),
        ("", 'state="needs-review-translation"', "", False),
        ("", 'state-qualifier="fuzzy-match"', "", False),
        ('approved="no"', "", "", False),
        ('t:status="PreTranslated"', "", "", False),
        ('t:status="ManuallyConfirmed"', 'state="needs-translation"', "", True),
        ("", "", '<t:seg-defs><t:seg id="1" conf="Draft"/></t:seg-defs>', False),
        ("", 'state="new"', '<t:seg-defs><t:seg id="1" conf="Translated"/></t:seg-defs>', True),
    ],
)
def test_states_of_other_tools(unit, target, more, done):
    text = (
        f'<xliff xmlns:t="tool"><file source-language="en" target-language="fr"><trans-unit {unit}>'
        f"<source>One</source><target {target}>Un</target>{more}</trans-unit></file></xliff>"
    )
    assert read_units(text_file("a.xlf", text), "en")[0].units[0].done is done
