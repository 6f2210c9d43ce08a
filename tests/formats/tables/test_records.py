import pytest

from annotator.domain.catalogue import Term
from annotator.domain.errors import AnnotatorError
from annotator.domain.settings import Role
from annotator.formats.tables import records
from annotator.formats.tables.cases import Case, read_cases
from annotator.formats.tables.glossary import read_glossary
from annotator.formats.tables.records import GradeRecord, OrderRecord, PersonRecord, SummaryRecord
from tests.formats.made_files import text_file, workbook


def grades(grade="3", language="French", topic="M000"):
    rows = f"topic;language;system;grader;grade\n{topic};{language};ID1;A;{grade}\n"
    return records.read_grades(text_file("a.csv", rows))


def test_summaries_keep_their_text():
    source = text_file(
        "a.csv", 'Topic,Language,Peer,Summary\nM0,HEBREW,My\u00a0run," a "\nM1,el,B,\n'
    )
    assert records.read_summaries(source) == [
        SummaryRecord("M0", "he", "My run", " a "),
        SummaryRecord("M1", "el", "B", ""),
    ]


@pytest.mark.parametrize(
    "spelling", ["3", " 3 ", "3.0", "3,00", "+3", "3E+00", "٣", "३", "\u200f3"]
)
def test_spellings_of_a_grade(spelling):
    assert grades(spelling) == [GradeRecord("M000", "fr", "ID1", "A", 3)]


@pytest.mark.parametrize("spelling", ["7", "3.5", "3,5", "-1", "good", "NaN", "3/5", "3e1"])
def test_a_wrong_grade_names_the_file_the_row_and_the_cause(spelling):
    with pytest.raises(AnnotatorError) as raised:
        grades(spelling)
    cause = f'the grade "{spelling}" is not a whole number from 1 to 5'
    assert str(raised.value) == f"a.csv, row 2: {cause}."


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"grade": ""}, "the grade is missing"),
        ({"topic": ""}, "the topic is missing"),
        ({"language": "Frensh"}, '"Frensh" is not a known language'),
    ],
)
def test_other_faults_of_a_grade_row(cells, cause):
    with pytest.raises(AnnotatorError, match=f"row 2: {cause}"):
        grades(**cells)


def test_the_2011_headers_with_the_language_in_the_name():
    text = '"Topic"\t"Peer"\t"Evaluator"\t"Grade"\n"M0"\t"ID4"\t"X"\t0\n'
    assert records.read_grades(text_file("hindiGrades.csv", text)) == [
        GradeRecord("M0", "hi", "ID4", "X", 0)
    ]
    with pytest.raises(AnnotatorError, match='no column "language"'):
        records.read_grades(text_file("my grades.csv", text))


def test_criteria_in_a_workbook():
    header = ["topic", "language", "system", "grader", "grade", "Fluency", "Flow"]
    source = workbook(A=[header, ["M0", "en", 1, "A", 4.0, 2, 5], ["M0", "en", 2, "A", 1]])
    assert records.read_grades(source, {"coherence": "Flow"}, ["fluency", "coherence"]) == [
        GradeRecord("M0", "en", "1", "A", 4, {"fluency": 2, "coherence": 5}),
        GradeRecord("M0", "en", "2", "A", 1),
    ]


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
