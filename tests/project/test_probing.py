"""Negative examples on a project's own texts, and the metrics' agreement with its graders."""

import csv
import json
import shutil

import pytest
from scipy.stats import kendalltau

from annotator.project.probing import misses
from annotator.project.probing.examples import probes
from annotator.project.records.handle import Project
from annotator.project.results import reading, trust
from annotator.scoring.negatives import Damage
from tests.campaign import run
from tests.scoring.test_quality import GOOD, SOURCE

BANK = (
    "The bank in Oslo raised its rate to 4 percent. Governor Bache blamed 12 months of rising "
    "prices. Markets fell at once. Unions asked for higher wages."
)
TOPICS = {"ferry": (SOURCE, GOOD), "bank": (f"{BANK} It rained.", BANK)}
# By system: how many characters of the good summary it has, and three graders' grades.
SYSTEMS = {"all": (999, (5, 5, 3)), "most": (110, (4, 3, 4)), "some": (50, (2, 4, 1))}


def write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def study(folder, references=2):
    rows = [("topic", "source", "reference", "system", "summary", "grader", "overall")]
    for topic, (source, good) in TOPICS.items():
        models = [good, good.replace("The", "That")][:references] or [""]
        for n, (system, (length, grades)) in enumerate(SYSTEMS.items()):
            given = zip("ABC", grades, strict=True)
            place = (topic, source, models[n % len(models)], system, good[:length])
            rows += [(*place, grader, grade) for grader, grade in given]
    path = folder / "p.multiling"
    run("new", path, "--design", "grading")
    run("import", path, write(folder / "study.csv", rows), "--kind", "study", "--language", "en")
    return path


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return study(tmp_path_factory.mktemp("probing"))


@pytest.fixture
def path(built, tmp_path):
    return shutil.copy(built, tmp_path / "p.multiling")


def missed(path, *options):
    rows = json.loads(run("probe", path, "--json", *options).stdout)["misses"]
    return {(r["metric"], r["kind"]): (r["missed"], r["examples"]) for r in rows if r["language"]}


def test_rouge1_misses_what_keeps_the_words(path):
    found = missed(path, "--metrics", "rouge1,quality")
    # Recall of single words cannot fall unless a word goes, as it does only in a cut.
    assert {kind: found["rouge1_r", kind] for kind in Damage} == {
        kind: (0 if kind is Damage.CUT else 4, 4) for kind in Damage
    }
    assert {found["quality", kind] for kind in Damage} == {(0, 4)}
    assert missed(path, "--metrics", "rouge1,quality") == found
    assert "ROUGE-1 recall" in run("probe", path, "--metrics", "rouge1").stdout


@pytest.mark.parametrize(("references", "metrics"), [(1, 10), (0, 2)])
def test_without_two_references_the_best_graded_summaries_stand_in(tmp_path, references, metrics):
    with Project.open(study(tmp_path, references)) as project:
        with project.read() as tx:
            assert [probe.peer.author for probe in probes(tx, "en")][:3] == list(SYSTEMS)
        assert len(misses.probe(project).shown()) == metrics


def test_a_project_without_summaries_says_what_it_takes(tmp_path):
    run("new", tmp_path / "p.multiling")
    refused = run("probe", tmp_path / "p.multiling", check=False)
    assert refused.returncode
    assert "nothing to probe" in refused.stderr


def test_outside_scores_of_exported_examples_join_the_table_and_no_leaderboard(path, tmp_path):
    before = run("results", path, "--json", "--metrics", "chrf").stdout
    run("export", path, tmp_path / "plain")
    assert not (tmp_path / "plain/data/negative_examples.jsonl").exists()
    run("export", path, tmp_path / "out", "--negatives")
    file = tmp_path / "out/data/negative_examples.jsonl"
    examples = list(map(json.loads, file.read_text("utf-8").splitlines()))
    assert len(examples) == 4 * 8
    assert all(row["generated"] for row in examples)
    assert len(run("compare", file, "--metrics", "chrf").stdout.splitlines()) == len(examples)

    rows = [(r["topic"], "en", r["system"], "brevity", -len(r["candidate"])) for r in examples]
    rows.append(("bank", "en", "generated-cut-0123456789ab", "brevity", 0))
    table = write(tmp_path / "s.csv", [("topic", "language", "system", "metric", "value"), *rows])
    told = run("import", path, table, "--kind", "scores")
    assert "no longer makes those negative examples: 1 score" in told.stdout + told.stderr
    found = missed(path, "--metrics", "chrf")
    caught = [kind for kind in Damage if found["brevity", kind] == (0, 4)]
    assert caught == [Damage.REPEATED, Damage.OFF_TOPIC]
    assert run("results", path, "--json", "--metrics", "chrf").stdout == before

    run("export", path, tmp_path / "again", "--negatives")
    run("new", copy := tmp_path / "copy.multiling", "--design", "grading")
    run("import", copy, tmp_path / "again")
    assert missed(copy, "--metrics", "chrf") == found

    run("settings", copy, "lower_is_better=brevity")
    turned = missed(copy, "--metrics", "chrf")
    assert (turned["brevity", Damage.CUT], turned["brevity", Damage.REPEATED]) == ((0, 4), (4, 4))


def test_metrics_are_ranked_beside_one_grader_against_the_rest(path):
    grades = [own for _, own in SYSTEMS.values()]
    taus = [
        kendalltau([own[n] for own in grades], [sum(own) - own[n] for own in grades]).statistic
        for n in range(3)
    ]
    with Project.open(path) as project:
        results = reading.load(project, "rouge1")
    table = trust.table(results, results.first_question, "en")
    assert [row[:2] for row in table.rows] == [
        ("ROUGE-1 recall", pytest.approx(1)),
        (trust.ONE_GRADER, pytest.approx(sum(taus) / 3)),
    ]
    assert "not shown to agree" in trust.verdict(results, results.first_question, "en")
