import subprocess
import sys
from itertools import combinations

import pytest

from annotator.baselines.summarizers import SUMMARIZERS, SummaryRequest
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.length import LengthRule, Unit
from annotator.scoring import ScoringSettings, score
from annotator.scoring.vectors import Vectors
from annotator.text.length import measure
from tests.baselines import sources2011
from tests.scoring import corpus2011

SENTENCES = [
    "A storm hit the port on Monday.",
    "Shares fell in early trading.",
    "Two ships sank near the coast.",
    "The minister opened a school.",
    "Rescuers saved nine of the sailors.",
    "Rain is expected all week.",
    "The port stayed closed for days.",
    "Nobody was hurt in town.",
]
MODELS = ["A storm hit the port and two ships sank.", "Rescuers saved nine sailors near the coast."]


def summarize(name, documents, rule, language="en", **options):
    return SUMMARIZERS[name].summarize(
        SummaryRequest(documents, documents, language, rule, **options)
    )


def test_centroid_takes_the_closest_document_and_then_the_next():
    # The centroid is ship 3, storm 2, port 1, vote 1: the products are 1/√1, 5/√2 and 9/√6.
    documents = ["Vote", "Ship storm", "Ship storm ship port"]
    assert summarize("centroid", documents, LengthRule(5, 5)) == "Ship storm ship port\n\nShip"


def test_lede3_skips_the_title_and_reads_only_the_earliest_document():
    bodies = [" ".join(SENTENCES[:4]), SENTENCES[5]]
    task = SummaryRequest([f"Title\n{body}" for body in bodies], bodies, "en", LengthRule())
    assert SUMMARIZERS["lede3"].summarize(task) == " ".join(SENTENCES[:3])


@pytest.mark.parametrize("rule", [LengthRule(10, 13), LengthRule(17, 19)])
def test_topline_finds_what_trying_every_extract_finds(rule):
    extracts = [" ".join(some) for size in range(1, 5) for some in combinations(SENTENCES, size)]
    extracts = [text for text in extracts if not rule.miss(measure(text))]
    scores = [found["memog"] for found in score(extracts, MODELS, "en", metrics="memog")]
    best = extracts[scores.index(max(scores))]
    assert summarize("topline", [" ".join(SENTENCES)], rule, models=MODELS) == best


def test_topline_needs_model_summaries():
    with pytest.raises(AnnotatorError, match="model summary"):
        summarize("topline", SENTENCES, LengthRule())


@pytest.mark.parametrize("name", SUMMARIZERS)
@pytest.mark.parametrize(
    ("documents", "language", "rule", "shortest"),
    [
        ([], "en", LengthRule(), 0),
        (["", " \n"], "en", LengthRule(), 0),
        (["Hi"], "en", LengthRule(), 1),
        (["word " * 400], "en", LengthRule(), 240),
        (["台风袭击了港口。两艘船沉没。九名船员获救。"], "zh", LengthRule(40, 45, Unit.BYTES), 40),
    ],
)
def test_every_summarizer_keeps_to_the_length(name, documents, language, rule, shortest):
    options = {"models": MODELS, "vectors": Vectors.from_words("toy", {"word": (1, 0)})}
    text = summarize(name, documents, rule, language, **options)
    assert shortest <= measure(text, rule.unit) <= rule.maximum


@pytest.mark.parametrize("language", corpus2011.LANGUAGES)
def test_topline_reaches_the_published_one_on_a_topic(outside, language):
    root, settings = outside / "multiling2011", ScoringSettings().with_profile("multiling2011")
    # MeMoG favours short texts, and one published topline is a single word.
    topics = [topic for topic in corpus2011.topics(root) if measure(topic.systems["ID10"]) >= 240]
    topic = next(topic for topic in topics if topic.language == language)
    text = SUMMARIZERS["topline"].summarize(sources2011.task(root, topic, settings=settings))
    (found,) = score([text], topic.models, language, metrics="memog", settings=settings)
    assert found["memog"] >= corpus2011.memog(root)[language, topic.name, "ID10"]
    assert 240 <= measure(text) <= 250


def test_topline_is_repeatable(outside):
    root = outside / "multiling2011"
    task = sources2011.task(root, corpus2011.topics(root)[20])
    assert SUMMARIZERS["topline"].summarize(task) == SUMMARIZERS["topline"].summarize(task)


def test_the_registries_load_no_heavy_library():
    program = (
        "import sys, annotator.baselines.summarizers, annotator.baselines.extraction\n"
        "import annotator.project.vectors.installed_vectors as vectors\n"
        "vectors.has_vectors('en')\n"
        "print(*{'numpy', 'scipy', 'gensim', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
