"""One small study, in the shapes that people keep theirs in."""

import json

import pytest

from annotator.domain.errors import AnnotatorError
from annotator.domain.study.questionnaire import RESPONSIVENESS, Question
from annotator.domain.study.scales import YES_NO, Scale
from tests.formats.made_files import study, text_file, workbook

SOURCES = {"d1": "A dam broke in the night.", "d2": "Nobody came to the fair."}
TEXTS = {("d1", "bart"): "Dam broke.", ("d1", "t5"): "A flood came.", ("d2", "bart"): "Fair empty."}
FLUENCY = {("d1", "bart"): 4, ("d1", "t5"): 2, ("d2", "bart"): 5}
ROWS = [
    (id, SOURCES[id], system, text, FLUENCY[id, system]) for (id, system), text in TEXTS.items()
]


def csv(header, rows, name="a.csv"):
    return text_file(name, "\n".join([header, *(",".join(map(str, row)) for row in rows)]))


NESTED = {
    id: {
        "src": source,
        "systems": {
            s: {"summary": t, "scores": {"fluency": n}} for i, _, s, t, n in ROWS if i == id
        },
    }
    for id, source in SOURCES.items()
}
WIDE = [
    ("d1", SOURCES["d1"], "Dam broke.", "A flood came."),
    ("d2", SOURCES["d2"], "Fair empty.", ""),
]
TEXT_TABLE = csv("topic,source,system,summary", [row[:4] for row in ROWS], "texts.csv")
SHAPES = {
    "a row a summary": [csv("id,document,model,output,Fluency", ROWS)],
    "row ids too": [
        csv("id,doc_id,text,model_id,decoded,fluency", [(n, *r) for n, r in enumerate(ROWS)])
    ],
    "a publisher": [
        csv("source,id,article,system,summary,fluency", [("BBC", *row) for row in ROWS])
    ],
    "a row an answer": [
        csv("id,article,system,summary,score,criterion", [(*row, "fluency") for row in ROWS])
    ],
    "a column a system": [
        csv(
            "id,article,bart_summary,t5_summary,bart_fluency,Fluency (t5)",
            [(*WIDE[0], 4, 2), (*WIDE[1], 5, "")],
        )
    ],
    "separate tables": [
        csv("topic,text", SOURCES.items(), "documents.csv"),
        csv("id,summary", [(id, t) for (id, s), t in TEXTS.items() if s == "bart"], "bart.csv"),
        csv("id,prediction", [("d1", "A flood came.")], "t5_outputs.csv"),
        csv("document,system,fluency", [(*key, n) for key, n in FLUENCY.items()]),
    ],
    "ids under another name": [
        TEXT_TABLE,
        csv(
            "id,article,model,fluency,Language",
            [(n, *key, FLUENCY[key], 3) for n, key in enumerate(FLUENCY)],
        ),
    ],
    "a subject beside the id": [
        csv("topic,id,article,model,summary,fluency", [("news", *row) for row in ROWS])
    ],
    "sheets": [
        workbook(
            Texts=[["ID", "Source", "bart", "t5"], *WIDE],
            Ratings=[["ID", "System", "Fluency"], *([*key, n] for key, n in FLUENCY.items())],
        )
    ],
    "a form": [
        TEXT_TABLE,
        csv(
            "Timestamp,d1 fluency [bart],d1 fluency [t5],d2 fluency [bart]", [("1/2/2024", 4, 2, 5)]
        ),
    ],
    "nested": [text_file("a.json", json.dumps(NESTED))],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_study(shape):
    found = study(*SHAPES[shape])
    assert {it.topic: it.text for it in found.sources} == SOURCES
    assert {(it.topic, it.system): it.text for it in found.summaries} == TEXTS
    assert {(it.topic, it.system): it.answers["fluency"] for it in found.ratings} == FLUENCY
    assert not found.references


def test_topics_without_ids_are_told_apart_by_their_sources():
    found = study(csv("source,system,summary", [row[1:4] for row in ROWS]))
    assert [it.topic for it in found.summaries] == ["T001", "T001", "T002"]


def test_lists_and_numbered_columns_hold_several_sources_and_references():
    line = {"id": 1, "documents": ["One here.", "Two here."], "ref1": "R one.", "ref2": "R two."}
    found = study(text_file("a.jsonl", json.dumps(line)))
    assert [it.text for it in found.sources] == ["One here.", "Two here."]
    assert [it.text for it in found.references] == ["R one.", "R two."]


def test_a_data_sets_summary_is_its_reference():
    found = study(csv("id,document,summary", [("d1", SOURCES["d1"], "Dam broke.")]))
    assert ([it.text for it in found.references], found.summaries) == (["Dam broke."], [])


def test_every_column_is_used_or_named():
    header = "topic,system,grader,Faithful,5W1H,bertscore,n_words,weight,prompt,comment"
    found = study(csv(header, [("d1", "bart", "A", "yes", 3, 0.8, 3, 70, "Sum it up", "Fine")]))
    assert [(it.key, it.scale) for it in found.questions] == [
        ("faithful", YES_NO),
        ("5w1h", Scale.between(1, 5)),
    ]
    assert (found.ratings[0].answers, found.ratings[0].comment) == (
        {"faithful": 1, "5w1h": 3},
        "Fine",
    )
    assert [(it.metric, it.value) for it in found.scores] == [("bertscore", 0.8)]
    assert found.notes == [
        'Left out of a.csv (3 columns): "n_words", "weight" (its numbers are not from 1 to 5) '
        'and "prompt".'
    ]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("fluency", [[3], [5]]),
        ("fluency", [['"[3, 5]"']]),
        ("fluency_1,fluency_2", [[3, 5]]),
        ("Rater 1 fluency,Rater 2 fluency", [[3, 5]]),
    ],
)
def test_several_unnamed_graders_stay_apart(header, rows):
    found = study(csv(f"topic,system,{header}", [("d1", "bart", *row) for row in rows]))
    assert sorted(it.answers["fluency"] for it in found.ratings) == [3, 5]
    assert len({it.grader for it in found.ratings}) == 2


def grades(grade="3", language="French", topic="M000"):
    rows = f"topic;language;system;grader;grade\n{topic};{language};ID1;A;{grade}\n"
    return study(text_file("a.csv", rows), questions=[RESPONSIVENESS]).ratings


@pytest.mark.parametrize(
    "spelling",
    [
        "3",
        " 3 ",
        "3.0",
        "3,00",
        "+3",
        "3E+00",
        "٣",
        "३",
        "\u200f3",
        "3 - Fair",
        "fair",
        '[{"a": 3}]',
    ],
)
def test_spellings_of_a_grade(spelling):
    [found] = grades(spelling)
    assert (found.topic, found.language, found.grader, found.answers) == (
        "M000",
        "fr",
        "A",
        {"or": 3},
    )


@pytest.mark.parametrize("spelling", ["7", "0", "3.5", "3,5", "-1", "nice", "3/5", "3e1"])
def test_a_wrong_grade_names_the_file_the_row_and_the_cause(spelling):
    with pytest.raises(AnnotatorError) as raised:
        grades(spelling)
    cause = f'the grade "{spelling}" is not a whole number from 1 to 5'
    assert str(raised.value) == f"a.csv, row 2: {cause}."


@pytest.mark.parametrize(
    ("cells", "cause"),
    [({"topic": ""}, "the topic is missing"), ({"language": "Frensh"}, '"Frensh" is not a known')],
)
def test_other_faults_of_a_row(cells, cause):
    with pytest.raises(AnnotatorError, match=f"row 2: {cause}"):
        grades(**cells)


def test_a_new_question_has_the_scale_that_was_given():
    table = csv("topic,system,adequacy", [("d1", "bart", 87.5)])
    with pytest.raises(AnnotatorError, match=r"row 2: .* from 1 to 5\. Give the scale"):
        study(table)
    assert study(table, scale=Scale(0, 100)).ratings[0].answers == {"adequacy": 87.5}


def test_a_header_that_fits_a_changed_question_is_asked_about():
    questions = [Question("flow 2", "Flow"), Question("flow", "Flow", retired=True)]
    table = csv("topic,system,Flow", [("d1", "bart", 4)])
    with pytest.raises(AnnotatorError, match="may be either question"):
        study(table, questions=questions)
    found = study(table, questions=questions, chosen={("", "Flow"): "flow 2"})
    assert found.ratings[0].answers == {"flow 2": 4}


def test_summaries_keep_their_text():
    table = 'Topic,Language,Peer,Summary\nM0,HEBREW,My\u00a0run," a "\nM1,el,B,\n'
    found = study(text_file("a.csv", table)).summaries
    assert [(it.language, it.system, it.text) for it in found] == [
        ("he", "My run", " a "),
        ("el", "B", ""),
    ]


def test_a_column_a_grader():
    chosen = {("", "Ann"): "rated by", ("", "Bo"): "rated by"}
    found = study(csv("topic,system,Ann,Bo", [("d1", "bart", 4, 5)]), chosen=chosen)
    assert [(it.grader, it.answers) for it in found.ratings] == [
        ("Ann", {"grade": 4}),
        ("Bo", {"grade": 5}),
    ]


def test_ratings_in_json_lists():
    line = {"id": "d1", "models": {"a": {"Wit": [3, 4]}, "b": {"Wit": [5, None]}}}
    found = study(text_file("a.jsonl", json.dumps(line)))
    assert [(it.system, it.answers["wit"]) for it in found.ratings] == [
        ("a", 3),
        ("a", 4),
        ("b", 5),
    ]


def own_words(header, ids=("n_1", "n_2")):
    rows = [
        (id, "de", f"{source} " * 4, f"In short: {source}", "It happened.", "So it went.")
        for id, source in zip(ids, SOURCES.values(), strict=True)
    ]
    return study(csv(header, rows))


@pytest.mark.parametrize(
    "header",
    [
        "Item No.,Lang,Original text,Gold standard",
        "#,Language,News article,Human-written summary",
        "Text code,Language of text,Source text (full),Reference (human)",
        "Ref,Language,Full article,Editor's summary",
        "Item,Locale,Article,Reference",
        "Nr,Sprache,Artikel,Referenz",
    ],
)
def test_headers_in_peoples_own_words_are_not_taken_for_systems(header):
    found = own_words(f"{header},Human,mT5")
    assert [(it.topic, it.language) for it in found.sources] == [("n_1", "de"), ("n_2", "de")]
    assert [it.text for it in found.references] == [f"In short: {it}" for it in SOURCES.values()]
    assert {it.system for it in found.summaries} == {"Human", "mT5"}


@pytest.mark.parametrize(
    ("header", "ids", "topics"),
    [
        ("Article number", (7, 9), ["7", "9"]),
        ("No.", (1, 2), ["T001", "T002"]),
        ("Text code", ("a1", "a1"), ["T001", "T002"]),
    ],
)
def test_only_what_tells_the_sources_apart_is_guessed_to_be_their_id(header, ids, topics):
    found = own_words(f"{header},language,article,reference,bart,t5", ids)
    assert [it.topic for it in found.sources] == topics


def test_peoples_summaries_that_are_rated_stay_a_system():
    found = study(csv("id,article,expert_summary,t5,expert_fluency", [(*WIDE[0], 4)]))
    assert [it.system for it in found.ratings] == ["expert"]
    assert not found.references


def test_a_systems_name_may_hold_a_word_that_elsewhere_heads_a_remark():
    header = "id,language,article,GPT (with prompt),Meta Llama,Prompt (long)"
    assert {it.system for it in own_words(header).summaries} == {"GPT (with prompt)", "Meta Llama"}
