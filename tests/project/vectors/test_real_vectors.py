"""The real default vectors. These tests download them, so they need ANNOTATOR_TEST_VECTORS=1."""

import os

import numpy as np
import pytest
import regex

from annotator.project.vectors import installed_vectors
from annotator.project.vectors.download import download_model
from annotator.scoring.weem4ts import explain
from annotator.text.tokens import tokens
from tests.benchmarks import newsroom
from tests.scoring import corpus2011

pytestmark = pytest.mark.skipif(
    os.environ.get("ANNOTATOR_TEST_VECTORS") != "1", reason="ANNOTATOR_TEST_VECTORS is not 1"
)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    download_model(folder, lambda step, share: None)
    yield folder
    (folder / "model.safetensors").unlink()


@pytest.fixture(scope="module")
def real(model, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ANNOTATOR_DATA", str(tmp_path_factory.mktemp("vectors")))
        installed_vectors.add_vectors(model)
        return installed_vectors.load_vectors("en")


def test_the_papers_tornado_is_nearest_to_its_cyclone(real):
    matches = explain(
        "Yesterday tornado hit the city", "Yesterday cyclone caused great loss", "en", real
    )
    assert [match.nearest for match in matches[:2]] == ["yesterday", "cyclone"]


def test_the_compact_copy_equals_the_model_read_by_its_own_libraries(real, model, outside):
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    matrix = load_file(model / "model.safetensors")["embeddings.word_embeddings.weight"]
    mean = matrix.mean(axis=0, dtype=np.float64)
    tokenizer = Tokenizer.from_file(str(model / "tokenizer.json")).compile()
    texts = [topic.models[0] for topic in corpus2011.topics(outside / "multiling2011")]
    # Words are looked up without Hebrew and Arabic vowel marks, or Arabic's stretching line.
    plain = regex.sub(r"[\u05b0-\u05bd\u05c1\u05c2\u0640\u064b-\u0652]", "", " ".join(texts))
    words = sorted(set(regex.findall(r"[\p{L}\p{M}]+", plain.lower())))
    assert len(words) > 5000
    pieces = [tokenizer.encode(word, add_special_tokens=False).ids for word in words]
    expected = np.array([matrix[ids].mean(axis=0) - mean for ids in pieces])
    found = real.unit_rows([tokens(word)[0] for word in words])
    assert ((found * expected).sum(axis=1) / np.linalg.norm(expected, axis=1)).min() > 0.999


def test_the_default_vectors_cover_every_2011_language(real, outside):
    for topic in corpus2011.topics(outside / "multiling2011")[::10]:
        assert installed_vectors.coverage_warning(real, topic.models, topic.language) is None


def test_weem4ts_agrees_with_the_newsroom_ratings_as_in_the_paper(real, outside):
    articles = newsroom.read(outside)
    scores = newsroom.against_wets(articles, real, "weem4ts")
    assert newsroom.mean_r(articles, scores, "weem4ts") >= 0.22
