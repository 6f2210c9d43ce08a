import json

import pytest

from annotator.cli.app import app
from annotator.domain.errors import AnnotatorError
from annotator.project.ordering import sentence_sets
from annotator.project.records.handle import Project
from tests import campaign
from tests.campaign import run
from tests.study import answer


@pytest.fixture
def path(tmp_path):
    with campaign.new_project(tmp_path / "study.multiling") as project:
        first, _ = campaign.add_topic(project)
        campaign.add_topic(project, "Another")
        campaign.add_system(project, "Alpha", first, "en", "It sank. All were saved.")
    return project.path


def test_a_study_from_the_command_line(path, tmp_path):
    assert "5   " in run("study", "sentences", path, "--topic", "M000").stdout
    added = run("study", "add", path, "--topic", "m000", "--pick", "4, 1", "--methods", "ro, HO")
    set_id = added.stdout.split()[0]
    (tmp_path / "orders.csv").write_text("Method;Order\nMine;2 1\n")
    run("study", "import", path, set_id, tmp_path / "orders.csv")
    with Project.open(path) as project:
        answer(project, sentence_sets.named(project, set_id).set, "Mine", 3)
    [listed] = json.loads(run("study", "list", path, "--json").stdout)
    assert listed["sentences"] == ["A ship sank near the port.", "Divers found the wreck."]
    assert (listed["methods"], listed["verdicts"]) == (["RO", "HO", "Mine"], 1)
    [ratings] = json.loads(run("study", "results", path, "--json").stdout).values()
    assert (ratings[-1]["Method"], ratings[-1]["Acceptable"]) == ("Mine", 100)
    run("study", "remove", path, set_id)
    assert "Removed: M000" in run("study", "list", path).stdout


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--topics all --summary alpha", 'M001 has no English summary by "alpha"'),
        ("--topics M000 --rate 0.1", "percentage"),
        ("--topics M000 --pick 1,6", "sentences 1 to 5"),
        ("--topics M000 --methods XO", 'no method "XO"'),
    ],
)
def test_a_mistake_is_named_and_adds_nothing(path, options, cause):
    with pytest.raises(AnnotatorError, match=cause):
        app(["study", "add", str(path), *options.split()])
    with Project.open(path) as project:
        assert not sentence_sets.all_sets(project)
