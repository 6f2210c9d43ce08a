import csv
import json

import openpyxl
import pytest

from tests.campaign import add_system, run
from tests.judged import judged_project, toy_vectors_file
from tests.scoring import corpus2011
from tests.scoring.corpus2011 import LANGUAGES

OLD = ("--profile", "multiling2011")


@pytest.fixture
def file(tmp_path):
    project, topics, _ = judged_project(tmp_path / "p.multiling")
    with project:
        add_system(project, "=1+1", topics[0], "en", "ships")
    return project.path


def table(text):
    return list(csv.DictReader(text.splitlines()))


def refused(*arguments):
    done = run(*arguments, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


def test_the_2011_corpus_gives_its_published_numbers(outside, imported_2011, tmp_path):
    root, file = outside / "multiling2011", tmp_path / "2011.multiling"
    imported_2011(file)
    done = run("score", file, *OLD, "--metrics", "rouge1,rouge2,rougeSU4,memog")
    assert "drops most of the text" in done.stderr
    found = {
        (row["language"], row["topic"], row["system"], row["metric"]): float(row["value"])
        for row in table(done.stdout)
    }
    memog = {key[:3]: value for key, value in found.items() if key[3] == "memog"}
    assert len(memog) == 580
    assert memog == pytest.approx(corpus2011.memog(root), abs=1e-6)
    recalls = corpus2011.rouge_recalls(root)
    assert sum(abs(found[key] - value) <= 2e-5 for key, value in recalls.items()) == 1737

    results = json.loads(run("results", file, "--json", *OLD, "--metrics", "memog").stdout)
    systems = {row["system"]: row for row in results["systems"]}
    for name, published in {
        "cmp": [2.99, 2.96, 3.11, 1.86, 1.60, 1.60, 2.43, 1.63, 2.81, 2.73],
        # ID3's is 0.175. With every grade weighing the same, it falls just below that.
        "instability": [0.19, 0.18, 0.18, 0.20, 0.48, 0.34, 0.20, 0.78, 0.27, 0.23],
    }.items():
        assert [round(systems[f"ID{n}"][name], 2) for n in range(1, 11)] == published
    alphas = {row["language"]: round(row["alpha"], 3) for row in results["agreement"]}
    assert [alphas[code] for code in LANGUAGES] == [-0.03, 0.5, 0.164, 0.425, 0.101, 0.159, 0.646]
    taus = {
        row["language"]: row["value"]
        for row in results["correlations"]
        if (row["level"], row["against"], row["method"]) == ("system", "or", "kendall")
    }
    slides = [-0.36, -0.04, 0.47, 0.37, 0.33, 0.05, 0.33, 0.12]
    assert [taus[code] for code in (*LANGUAGES, None)] == pytest.approx(slides, abs=0.025)


def test_score_writes_a_table_with_the_settings_asked_for(file, tmp_path):
    out = tmp_path / "scores.csv"
    run("score", file, "--metrics", "chrf", "--out", out)
    options = ("--stem", "--stop-words", *OLD, "--tokens", "unicode", "--jackknife")
    done = run("score", file, "--metrics", "rouge1", "--out", out, *options)
    assert "no score, for M000 in French" in done.stderr
    assert out.read_bytes().startswith(b"\xef\xbb\xbflanguage,")
    rows = table(out.read_text(encoding="utf-8-sig"))
    assert rows[0].keys() == {"language", "topic", "system", "metric", "value", "signature"}
    [row] = [r for r in rows if (r["system"], r["metric"]) == ("'=1+1", "rouge1_p")]
    assert row["value"] == "1.0"
    assert row["signature"].startswith("rouge1|tokens:unicode|stem:en|stop:en|")
    assert "Summarizer B" in {row["system"] for row in rows}


def test_mistakes_get_one_message_and_change_nothing(file, tmp_path):
    notes = tmp_path / "notes.csv"
    notes.write_text("mine")
    assert "already exists" in refused("score", file, "--out", notes)
    assert "name for a project" in refused("report", file, file, "--overwrite")
    assert "vectors get" in refused("score", file, "--metrics", "weem4ts", "--out", tmp_path / "x")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["notes.csv", "p.multiling"]
    assert notes.read_text() == "mine"


def test_results_of_built_in_systems_as_text_and_as_a_workbook(file, tmp_path):
    assert "lede3: 3 summaries written" in run("baselines", file, "--systems", "lede3").stderr
    lines = [line.split() for line in run("results", file).stdout.splitlines()]
    assert ["good", "1", "3.75"] in [line[:3] for line in lines]
    assert ["lede3", *"–––––", "0", "not", "enough", "grades"] in lines
    run("results", file, "--out", tmp_path / "results.xlsx")
    names = openpyxl.load_workbook(tmp_path / "results.xlsx").worksheets[0]["A"]
    assert [cell.data_type for cell in names if cell.value == "=1+1"] == ["s"]


def test_compare_keeps_the_order_of_its_cases(tmp_path):
    cases = [
        {"id": "a", "language": "en", "candidate": "the cat", "references": ["the cat sat"]},
        {"id": 2, "language": "zh", "candidate": "船沉了", "references": ["船沉了"]},
        {"id": "c", "language": "English", "candidate": "", "references": ["the cat sat"]},
    ]
    path = tmp_path / "cases.jsonl"
    path.write_text("\n".join(map(json.dumps, cases)))
    lines = [json.loads(line) for line in run("compare", path).stdout.splitlines()]
    assert [(line["id"], line["length"]) for line in lines] == [("a", 2), (2, 9), ("c", 0)]
    assert [line["scores"]["memog"] for line in lines] == pytest.approx([0.75, 1, 0])
    assert "sentences:lines" in lines[0]["signatures"]["rougeL_f"]


def test_vectors_from_a_file_serve_compare(tmp_path):
    path = tmp_path / "cases.jsonl"
    path.write_text('{"id": 1, "language": "en", "candidate": "boat", "references": ["ship"]}')
    assert "vectors get" in refused("compare", path, "--metrics", "weem4ts")
    run("vectors", "add", toy_vectors_file(tmp_path), "--language", "English")
    [installed] = json.loads(run("vectors", "list", "--json").stdout)
    line = json.loads(run("compare", path, "--metrics", "weem4ts", "--alpha", "0.5").stdout)
    assert line["scores"] == {"weem4ts": pytest.approx(50 * 0.8, abs=0.2)}
    assert installed["name"] in line["signatures"]["weem4ts"]
