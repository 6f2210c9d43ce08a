"""Importing again, after people, systems and texts have changed."""

from dataclasses import replace

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.settings import Role
from annotator.domain.work import Revision, Slot, State
from annotator.project.exporting import export
from annotator.project.importing import imports
from annotator.project.records import people, slots, systems, work
from tests.campaign import add_system, add_topic, grade, new_project, summarize
from tests.project.importing.test_imports import GRADES, bring, grades

FIRST = "A ship sank near the port."


@pytest.fixture
def project(tmp_path):
    with new_project(tmp_path / "p.multiling") as project:
        add_system(project, "ID1", add_topic(project)[0], "en", FIRST)
        yield project


def sheet(project, name="g.csv", **given):
    rows = "".join(f"\nM000,en,ID1,{grader},{value}" for grader, value in given.items())
    return bring(project, "grades", {name: GRADES + rows})


def submit(project, text):
    return bring(project, "summaries", {"s.csv": f"topic,language,system,text\nM000,en,ID1,{text}"})


def counting(project):
    with project.read() as tx:
        stale = tx.count(Slot, kind=Kind.GRADE, state=[State.STALE, State.FORKED])
    return None if stale else sorted(it.overall for it in grades(project).values())


def item(project):
    with project.read() as tx:
        return systems.peers(tx, "en")[-1].item


@pytest.mark.parametrize("known", [True, False])
def test_a_renamed_grader_counts_once(project, known):
    if known:
        people.add(project, "Maria", ["en"], [Role.GRADER])
    sheet(project, Maria=4)
    people.update(project, replace(people.named(project, "Maria"), name="Maria Lopez"))
    sheet(project, Maria=4)
    assert counting(project) == [4]
    people.add(project, "Maria", ["en"], [Role.GRADER])
    sheet(project, Maria=4)
    assert counting(project) == [4]


def test_a_renamed_systems_files_still_find_it(project):
    systems.rename(project, systems.all_systems(project)[0].id, "Ours")
    assert not +submit(project, FIRST).added
    sheet(project, A=4)
    assert list(grades(project)) == [("Ours", "A")]


def test_the_projects_own_export_adds_nothing(project, tmp_path):
    summarize(project, add_topic(project, "Second")[0], "en", "A model summary of it.")
    grade(project, item(project), 2, people.add(project, "Ann", ["en"], [Role.GRADER]).id)
    sheet(project, Li=3, A=5)
    export.export(project, tmp_path / "out", "multiling")
    assert not +imports.import_files(project, [tmp_path / "out"]).added
    assert not +imports.import_files(project, tmp_path.glob("out/**/*Grades.csv"), "grades").added
    assert counting(project) == [2, 3, 5]


def test_a_tables_letter_is_not_the_volunteer_who_holds_it(project):
    grade(project, item(project), 2, people.add(project, "Ann", ["en"], [Role.GRADER]).id)
    report = sheet(project, A=4)
    assert {letter: it.overall for (_, letter), it in grades(project).items()} == {"A": 2, "B": 4}
    assert report.notes == ["Letters in the English results (1 grader): A is B."]
    assert not +sheet(project, A=4).added


def test_names_and_addresses_get_letters(project):
    sheet(project, **{"Li": 1, "jo@example.org": 2, "JD": 3, "B": 4, "G7": 5})
    assert {letter for _, letter in grades(project)} == {"A", "B", "C", "D", "G7"}


def test_a_resubmission_is_graded_anew_and_older_files_undo_nothing(project):
    sheet(project, A=5, B=5, C=1)
    submit(project, "A ferry sank.")
    assert "given before the summary changed" in sheet(project, A=5, B=5, C=1).notes[0]
    assert counting(project) is None
    sheet(project, A=5, B=5, C=2)
    assert counting(project) == [2, 5, 5]
    assert "a later text has replaced it" in submit(project, FIRST).notes[0]
    sheet(project, A=5, B=5, C=1)
    assert (item(project).text, counting(project)) == ("A ferry sank.", [2, 5, 5])


def test_the_same_grades_can_be_given_to_a_new_text(project):
    sheet(project, A=4)
    submit(project, "A ferry sank.")
    sheet(project, "second round.csv", A=4)
    assert counting(project) == [4]


def test_an_older_sheet_undoes_no_correction(project):
    for value in (3, 5, 3):
        report = sheet(project, A=value)
    assert (counting(project), report.notes) == ([5], ["Corrected since, so left out: 1 grade."])


@pytest.mark.parametrize("row", ["0,3", "3,0"])
def test_a_zero_is_refused_outside_the_2011_layout(project, row):
    with pytest.raises(AnnotatorError, match=r'row 2: .*"0" is not .* from 1 to 5'):
        bring(project, "grades", {"g.csv": f"{GRADES},Fluency\nM000,en,ID1,A,{row}"})
    bring(project, "grades", {"englishGrades.csv": "Topic,Peer,Evaluator,Grade\nM000,ID1,A,0"})
    assert counting(project) == [0]


def test_another_projects_bundle_credits_nobody_here(project, tmp_path):
    grade(project, item(project), 2, people.add(project, "Ann", ["en"], [Role.GRADER]).id)
    with new_project(tmp_path / "other.multiling") as other:
        add_system(other, "ID1", add_topic(other)[0], "en", FIRST)
        sheet(other, A=4, B=5)
        export.export(other, tmp_path / "theirs")
    export.export(project, tmp_path / "ours")
    for bundle in ("theirs", "theirs", "ours"):
        imports.import_files(project, [tmp_path / bundle])
        assert counting(project) == [2, 4, 5]


def test_imported_grades_are_stored_as_any_others(project):
    sheet(project, A=4, B=2)
    with project.write() as tx:
        assert all(revision.is_intact(Kind.GRADE) for revision in tx.all(Revision))
        stored = tx.all(Slot, "id", kind=Kind.GRADE)
        work.refresh(tx, [slot.id for slot in stored])
        assert tx.all(Slot, "id", kind=Kind.GRADE) == stored
        made = [slots.item_slot(tx, Kind.GRADE, item(project), slot.owner) for slot in stored]
    assert made == [replace(slot, head="", state=State.EMPTY) for slot in stored]


def test_the_original_corpus_undoes_no_resubmission(project, tmp_path):
    sheet(project, A=5, B=1)
    export.export(project, tmp_path / "out", "multiling")
    submit(project, "A ferry sank.")
    assert not +imports.import_files(project, [tmp_path / "out"]).added
    assert (item(project).text, counting(project)) == ("A ferry sank.", None)
