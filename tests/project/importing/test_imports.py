from contextlib import closing

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Document, MemoryEntry, Sentence, System, Topic
from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.study.settings import Role
from annotator.domain.tasks.grade import Grade
from annotator.domain.work import Slot, State
from annotator.formats.files.reading import InputFile
from annotator.formats.multiling.record import Corpus, DocumentRecord
from annotator.formats.tables.records import GradeRecord, SummaryRecord
from annotator.project.importing import imports
from annotator.project.importing.multiling import import_corpus
from annotator.project.importing.plan import Options
from annotator.project.records import documents, people, systems
from annotator.project.topics import topics
from annotator.project.translation import links
from annotator.store import queries
from tests.campaign import TEXTS, add_system, add_topic, grade, new_project, summarize, translate
from tests.formats.made_files import workbook

FRENCH = "Naufrage\n3 mars 2005\nUn navire a coulé. Douze marins sont saufs.\nLe capitaine parle.\n"
GRADES = "topic,language,system,grader,grade"


@pytest.fixture
def empty(tmp_path):
    with new_project(tmp_path / "p.multiling") as project:
        yield project


@pytest.fixture
def project(empty):
    topic, _ = add_topic(empty)
    add_system(empty, "ID1", topic, "en", "A ship sank near the port.")
    return empty


def sources(files):
    return [InputFile.of(name, text.encode()) for name, text in files.items()]


def bring(project, kind, files):
    with closing(imports.read(project, imports.KINDS[kind], sources(files), Options())) as plan:
        return imports.carry_out(project, plan)


def grades(project):
    with project.read() as tx:
        letters = people.letters(tx, "en", Role.GRADER)
        authors = {peer.item.id: peer.author for peer in systems.peers(tx, "en")}
        return {
            (authors[slot.subject], letters[slot.owner]): revision.read(Grade)
            for slot, revision in queries.current_work(tx, kind=Kind.GRADE)
        }


def french(project):
    with project.read() as tx:
        return documents.readings(tx, tx.all(Document, number=0), "fr")[0].text


def corpus(**parts):
    texts = [DocumentRecord("T1", 0, "en", TEXTS[0]), DocumentRecord("T1", 0, "fr", FRENCH)]
    return Corpus(texts, **parts)


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("SourceTexts/M0001.english", "Title", "corpus"),
        ("ID1/Greek/M000", "Text", "corpus"),
        ("greekGrades.csv", "Topic\tPeer\tEvaluator\tGrade\nM000\tID1\tA\t3", "grades"),
        ("s.txt", "Topic\tLanguage\tSystem\tText\nM000\ten\tS\tHello", "summaries"),
        ("a.csv", "title,date,text\nA,2005-01-01,B", "articles"),
        ("English/story1.txt", "Title\nBody", "articles"),
        ("m.tmx", "<tmx/>", "translations"),
        ("t.csv", "English,French\nYes,Oui", "translations"),
        ("picture.png", "", None),
    ],
)
def test_files_are_recognised(name, text, kind):
    found = imports.recognise(sources({name: text}))
    assert (found and found.name) == kind


def test_a_fault_in_the_last_grade_leaves_nothing_of_the_corpus(empty):
    summaries = [SummaryRecord("T1", "el", "S", "Κείμενο.")]
    graded = [GradeRecord("T1", "el", "Other", "A", 3, place="g.csv, row 2")]
    with pytest.raises(
        AnnotatorError, match=r'g\.csv, row 2: .* no Greek summary of T1 by "Other"'
    ):
        import_corpus(empty, corpus(summaries=summaries, grades=graded))
    assert not topics.all_topics(empty)
    assert list(empty.settings.languages) == ["en", "fr"]


def test_cancelling_during_the_write_leaves_nothing(empty):
    def cancel(step, share):
        if step == "Storing summaries and grades":
            raise Cancelled

    with pytest.raises(Cancelled):
        import_corpus(empty, corpus(), cancel)
    assert not topics.all_topics(empty)


def test_a_corpus_from_another_source_language_is_refused(empty):
    with pytest.raises(AnnotatorError, match="in Greek, but the project's source language is Eng"):
        import_corpus(empty, Corpus([DocumentRecord("T1", 0, "el", "Τίτλος\nΚείμενο.")]))


def test_a_corpus_never_overwrites_a_topic_of_the_same_code(project):
    with pytest.raises(AnnotatorError, match='another text as document 0 \\("Ship sinks"\\)'):
        bring(project, "corpus", {"M0000.english": "Fire\nA fire broke out."})


def test_importing_again_undoes_no_correction(empty):
    import_corpus(empty, corpus())
    with empty.read() as tx:
        last = tx.all(Sentence, "position")[-1]
    links.rewrite_source(empty, [last.id], ["The captain was silent."])
    assert not +import_corpus(empty, corpus()).added
    assert (
        "was silent" in documents.read_topic(empty, topics.all_topics(empty)[0].id, "en")[0][1].text
    )


def test_summaries_report_what_is_missing_empty_and_out_of_range(project):
    add_topic(project, "Second")
    files = {"S/English/M000": "Too short.", "S/English/M001": " ", "S/fr/m000.txt": "mot " * 11}
    report = bring(project, "summaries", files)
    assert report.headline == "Imported 1 system and 3 system summaries."
    assert report.notes == [
        "Empty (1 summary): S/English/M001.",
        "S has no French summary of M001.",
        "Under the length limit (1 summary): S/English/M000 (2 words).",
        "Over the length limit (1 summary): S/French/M000 (11 words).",
    ]


def test_a_changed_summary_is_replaced_under_the_known_spelling_and_its_grades_go_stale(project):
    bring(project, "grades", {"g.csv": f"{GRADES}\nM000,en,ID1,A,4"})
    report = bring(
        project, "summaries", {"s.csv": "topic,language,system,text\nm000,en-US,id1,New."}
    )
    assert "Replaced" in report.notes[0]
    with project.read() as tx:
        assert tx.values(System, "name") == ["ID1"]
        assert [peer.item.text for peer in systems.peers(tx, "en")] == ["New."]
        assert tx.values(Slot, "state", kind=Kind.GRADE) == [State.STALE]


def test_grades_take_criteria_and_a_models_letter(project):
    summarize(project, topics.all_topics(project)[0], "en", "A model summary of it.")
    table = {"g.csv": f"{GRADES},Fluency\nM000,English,ID1,X,4,2\nM000,en,A,x,5,\nM000,en,A,X,5,\n"}
    assert bring(project, "grades", table).added["grade"] == 2
    assert grades(project) == {("ID1", "X"): Grade(4, {"fluency": 2}), ("A", "X"): Grade(5)}
    assert [question.key for question in project.settings.questions] == ["or", "fluency"]
    assert not +bring(project, "grades", table).added


def test_an_imported_grade_never_replaces_a_persons_own(project):
    person = people.add(project, "Grader 1", ["en"], [Role.GRADER])
    with project.read() as tx:
        [peer] = systems.peers(tx, "en")
    grade(project, peer.item, 2, person.id)
    report = bring(project, "grades", {"g.csv": f"{GRADES}\nM000,en,ID1,grader 1,4"})
    assert "Both versions are kept" in report.notes[0]
    with project.read() as tx:
        assert tx.values(Slot, "state", kind=Kind.GRADE) == [State.FORKED]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("M9,en,ID1,B,3", 'no topic "M9"'),
        ("M000,en,ID1,B,7", 'grade "7"'),
        ("M000,en,ID1,B,3.5", 'grade "3.5"'),
        ("M000,fr,ID1,B,3", 'no French summary of M000 by "ID1"'),
        ("M000,en,ID1,A,3", "also in g.csv, row 2, and differs"),
    ],
)
def test_a_bad_grade_names_its_row_and_nothing_is_imported(project, row, cause):
    with pytest.raises(AnnotatorError) as error:
        bring(project, "grades", {"g.csv": f"{GRADES}\nM000,en,ID1,A,4\n{row}\n"})
    assert str(error.value).startswith("g.csv, row 3: ")
    assert cause in str(error.value)
    assert not grades(project)


def test_a_whole_translation_is_aligned_and_kept_as_given(project):
    report = bring(project, "translations", {"M0000.french": FRENCH, "M0000.english": "Ignored"})
    assert report.added["translation"] == 1
    assert french(project) == FRENCH
    assert not +bring(project, "translations", {"M0000.french": FRENCH}).added


def test_a_whole_translation_never_replaces_typed_work(project):
    with project.read() as tx:
        [document] = tx.all(Document, number=0)
    translate(project, document, "fr")
    typed = french(project)
    with pytest.raises(AnnotatorError, match=r"M0000\.french: People have already worked"):
        bring(project, "translations", {"M0000.french": FRENCH})
    assert french(project) == typed


def test_a_translation_needs_its_source_and_an_open_topic(project):
    with pytest.raises(AnnotatorError, match="no English source for document 7 of M000"):
        bring(project, "translations", {"M0007.french": FRENCH})
    with project.write() as tx:
        tx.update(Topic, {}, opened=False)
    with pytest.raises(AnnotatorError, match="M000 is not open for work"):
        bring(project, "translations", {"M0000.french": FRENCH})


def test_another_tools_table_reaches_the_memory(project):
    report = bring(project, "translations", {"t.csv": "English,French\nShip sinks,Naufrage\n"})
    assert report.headline == "French: 1 sentence new to the translation memory."
    with project.read() as tx:
        assert tx.rows(MemoryEntry, "source target") == [("Ship sinks", "Naufrage")]


def test_the_report_tells_of_a_code_page_and_of_cells_and_sheets_left_out(project, tmp_path):
    header = GRADES.split(",")
    book = workbook(
        First=[header, ["M000", "en", "ID1", "A", 3, 5]],
        Second=[[*header[:4], "stars"], ["M000", "en", "ID1", "B", 4]],
        Instructions=[["Grade each summary."]],
    )
    (tmp_path / "a.xlsx").write_bytes(book.read())
    row = "M000,en,ID1,C,2,Η περίληψη είναι πολύ καλή και διαβάζεται εύκολα…"
    (tmp_path / "b.csv").write_bytes(f"{GRADES},comment\n{row}\n".encode("cp1253"))
    report = imports.import_files(project, [tmp_path / "a.xlsx", tmp_path / "b.csv"], "grades")
    assert report.notes == [
        "Left out cells under no header, in row 2 (1 file): a.xlsx.",
        "Not UTF-8, so read as Windows-1253 (1 file): b.csv.",
        'Left out, since it holds nothing to import: a.xlsx, sheet "Second", with the columns '
        '"topic", "language", "system", "grader" and "stars" (no question has that name; map it '
        "to one, or to rating).",
        'Left out, since it holds nothing to import: a.xlsx, sheet "Instructions", with the '
        'columns "Grade each summary.".',
    ]
