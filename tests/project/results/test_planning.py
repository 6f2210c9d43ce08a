"""The planner, leaving things out, and the effect of other length limits."""

import json
import re
from dataclasses import replace

import pytest

from annotator.domain.study.length import LengthRule
from annotator.domain.study.settings import Role
from annotator.project.records import people
from annotator.project.results import reading, result_charts
from annotator.project.results.length_effect import length_effect
from tests.campaign import add_system, grade, run
from tests.judged import judged_project


@pytest.fixture
def campaign(tmp_path):
    made = judged_project(tmp_path / "p.multiling")
    with made[0]:
        yield made


def plan(*arguments):
    return json.loads(run("plan", *arguments, "--json").stdout)


@pytest.mark.parametrize(("topics", "grades", "people"), [(10, 3, 3), (10, 3, 30), (30, 1, 10)])
def test_the_plan_is_close_to_the_normal_approximation(topics, grades, people):
    found = plan("--topics", topics, "--grades", grades, "--people", people)
    rough = 2.8 * (2 * (0.116 / topics + 0.149 / people + 0.431 / topics / grades)) ** 0.5
    assert rough < found["smallest_difference"] < 1.06 * rough
    assert found["smallest_difference"] < found["smallest_among_all"]
    # Two minutes a summary, and five for each reading of a topic's thousand words.
    assert found["hours"] == pytest.approx(topics * grades * (9 * 2 + 5) / 60)


def test_more_people_buy_most_until_there_are_many():
    assert "shared by more people" in plan()["advice"]
    assert "on more topics" in plan("--people", 30)["advice"]
    assert "take 4 people" in run("plan", "--grades", 4, check=False).stderr
    assert "3 to 10,000 topics" in run("plan", "--topics", 0, check=False).stderr


def test_a_small_pilot_leaves_the_2011_variances(campaign):
    found = plan(campaign[0].path, "--language", "en")
    assert [found[n] for n in ("topics", "systems", "people", "pilot_grades")] == [3, 2, 2, 0]
    assert found["variances"] == {"topic": 0.116, "grader": 0.149, "noise": 0.431}


def results(project, *options):
    found = json.loads(
        run("results", project.path, "--json", "--metrics", "rouge1", *options).stdout
    )
    means = (row for row in found["means"] if (row["measure"], row["language"]) == ("or", "en"))
    return {row["author"]: row["value"] for row in means}, found["left_out"]


def test_topics_systems_and_graders_are_left_out_for_one_run(campaign):
    project = campaign[0]
    assert results(project, "--topics", "M000,m002") == (
        {"good": 4.75, "short": 2.5},
        "Chosen: only topics M000 and M002.",
    )
    assert results(project, "--without", "short,Volunteer 1") == (
        {"good": pytest.approx(14 / 3)},
        "Left out by the organizer: system short; grader B in English and B in French.",
    )
    assert results(project, "--without", "A,B")[0] == {}
    refused = run("results", project.path, "--without", "goood", check=False)
    assert 'no system or grader "goood". There are good, short' in refused.stderr


def test_a_name_of_both_a_system_and_a_grader_must_be_spelled_out(campaign):
    project, topics, _ = campaign
    grade(project, add_system(project, "A", topics[0], "en", "a ship"), 3)
    assert (
        '"system:A" or "grader:A"'
        in run("results", project.path, "--without", "A", check=False).stderr
    )
    assert results(project, "--without", "system:A")[0].keys() == {"good", "short"}


def test_leaving_out_lasts_is_stated_and_can_be_undone(campaign, tmp_path):
    project = campaign[0]
    whole = results(project)
    run("leave-out", project.path, "--topics", "M001", "--reason", "the wrong sources")
    said = "Left out by the organizer: topic M001 (the wrong sources)."
    assert results(project) == ({"good": 4.75, "short": 2.5}, said)
    run("results", project.path, "--out", tmp_path / "t.tex", "--metrics", "rouge1")
    assert said in (tmp_path / "t.tex").read_text("utf-8")
    run("leave-out", project.path, "--topics", "M001", "--undo")
    assert results(project) == whole


def test_no_output_names_a_grader(campaign, tmp_path):
    project, table = campaign[0], tmp_path / "grades.csv"
    table.write_text("topic,language,system,grader,grade\nM000,en,good,maria@example.org,3")
    run("import", project.path, table, "--kind", "grades")
    options = ("--metrics", "rouge1", "--out", tmp_path / "t.tex", "--json")
    done = run("results", project.path, *options)
    written = done.stdout + (tmp_path / "t.tex").read_text("utf-8")
    assert len(json.loads(done.stdout)["graders"]) == 5
    assert "maria" not in written
    assert "Volunteer" not in written


def test_the_effect_of_other_limits_is_known_beforehand(campaign):
    project, topics, _ = campaign
    now = project.settings
    assert length_effect(project, replace(now, name="Other")) is None
    assert (
        length_effect(project, replace(now, languages=now.languages | {"en": LengthRule(4, 9)}))
        is None
    )
    effect = length_effect(
        project, replace(now, languages=now.languages | {"en": LengthRule(2, 6)})
    )
    assert "of 3 graded summaries" in effect.title
    # Its grades are no longer halved: 8/3 in English, and still 1 in French.
    assert effect.rows[1] == pytest.approx(("short", 7 / 6, 11 / 6, 4 / 6))
    effect = length_effect(project, now, [replace(topics[1], length=LengthRule(10, 20))])
    assert effect.rows[0] == pytest.approx(("good", 3.75, 3.75 - 1 / 3, -1 / 3))
    assert project.settings == now


def test_a_plan_says_when_the_study_has_too_few_topics_for_a_test(campaign):
    path = campaign[0].path
    assert "a test takes" not in run("plan", path, "--language", "en").stdout
    run("leave-out", path, "--topics", "M001", "--reason", "the wrong sources")
    said = run("plan", path, "--language", "en").stdout
    assert said.startswith("The study has 2 topics in English, and a test takes 3. With 3 topics")


def test_the_datasheet_gives_the_power_of_the_grades_and_not_of_the_plan(campaign, tmp_path):
    def power():
        run("datasheet", campaign[0].path, tmp_path / "sheet.md", "--overwrite")
        return re.search("### 3.1.3 .*\n\n(.*)", (tmp_path / "sheet.md").read_text("utf-8"))[1]

    before = power()
    for name in ("Ane", "Bo", "Cyr"):
        people.add(campaign[0], name, ["en", "fr"], [Role.GRADER])
    assert plan(campaign[0].path)["people"] > 2
    assert power() == before
    assert "2 graders and 2 grades a summary" in before


def test_a_rankings_bars_stay_on_the_scale_and_are_explained_only_if_drawn(campaign):
    def chart(language):
        found = reading.read_grades(campaign[0])
        return result_charts.intervals(found, found.measures["or"], language)

    bars = chart("en").chart.bars
    assert (min(bar.low for bar in bars) >= 1, max(bar.high for bar in bars)) == (True, 5)
    assert "A bar is" in chart("en").note
    run("leave-out", campaign[0].path, "--topics", "M001", "--reason", "the wrong sources")
    assert not chart("en").note
