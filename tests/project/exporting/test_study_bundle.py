"""The bundle of a study with native topics, questions of its own and outside scores."""

import json
from dataclasses import replace

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Article, OutsideScore
from annotator.domain.ids import digest
from annotator.domain.study import designs
from annotator.domain.study.questionnaire import Question
from annotator.domain.study.scales import YES_NO, Scale
from annotator.domain.study.settings import Role
from annotator.domain.tasks.grade import Grade
from annotator.project.records import people, slots, work
from annotator.project.records.handle import Project
from annotator.project.topics import topics
from tests.campaign import add_system, run, summarize
from tests.exporting import files_in, table

QUESTIONS = (
    Question("worth", "Worth", "Would you <b>read</b> it?", Scale(0, 100)),
    Question("true", "True", scale=YES_NO, optional=True),
)
SOURCES = {
    ("7", "es"): "Un barco se hundió. Doce marineros se salvaron.",
    ("7", "eu"): "Itsasontzi bat hondoratu zen. Hamabi marinel salbatu ziren.",
    ("7-es", "es"): "Llovió mucho. El río creció.",
}


@pytest.fixture
def study(tmp_path):
    path = tmp_path / "s.multiling"
    with Project.create(path, replace(designs.grading("Study"), questions=QUESTIONS)) as project:
        for number, ((code, language), text) in enumerate(SOURCES.items()):
            topic = topics.create(project, "", f"t{number}", language)
            topics.recode(project, topic.id, code)
            with project.organize() as tx:
                topics.put_document(tx, topic.id, Article(f"a{number}", "", None), text, 0)
            topics.open_for_work(project, topic.id)
            summarize(project, topic, language, text)
            item = add_system(project, "lead", topic, language, text.split(".")[0])
            grader = people.add(project, f"Grader {number}", [language], [Role.GRADER])
            with project.write() as tx:
                slot = slots.item_slot(tx, Kind.GRADE, item, grader.id)
                work.import_answers(tx, [(slot, Grade.of({"worth": 62.5 + number, "true": 1}))])
                tx.put([OutsideScore(item.id, "judge", -0.5 * number, digest(item.text))])
                tx.put([OutsideScore(item.id, "stale", 1, digest("an earlier text"))])
        topics.set_length(project, [topic.id], (0, 1))
    return path


def test_it_describes_the_study_and_imports_again_whole(study, tmp_path):
    first, second, copy = tmp_path / "first", tmp_path / "second", tmp_path / "copy.multiling"
    warned = run("export", study, first).stderr
    assert "model summar" not in warned.replace("1 model summary outside", "")
    named = [(row["topic"], row["code"], row["language"]) for row in table(first, "topics")]
    assert named == [("7-es", "", "es"), ("7-es-es", "7", "es"), ("7-eu", "7", "eu")]
    assert [(r["topic"], r["metric"], r["value"]) for r in table(first, "outside_scores")] == [
        ("7-es", "judge", -1),
        ("7-es-es", "judge", 0),
        ("7-eu", "judge", -0.5),
    ]
    assert {r["topic"] for r in table(first, "summaries") if not r["in_range"]} == {"7-es"}
    assert {r["topic"] for r in table(first, "scores")} == {"7-es", "7-es-es", "7-eu"}
    card = (first / "README.md").read_text("utf-8")
    assert "Each topic is one document\nin Basque and Spanish" in card
    assert '**Worth** (key "worth", 0 to 100). Would you &lt;b&gt;read' in card
    assert not [
        word
        for word in ("news articles", "2011 corpus", "Translators", "Very poor")
        if word in card
    ]

    run("new", copy)
    run("import", copy, first)
    run("import", copy, first)
    run("export", copy, second)
    assert files_in(second) == files_in(first)
    settings = [json.loads(run("settings", file, "--json").stdout) for file in (study, copy)]
    assert settings[0] == settings[1]
    listed = [json.loads(run("topics", file, "--json").stdout) for file in (study, copy)]
    assert sorted(map(str, listed[0])) == sorted(map(str, listed[1]))


def test_one_language_takes_only_its_topics(study, tmp_path):
    run("export", study, tmp_path / "eu", "--languages", "eu")
    assert [row["topic"] for row in table(tmp_path / "eu", "topics")] == ["7-eu"]


def test_the_2011_layout_does_not_drop_grades_unseen(study, tmp_path):
    done = run("export", study, tmp_path / "out", "--format", "multiling", check=False)
    assert "without Overall Responsiveness" in done.stderr
    assert not (tmp_path / "out").exists()
