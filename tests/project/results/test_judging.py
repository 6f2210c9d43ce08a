"""Comparisons, marked errors and checks on graders, from the answers to the figures."""

import json
from dataclasses import replace
from math import log

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.study.questionnaire import Question
from annotator.domain.study.scales import YES_NO
from annotator.domain.tasks.grade import Grade
from annotator.project.campaign import assignments, practice, queues, warnings
from annotator.project.records import settings
from annotator.project.records.handle import ORGANIZER
from annotator.project.results.reading import read_grades
from annotator.project.results.result_data import as_data
from tests.campaign import run
from tests.judging import ALL, SYSTEMS, answer_all, rank, sensibly, study


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    """Two sensible graders, and one who answers the practice wrongly and the controls badly."""
    path = tmp_path_factory.mktemp("judged") / "p.multiling"
    project, graders = study(path, topics=4, comparers=3, markers=3, controls=9)
    with project:
        picked = queues.items(project, ORGANIZER, Kind.GRADE, "en")[0]
        practice.pick(project, picked.slot, Grade(5), "Private explanation")
        assignments.assign(project)
        for grader in graders:
            for kind in ALL:
                careless = grader is graders[2]
                answer_all(project, grader, kind, lambda task, c=careless: sensibly(task, c))
        # Told the answer, the third corrects theirs.
        answer_all(
            project, graders[2], Kind.GRADE, lambda t: Grade(5) if t.practice else sensibly(t, True)
        )
        alerts = [alert.text for alert in warnings.find(project)]
    return path, json.loads(run("results", path, "--json", "--metrics", "rouge-1").stdout), alerts


def test_strengths_follow_the_wins_and_no_control_is_among_them(judged):
    found = judged[1]["preferences"]

    assert [row["system"] for row in found] == list(SYSTEMS)
    assert sum(row["strength"] for row in found) == pytest.approx(0, abs=1e-9)
    assert sum(row["n"] for row in found) == 2 * 3 * (3 * 6 + 3)  # one summary went to practice
    assert judged[1]["preference_agreement"][0]["same"] == 1


def test_errors_are_measures_by_system_and_category(judged):
    data = judged[1]
    means = {(row["measure"], row["author"]): row["value"] for row in data["means"]}
    rows = {(row["system"], row["category"]): row for row in data["errors"]}

    assert [means["errors", system] for system in SYSTEMS] == pytest.approx([0, 10, 20, 30])
    assert [means["clean", system] for system in SYSTEMS] == pytest.approx([1, 0, 0, 0])
    assert means["errors:grammar", "delta"] == pytest.approx(20)
    assert (rows["bravo", "unsupported"]["clean"], rows["bravo", "grammar"]["clean"]) == (0, 1)
    assert data["error_agreement"][0]["alpha"] == 1
    assert [means["or", system] for system in SYSTEMS] == pytest.approx([5, 4, 3, 2])


def test_the_first_practice_answer_and_the_controls_tell_the_careless_grader(judged):
    _, data, alerts = judged

    assert sorted(row["match"] for row in data["practice"]) == [0, 1, 1]
    assert sorted((row["below"], row["result"]) for row in data["controls"]) == [
        (0, "failed"),
        (9, "passed"),
        (9, "passed"),
    ]
    assert sum("(Grader 3) missed 9 of 9 controls" in alert for alert in alerts) == 1


def test_a_system_that_is_left_out_takes_its_comparisons_along(judged):
    said = run("results", judged[0], "--json", "--metrics", "rouge-1", "--without", "bravo,carol")
    best, worst = json.loads(said.stdout)["preferences"]
    assert best["strength"] - worst["strength"] == pytest.approx(log((best["n"] + 0.5) / 0.5))


def test_the_report_has_it_all_and_names_nobody(judged, tmp_path):
    run("report", judged[0], tmp_path / "r.html")
    report = (tmp_path / "r.html").read_text("utf-8")

    for said in ("Strengths in English", "alpha won every comparison", "Errors per 100 words in"):
        assert said in report
    run("datasheet", judged[0], tmp_path / "d.md")
    sheet = (tmp_path / "d.md").read_text("utf-8")
    assert all(it in sheet for it in ("Criterion: Preference", "Criterion: Errors", "pi: 1.00"))
    assert "3 graders first did 1 practice item" in sheet
    assert (
        "9 corrupted summaries hidden in it, and 1 failed them" in report
        and "Grader 3" not in report
    )


def test_a_question_on_which_more_is_worse_accuses_nobody(tmp_path):
    project, graders = study(tmp_path / "p.multiling", (Kind.GRADE,), controls=6)
    invents = Question("invents", "Invents facts", scale=YES_NO)
    with project:
        settings.change(project, replace(project.settings, questions=(invents,)))
        assignments.assign(project)
        for grader in graders:
            answer_all(
                project, grader, Kind.GRADE, lambda t: Grade.of({"invents": int(rank(t.text) > 3)})
            )
        found = as_data(read_grades(project))["controls"]

    assert [(row["below"], row["result"]) for row in found] == [(6, "passed")] * 3
