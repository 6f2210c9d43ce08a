"""Other people's studies give their published figures, and any name stays apart from another."""

import json

import pytest

from annotator.project.records.handle import Project
from annotator.project.results import (
    agreement,
    correlations,
    rankings,
    reading,
    result_tables,
    trust,
)
from annotator.project.results.correlations import Level
from annotator.project.results.exclusions import Choice
from tests.campaign import run


def study(folder, *tables):
    run("new", file := folder / "study.multiling", "--design", "grading")
    run("import", file, *tables, "--kind", "study")
    return file


def test_basse_gives_every_published_figure(outside, tmp_path):
    published = json.loads((outside / "basse-es" / "published.json").read_text("utf-8"))
    with Project.open(study(tmp_path, outside / "basse-es")) as project:
        found = reading.read_grades(project)
        keys = {measure.name: measure.key for measure in found.questions}
        for one in published["ordinal_alpha"]:
            own = reading.read_grades(project, choice=Choice(one["topics"]))
            alphas = {n: agreement.of_language(own, k, "es").alpha_ordinal for n, k in keys.items()}
            assert alphas == pytest.approx(one["values"], abs=0.005)
    for name, key in keys.items():
        means = {a.label: m.value for a, m in rankings.ranking(found, key, "es").means.items()}
        expected = {system: own[name] for system, own in published["means"].items()}
        assert means == pytest.approx(expected, abs=0.005)
        pair = (f"imported:gpt4o_{name.lower()}", key)
        tau = correlations.estimates(found, [pair], "es", Level.SYSTEM, "kendall")[pair]
        assert (tau.value, tau.n) == (
            pytest.approx(published["gpt4o_system_tau"][name], abs=0.01),
            20,
        )
    assert "lag" not in found.measures
    assert not any("Summarizer" in str(table.rows) for table in result_tables.all_tables(found))


@pytest.fixture
def clashing(tmp_path):
    """A question, an imported score and a metric are all called coverage."""
    places = [(topic, system) for topic in range(3) for system in range(1, 5)]
    tables = {
        "rated.csv": ["topic,language,source,reference,system,summary,Coverage"]
        + [
            f"t{t},en,A ship sank at {t}.,It sank.,s{s},{'A ship ' * s}sank.,{s}" for t, s in places
        ],
        "judge.csv": ["topic,language,system,metric,value"]
        + [f"t{t},en,s{s},coverage,{t - s}" for t, s in places],
    }
    for name, lines in tables.items():
        (tmp_path / name).write_text("\n".join(lines))
    return study(tmp_path, *(tmp_path / name for name in tables))


def test_a_question_a_score_and_a_metric_of_one_name_stay_apart(clashing):
    found = json.loads(run("results", clashing, "--json", "--metrics", "coverage").stdout)
    assert {row["measure"]: row["name"] for row in found["measures"]} == {
        "coverage": "Coverage",
        "length": "Length",
        "imported:coverage": "coverage (imported)",
        "metric:coverage": "Coverage (metric)",
    }
    means = {row["measure"]: row["value"] for row in found["means"] if row["author"] == "s4"}
    assert [means[k] for k in ("coverage", "imported:coverage", "length")] == [4, -3, 9]
    taus = {
        row["level"]: row["value"]
        for row in found["correlations"]
        if (row["measure"], row["against"], row["method"], row["language"])
        == ("imported:coverage", "coverage", "kendall", "en")
    }
    assert (taus["system"], taus["topic"]) == (-1, -1)
    assert -1 < taus["summary"] < 0
    assert "which name no grader" in found["findings"][0]["text"]


def test_a_score_of_a_text_that_has_changed_is_left_out(clashing, tmp_path):
    (tmp_path / "new.csv").write_text("topic,language,system,summary\nt0,en,s1,Another text.")
    run("import", clashing, tmp_path / "new.csv", "--kind", "study")
    found = json.loads(run("results", clashing, "--json", "--metrics", "rouge1").stdout)
    assert "1 imported score (1 of a text that has changed)" in found["left_out"]
    [mean] = (
        r for r in found["means"] if (r["measure"], r["author"]) == ("imported:coverage", "s1")
    )
    assert (mean["value"], mean["n"]) == (0.5, 2)


def test_a_grading_study_speaks_of_references(clashing):
    with Project.open(clashing) as project:
        meaning = reading.load(project, "rouge1").measures["rouge1_r"].explanation
    assert "in common with the references" in meaning


@pytest.fixture
def inventing(tmp_path):
    """System n invents in n of 4 topics. A judge's score grows, and its doubt falls, with that."""
    places = [(topic, system) for topic in range(4) for system in range(5)]
    tables = {
        "rated.csv": ["topic,language,source,system,summary,Invents"]
        + [
            f"t{t},en,A ship sank at {t}.,s{s},It sank {s}.,{'yes' if t < s else 'no'}"
            for t, s in places
        ],
        "judge.csv": ["topic,language,system,metric,value"]
        + [f"t{t},en,s{s},Lies,{int(t < s)}" for t, s in places]
        + [f"t{t},en,s{s},truth,{int(t >= s)}" for t, s in places],
    }
    for name, lines in tables.items():
        (tmp_path / name).write_text("\n".join(lines))
    return study(tmp_path, *(tmp_path / name for name in tables))


def ranked_and_trusted(file):
    with Project.open(file) as project:
        found = reading.read_grades(project)
    [question] = found.questions
    means = rankings.ranking(found, question.key, "en").means
    closest = correlations.closest(found, question, "en", Level.SYSTEM, "kendall")
    taus = {measure.name: own.value for measure, own in trust.ranking(found, question, "en")}
    return [(author.label, mean.value) for author, mean in means.items()], closest.name, taus


def test_where_lower_is_better_ranks_and_trust_turn_round_and_means_stay(inventing, tmp_path):
    means = [(f"s{n}", n / 4) for n in range(5)]
    assert ranked_and_trusted(inventing) == (means[::-1], "Lies", {"Lies": 1, "truth": -1})

    run("settings", inventing, "lower_is_better=Invents")
    assert ranked_and_trusted(inventing) == (means, "truth", {"truth": 1, "Lies": -1})

    run("settings", inventing, "lower_is_better=invents,lies")
    run("export", inventing, tmp_path / "bundle.zip")
    run("new", copy := tmp_path / "copy.multiling", "--design", "grading")
    run("import", copy, tmp_path / "bundle.zip")
    assert ranked_and_trusted(copy)[::2] == (means, {"truth": 1, "Lies": 1})


def test_only_a_known_measure_can_be_turned_round(inventing):
    refused = run("settings", inventing, "lower_is_better=invent", check=False)
    assert '"invent" is neither' in refused.stderr
    assert "invents, lies and truth" in refused.stderr
