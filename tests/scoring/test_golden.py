"""Against the outputs of ROUGE-1.5.5, JInsect and the 2011 evaluator."""

import json
from pathlib import Path

import pytest

from annotator.scoring import ScoringSettings, score

GOLDEN = Path(__file__).parents[1] / "data" / "golden" / "metrics.jsonl"
CASES = [json.loads(line) for line in GOLDEN.read_bytes().splitlines()]
every_case = pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])


def scores(case, **settings):
    texts = [case["candidate"]], case["references"]
    return score(*texts, case["language"], settings=ScoringSettings(**settings))[0]


def test_all_forty_cases_are_here():
    assert len(CASES) == 40


@every_case
def test_rouge(case):
    found = scores(case, tokens=case["tokens"])
    for name in ("rouge1", "rouge2", "rougeL", "rougeSU4"):
        expected = case["rouge"][name]
        for part in "rpf":
            assert found[f"{name}_{part}"] == pytest.approx(expected[part], abs=2e-5)
        assert found[f"{name}_r"] == expected["hits"] / (expected["ref_count"] or 1)
        assert found[f"{name}_p"] == expected["hits"] / (expected["cand_count"] or 1)


@every_case
def test_graphs(case):
    found = scores(case, graph_text="stored")
    assert found["autosummeng"] == pytest.approx(case["autosummeng"], abs=1e-9)
    assert found["memog"] == pytest.approx(case["memog_running_mean"], abs=1e-9)
    found = scores(case, graph_text="stored", memog_merge="2011")
    assert found["memog"] == pytest.approx(case["memog_2011"], abs=1e-8)
