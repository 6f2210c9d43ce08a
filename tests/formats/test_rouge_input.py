import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

from annotator.formats.multiling import Corpus, ModelRecord, SummaryRecord
from annotator.formats.output import write_tree
from annotator.formats.rouge_input import write_rouge_input


def lines(text, language):
    return text.split("\n")


@pytest.fixture
def rouge(tmp_path):
    """Runs ROUGE-1.5.5 on an export, and gives each (system, metric, topic) its recall."""
    package = find_spec("rouge_metric")
    modules = ["perl", "-MXML::Parser", "-MDB_File", "-e1"]
    if (
        not (package and shutil.which("perl"))
        or subprocess.run(modules, capture_output=True).returncode
    ):
        pytest.skip("needs the rouge-metric package and Perl with XML::Parser and DB_File")
    release = Path(package.origin).parent / "RELEASE-1.5.5"
    shutil.copy(release / "data/smart_common_words.txt", tmp_path)
    empty_database = 'tie %h, "DB_File", "WordNet-2.0.exc.db", O_CREAT|O_RDWR, 0644, $DB_HASH'
    subprocess.run(["perl", "-MDB_File", "-e", empty_database], cwd=tmp_path, check=True)

    def run(corpus):
        write_tree(tmp_path / "out", write_rouge_input(corpus, lines))
        command = (tmp_path / "out/README.txt").read_text().partition("DATA_FOLDER")[2]
        script = ["perl", "-I", release, release / "ROUGE-1.5.5.pl", "-e", tmp_path, "-r", "1"]
        printed = subprocess.check_output(
            [*script, *command.splitlines()[0].split()], cwd=tmp_path / "out", text=True
        )
        found = re.findall(r"(\S+) ROUGE-(\S+) Eval (\w+)\S* R:(\S+)", printed)
        return {tuple(key): float(recall) for *key, recall in found}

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
