"""Comparisons from outside, and the bundle's comparisons and marked errors."""

import json
from math import log

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.tasks.marking import Mark, Marking, Passage
from annotator.project.campaign import assignments
from annotator.project.records import documents
from tests.campaign import run
from tests.exporting import files_in, table
from tests.judging import ALL, answer_all, sensibly, study

HEADER = "topic,language,grader,first,second,winner\n"


@pytest.fixture
def path(tmp_path):
    project, _ = study(tmp_path / "p.multiling", (Kind.GRADE,), 3, 0)
    project.close()
    return project.path


def imported(path, text, check=True):
    path.with_name("c.csv").write_text(text, "utf-8")
    return run("import", path, path.with_name("c.csv"), "--kind", "comparisons", check=check)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "M000,en,Ann,alpha,bravo,alpha\nM001,en,Ann,bravo,alpha,ALPHA\n"
        "M002,English,Bo,alpha,bravo,Tie\nM002,en,ann,alpha,bravo,\n",
        "Our study\nid;Judge;model_a;model_b;winner\nM000;x1;alpha;bravo;model_a\n"
        "M001;x1;bravo;alpha;model_b\n;;;;\nM002;x2;alpha;bravo;tie (bothbad)\n",
        "topic,left,right,better\nM000,alpha,bravo,left\nM000,alpha,bravo,left\nM000,bravo,alpha,=\n",
    ],
)
def test_tables_give_the_same_strengths_and_import_once(path, text):
    assert "3 comparisons" in "".join(vars(imported(path, text))[k] for k in ("stdout", "stderr"))
    again = imported(path, text)
    best, worst = json.loads(run("results", path, "--json", "--metrics", "rouge-1").stdout)[
        "preferences"
    ]

    assert "Nothing new" in again.stdout + again.stderr
    assert (best["system"], best["n"]) == ("alpha", 3)
    assert best["strength"] - worst["strength"] == pytest.approx(log(3 / 1))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("M000,en,A,alpha,bravo,carol", 'the winner is "carol". Write "alpha", "bravo" or "tie"'),
        ("M000,en,A,alpha,bravo,1", 'the winner is "1"'),
        ("M000,en,A,alpha,Alpha,tie", "compared with itself"),
        ("M000,en,A,alpha,zulu,alpha", 'no English summary of M000 by "zulu"'),
        ("M009,en,A,alpha,bravo,alpha", "M009"),
        ("M001,en,A,alpha,bravo,bravo", "is also in"),
        ("M000,en,,alpha,bravo,bravo", "the grader is missing"),
    ],
)
def test_a_faulty_row_is_named(path, row, cause):
    done = imported(path, f"{HEADER}M001,en,A,alpha,bravo,alpha\n{row}\n", check=False)
    assert done.returncode and cause in done.stderr and "c.csv, " in done.stderr


def test_the_bundle_has_offsets_in_the_stored_text_and_no_control(tmp_path):
    text = "  🚢  A ship\nsank near port {}.\n\nAll were saved by {}."
    path, first, second = tmp_path / "p.multiling", tmp_path / "first", tmp_path / "second"
    project, graders = study(path, ALL, 2, 2, text=lambda s, t: text.format(t, s), controls=3)
    with project, project.write() as tx:
        assignments.assign(project)

        def marked(task):
            source = Passage(documents.of_topic(tx, task.topic.id)[0].id, 0, "Ship sinks")
            mark = Mark(task.text.find("ship sank"), "ship sank", "grammar", "minor", source)
            return Marking((mark,), comment="private") if mark.start >= 0 else Marking(clean=True)

        for grader in graders:
            answer_all(project, grader, Kind.MARKING, marked)
            for kind in ALL[:2]:
                answer_all(project, grader, kind, sensibly)
    run("export", path, first)
    run("new", tmp_path / "copy.multiling", "--design", "grading")
    run("import", tmp_path / "copy.multiling", first)
    run("export", tmp_path / "copy.multiling", second)
    rows, again = table(first, "marked_errors"), run("import", path, first)

    assert [len(table(first, name)) for name in ("grades", "comparisons")] == [16, 24]
    assert len(rows) == 16 and rows[0]["comment"] == ""
    assert [rows[0]["errors"][0][key] for key in ("start", "end", "text")] == [7, 16, "ship\nsank"]
    assert files_in(first / "data") == files_in(second / "data")
    assert "Nothing new" in again.stdout + again.stderr
