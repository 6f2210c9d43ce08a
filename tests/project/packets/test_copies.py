"""The organizer's file is not the only one: there are backups, and copies."""

from unittest import mock

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Item
from annotator.domain.ids import new_id
from annotator.domain.study.settings import Role
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.review import Review
from annotator.domain.work import Slot, State
from annotator.project.campaign import assignments, practice, questions, queues, warnings
from annotator.project.packets import merging, sending
from annotator.project.records import documents, people, work
from annotator.project.records.handle import Project
from annotator.project.recovery import checking
from annotator.project.results import judgements
from annotator.store.transaction import Transaction
from tests import campaign
from tests.judging import ALL, answer_all, sensibly, study
from tests.volunteers import finished_packet, held, hire, packet_for, work_in


@pytest.fixture
def project(tmp_path):
    with campaign.new_project(tmp_path / "pilot.multiling") as made:
        yield made


@pytest.fixture
def copy_of(request):
    def copy(project):
        project.copy_to(path := project.path.with_name("restored.multiling"))
        request.addfinalizer((opened := Project.open(path)).close)
        return opened

    return copy


@pytest.fixture(params=["same ids", "new ids"])
def ids(request, monkeypatch):
    """The first release gave a repeated import new ids."""
    if request.param == "new ids":
        monkeypatch.setattr(Transaction, "free_key", lambda *_: new_id())


def import_systems(project, topic, texts):
    for number, text in enumerate(texts):
        campaign.add_system(project, f"S{number}", topic, "en", text)


def grades(project):
    with project.read() as tx:
        return sorted((g.peer.item.text, g.grade.overall) for g in judgements.grades(tx, "en"))


def given_in(path):
    with Project.open(path) as packet, packet.read() as tx:
        texts, slots = dict(tx.rows(Item, "id text")), tx.all(Slot, kind=Kind.GRADE, retired=False)
        bodies = work.bodies(packet, slots, Grade)
        return sorted((texts[s.subject], bodies[s.id].overall) for s in slots if s.head)


def merge_into(path, other):
    with Project.open(path) as packet:
        return merging.merge(packet, [other])[0]


TEXTS = [f"Summary {min(number, 16)}." for number in range(19)]  # three are the same


def test_grades_reach_a_restored_file_in_which_the_import_was_repeated(project, copy_of, ids):
    topic, _ = campaign.add_topic(project)
    [grader] = hire(project, "grader", 1, ["en"])
    restored = copy_of(project)
    for own in (project, restored):
        import_systems(own, topic, TEXTS)
        assignments.assign(own, release=True)
    working = finished_packet(project, grader)
    expected = given_in(working)

    first, second = merging.merge(restored, [working, working])
    assert (first.outcome, first.remarks, second.changed) == ("new: 19 grades", [], False)
    assert (len(expected), grades(restored)) == (19, expected)
    with Project.open(working) as packet:  # a change of mind follows the first answer
        work.submit(packet, held(packet, grader)[0], Grade(1, flag="Second thoughts"), grader.id)
    assert merging.merge(restored, [working])[0].news == "1 grade"
    expected = given_in(working)
    merge_into(working, packet_for(restored, grader, "newer"))
    assert not merging.merge(restored, [working])[0].changed
    assert grades(restored) == given_in(working) == expected
    assert not checking.check(restored.path).faults


def test_work_waits_in_the_file_until_its_texts_are_there(project, copy_of, ids):
    topic, _ = campaign.add_topic(project)
    [grader] = hire(project, "grader", 1, ["en"])
    import_systems(project, topic, TEXTS[-1:])
    restored = copy_of(project)
    import_systems(project, topic, TEXTS[-3:])
    assignments.assign(project, release=True)
    expected = given_in(working := finished_packet(project, grader))

    [report] = merging.merge(restored, [working])
    assert (report.news, report.waiting, len(grades(restored))) == ("1 grade", 2, 1)
    with restored.read() as tx:
        assert str(judgements.left_out(tx)) == "Left out: 2 grades (2 not adopted)."
    working.unlink()
    assert "No place yet for 2 answers" in merging.adopt(restored)[0].adoption
    import_systems(restored, topic, TEXTS[-3:])
    assert merging.adopt(restored)[0].adoption == "Adopted 2 grades from Grader 1."
    assert grades(restored) == expected
    assert not [alert for alert in warnings.find(restored) if alert.adoptable]


@pytest.mark.parametrize("added_again", [False, True])
def test_the_work_of_a_person_who_came_after_the_backup_is_adopted(
    project, copy_of, ids, added_again
):
    topic, _ = campaign.add_topic(project)
    import_systems(project, topic, TEXTS[:2])
    restored = copy_of(project)
    [grader] = hire(project, "grader", 1, ["en"])
    assignments.assign(project, release=True)
    with Project.open(working := finished_packet(project, grader)) as packet:
        questions.ask(packet, grader.id, held(packet, grader)[0], "Which port?")
    if added_again:
        hire(restored, "grader", 1, ["en"])
        assignments.assign(restored, release=True)
    merging.merge(restored, [working])
    merging.adopt(restored)

    assert not merging.merge(restored, [working])[0].changed
    assert grades(restored) == given_in(working)
    assert [(it.asker, it.question) for it in questions.exchanges(restored)] == [
        ("Grader 1", "Which port?")
    ]
    assert [person.name for person in people.everyone(restored)] == ["Grader 1", "Organizer"]
    assert not assignments.assign(restored, [Kind.GRADE]).given


def test_a_reassignment_after_the_backup_is_adopted(project, copy_of):
    campaign.add_topic(project)
    [first] = hire(project, "translator", 1)
    assignments.assign(project, release=True)
    second = people.add(project, "Successor", ["fr"], [Role.TRANSLATOR])
    restored = copy_of(project)
    assignments.hand_over(project, first, second)
    working = finished_packet(project, second)
    merging.merge(project, [working])

    assert merging.merge(restored, [working])[0].waiting == 9
    assert not work_in(restored.path)[0]
    [alert] = warnings.find(restored)
    assert alert.text == "Successor sent 9 answers that this file did not ask for"
    assert all(lead.text.startswith("Phrase") for lead in alert.leads)
    refused = campaign.run("adopt", restored.path, "--from", "Nobody", check=False)
    assert "only work by Successor" in refused.stderr
    assert campaign.run("adopt", restored.path, "--from", "successor").stdout == (
        "Adopted 9 translated sentences from Successor.\n"
    )
    assert work_in(restored.path) == work_in(project.path)


def test_work_on_a_topic_that_was_made_again_finds_its_rows_and_not_another_topics(
    project, copy_of
):
    [person] = hire(project, "translator", 1, ["fr", "en"], ["summarizer"])
    restored = copy_of(project)
    _, first = campaign.add_topic(project)
    assignments.assign(project, release=True)
    merging.merge(project, [working := finished_packet(project, person)])
    campaign.add_topic(restored, "Another story", ["Rain falls\nIt rained all day.\n"])
    merging.merge(restored, [working])
    assert merging.adopt(restored)[0].waiting == 10

    _, again = campaign.add_topic(restored)  # which now has another code
    assert merging.adopt(restored)[0].news == "9 translated sentences and 1 model summary"
    for old, new in zip(first, again, strict=True):
        assert reading(restored, new) == reading(project, old)


def reading(project, document):
    with project.read() as tx:
        [found] = documents.readings(tx, [document], "fr")
        return found.text, found.complete


def test_nobody_reviews_their_own_translation_by_adoption(project):
    campaign.add_topic(project)
    [translator] = hire(project, "translator", 1)
    assignments.assign(project, release=True)
    with Project.open(working := finished_packet(project, translator)) as packet:
        with packet.read() as tx:
            review = tx.all(Slot, kind=Kind.REVIEW)[0]
        work.submit(packet, review, Review(), translator.id)
    [report] = merging.merge(project, [working])

    assert (report.news, report.waiting) == ("9 translated sentences", 1)
    assert merging.adopt(project)[0].waiting == 1
    assert work.load(project, review).state is State.EMPTY


def test_a_grade_off_the_scale_does_not_count_until_it_is_corrected(project):
    import_systems(project, campaign.add_topic(project)[0], TEXTS[:1])
    [grader] = hire(project, "grader", 1, ["en"])
    assignments.assign(project, release=True)
    working = packet_for(project, grader)
    for overall, waiting, counted in ((9, 1, []), (4, 0, [(TEXTS[0], 4)])):
        with Project.open(working) as packet:
            work.submit(packet, held(packet, grader)[0], Grade(overall), grader.id)
        merging.merge(project, [working])
        assert sum(report.waiting for report in merging.adopt(project)) == waiting
        assert grades(project) == counted


@pytest.mark.parametrize("years_ahead", [0, 3])
def test_a_correction_from_an_earlier_copy_arrives_or_says_how_it_can(
    project, copy_of, years_ahead
):
    topic, _ = campaign.add_topic(project)
    import_systems(project, topic, ["Wrong text."])
    [grader] = hire(project, "grader", 1, ["en"])
    assignments.assign(project, release=True)
    earlier = copy_of(project)
    clock, ahead = sending.time.time_ns, years_ahead * 365 * 86_400 * 10**9
    with mock.patch.object(sending.time, "time_ns", lambda: clock() + ahead):
        working = packet_for(project, grader)
        merge_into(working, packet_for(project, grader, "second"))
    import_systems(earlier, topic, ["Right text."])
    report = merge_into(working, packet_for(earlier, grader, "corrected"))

    if years_ahead:
        assert "send your work back and ask for another" in str(report)
        merging.merge(earlier, [working])
        report = merge_into(working, packet_for(earlier, grader, "another"))
    assert report.changed
    with Project.open(working) as packet, packet.read() as tx:
        assert tx.values(Item, "text") == ["Right text."]


def test_pairs_that_a_copy_drew_count_and_its_practice_does_not(tmp_path, copy_of):
    project, [grader] = study(tmp_path / "p.multiling", topics=1, graders=1)
    with project:
        restored = copy_of(project)
        first = queues.items(project, grader.id, Kind.GRADE, "en")[0]
        practice.pick(project, first.slot, Grade(5), "It is all there.")
        assignments.assign(project)
        with Project.open(working := packet_for(project, grader)) as packet:
            for kind in ALL:
                answer_all(packet, grader, kind, sensibly)
        merging.merge(project, [working])
        assignments.assign(restored, [Kind.GRADE])
        merging.merge(restored, [working])

        assert merging.adopt(restored)[0].waiting == 1
        assert (len(grades(restored)), grades(restored)) == (3, grades(project))
        done = [
            {s.id for s in work_in(own.path)[1] if s.kind is Kind.COMPARISON and s.head}
            for own in (project, restored)
        ]
    assert (len(done[0]), done[0]) == (3, done[1])
    assert not checking.check(restored.path).faults


def test_nobody_is_sent_a_task_whose_answer_is_waiting(project, copy_of, ids):
    topic, _ = campaign.add_topic(project)
    [grader] = hire(project, "grader", 1, ["en"])
    restored = copy_of(project)
    import_systems(project, topic, TEXTS[:2])
    assignments.assign(project, release=True)
    merging.merge(restored, [working := finished_packet(project, grader)])
    import_systems(restored, topic, TEXTS[:2])
    assignments.assign(restored, release=True)

    assert given_in(packet_for(restored, grader, "newer")) == given_in(working) == grades(restored)
