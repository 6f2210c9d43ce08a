import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from annotator.domain.catalogue import CachedScore
from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.study.scoring import ScoringSettings
from annotator.domain.tasks.translation import Translation
from annotator.project.records import settings, systems, work
from annotator.project.records.handle import ORGANIZER
from annotator.project.scoring import baselines, references, scores
from annotator.project.scoring.scores import score_project, score_rows
from annotator.scoring import topics as scoring
from tests.campaign import (
    add_system,
    add_topic,
    grade,
    new_project,
    row_slots,
    summarize,
    translate,
)
from tests.judged import add_toy_vectors, judged_project


@pytest.fixture
def campaign(tmp_path):
    made = judged_project(tmp_path / "p.multiling")
    with made[0]:
        yield made


@pytest.fixture
def project(campaign):
    return campaign[0]


@pytest.fixture
def computed(monkeypatch):
    """The (candidates, metrics) of every call that reached the scorer."""
    calls, real = [], scoring.score_topic

    def spy(candidates, *arguments, **options):
        calls.append((candidates, options["metrics"]))
        return real(candidates, *arguments, **options)

    monkeypatch.setattr(scoring, "score_topic", spy)
    return calls


def values(rows, metric, topic="M000"):
    return {r.system: r.value for r in rows if (r.metric, r.topic) == (metric, topic)}


def texts(project, name):
    with project.read() as tx:
        peers = [p for code in ("en", "fr") for p in systems.peers(tx, code) if p.author == name]
    return [(peer.item.language, peer.item.text) for peer in peers]


def test_a_topic_without_models_has_no_scores_and_says_so(project):
    found = score_project(project, "rouge1")
    rows = list(found.rows())
    assert values(rows, "rouge1_r") == pytest.approx({"good": 8 / 10, "short": 4 / 10})
    assert {row.language for row in rows} == {"en"}
    assert found.warnings == ["There is no model summary, and so no score, for M000 in French."]


def test_only_what_has_changed_is_scored_again(campaign, computed):
    project, topics, _ = campaign
    first = score_rows(project, "rouge1")
    computed.clear()
    assert score_rows(project, "rouge1") == first
    assert computed == []

    add_system(project, "short", topics[0], "en", "at night")
    assert values(score_rows(project, "rouge1"), "rouge1_r")["short"] == pytest.approx(2 / 10)
    assert computed == [(["at night"], ["rouge1"])]

    summarize(project, topics[0], "en", "storm at night")
    assert values(score_rows(project, "rouge1"), "rouge1_r")["short"] == pytest.approx(4 / 8)

    computed.clear()
    score_rows(project, "rouge1,chrf")
    assert {tuple(metrics) for _, metrics in computed} == {("chrf",)}


def test_settings_are_part_of_the_key(campaign):
    project, topics, _ = campaign
    add_system(project, "short", topics[0], "en", "ships")
    assert values(score_rows(project, "rouge1"), "rouge1_p")["short"] == 0
    stemmed = score_rows(project, "rouge1", ScoringSettings(stem=True))
    assert values(stemmed, "rouge1_p")["short"] == 1
    assert "stem:en" in stemmed[0].signature


def test_old_scores_do_not_pile_up(project, monkeypatch):
    monkeypatch.setattr("annotator.project.scoring.score_cache._KEPT_PER_TOPIC", 1)
    score_rows(project)
    score_rows(project, "chrf")
    with project.read() as tx:
        assert tx.count(CachedScore) == 3  # one for each topic


def test_a_locked_file_is_scored_all_the_same(project):
    with closing(sqlite3.connect(project.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert values(score_rows(project, "rouge1"), "rouge1_r")["good"] == pytest.approx(0.8)


def test_the_file_is_free_while_scores_are_computed(project, monkeypatch):
    real = scoring.score_topic

    def writing_meanwhile(*arguments, **options):
        with closing(sqlite3.connect(project.path, timeout=0)) as other:
            other.execute("BEGIN EXCLUSIVE")
        return real(*arguments, **options)

    monkeypatch.setattr(scoring, "score_topic", writing_meanwhile)
    assert len(score_rows(project, "chrf")) == 6


def test_jackknife_tells_a_model_from_a_system_that_copies_it(project):
    for _ in ("computed", "cached"):
        rows = list(
            score_project(project, "rouge1", against=scores.reference_kinds(False, True)).rows()
        )
        assert values(rows, "rouge1_r_jk") == pytest.approx(
            {"good": (0.6 + 1) / 2, "short": 0.4, "Summarizer A": 0.6, "Summarizer B": 0.6}
        )
    assert all(row.metric.endswith("_jk") == ("jackknife" in row.signature) for row in rows)


def test_the_2011_profile_warns_when_it_drops_most_of_a_text(campaign):
    project, topics, _ = campaign
    old = ScoringSettings().with_profile("multiling2011")
    add_system(project, "short", topics[0], "en", "Το πλοίο βυθίστηκε 2005")
    assert (
        "most of the text of 1 summary in English" in score_project(project, None, old).warnings[1]
    )
    assert len(score_project(project, "memog", old).warnings) == 1


def test_vectors_never_fall_back_silently(project, tmp_path):
    with pytest.raises(AnnotatorError, match="annotator vectors get"):
        score_rows(project, "weem4ts")
    settings.change(project, replace(project.settings, automatic_reference=True))
    assert "there are none for French" in score_project(project, "rouge1").warnings[-1]
    name = add_toy_vectors(tmp_path).name
    assert all(name in row.signature for row in score_rows(project, "weem4ts"))


def test_the_automatic_reference_is_marked(project, tmp_path):
    topic, _ = add_topic(project, "No models")
    add_system(project, "good", topic, "en", "A boat sank")
    add_toy_vectors(tmp_path)
    assert not values(score_rows(project, "rouge1"), "rouge1_r_auto", topic.code)
    settings.change(project, replace(project.settings, automatic_reference=True))
    rows = [row for row in score_rows(project, "rouge1,weem4ts") if row.topic == topic.code]
    # WETS opens with the first sentence, cut to the candidate's length: "A ship sank".
    assert {row.metric: row.value for row in rows} == pytest.approx(
        {f"rouge1_{part}_auto": 2 / 3 for part in "rpf"} | {"weem4ts_auto": 80 * 1.8 / 2}, abs=0.2
    )
    assert all("reference:wets" in row.signature for row in rows)


def test_built_in_systems_skip_what_they_cannot_do(tmp_path):
    with new_project(tmp_path / "p.multiling", length=(3, 6)) as project:
        _, documents = add_topic(project)
        translate(project, documents[0], "fr")
        added = baselines.add_systems(project, "Lede-3, topline")
        assert texts(project, "lede3") == [("en", "A ship sank near the port.")]
        assert added.written == {"lede3": 1, "topline": 0}
        assert added.warnings == [
            "Skipped by topline, which needs a model summary: M000 in English.",
            "Skipped, as not fully translated: M000 in French.",
        ]
        translate(project, documents[1], "fr")
        assert baselines.add_systems(project, ["lede3"]).written == {"lede3": 1}
        for names, cause in (
            ("wets", "needs word vectors"),
            ("best", "Choose from"),
            ("", "No sy"),
        ):
            with pytest.raises(AnnotatorError, match=cause):
                baselines.add_systems(project, names)


def test_a_graded_summary_is_replaced_only_when_asked(tmp_path):
    with new_project(tmp_path / "p.multiling", (), length=(3, 6)) as project:
        topic, _ = add_topic(project)
        grade(project, add_system(project, "Lede3", topic, "en", "Graded text."), 4)
        assert "keeps 1 older summary" in baselines.add_systems(project, "lede3").warnings[0]
        assert texts(project, "Lede3") == [("en", "Graded text.")]
        baselines.add_systems(project, "lede3", replace_graded=True)
        assert texts(project, "Lede3") == [("en", "A ship sank near the port.")]


def test_vectors_that_know_few_of_the_words_are_reported_every_time(campaign, tmp_path):
    project, topics, _ = campaign
    add_toy_vectors(tmp_path)
    for topic in topics:
        add_system(project, "short", topic, "en", "divers found wreckage")
    for _ in ("computed", "cached"):
        assert "know only" in score_project(project, "weem4ts").warnings[-1]


def test_a_cancelled_run_adds_no_system(project):
    def cancel(step, share):
        if share > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        baselines.add_systems(project, "lede3", progress=cancel)
    assert [system.name for system in systems.all_systems(project)] == ["good", "short"]


def test_quality_follows_the_texts_that_a_topic_has(project):
    signatures = {row.signature for row in score_rows(project, "coverage")}
    assert signatures == {"coverage|words:en|reads:references+sources|version:2"}

    bare, documents = add_topic(project, "No models")
    add_system(project, "good", bare, "en", "A ship sank.")
    [row] = [
        row for row in score_rows(project) if (row.topic, row.metric) == (bare.code, "quality")
    ]
    assert row.signature == "quality|words:en|reads:sources|version:2"

    add_system(project, "good", bare, "fr", "A ship sank.")
    assert ("fr", bare.code) not in {(r.language, r.topic) for r in score_rows(project)}
    for document in documents:
        translate(project, document, "fr")
    assert ("fr", bare.code) in {(r.language, r.topic) for r in score_rows(project)}


def test_every_core_gives_the_same_scores(project, monkeypatch):
    alone = score_rows(project, "rouge2,chrf")
    with project.write() as tx:
        tx.delete(CachedScore)
    monkeypatch.setattr("annotator.project.cores._SECONDS_ALONE", 0)
    monkeypatch.setattr("annotator.project.cores._cores", lambda: 2)
    calls, real = [], scoring.score_topic
    monkeypatch.setattr(scoring, "score_topic", lambda *a, **k: calls.append(a) or real(*a, **k))
    assert score_rows(project, "rouge2,chrf") == alone
    assert len(calls) == 1  # the other topics were scored in other processes


def test_sources_are_read_again_only_when_they_change(project, monkeypatch):
    topic, documents = add_topic(project, "No models")
    add_system(project, "good", topic, "fr", "Un navire a coulé.")
    for document in documents:
        translate(project, document, "fr")

    def coverage():
        return values(score_rows(project, "coverage"), "coverage", topic.code)["good"]

    before, reads, real = coverage(), [], references.sources
    monkeypatch.setattr(references, "sources", lambda *given: reads.append(given) or real(*given))
    assert (coverage(), reads) == (before, [])
    slot = row_slots(project, documents[0], "fr")[-1]
    work.submit(project, slot, Translation("Un navire a coulé."), ORGANIZER)
    assert coverage() > before
    assert [given[1:] for given in reads] == [(topic.id, "fr")]
