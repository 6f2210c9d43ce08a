"""The real corpus through import, export and import."""

import csv
from dataclasses import replace

import pytest

from annotator.domain.study import designs
from annotator.domain.study.scoring import ScoringSettings
from annotator.formats.files.reading import collect
from annotator.formats.multiling.reading import read_corpus
from annotator.project.campaign import overview
from annotator.project.exporting import export
from annotator.project.exporting.export import Choices
from annotator.project.importing import imports
from annotator.project.records import settings
from annotator.project.records.handle import Project
from annotator.project.results import rankings, reading
from tests.exporting import files_in, table
from tests.rouge import installed_rouge

GRADES = "PublishedEvaluation/HumanEvaluation"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("2011")


@pytest.fixture(scope="module")
def project(imported_2011, folder):
    profile = ScoringSettings().with_profile("multiling2011")
    imported_2011(folder / "first.multiling")
    with Project.open(folder / "first.multiling") as made:
        settings.change(made, replace(made.settings, scoring=profile))
        export.export(made, folder / "first")
        yield made


def test_counts_texts_and_results_survive(project, folder, outside):
    published, exported = (
        read_corpus(collect([path])) for path in (outside / "multiling2011", folder / "first")
    )
    assert replace(exported, topics=[]) == replace(published, topics=[])
    with Project.create(
        folder / "second.multiling", designs.multiling("second", "en", ())
    ) as second:
        imports.import_files(second, [folder / "first"])
        status = overview.status(second)
        assert status == overview.status(project)
        assert (status.documents, status.system_summaries, status.grades) == (700, 580, 1817)
        boards = [rankings.standings(reading.read_grades(one)) for one in (project, second)]
        assert boards[0] == boards[1]
        export.export(second, folder / "second")
    assert files_in(folder / "second") == files_in(folder / "first")


def test_the_grade_files_equal_the_published_ones(project, folder, outside):
    def values(path):
        with path.open(encoding="utf-8", newline="") as file:
            rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONNUMERIC)
            return next(rows), sorted(rows)

    published = sorted((outside / "multiling2011" / GRADES).glob("*Grades.csv"))
    assert len(published) == 7
    for path in published:
        assert values(folder / "first" / GRADES / path.name) == values(path)


def test_the_real_rouge_agrees_with_our_english_scores(project, folder, tmp_path):
    export.export(project, tmp_path / "out", "rouge", Choices(["en"]))
    theirs = installed_rouge(tmp_path)(tmp_path / "out")
    ours = {
        (row["system"], row["metric"], row["topic"]): row["value"]
        for row in table(folder / "first", "scores")
        if row["language"] == "en"
    }
    assert len(theirs) == 100 * 4
    for (system, name, topic), (recall, precision, f) in theirs.items():
        own = [ours[system, f"rouge{name}_{part}", topic] for part in "rpf"]
        assert own == pytest.approx([recall, precision, f], abs=2e-5), (system, name, topic)
