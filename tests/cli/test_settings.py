import json

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Article
from annotator.project.campaign import queues
from annotator.project.records import documents
from annotator.project.records.handle import ORGANIZER, Project
from annotator.project.topics import topics
from tests.campaign import TEXTS, add_system, add_topic, grade, new_project, run, translate


def held(file):
    return json.loads(run("settings", file, "--json").stdout)


def listed(file, *more):
    return json.loads(run("topics", file, "--json", *more).stdout)


def refusal(file, *arguments):
    before = held(file)
    done = run(arguments[0], file, *arguments[1:], check=False)
    assert done.returncode == 1
    assert held(file) == before
    return done.stderr


@pytest.fixture
def file(tmp_path):
    with new_project(tmp_path / "p.multiling") as project:
        add_topic(project)
    return tmp_path / "p.multiling"


def test_every_listed_setting_can_be_set_to_what_is_listed(file):
    lines = run("settings", file).stdout.split("\n\n")[0].splitlines()
    assert {"quota.graders=3", "languages.fr.maximum=10", "evidence=yes"} <= set(lines)
    before = held(file)
    run("settings", file, *lines)
    assert held(file) == before | {"translate_into": ["fr"]}


def test_settings_change_by_name(file):
    values = ("quota.shared=25", "evidence=no", "deadline=2027-03-01", "work=translation,Grade")
    run("settings", file, *values, "--add-languages", "Chinese", "--length", "80-100")
    now = held(file)
    assert (now["quota"]["shared"], now["evidence"], now["deadline"]) == (25, False, "2027-03-01")
    assert now["work"] == ["translation", "grade"]
    assert now["languages"]["fr"] == {"minimum": 80, "maximum": 100, "unit": "words"}
    assert now["languages"]["zh"] == {"minimum": 240, "maximum": 300, "unit": "bytes"}


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("quota.grader=2", "sets nothing"),
        ("quota.graders=two", "quota.graders cannot have that value"),
        ("quota.graders=-1", "1,000,000, not -1"),
        ("quota.shared=101", "between 0 and 100"),
        ("work=note", "not a kind of work"),
        ("name= ", "needs a name"),
        ("languages.fr.minimum=11", "11-10 is not a range"),
        ("translate_into=de", "Add German"),
        ("scoring.alpha=2", "between 0 and 1"),
    ],
)
def test_a_bad_setting_changes_nothing(file, value, cause):
    assert cause in refusal(file, "settings", "licence=MIT", value)


def test_translation_can_be_switched_off_until_it_has_begun(file):
    run("settings", file, "work=grade")
    assert json.loads(run("status", file, "--json").stdout)["progress"]["fr"]["translation"] == {
        "done": 0,
        "total": 0,
    }
    run("settings", file, "work=translation,grade")
    with Project.open(file) as project:
        [topic] = topics.all_topics(project)
        translate(project, documents_of(project, topic)[0], "fr")
    assert "French already has translations" in refusal(file, "settings", "work=grade")


def documents_of(project, topic):
    with project.read() as tx:
        return documents.of_topic(tx, topic.id)


def test_a_grading_study_keeps_its_length_for_the_languages_to_come(tmp_path):
    file = tmp_path / "g.multiling"
    run("new", file, "--design", "grading", "--length", "60", "--questions", "SummEval")
    run("people", "add", file, "Ane", "--languages", "eu", "--roles", "grader", "--cap", "40")
    now = held(file)
    assert now["languages"] == {"eu": {"minimum": 0, "maximum": 60, "unit": "words"}}
    assert [it["key"] for it in now["questions"]] == [
        "coherence",
        "consistency",
        "fluency",
        "relevance",
    ]


def test_a_changed_question_keeps_its_answers_only_if_it_is_reworded(file, tmp_path):
    with Project.open(file) as project:
        grade(project, add_system(project, "S", topics.all_topics(project)[0], "en", "A ship."), 4)
    saved = tmp_path / "questions.json"
    run("settings", file, "--save-questions", saved)
    saved.write_text(saved.read_text().replace("equally", "just as"))
    run("settings", file, "--questions", saved, "--reworded")
    assert [(it["key"], it["retired"]) for it in held(file)["questions"]] == [("or", False)]
    saved.write_text(saved.read_text().replace("just as", "not"))
    assert 'kept apart, under "or"' in run("settings", file, "--questions", saved).stderr
    keys = [(it["key"], it["retired"]) for it in held(file)["questions"]]
    assert keys == [("overall", False), ("or", True)]


def test_topics_get_a_length_a_code_and_a_language_and_open_together(file):
    with Project.open(file) as project:
        for code in ("b", "c"):
            with project.organize() as tx:
                article = Article(code, "Wreck found", None)
                topics.put_document(tx, topics.create(project, "", code).id, article, TEXTS[1], 0)
    run("topics", file, "B", "--language", "de", "--code", "de-1", "--length", "50")
    assert "would have two topics" in refusal(file, "topics", "c", "--code", "m000")
    assert "language has to stay" in refusal(file, "topics", "--language", "es")
    assert 'no topic "x"' in refusal(file, "topics", "x", "--open")
    assert [row["opened"] for row in listed(file)] == [True, False, False]
    assert [
        (row["topic"], row["language"], row["length"], row["opened"])
        for row in listed(file, "--open")
    ] == [
        ("M000", "en", "5–10 words", True),
        ("c", "en", "5–10 words", True),
        ("de-1", "de", "at most 50 words", True),
    ]


def test_a_length_that_changes_results_shows_its_effect_first(file):
    with Project.open(file) as project:
        text = "A ship sank near the port."
        grade(project, add_system(project, "S", topics.all_topics(project)[0], "en", text), 4)
    for command in ("settings", "topics"):
        assert "add --yes" in refusal(file, command, "--length", "12-20")
    assert listed(file)[0]["length"] == "5–10 words"
    # Six words are half of twelve, so the grade of 4 counts as 2.
    shown = run("settings", file, "--length", "12-20", "--yes").stdout
    assert ("4.00" in shown, "2.00" in shown) == (True, True)
    assert listed(file)[0]["length"] == "12–20 words"


def test_the_grading_sample_has_two_languages_and_work_left(tmp_path):
    run("demo", file := tmp_path / "s.multiling", "--design", "grading", "--no-window")
    status = json.loads(run("status", file, "--json").stdout)
    counts = [status[name] for name in ("topics", "model_summaries", "system_summaries", "grades")]
    assert counts == [6, 6, 18, 24]
    assert status["progress"]["es"]["grade"] == {"done": 12, "total": 18}
    assert "take part freely" in held(file)["consent"]


def test_the_grading_sample_offers_no_reference_and_keeps_what_comparisons_asked(tmp_path):
    run("demo", file := tmp_path / "s.multiling", "--design", "grading", "--no-window")
    with Project.open(file) as project:
        queue = queues.items(project, ORGANIZER, Kind.GRADE, "es")
        assert len([task for task in queue if not task.practice]) == 9
        assert len(queues.items(project, ORGANIZER, Kind.SUMMARY, "es")) == 3
    assert "add --reworded" in refusal(file, "settings", "criterion=Which is shorter?")
    run("settings", file, "criterion=Which one is better?", "--reworded")
    assert held(file)["criterion"] == "Which one is better?"
