import re

import pytest

from annotator.formats.files.output import write_tree
from annotator.formats.multiling.record import Corpus, ModelRecord
from annotator.formats.multiling.rouge_input import write_rouge_input
from annotator.formats.tables.records import SummaryRecord
from tests.rouge import installed_rouge


def lines(text, language):
    return text.split("\n")


@pytest.fixture
def rouge(tmp_path):
    """Runs ROUGE-1.5.5 on an export, and gives each (system, metric, topic) its recall."""
    real = installed_rouge(tmp_path)

    def run(corpus):
        write_tree(tmp_path / "out", write_rouge_input(corpus, lines))
        return {key: values[0] for key, values in real(tmp_path / "out").items()}

    return run


def test_rouge_reads_the_export(rouge):
    corpus = Corpus(
        models=[ModelRecord("T 1", "en", "A", "the cat sat\non the mat")],
        summaries=[
            SummaryRecord("T 1", "en", "<my system>", "the cat\nran"),
            SummaryRecord("no models", "en", "B", "left out"),
        ],
    )
    recalls = rouge(corpus)
    assert {(system, topic) for system, _, topic in recalls} == {("_my_system_", "T_1")}
    assert recalls["_my_system_", "1", "T_1"] == pytest.approx(2 / 6, abs=1e-5)
    assert recalls["_my_system_", "2", "T_1"] == pytest.approx(1 / 5, abs=1e-5)


def test_rouge_gives_the_published_recalls(rouge, published_corpus, outside):
    def chosen(records):
        return [it for it in records if (it.language, it.topic) == ("en", "M002")]

    recalls = rouge(
        Corpus(models=chosen(published_corpus.models), summaries=chosen(published_corpus.summaries))
    )
    details = outside / "multiling2011/PublishedEvaluation/AutomaticEvaluation/ROUGE/Detailed"
    # The published files call topic M002 "Eval 1".
    published = re.findall(
        r"(\d+) ROUGE-(1|2|SU4) Eval 1\.\S* R:(\S+)", (details / "englishDetailed.txt").read_text()
    )
    assert len(published) == 30
    for system, metric, recall in published:
        assert recalls[f"ID{system}", metric, "M002"] == pytest.approx(float(recall), abs=2e-5)
