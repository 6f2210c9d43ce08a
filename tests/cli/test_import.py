import zipfile
from importlib.resources import files

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Article, Document, SystemSummary, Topic
from annotator.domain.study.settings import Role
from annotator.domain.work import Slot, State
from annotator.project.campaign import overview
from annotator.project.campaign.tallies import Tally
from annotator.project.importing import imports
from annotator.project.records import backups, documents, people, systems
from annotator.project.records.handle import Project
from tests.campaign import add_topic, new_project, run

SAMPLE = files("annotator.sample_projects") / "mini-pilot"
NAMES = {"ar": "arabic", "cs": "czech", "en": "english", "fr": "french", "el": "greek"}
NAMES |= {"he": "hebrew", "hi": "hindi"}


@pytest.fixture(scope="module")
def pilot(imported_2011, tmp_path_factory):
    path = tmp_path_factory.mktemp("pilot") / "pilot.multiling"
    said = imported_2011(path)
    with Project.open(path) as project:
        yield project, *said


@pytest.fixture
def path(tmp_path):
    with new_project(tmp_path / "p.multiling") as project:
        add_topic(project)
    return project.path


def test_the_2011_corpus_is_all_there(pilot):
    project, said, _ = pilot
    assert said == (
        "Imported 6 new languages, 10 topics, 100 source documents, 600 translations, "
        "213 model summaries, 10 systems, 580 system summaries and 1,817 grades.\n"
    )
    with project.read() as tx:
        assert set(tx.settings.languages) == set(NAMES)
        assert tx.count(Topic, opened=True) == 10
        assert tx.count(Slot, kind=Kind.SUMMARY, state=State.DONE) == 213
        assert tx.count(SystemSummary) == 580
        assert tx.count(Slot, kind=Kind.GRADE, state=State.DONE) == 1817
        assert all(tx.values(Document, "date"))
        assert set(people.letters(tx, "ar", Role.GRADER).values()) >= {"X", "Y"}


@pytest.mark.parametrize(
    "oddity",
    [
        "Windows-1250 (1 file): SourceTexts/M0069.czech",
        "M0010.Hebrew",
        "M0004.english",
        "ID4/Hindi/M009",
        "grade of 0",
    ],
)
def test_the_2011_oddities_are_reported(pilot, oddity):
    assert oddity in pilot[2]


def test_notes_that_may_need_action_come_first(pilot):
    said = pilot[2]
    harmless = ("Hidden", "Published scores", "lower case", "Control characters", "Zero-width")
    grave = ("Empty", "Windows-1250", "Over the length limit")
    assert max(map(said.index, grave)) < min(map(said.index, harmless))


def test_every_language_counts_the_same_source_words(pilot):
    progress = overview.by_language(pilot[0])
    assert {progress[code][Kind.TRANSLATION] for code in NAMES if code != "en"} == {
        Tally(36_056, 36_056)
    }


def stored(file):
    encoding = "cp1250" if file.name == "M0069.czech" else "utf-8-sig"
    return file.read_text(encoding)


def test_every_2011_text_comes_back_unchanged(pilot, outside):
    corpus = outside / "multiling2011"
    given = {file.name.lower(): stored(file) for file in corpus.glob("SourceTexts/M*")}
    back = {}
    with pilot[0].read() as tx:
        codes, held = dict(tx.rows(Topic, "id code")), tx.all(Document)
        for code, name in NAMES.items():
            for document, reading in zip(held, documents.readings(tx, held, code), strict=True):
                assert reading.complete
                back[f"{codes[document.topic_id]}{document.number}.{name}".lower()] = reading.text
        french = {
            f"{codes[peer.item.topic_id]}.{peer.author}.250": peer.item.text
            for peer in systems.peers(tx, "fr")
            if peer.is_model
        }
    assert len(given) == 700
    assert back == given
    assert french == {file.name: stored(file) for file in corpus.glob("Model Summaries/French/M*")}


def test_a_second_import_adds_nothing(pilot, outside):
    before = pilot[0].path.read_bytes()
    report = imports.import_files(pilot[0], [outside / "multiling2011"])
    assert report.headline == "Nothing new to import."
    assert pilot[0].path.stat().st_size == len(before)


def test_a_zip_of_zips_is_read_and_a_backup_is_made_first(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as outer:
        for part in ("SourceTexts", "Model Summaries"):
            with zipfile.ZipFile(tmp_path / "part.zip", "w") as inner:
                for file in (SAMPLE / part).rglob("M000*"):
                    inner.write(file, file.relative_to(SAMPLE / part))
            outer.write(tmp_path / "part.zip", f"{part}.zip")
    with new_project(tmp_path / "p.multiling", ()) as project:
        report = imports.import_files(project, [tmp_path / "all.zip"])
    assert [report.added[n] for n in ("source document", "translation", "model summary")] == [
        10,
        30,
        9,
    ]
    [backup] = backups.listing(project.id, "")
    with Project.open(backup.path) as before, before.read() as tx:
        assert not tx.count(Topic)


def test_columns_dates_and_licence_are_options(path, tmp_path):
    table = tmp_path / "news.csv"
    table.write_text("Titre;Jour;Récit\nFeu;03/04/2005;Un feu a pris.\n", "utf-8")
    maps = ["--map", "Title=titre", "--map", "date=Jour", "--map", "text=Récit"]
    options = ["--date-order", "DMY", "--licence", "CC0"]
    done = run("import", path, table, "--kind", "articles", *maps, *options)
    assert done.stdout == "Imported 1 article.\n"
    with Project.open(path) as project, project.read() as tx:
        [article] = tx.all(Article)
    assert (article.title, str(article.date)) == ("Feu", "2005-04-03")
    assert (article.origin, article.licence) == ("news.csv", "CC0")


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ([], "add --kind summaries"),
        (["--kind", "summaries"], 't.csv, row 3: the project has no topic "M7"'),
        (["--kind", "summaries", "--map", "story=text"], 'has no column "story"'),
    ],
)
def test_a_mistake_is_one_message_and_changes_nothing(path, tmp_path, options, said):
    table = tmp_path / "t.csv"
    table.write_text("topic,language,system,text\nM000,en,S,One.\nM7,en,S,Two.\n")
    before = path.read_bytes()
    done = run("import", path, table, *options, check=False)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert said in done.stderr
    assert path.read_bytes() == before
