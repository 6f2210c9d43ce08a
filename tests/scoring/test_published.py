"""Against the published results of the MultiLing 2011 pilot."""

from collections import defaultdict
from itertools import combinations
from math import sqrt
from statistics import fmean

import pytest

from annotator.domain.study.length import LengthRule
from annotator.scoring import ScoringSettings
from annotator.scoring.statistics.agreement import alpha
from annotator.scoring.statistics.grades import lag, standing
from annotator.scoring.topics import score_topic
from annotator.text.length import measure
from tests.scoring import corpus2011
from tests.scoring.corpus2011 import LANGUAGES
from tests.scoring.correlating import correlate


@pytest.fixture(scope="module")
def root(outside):
    return outside / "multiling2011"


@pytest.fixture(scope="module")
def grades(root):
    return corpus2011.grades(root)


@pytest.fixture(scope="module")
def scores(root):
    settings = ScoringSettings().with_profile("multiling2011")
    found = {}
    for topic in corpus2011.topics(root):
        texts = list(topic.systems.values()), topic.models, topic.language
        rows = score_topic(*texts, metrics="rouge1,rouge2,rougeSU4,memog", settings=settings)
        for system, row in zip(topic.systems, rows, strict=True):
            found[topic.language, topic.name, system] = row
    return found


def means(pairs):
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return {key: fmean(values) for key, values in groups.items()}


def row_lag(row):
    return lag(float(row["Grade"]), int(row["TrueLength"]), LengthRule())


def test_memog(root, scores):
    published = corpus2011.memog(root)
    assert len(published) == 580
    assert {key: row["memog"] for key, row in scores.items()} == pytest.approx(published, abs=1e-8)


def test_rouge_recalls(root, scores):
    published = corpus2011.rouge_recalls(root)
    misses = [
        key for key, value in published.items() if abs(scores[key[:3]][key[3]] - value) > 2e-5
    ]
    assert (len(published), len(misses)) == (1740, 3)
    assert {key[:3] for key in misses} == {("he", "M008", "ID2"), ("he", "M009", "ID2")}


def test_lengths(root, grades):
    lengths = {
        (topic.language, topic.name, system): measure(text)
        for topic in corpus2011.topics(root)
        for system, text in topic.systems.items()
    }
    assert len(lengths) == 580
    assert lengths == {(r["language"], r["Topic"], r["Peer"]): int(r["TrueLength"]) for r in grades}


def test_lag(grades):
    assert len(grades) == 1817
    published = [float(row["LengthAwareGrade"]) for row in grades]
    assert list(map(row_lag, grades)) == pytest.approx(published, abs=0.00501)


@pytest.mark.parametrize(
    ("system", "cmp", "instability"),
    [
        ("ID1", 2.99, 0.19),
        ("ID2", 2.96, 0.18),
        ("ID3", 3.11, 0.17),
        ("ID4", 1.86, 0.20),
        ("ID5", 1.60, 0.48),
        ("ID6", 1.60, 0.34),
        ("ID7", 2.43, 0.20),
        ("ID8", 1.63, 0.78),
        ("ID9", 2.81, 0.27),
        ("ID10", 2.73, 0.23),
    ],
)
def test_cmp_and_instability(grades, system, cmp, instability):
    lags = means((row["language"], row_lag(row)) for row in grades if row["Peer"] == system)
    found = standing(lags, LANGUAGES)
    assert (round(found.cmp, 2), round(found.instability, 2)) == (cmp, instability)
    assert not found.partial


@pytest.mark.parametrize(
    ("language", "expected"),
    list(zip(LANGUAGES, [-0.030, 0.500, 0.164, 0.425, 0.101, 0.159, 0.646], strict=True)),
)
def test_agreement(grades, language, expected):
    rows = [row for row in grades if row["language"] == language]
    found = alpha((r["Evaluator"], (r["Topic"], r["Peer"]), float(r["Grade"])) for r in rows)
    assert round(found, 3) == expected


@pytest.mark.parametrize(
    ("language", "slide"),
    list(zip(LANGUAGES, [-0.36, -0.04, 0.47, 0.37, 0.33, 0.05, 0.33], strict=True)),
)
def test_system_level_tau_of_memog_with_grades(root, grades, scores, language, slide):
    rows = [row for row in grades if row["language"] == language]
    summaries = means(((row["Peer"], row["Topic"]), float(row["Grade"])) for row in rows)
    human = means((system, grade) for (system, _), grade in summaries.items())
    memog = means((key[2], row["memog"]) for key, row in scores.items() if key[0] == language)
    found = correlate([memog[system] for system in human], list(human.values()), "kendall")

    # Tau-b by counting pairs, from the published scores. Two systems tie in Arabic, English and
    # French, and only rounding error can tell their means apart.
    published = means((k[2], v) for k, v in corpus2011.memog(root).items() if k[0] == language)
    pairs = list(combinations(human, 2))
    untied = [(a, b) for a, b in pairs if abs(human[a] - human[b]) > 1e-9]
    agreeing = sum((human[a] > human[b]) == (published[a] > published[b]) for a, b in untied)
    expected = (2 * agreeing - len(untied)) / sqrt(len(pairs) * len(untied))
    assert found.value == pytest.approx(expected)
    assert found.value == pytest.approx(slide, abs=0.025)


@pytest.mark.parametrize("language", LANGUAGES)
def test_chrf_equals_sacrebleu(root, language):
    sacrebleu = pytest.importorskip("sacrebleu")
    topics = [topic for topic in corpus2011.topics(root) if topic.language == language]
    for beta, topic in zip((1, 2, 3), topics, strict=False):
        candidates, peer = list(topic.systems.values()), sacrebleu.CHRF(beta=beta)
        settings = ScoringSettings(chrf_beta=beta)
        found = score_topic(candidates, topic.models, language, metrics="chrf", settings=settings)
        expected = [peer.sentence_score(text, topic.models).score for text in candidates]
        assert [row["chrf"] for row in found] == pytest.approx(expected, abs=1e-9)
