import pytest

from annotator.formats.files.reading import collect
from annotator.formats.multiling.reading import read_corpus


@pytest.fixture(scope="session")
def published_corpus(outside):
    return read_corpus(collect([outside / "multiling2011"]))
