import hashlib
import zipfile

import pytest

from annotator.domain.errors import AnnotatorError
from annotator.project.exporting import export
from annotator.project.importing import imports
from annotator.project.topics import topics
from tests import campaign
from tests.exporting import (
    copy_of_full_project,
    files_in,
)


@pytest.fixture
def empty(tmp_path):
    with campaign.new_project(tmp_path / "empty.multiling", ()) as made:
        yield made


@pytest.fixture
def bundle(tmp_path):
    with copy_of_full_project(tmp_path / "full.multiling") as project:
        export.export(project, tmp_path / "out")
    return tmp_path / "out"


def rewrite(bundle, name, old, new, checksum=True):
    data = (bundle / name).read_bytes()
    assert old.encode() in data
    changed = data.replace(old.encode(), new.encode(), 1)
    (bundle / name).write_bytes(changed)
    if checksum and name != "manifest.json":
        sums = (hashlib.sha256(each).hexdigest() for each in (data, changed))
        rewrite(bundle, "manifest.json", *sums)


def test_a_damaged_bundle_is_refused_with_the_cause(empty, bundle):
    grades, aligned = "data/grades.jsonl", "data/aligned_sentences.jsonl"
    cases = [
        ((grades, '"grade":5', '"grade":4', False), "checksum is wrong for data/grades.jsonl"),
        (("SourceTexts/M0000.english", "Ship", "Boat", False), "wrong for SourceTexts/M0000"),
        (("manifest.json", '"version": 2', '"version": 3'), "newer MultiLing Annotator .format 3"),
        (("manifest.json", '"sha256"', '"sha256'), "manifest.json is damaged"),
        (("manifest.json", "topics.csv", "gone.csv"), "it lacks gone.csv"),
        (("manifest.json", grades, "x"), "does not list data/grades.jsonl"),
        ((grades, '"grade":5', '"grade":6'), "line 1: 6 is not on the scale from 1 to 5"),
        ((grades, '"grade":5', '"grade":"5"'), r"grades.jsonl, line 1 does not follow.*\$.grade"),
        ((grades, '"ID1"', '"ID7"'), "grades.jsonl, line 2: summaries.jsonl has nothing"),
        ((grades, '"grader":"B"', '"grader":"A"'), "line 3: it repeats .* of line 2"),
        ((grades, '"en"', '"de"'), 'line 1: the language "de" does not belong'),
        ((aligned, "[2,3]", "[2,9]"), "line 6: this translation must link each source sentence"),
        (("data/source_sentences.jsonl", '"position":0', '"position":7'), "positions must run"),
        (("data/orderings.jsonl", '"end":3', '"end":1'), "do not lead from the shuffle"),
        (("data/ordering_verdicts.jsonl", '"end":2', '"end":3'), "do not lead to the corrected"),
        (("campaign.json", '"minimum": 5', '"minimum": 50'), "campaign.json: the minimum length"),
    ]
    sound = files_in(bundle)
    for change, message in cases:
        rewrite(bundle, *change)
        with pytest.raises(AnnotatorError, match=message):
            imports.import_files(empty, [bundle])
        for name in (change[0], "manifest.json"):
            (bundle / name).write_bytes(sound[name])
    (bundle / "manifest.json").unlink()
    with pytest.raises(AnnotatorError, match=r"manifest\.json is missing"):
        imports.import_files(empty, [bundle])
    assert not topics.all_topics(empty)
    assert imports.import_files(empty, [bundle], "corpus").added["grade"] == 5


def test_what_travel_does_to_a_bundle_is_harmless(empty, bundle, tmp_path):
    """An edited card, an unknown field, Git's line ends, a stray file, and a new zip around it."""
    rewrite(bundle, "README.md", "Wrecks", "Our corpus", checksum=False)
    rewrite(bundle, "data/topics.jsonl", '{"topic"', '{"added_later":1,"topic"')
    with zipfile.ZipFile(tmp_path / "again.zip", "w") as archive:
        archive.writestr("main/paper.pdf", "")
        for name, data in files_in(bundle).items():
            archive.writestr(
                f"main/{name}", data if b"\r" in data else data.replace(b"\n", b"\r\n")
            )
    report = imports.import_files(empty, [tmp_path / "again.zip"])
    assert report.added["grade"] == 5
    assert report.notes == ["Not part of the bundle, so left out (1 file): paper.pdf."]


def test_two_bundles_at_once_are_refused(empty, bundle, tmp_path):
    export.export(empty, tmp_path / "second.zip")
    with pytest.raises(AnnotatorError, match="out and second are 2 bundles"):
        imports.import_files(empty, [bundle, tmp_path / "second.zip"])
