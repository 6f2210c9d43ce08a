import hashlib
import json
import random
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from annotator.domain.catalogue import CachedScore, Document, Item, Person, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.study import designs
from annotator.domain.study.settings import Role
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Revision
from annotator.formats.bundle.rows import TABLES
from annotator.project.campaign import overview
from annotator.project.exporting import export
from annotator.project.exporting.export import Choices
from annotator.project.importing import imports
from annotator.project.ordering import order_results
from annotator.project.records import documents, people, systems, work
from annotator.project.records.handle import Project
from annotator.project.results import reading, result_data
from annotator.project.scoring import scores
from annotator.project.topics import topics
from annotator.project.translation import links, translation
from tests import campaign
from tests.campaign import run
from tests.exporting import (
    FRENCH,
    NAMES,
    SECRETS,
    copy_of_full_project,
    files_in,
    full_project,
    table,
)

ALL = Choices(names=True, notes=True)
FORMAT_1 = Path(__file__).parents[2] / "data" / "format1" / "full-bundle.zip"


@pytest.fixture
def project(tmp_path):
    with copy_of_full_project(tmp_path / "full.multiling") as made:
        yield made


@pytest.fixture
def empty(tmp_path):
    with campaign.new_project(tmp_path / "empty.multiling", ()) as made:
        yield made


@pytest.fixture
def bundle(project, tmp_path):
    export.export(project, tmp_path / "out", choices=ALL)
    return tmp_path / "out"


def data_of(project, folder, choices=ALL):
    """The card tells of effort and drafts, which a bundle does not carry."""
    export.export(project, folder, choices=choices)
    return {k: v for k, v in files_in(folder).items() if k not in ("README.md", "manifest.json")}


def revisions(project):
    with project.read() as tx:
        return tx.count(Revision), tx.count(Person), tx.count(Item)


def first_document(project):
    with project.read() as tx:
        return tx.find(Document, number=0)


def test_the_records_say_what_was_done(bundle):
    rows = [row for row in table(bundle, "aligned_sentences") if row["number"] == 0]
    french = [row for row in rows if row["language"] == "fr"]
    assert [(row["source_positions"], row["text"], row["status"]) for row in french] == [
        ([0], "fr 0.", "accepted"),
        ([1], FRENCH, "edited"),
        ([2, 3], "fr 2. fr 3.", "translated"),
        ([4], "fr 4.", "returned"),
    ]
    assert (french[1]["translator"], french[1]["reviewer"]) == ("A", "A")
    arabic = [row["status"] for row in rows if row["language"] == "ar"]
    assert arabic == ["translated", *["unfinished"] * 4]
    texts = {(row["number"], row["language"]): row["text"] for row in table(bundle, "documents")}
    assert texts.keys() == {(0, "en"), (0, "fr"), (1, "en"), (1, "fr")}
    assert texts[0, "fr"] == f"fr 0.\n{FRENCH}\nfr 2. fr 3.\nfr 4.\n"
    assert (bundle / "SourceTexts/M0000.english").read_bytes() == campaign.TEXTS[0].encode()
    [flagged] = [row for row in table(bundle, "grades") if row["flag"]]
    assert (flagged["author"], flagged["grader"], flagged["length"]) == ("ID2", "A", 2)
    assert flagged["length_aware_grade"] == pytest.approx(2 * (1 - 3 / 5))
    assert flagged["criteria"] == [{"name": "fluency", "value": 3}]
    [poor] = [row for row in table(bundle, "ordering_verdicts") if len(row["moves"]) == 2]
    assert (poor["order"], poor["corrected"]) == ([0, 1, 2, 3], [3, 1, 0, 2])
    assert poor["methods"][:2] == ["CO", "COT"]
    assert {path.stem for path in (bundle / "data").iterdir()} == TABLES.keys() - {
        "comparisons",
        "marked_errors",
        "negative_examples",
    }


def test_the_manifest_lists_every_file(bundle):
    files = files_in(bundle)
    manifest = json.loads(files.pop("manifest.json"))
    assert manifest["version"] == 2
    assert manifest["sha256"] == {k: hashlib.sha256(v).hexdigest() for k, v in files.items()}


def test_each_field_has_one_type_and_no_file_is_empty(project, tmp_path):
    export.export(project, tmp_path / "out", choices=Choices(["fr"]))
    assert all(files_in(tmp_path / "out").values())
    export.export(project, tmp_path / "all", choices=ALL)
    run("demo", study := tmp_path / "study.multiling", "--design", "grading", "--no-window")
    run("topics", study, "ferry", "--length", "20-60", "--yes")
    run("export", study, tmp_path / "study", "--negatives")
    folders = (tmp_path / "all", tmp_path / "study")
    for name in TABLES:
        held = (folder for folder in folders if (folder / "data" / f"{name}.jsonl").exists())
        rows = [row for folder in held for row in table(folder, name)]
        for key in rows[0]:
            assert len({type(row[key]) for row in rows} - {type(None)}) == 1, (name, key)


@pytest.mark.parametrize(
    "choices", [ALL, Choices(), Choices(["fr", "ar"]), Choices(participants=True)]
)
def test_a_bundle_comes_back_as_the_same_files(project, empty, tmp_path, choices):
    first = data_of(project, tmp_path / "first", choices)
    assert not imports.import_files(empty, [tmp_path / "first"]).notes
    assert data_of(empty, tmp_path / "second", choices) == first
    for target in (empty, project):
        before = revisions(target)
        again = imports.import_files(target, [tmp_path / "first"])
        assert (again.headline, again.notes) == ("Nothing new to import.", [])
        assert revisions(target) == before


def test_a_bundle_comes_back_as_the_same_project(project, empty, bundle):
    imports.import_files(empty, [bundle])

    def seen(one):
        document = first_document(one)
        with one.read() as tx:
            texts = [documents.readings(tx, [document], code)[0].body for code in ("en", "fr")]
        return (
            one.settings,
            overview.status(one),
            texts,
            [
                (row.source, row.text, row.status)
                for row in translation.rows(one, document.id, "fr")
            ],
            result_data.as_data(reading.load(one)),
            order_results.tables(one),
        )

    assert seen(empty) == seen(project)


def test_the_bytes_depend_on_neither_ids_nor_the_cache(project, tmp_path):
    export.export(project, tmp_path / "cold.zip", choices=ALL)
    with full_project(tmp_path / "twin.multiling") as twin:
        scores.score_rows(twin, "memog,rouge2")
        with twin.read() as tx:
            assert tx.count(CachedScore)
        export.export(twin, tmp_path / "twin.zip", choices=ALL)
    assert (tmp_path / "twin.zip").read_bytes() == (tmp_path / "cold.zip").read_bytes()


def test_names_and_notes_go_out_only_when_asked_for(project, bundle, tmp_path):
    def leaked(folder):
        everything = b"".join(files_in(folder).values()).decode()
        return {secret for secret in (*NAMES, *SECRETS) if secret in everything}

    assert leaked(bundle) == {*NAMES, *SECRETS}
    export.export(project, tmp_path / "names", choices=Choices(names=True))
    assert leaked(tmp_path / "names") == set(NAMES)
    export.export(project, tmp_path / "plain")
    assert not leaked(tmp_path / "plain")


def test_a_name_that_a_table_gave_for_a_letter_stays_private(project, tmp_path):
    grades = tmp_path / "grades.csv"
    grades.write_text("topic,language,system,grader,grade\nM000,en,ID1,Outside Grader,3\n")
    imports.import_files(project, [grades], "grades")
    export.export(project, tmp_path / "out")
    assert b"Outside Grader" not in b"".join(files_in(tmp_path / "out").values())
    assert {row["grader"] for row in table(tmp_path / "out", "grades")} == {"A", "B", "C"}
    assert imports.import_files(project, [tmp_path / "out"]).headline == "Nothing new to import."


def test_later_work_survives_another_import(empty, bundle):
    imports.import_files(empty, [bundle])
    document = first_document(empty)
    rows = translation.rows(empty, document.id, "fr")
    work.submit(empty, rows[0].translation.slot, Translation("Mieux."), "organizer")
    links.join_rows(empty, rows[2].segment.id)
    with empty.read() as tx:
        other = documents.sentences_of(tx, tx.find(Document, number=1).id)[0]
        topic, author = tx.find(Topic), people.behind_letter(tx, "en", Role.SUMMARIZER, "A")
    links.rewrite_source(empty, [other.id], ["The wreck is found"])
    campaign.summarize(empty, topic, "en", "Rewritten since.", author)
    before = revisions(empty)
    report = imports.import_files(empty, [bundle])
    assert revisions(empty) == before
    assert [note.partition(" (")[0] for note in report.notes] == [
        "Changed in this project, so its translations are left out",
        "Left out, since the project's summary has changed",
    ]


def test_the_layout_inside_a_bundle_adds_nothing_to_it(empty, bundle):
    imports.import_files(empty, [bundle])
    before = translation.rows(empty, first_document(empty).id, "fr")
    added = imports.import_files(empty, [bundle], "corpus").added
    assert (added["source document"], added["translation"]) == (0, 0)
    assert translation.rows(empty, first_document(empty).id, "fr") == before


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_mended_comes_back(project, empty, tmp_path, seed):
    chance, document = random.Random(seed), first_document(project)

    def mend(language):
        rows = translation.rows(project, document.id, language)
        row, text = chance.choice(rows), chance.choice(["", "Un. Deux.", " x ", "a\nb"])
        ids = [sentence.id for sentence in row.sentences]
        actions = [
            lambda: links.join_rows(project, row.segment.id),
            lambda: links.split_row(project, row.segment.id, *chance.choices(range(3), k=2)),
            lambda: (
                ids
                and links.rewrite_source(project, ids, chance.choices("ABC", k=len(ids) % 2 + 1))
            ),
            lambda: work.submit(project, row.translation.slot, Translation(text), "organizer"),
            lambda: work.submit(project, rows[-1].translation.slot, Translation(text), "organizer"),
            lambda: campaign.translate(project, document, language),
        ]
        with suppress(AnnotatorError):
            chance.choice(actions)()

    with project.write():
        for _ in range(12):
            mend(chance.choice(["fr", "ar"]))
    first = data_of(project, tmp_path / "first")
    imports.import_files(empty, [tmp_path / "first"])
    assert data_of(empty, tmp_path / "second") == first
    with project.read() as tx:
        for code in ("en", "fr", "ar"):
            [reading] = documents.readings(tx, [document], code)
            written = first.get(f"SourceTexts/M0000.{language_name(code).lower()}")
            assert written == (reading.text.encode() if reading.complete else None)
    assert imports.import_files(project, [tmp_path / "first"]).headline == "Nothing new to import."


def test_a_newer_bundle_brings_its_changes(project, empty, bundle, tmp_path):
    imports.import_files(empty, [bundle])
    document = first_document(project)
    links.join_rows(project, translation.rows(project, document.id, "fr")[0].segment.id)
    campaign.translate(project, document, "ar", people.named(project, NAMES[2]).id)
    with project.read() as tx:
        item = systems.peers(tx, "en")[-1].item
    campaign.grade(project, item, 3, people.named(project, NAMES[0]).id)
    newer = data_of(project, tmp_path / "newer")
    imports.import_files(empty, [tmp_path / "newer"])
    imports.import_files(empty, [bundle])
    assert data_of(empty, tmp_path / "again") == newer


def test_a_project_in_use_keeps_its_settings_and_refuses_another_text(empty, bundle):
    topic, _ = campaign.add_topic(empty, texts=["Other news\nNothing sank.\n"])
    with pytest.raises(AnnotatorError, match="M000 has another text than the bundle as document 0"):
        imports.import_files(empty, [bundle])
    assert list(empty.settings.languages) == ["en"]
    with empty.write() as tx:
        tx.put([replace(topic, code="X")])
    [_, note] = sorted(imports.import_files(empty, [bundle]).notes)
    assert "other scoring settings" in note
    assert (empty.settings.name, empty.settings.scoring.stem) == ("empty", False)
    assert empty.settings.languages["ar"].maximum == 60


def test_the_source_language_follows_the_bundle_only_in_an_empty_project(bundle, tmp_path):
    with Project.create(tmp_path / "g.multiling", designs.multiling("g", "el", ["hi"])) as greek:
        topic = topics.create(greek, "Begun")
        with pytest.raises(
            AnnotatorError, match="source language is English, and the project's is"
        ):
            imports.import_files(greek, [bundle])
        topics.delete(greek, topic.id)
        imports.import_files(greek, [bundle])
        assert greek.settings.targets == ["fr", "ar", "hi"]


def test_a_bundle_of_format_1_still_opens(empty, tmp_path):
    """The zip was written by the first release. Never write it again."""
    imports.import_files(empty, [FORMAT_1])
    export.export(empty, tmp_path / "new", choices=ALL)
    with zipfile.ZipFile(FORMAT_1) as archive:
        archive.extractall(tmp_path / "old")
    for path in (tmp_path / "old/data").iterdir():
        if path.stem != "scores":
            pairs = zip(*(table(tmp_path / age, path.stem) for age in ("old", "new")), strict=True)
            assert all(old.items() <= new.items() for old, new in pairs), path.name
    assert (empty.settings.name, empty.settings.scoring.chrf_beta) == ("Wrecks", 3)


def test_the_card_is_filled_in(bundle):
    card = (bundle / "README.md").read_text(encoding="utf-8")
    for expected in (
        "license: cc-by-4.0",
        "| French | fr | 5–10 words | 2 | 9 | 2 | 0 | 0 | 0 | 0 | 0 |",
        "| CC BY 2.5 | 2 | example.org |",
        "- **Graders.** Be fair.",
        # Two summaries graded (4, 5) and (2, 1): 1 - 1 / (20 / 3)
        "| Overall grade | English | 0.850 | 2 |",
        "| English | Grading | grade | 5 | 1.50 | 0.12 |",
        "chrf|beta:3|",
        "- Unfinished: 2 documents not fully translated.",
    ):
        assert expected in card
