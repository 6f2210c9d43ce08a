import json

import pytest

from annotator.domain.errors import AnnotatorError
from annotator.domain.study.questionnaire import PRESETS, QUALITY, Question
from annotator.domain.study.scales import YES_NO, Scale, ScalePoint
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.questionnaire import read_questionnaire, write_questionnaire

CLEAR = Scale.of(ScalePoint(1, "", "Muddled"), ScalePoint(2), ScalePoint(3, "", "Lucid"))
EXPECTED = (
    Question("claridad", "Claridad", "¿Se entiende?", CLEAR),
    Question("true", "True", "", YES_NO, optional=True),
    Question("worth", "Worth", "", Scale(0, 100)),
    Question("style", "Style", "", Scale.of(ScalePoint(1, "Bad"), ScalePoint(2, "Good"))),
    Question("focus", "Focus", "", QUALITY),
)
TABLE = """Our questions

Name;Description;Scale;Optional;1;3
Claridad;¿Se entiende?;1-3;;Muddled;Lucid
True;;Yes / No;yes;;
Worth;;0 to 100;;;

Style;;"Bad | Good";no;;
Focus;;;;;
"""
RUBRICS = {
    "Claridad": {
        "criteria": "¿Se entiende?",
        "score1_description": "Muddled",
        "score3_description": "Lucid",
    },
    "True": {"type": "boolean", "optional": True},
    "Worth": {"min": 0, "max": 100},
    "Style": {"labels": ["Bad", "Good"]},
    "Focus": "",
}


def read(name, text, encoding="utf-8"):
    return read_questionnaire(InputFile.of(name, text.encode(encoding)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_table_and_rubrics_say_the_same(encoding):
    assert read("q.csv", TABLE, encoding) == EXPECTED
    assert read("q.json", json.dumps(RUBRICS, ensure_ascii=False), encoding) == EXPECTED


@pytest.mark.parametrize("questions", [EXPECTED, *PRESETS.values()])
def test_saved_questions_load_as_they_were(questions):
    assert read("q.json", write_questionnaire(questions).decode()) == questions


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("q.csv", "name,scale\nA,5-Jan\n", 'row 2: the scale "5-Jan" is not clear'),
        ("q.csv", "name,scale,7\nA,1-5,Best\n", "7 is described, but is not a point"),
        ("q.csv", "name,scale\nA,5-1\n", "cannot run from 5 to 1"),
        ("q.json", '[{"help": "Why?"}]', "question 1: the question has no name"),
        ("q.json", '{"A": {"help": ["x"]}}', "has to be a text"),
        ("q.json", '{"A": {"2": "Poor", "4": "Good"}}', "do not show its scale"),
        ("q.json", "[]", "has 0 questions"),
        ("q.json", "[" * 100_000, "not valid JSON"),
    ],
    ids=range(8),
)
def test_an_unclear_question_is_refused_with_its_place(name, text, cause):
    with pytest.raises(AnnotatorError, match=cause):
        read(name, text)
