import subprocess
import sys
from dataclasses import replace

import pytest

import annotator.scoring
from annotator.domain.errors import AnnotatorError
from annotator.scoring import ScoringSettings, score
from annotator.scoring.metrics import METRICS, choose_metrics, signature, value_label
from annotator.scoring.topics import dropped_share, jackknife, overlap_spans, score_topic

DEFAULT = ScoringSettings()
PROFILE_2011 = DEFAULT.with_profile("multiling2011")
SENTENCES = {
    "ar": "غرقت السفينة في البحر اليوم.",
    "cs": "Loď se dnes potopila v moři.",
    "el": "Το πλοίο βυθίστηκε σήμερα στη θάλασσα.",
    "en": "The ship sank at sea today.",
    "fr": "Le navire a coulé en mer aujourd’hui.",
    "he": "הספינה טבעה היום בים התיכון.",
    "hi": "जहाज़ आज समुद्र में डूब गया।",
    "ru": "Корабль сегодня затонул в море.",
    "zh": "这艘船今天在海上沉没了。",
}


def one(candidate, references, metric, language="en", **settings):
    chosen = ScoringSettings(**settings)
    return score([candidate], references, language, metrics=metric, settings=chosen)[0]


@pytest.mark.parametrize("language", SENTENCES)
@pytest.mark.parametrize("scorer", [score, score_topic])
def test_a_text_against_itself_is_perfect(scorer, language):
    text = SENTENCES[language]
    (found,) = scorer([text], [text], language)
    assert len(found) == 19
    top = {name: 100 if name.startswith(("bleu", "chrf")) else 1 for name in found}
    assert found == pytest.approx(top)


@pytest.mark.parametrize("scorer", [score, score_topic])
@pytest.mark.parametrize(("candidate", "reference"), [("", "A ship."), ("", "")])
def test_an_empty_text_scores_zero(scorer, candidate, reference):
    settings = ScoringSettings(stem=True)
    assert set(scorer([candidate], [reference], "en", settings=settings)[0].values()) == {0.0}


def test_the_graph_example():
    found = one("the cat", ["the cat sat"], "autosummeng,memog")
    assert found == {"autosummeng": 0.375, "memog": 0.75}


def test_composed_and_decomposed_letters_match_by_default():
    found = one("Le cafe\u0301 ferme.", ["Le café ferme."], "rouge2,memog", "French")
    assert set(found.values()) == {1.0}


def test_stemming_and_stop_words():
    texts = "The ships were sinking", ["A ship sinks"], "rouge1,rouge2,rougeL"
    assert one(*texts)["rouge1_r"] == 0
    assert one(*texts, stem=True)["rouge1_r"] == 2 / 3
    assert set(one(*texts, stem=True, stop_words=True).values()) == {1.0}


def test_a_project_splits_sentences_where_score_reads_lines():
    texts = (
        ["Schools reopened early. Storms hit hard."],
        ["Storms hit hard. Schools reopened early."],
    )
    assert score(*texts, "en")[0]["rougeL_r"] == 0.5
    assert score_topic(*texts, "en")[0]["rougeL_r"] == 1
    assert signature("rougeL", "en", DEFAULT) != signature("rougeL", "en", DEFAULT, by_line=True)


@pytest.mark.parametrize(
    ("arguments", "metrics", "message"),
    [
        ((["a"], [], "en"), None, "no reference"),
        ((["a"], "a b", "en"), None, "lists of texts"),
        (("a", ["a"], "en"), None, "lists of texts"),
        ((["a"], [["a"]], "en"), None, "lists of texts"),
        ((["a"], ["a"], "Elvish"), None, "not a known language"),
        ((["a"], ["a"], "en"), "rouge9", 'no metric "rouge9". Choose from rouge1, '),
        ((["a"], ["a"], "en"), " , ", "No metric was named"),
        ((["a"], ["a"], "en"), "weem4ts", "needs word vectors"),
    ],
)
def test_mistakes_are_named(arguments, metrics, message):
    with pytest.raises(AnnotatorError, match=message):
        score(*arguments, metrics=metrics)


def test_a_misspelt_setting_is_refused():
    with pytest.raises(AnnotatorError, match="graph_text is nfc or stored, not 'NFC'"):
        ScoringSettings(graph_text="NFC")


def test_no_candidates_give_no_scores():
    assert score([], ["a"], "en") == []


def test_metrics_are_chosen_in_any_spelling():
    assert choose_metrics(" ROUGE-su4, MeMoG,rougel,memog,") == ["rougeSU4", "memog", "rougeL"]
    assert choose_metrics(iter(["CHRF", "bleu"])) == ["chrf", "bleu"]
    assert set(METRICS) - set(choose_metrics(None)) == {"weem4ts"}


def test_values_have_names_and_labels():
    headlines = [METRICS[name].headline for name in ("rouge2", "bleu", "memog")]
    assert headlines == ["rouge2_r", "bleu4", "memog"]
    assert list(map(value_label, headlines)) == ["ROUGE-2 recall", "BLEU-4", "MeMoG"]


@pytest.mark.parametrize(
    "change",
    [
        {"tokens": "ascii"},
        {"graph_text": "stored"},
        {"memog_merge": "2011"},
        {"stem": True},
        {"stop_words": True},
        {"chrf_beta": 1},
    ],
    ids=str,
)
def test_a_signature_changes_exactly_when_the_score_does(change):
    candidate = "Les bateaux coulent vite près du cafe\u0301 fermé."
    references = ["Le bateau coule près du café.", "Un bateau, un bateau coule vite.", "Du café."]
    both = DEFAULT, replace(DEFAULT, **change)
    for metric in choose_metrics(None):
        before, after = (
            score([candidate], references, "fr", metrics=metric, settings=s) for s in both
        )
        signatures = {signature(metric, "fr", settings) for settings in both}
        assert (len(signatures) == 2) == (before != after), metric


def test_a_signature_admits_a_missing_stemmer():
    settings = ScoringSettings(stem=True)
    assert signature("rouge1", "he", settings) == "rouge1|tokens:unicode|stem:no|stop:no|version:2"
    assert "stem:pt|" in signature("rouge1", "pt-BR", settings)


def test_jackknife():
    systems, models = jackknife(["a b", "z"], ["a b", "a c", "d e f g"], "en", metrics="rouge1")
    assert [row["rouge1_r"] for row in models] == pytest.approx([1 / 6, 1 / 6, 0])
    assert [row["rouge1_r"] for row in systems] == pytest.approx([(1 / 6 + 2 / 6 + 3 / 4) / 3, 0])
    assert jackknife([], ["a b", "a c"], "en", metrics="memog")[0] == []
    with pytest.raises(AnnotatorError, match="at least two model summaries"):
        jackknife(["a"], ["a"], "en")


def test_dropped_share():
    assert dropped_share("NASA הודיעה.", PROFILE_2011) == pytest.approx(6 / 10)
    assert dropped_share("NASA הודיעה.", DEFAULT) == 0
    assert dropped_share("…", PROFILE_2011) == 0


def test_overlap_spans():
    text = "😀😀 The SHIP sank near port"
    spans = overlap_spans(text, ["A ship sank.", "Port, the"], "en")
    found = [(text[start:end], strength) for start, end, strength in spans]
    assert found == [("The", 1), ("SHIP", 2), ("sank", 2), ("port", 1)]
    assert overlap_spans("", ["ship"], "en") == []
    assert overlap_spans("ships", ["ship"], "en", ScoringSettings(stem=True)) == [(0, 5, 1)]


def test_the_public_api_is_small_and_light():
    assert annotator.scoring.__all__ == [
        "OrderComparison",
        "ScoringSettings",
        "compare_orders",
        "score",
    ]
    modules = ", ".join(
        f"annotator.scoring.{name}" for name in ("statistics.grades", "metrics", "topics")
    )
    code = (
        f"import sys, {modules}; print(*{{'numpy', 'scipy', 'nltk', 'gensim'}} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
