import json
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest

from annotator.domain.catalogue import Document, Topic
from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.study.questionnaire import overall_and
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.summary import Summary
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Answer
from annotator.formats.files.output import AlreadyExists
from annotator.formats.files.reading import collect
from annotator.formats.translations.reading import read_units
from annotator.project.exporting import export
from annotator.project.exporting.export import Choices
from annotator.project.importing import imports
from annotator.project.records import settings, slots, work
from annotator.project.topics import topics
from tests import campaign
from tests.campaign import answer_slot
from tests.exporting import copy_of_full_project, files_in, table

HOSTILE = ("<script>alert(1)</script>", "=1+1", "../x", "CON", "con", "a|b\n# c", "A")


@pytest.fixture
def project(tmp_path):
    with copy_of_full_project(tmp_path / "full.multiling") as made:
        yield made


@pytest.fixture
def out(tmp_path):
    (tmp_path / "exports").mkdir()
    return tmp_path / "exports" / "out"


def test_what_is_not_ready_is_listed_and_left_out(project, out):
    with project.write() as tx:
        topic, document = tx.find(Topic), tx.find(Document, number=1)
        slot = slots.summary_slot(tx, topic.id, "fr", "organizer")
        work.add_slots(tx, [slot])
        draft = Answer(slot).revised(Summary("Brouillon."), "organizer", submitted=False)
        row = Answer(campaign.row_slots(project, document, "fr")[0])
        rival = row.revised(Translation("Rivale."), "organizer", submitted=True)
        work.append(tx, [*draft.heads, *rival.heads])
    campaign.add_system(project, "ID1", topic, "en", "This text came after the grades did.")
    topics.create(project, "Next")
    found = export.export(project, out)
    assert found == export.check(project)
    assert {finding.headline: finding.places[0] for finding in found} == {
        "Unfinished: 3 documents not fully translated.": "Arabic, M000, document 0",
        "Unfinished: 1 model summary not submitted, left out.": "French, M000",
        "Unfinished: 4 model summaries short of 2 a topic.": "Arabic, M000 (2)",
        "Unfinished: 2 model summaries with fewer than 2 grades.": "English, M000 (2)",
        "Unfinished: 1 system summary with fewer than 2 grades.": "English, M000",
        "Unfinished: 3 orderings with fewer than 2 verdicts.": "English, M000 (3)",
        "Unfinished: 1 topic not yet opened for work.": "M001",
        "Unreviewed: 6 translated sentences that no reviewer has accepted.":
            "Arabic, M000, document 0",
        "Unreviewed: 1 translated sentence returned by the reviewer.": "French, M000, document 0",
        "Source changed: 2 grades made for sources that have changed since, left out.": (
            "English, M000 (2)"
        ),
        "Two versions: 1 translated sentence to settle in Overview, left out.":
            "French, M000, document 1",
        "Out of range: 1 system summary outside the limits of length.":
            "English, M000, ID2: 2 words",
    }  # fmt: skip
    files = files_in(out)
    assert not any(word in b"".join(files.values()) for word in (b"Brouillon", b"Rivale"))
    assert "SourceTexts/M0001.french" not in files
    assert [row["author"] for row in table(out, "grades")] == ["A", "ID2", "ID2"]
    assert [f.trouble for f in export.check(project, "rouge", Choices(["en"], ["m000"]))] == [
        "Out of range"
    ]


def test_languages_and_topics_are_chosen(project, out):
    other, _ = campaign.add_topic(project, "Other", ["Storm\nIt rained.\n"])
    campaign.add_system(project, "ID3", other, "en", "It rained.")
    export.export(project, out, choices=Choices(["fr"], ["M000"]))
    files = files_in(out)
    assert [name for name in sorted(files) if "/" in name and not name.startswith("data")] == [
        "SourceTexts/M0000.french",
        "SourceTexts/M0001.french",
    ]
    assert not any(word in b"".join(files.values()) for word in (b"rained", b"ID1", b"Arabic"))


@pytest.mark.parametrize("in_use", [False, True])
def test_participants_get_only_documents_even_over_an_earlier_export(project, out, in_use):
    export.export(project, out, choices=Choices(names=True))
    if in_use:
        (out / "data/mine.txt").write_text("mine")
    export.export(project, out, choices=Choices(participants=True), overwrite=True)
    assert {path.name for path in out.iterdir() if path.is_dir()} == {"SourceTexts", "data"}
    assert {path.stem for path in (out / "data").iterdir()} == {
        *("topics", "articles", "documents", "source_sentences", "aligned_sentences"),
        *["mine"] * in_use,
    }
    assert [path.name for path in out.parent.iterdir()] == ["out"]


def test_an_old_manifest_can_remove_nothing_outside_its_folder(project, out):
    export.export(project, out)
    for folder in (out, out.parent):
        (folder / "keep.txt").write_text("mine")
    manifest = json.loads((out / "manifest.json").read_text())
    manifest["sha256"] |= {"../keep.txt": "", str(out.parent / "keep.txt"): ""}
    (out / "manifest.json").write_text(json.dumps(manifest))
    export.export(project, out, overwrite=True)
    assert all((folder / "keep.txt").exists() for folder in (out, out.parent))


@pytest.mark.parametrize(("name", "format"), [("a", "bundle"), ("a.zip", "rouge"), ("a", "tmx")])
def test_nothing_is_overwritten_unasked(project, out, name, format):
    path = out.with_name(name)
    export.export(project, path, format)
    before = files_in(out.parent)
    with pytest.raises(AlreadyExists):
        export.export(project, path, format, Choices(["en", "fr"]))
    assert files_in(out.parent) == before


@pytest.mark.parametrize(
    ("name", "format", "choices", "message"),
    [
        ("../full.multiling", "tmx", Choices(), "name of a project file"),
        ("no/such", "bundle", Choices(), "does not exist"),
        ("a", "pdf", Choices(), 'no format "pdf"'),
        ("a", "bundle", Choices(["de"]), "has no German"),
        ("a", "bundle", Choices(topics=["M9"]), 'no topic "M9"'),
        ("a", "bundle", Choices(participants=True, names=True), "neither names nor notes"),
        ("a", "rouge", Choices(participants=True), "does not apply"),
        ("a", "rouge", Choices(["fr"]), "nothing to score"),
        ("a", "multiling", Choices(notes=True), "no place for names or notes"),
        ("a", "tmx", Choices(["en"]), "a language that is translated into"),
        ("a.xlsx", "xlsx", Choices(), "can hold one language, and 2 are chosen"),
    ],
)
def test_a_mistake_is_named(tmp_path, out, name, format, choices, message):
    with campaign.new_project(tmp_path / "full.multiling", ("fr", "ar")) as project:
        campaign.add_topic(project)
        with pytest.raises(AnnotatorError, match=message):
            export.export(project, out.parent / name, format, choices, overwrite=True)
    assert not list(out.parent.iterdir())


def test_the_translation_formats(project, out):
    def targets(path):
        files = (file for source in collect([path]) for file in read_units(source, "en"))
        return {file.language: [unit.target for unit in file.units] for file in files}

    export.export(project, out.with_name("a.tmx"), "tmx", Choices(["ar"]))
    assert targets(out.with_name("a.tmx")) == {"ar": ["غرق سفينة"]}
    export.export(project, out.with_name("a.xliff"), "xliff", Choices(["en", "ar"]))
    assert targets(out.with_name("a.xliff")) == {"ar": ["غرق سفينة", *[""] * 9]}
    export.export(project, out, "xlsx")
    assert sorted(files_in(out)) == ["Arabic.xlsx", "French.xlsx", "manifest.json"]
    assert targets(out / "French.xlsx")["fr"][2] == "fr 2. fr 3."


@pytest.mark.parametrize("name", ["out", "out.zip"])
def test_cancel_at_any_step_leaves_the_earlier_export(project, out, name):
    path, steps = out.with_name(name), []
    export.export(project, path, progress=lambda step, share: steps.append(step))
    before = files_in(out.parent)
    for last in {*map(steps.index, steps), len(steps) - 1}:
        countdown = iter(range(last))

        def progress(step, share, countdown=countdown):
            if next(countdown, None) is None:
                raise Cancelled

        with pytest.raises(Cancelled):
            export.export(
                project, path, "bundle", Choices(names=True), overwrite=True, progress=progress
            )
        assert files_in(out.parent) == before


KILLED = """
import os, sys
from pathlib import Path
from annotator.project.exporting import export
from annotator.project.records.handle import Project

def progress(step, share):
    if step == "Writing files" and share > 0.9:
        os._exit(9)

export.export(Project.open(Path(sys.argv[1])), Path(sys.argv[2]), progress=progress)
"""


def test_a_kill_leaves_no_partial_bundle(project, out):
    assert subprocess.run([sys.executable, "-c", KILLED, project.path, out]).returncode == 9
    assert [path.name.split("-")[0] for path in out.parent.iterdir()] == [".unfinished"]
    export.export(project, out)


def test_hostile_names_stay_text(tmp_path, out):
    with campaign.new_project(tmp_path / "a.multiling", ()) as project:
        criteria = overall_and((name, name) for name in HOSTILE[:2])
        own = replace(project.settings, name=HOSTILE[0], description=HOSTILE[5], questions=criteria)
        settings.change(project, replace(own, licence=HOSTILE[0]))
        for number, name in enumerate(name for name in HOSTILE if name != "con"):
            topic, _ = campaign.add_topic(project, name, [f"{name}\nText {number}.\n"] * 12)
            campaign.summarize(project, topic, "en", "A model summary of five words.")
            item = campaign.add_system(project, name, topic, "en", name)
            with project.write() as tx:
                tx.update(Topic, {"id": topic.id}, code=name)
                grade = Grade(3, {HOSTILE[1]: 2}, name)
                work.submit(project, answer_slot(tx, item, "organizer"), grade, "organizer")
        export.export(project, out.with_name("out.zip"))
        export.export(project, out)
    files = files_in(out)
    assert sorted(files) == sorted(zipfile.ZipFile(out.with_name("out.zip")).namelist())
    assert {"SourceTexts/_CON_11.english", "correctedSubmissions/___x/English/___x"} <= files.keys()
    assert "correctedSubmissions/A_system/English/A" in files
    card = files["README.md"].decode()
    assert "<script" not in card
    assert "\n# c" not in card
    assert "| a\\|b \\# c | a\\|b \\# c | 12 |" in card
    for name in ("topics.csv", "PublishedEvaluation/HumanEvaluation/englishGrades.csv"):
        assert not any(start + b"=1+1" in files[name] for start in (b",", b'"', b"\n", b"\t"))
    with campaign.new_project(tmp_path / "b.multiling", ()) as copy:
        imports.import_files(copy, [out.with_name("out.zip")])
        export.export(copy, tmp_path / "again")
    for name in ("topics", "documents", "summaries", "grades", "scores"):
        assert table(tmp_path / "again", name) == table(out, name)


def test_the_command(project, out):
    done = campaign.run("export", project.path, out, "--languages", "English, fr", "--names")
    assert (done.stdout, done.stderr.splitlines()[-1]) == ("", f"Wrote {out}.")
    assert "Warning: Unreviewed: 1 translated sentence returned by the reviewer." in done.stderr
    assert {row["language"] for row in table(out, "people")} == {"en", "fr"}
    again = campaign.run("export", project.path, out, check=False)
    assert (again.returncode, again.stderr.count("\n")) == (1, 1)
    assert "already exists. Choose another name. To replace it, add --overwrite." in again.stderr
    campaign.run("export", project.path, out.with_name("a.TMX"))
    assert b"<tmx" in out.with_name("a.TMX").read_bytes()
