"""Nothing that rests on a source counts unseen after the source has changed."""

from dataclasses import replace

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.tasks.summary import Summary
from annotator.domain.work import State
from annotator.project.campaign import assignments, conflicts, warnings
from annotator.project.packets import merging
from annotator.project.records import documents, people, systems, work
from annotator.project.records.handle import ORGANIZER, Project
from annotator.project.results import judgements
from annotator.project.scoring import baselines
from annotator.project.topics import topics
from annotator.project.translation import links
from tests import campaign
from tests.exporting import table
from tests.volunteers import finish, finished_packet, held, hire, packet_for

SAVED, LOST = "Twelve sailors were saved.", "Nobody survived."


@pytest.fixture
def project(tmp_path):
    with campaign.new_project(tmp_path / "pilot.multiling", (), (20, 25)) as made:
        yield made


@pytest.fixture
def graded(project):
    topic, [document, _] = campaign.add_topic(project)
    campaign.summarize(project, topic, "en", "All were saved.")
    campaign.add_system(project, "ID1", topic, "en", "A ship sank.")
    baselines.add_systems(project, "lede3")
    [grader] = hire(project, "grader", 1, ["en"])
    assignments.assign(project)
    return document, grader


def correct(project, document, old, new, **answer):
    with project.read() as tx:
        [id] = (it.id for it in documents.sentences_of(tx, document.id) if it.text == old)
    links.rewrite_source(project, [id], new.split("\n"), **answer)


def counting(project):
    with project.read() as tx:
        return sorted(p.author for p in systems.peers(tx, "en")), len(judgements.grades(tx, "en"))


def test_a_change_of_meaning_sets_summaries_and_grades_aside_until_confirmed(project, graded):
    document, grader = graded
    finish(project, grader)
    correct(project, document, SAVED, LOST)

    assert counting(project) == (["ID1"], 0)
    campaign.run("export", project.path, out := project.path.with_name("out"))
    assert [row["author"] for row in table(out, "summaries")] == ["ID1"]
    assert "The sources of 1 built-in summary have changed" in [
        alert.text for alert in warnings.find(project)
    ]
    while found := conflicts.open_conflicts(project):
        shown = conflicts.compare(project, found[0].slot)
        assert (shown.former_basis, shown.basis) == (SAVED, LOST)
        conflicts.settle(project, shown, shown.versions[0], ORGANIZER)
    baselines.add_systems(project, "lede3")
    assert counting(project) == (["A", "ID1", "lede3"], 2)
    with project.read() as tx:
        assert LOST in systems.built_in_items(tx)[0].text


def test_grades_that_were_out_in_a_packet_arrive_stale_and_are_confirmed_there(project, graded):
    document, grader = graded
    working = finished_packet(project, grader)
    correct(project, document, SAVED, LOST)
    assert merging.merge(project, [working])[0].stale == 3

    with Project.open(working) as packet:
        merging.merge(packet, [packet_for(project, grader, "newer")])
        [slot] = held(packet, grader)
        shown = conflicts.compare(packet, slot)
        assert (slot.state, shown.former_basis, shown.basis) == (State.STALE, SAVED, LOST)
        finish(packet, grader)
    merging.merge(project, [working])
    assert counting(project) == (["ID1"], 1)


def test_a_slip_a_split_and_an_undone_correction_cost_nobody_their_work(project, graded):
    document, grader = graded
    finish(project, grader)
    correct(project, document, SAVED, twelve := "12 sailors were saved.", same_meaning=True)
    correct(project, document, "The captain spoke later.", "The captain\nspoke later.")
    assert counting(project) == (["A", "ID1", "lede3"], 3)
    correct(project, document, twelve, LOST)
    correct(project, document, LOST, twelve)
    assert counting(project) == (["A", "ID1"], 2)


@pytest.mark.parametrize(("same_meaning", "grades"), [(True, 1), (False, 0)])
def test_removing_a_document_sets_aside_what_rests_on_it(project, graded, same_meaning, grades):
    document, grader = graded
    finish(project, grader)
    topics.remove_documents(project, [document.id], same_meaning)
    assert counting(project) == (["ID1"], grades)
    with project.read() as tx:
        assert "1 built-in summary (1 of sources that" in str(judgements.left_out(tx))
    topics.add_documents(project, document.topic_id, [document.article_id], same_meaning)
    assert counting(project) == (["A", "ID1"], 2)


@pytest.mark.parametrize(("text", "writer"), [("A ship sank.", 2), ("A ship", 1)])
def test_the_credit_for_a_summary_goes_to_whoever_wrote_it(project, tmp_path, text, writer):
    campaign.add_topic(project)
    [leaver] = hire(project, "summarizer", 1, ["en"])
    assignments.assign(project)
    [slot] = held(project, leaver)
    draft = work.load(project, slot).revised(Summary("A ship"), leaver.id, submitted=False)
    work.save(project, [work.Edit(slot, draft.heads[0])])
    successor = people.add(project, "Summarizer 2", leaver.languages, leaver.roles)
    people.update(project, replace(leaver, active=False))
    assignments.assign(project, [Kind.SUMMARY])
    work.submit(project, slot, Summary(text), successor.id)
    work.submit(project, slot, Summary(f"{text} Mended."), ORGANIZER)
    campaign.run("export", project.path, out := tmp_path / "out", "--names")

    [summary], [person] = table(out, "summaries"), table(out, "people")
    assert (person["name"], person["letter"]) == (f"Summarizer {writer}", summary["author"])
    campaign.run("import", project.path, out)
    assert counting(project) == ([summary["author"]], 0)
