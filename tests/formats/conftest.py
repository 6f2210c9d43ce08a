import pytest

from annotator.formats.multiling import read_corpus
from annotator.formats.sources import collect


@pytest.fixture(scope="session")
def published_corpus(outside):
    return read_corpus(collect([outside / "multiling2011"]))
