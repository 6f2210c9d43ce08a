import pytest

from annotator.domain.catalogue import Term
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.settings import Role
from annotator.formats.tables import records
from annotator.formats.tables.cases import Case, read_cases
from annotator.formats.tables.glossary import UnknownColumns, read_glossary
from annotator.formats.tables.records import OrderRecord, PersonRecord
from tests.formats.made_files import text_file


def test_people():
    text = 'Name,Languages,Roles\nTranslator 1,"Arabic and en, fr he",Translators/summariser\n'
    assert records.read_people(text_file("a.csv", text)) == [
        PersonRecord("Translator 1", ("ar", "en", "fr", "he"), (Role.TRANSLATOR, Role.SUMMARIZER))
    ]
    with pytest.raises(AnnotatorError, match='row 2: "boss" is not a role'):
        records.read_people(text_file("a.csv", "name,languages,roles\nA,en,boss"))


@pytest.mark.parametrize(
    "text",
    [
        "source,target,note\nship,navire,big\nsea,,\n",
        "Greek,FR,English,Comment\nπλοίο,navire,ship,big\n",
        "term,translation,language,note\nship,πλοίο,el,\nship,navire,French,big\n",
    ],
)
def test_glossaries(text):
    terms = read_glossary(text_file("a.csv", text), "fr", "en")
    assert terms == [Term("fr", "ship", "navire", "big")]


def order(cell):
    return records.read_orders(text_file("a.csv", f'method,order\nCO,"{cell}"\n'))


@pytest.mark.parametrize("cell", ["3 1 2", "3,1,2", "[3, 1, 2]", "3-1-2", "3 > 1 > 2"])
def test_orders_count_from_one_in_the_file(cell):
    assert order(cell) == [OrderRecord("CO", (2, 0, 1))]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("0 1 2", "Count from 1"), ("1 2 1", "1 occurs twice"), ("1-5", "not a sentence number")],
)
def test_wrong_orders(cell, cause):
    with pytest.raises(AnnotatorError, match=cause):
        order(cell)


def test_cases():
    text = (
        '{"id": 7, "language": "Greek", "candidate": "a\\nb", "references": ["c", ""]}\n\n'
        '{"language": "en", "candidate": "", "references": "one\u2028text"}\n'
    )
    assert read_cases(text_file("a.jsonl", text)) == [
        Case(7, "el", "a\nb", ("c", "")),
        Case(3, "en", "", ("one\u2028text",)),
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('"references": ["a"]', "missing required field `candidate`"),
        ('"candidate": null, "references": ["a"]', "got `null` - at `candidate`"),
        ('"candidate": "a", "references": []', "no references"),
    ],
)
def test_wrong_cases(fields, cause):
    with pytest.raises(AnnotatorError, match=f"a.jsonl, line 1: .*{cause}"):
        read_cases(text_file("a.jsonl", f'{{"language": "en", {fields}}}'))


TBX = (
    '<martif><termEntry><descrip type="definition">big</descrip><langSet xml:lang="en-US"><tig>'
    '<term>ship</term></tig></langSet><langSet xml:lang="fr"><tig><term>navire</term></tig><tig>'
    "<term>nef</term><termNote>deprecatedTerm-admn-sts</termNote></tig></langSet></termEntry></martif>"
)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.txt",
            "# Glossary in tab-separated format -*- coding: utf-8 -*-\nship\tnavire\tbig\nsea",
        ),
        ("a.csv", "en-US,Notes,fr-FR,Notes\nship,big,navire,\n"),
        ("a.csv", "English (UK);Français;Comment\nship;navire;big\n"),
        ("a.csv", "Term [en],Description [en],Term [fr],Note\nship,,navire,big\n"),
        ("a.tbx", TBX),
        (
            "a.tbx",
            TBX.replace("martif", "tbx").replace("termEntry", "conceptEntry").replace("Set", "Sec"),
        ),
    ],
)
def test_glossaries_of_other_tools(name, text):
    assert read_glossary(text_file(name, text), "fr", "en") == [Term("fr", "ship", "navire", "big")]


def test_a_glossarys_columns_are_asked_about():
    source = text_file("a.csv", "Ziel,Begriff\nnavire,ship\n")
    with pytest.raises(UnknownColumns):
        read_glossary(source, "fr", "en")
    assert read_glossary(source, "fr", "en", {"source": 1, "target": 0}) == [
        Term("fr", "ship", "navire")
    ]
