from collections import Counter
from dataclasses import replace
from shutil import copy

import pytest

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Assignment
from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.study.settings import Quota, Role
from annotator.domain.tasks.arrangement import Reordering
from annotator.domain.tasks.grade import Grade
from annotator.domain.tasks.summary import Summary
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import State
from annotator.project.campaign import assignments, workload
from annotator.project.records import people, settings, work
from annotator.project.records.handle import Project
from tests import campaign
from tests.study import JUDGED, as_written, sentences
from tests.volunteers import add_orders, finish, held, hire

EN = ("en",)


@pytest.fixture
def project(tmp_path):
    with campaign.new_project(tmp_path / "pilot.multiling") as made:
        yield made


def subjects(project, person, kind):
    return {slot.subject for slot in held(project, person, kind)}


def gaps(found, kind):
    return [(gap.language, gap.tasks, gap.people) for gap in found if gap.kind is kind]


def jobs_of(project, person):
    every = (job for own in workload.workloads(project) for job in assignments.batches(own))
    return [job for job in every if job.person_id == person.id]


def add_systems(project, topic, number):
    return [campaign.add_system(project, f"S{n}", topic, "en", f"Text {n}.") for n in range(number)]


def test_documents_are_shared_evenly_and_the_same_way_every_time(project, tmp_path):
    for title in "ABC":
        campaign.add_topic(project, title)
    translators = hire(project, "translator", 3)
    copy(project.path, tmp_path / "twin.multiling")
    before = project.path.read_bytes()
    planned = assignments.preview(project)
    assert project.path.read_bytes() == before
    assert assignments.assign(project) == planned
    assert [len(held(project, person)) for person in translators] == [9, 9, 9]
    with Project.open(tmp_path / "twin.multiling") as twin:
        assert assignments.assign(twin).given == planned.given
    again = assignments.assign(project)
    assert (again.given, again.released) == ([], [])


def test_the_only_reviewer_is_kept_from_translating_and_reviews_once_it_is_ready(project):
    campaign.add_topic(project)
    [both] = hire(project, "reviewer", 1, also=["translator"])
    [translator] = hire(project, "translator", 1)
    plan = assignments.assign(project)
    assert held(project, both) == []
    assert gaps(plan.waiting, Kind.REVIEW) == [("fr", 2, 0)]
    finish(project, translator)
    assignments.assign(project)
    assert len(held(project, both, Kind.REVIEW)) == 9


def test_nobody_reviews_their_own_translation(project):
    _, documents = campaign.add_topic(project)
    [person] = hire(project, "reviewer", 1)
    campaign.translate(project, documents[0], "fr", person.id)
    campaign.translate(project, documents[1], "fr")
    plan = assignments.assign(project)
    assert subjects(project, person, Kind.REVIEW) == {documents[1].id}
    assert (
        "French review: 1 document in M000 cannot be given out. "
        "Add 1 more reviewer: nobody reviews their own translation."
    ) in map(str, plan.shortages)


def test_summarizers_wait_for_the_translation_and_a_shortage_is_exact(project):
    _, documents = campaign.add_topic(project)
    writers = hire(project, "summarizer", 2)
    campaign.translate(project, documents[0], "fr")
    assert gaps(assignments.assign(project).waiting, Kind.SUMMARY) == [("fr", 3, 0)]
    campaign.translate(project, documents[1], "fr")
    plan = assignments.assign(project)
    assert [len(held(project, person)) for person in writers] == [1, 1]
    assert gaps(plan.shortages, Kind.SUMMARY) == [("en", 3, 3), ("fr", 1, 1)]


def test_a_topics_summaries_go_together_and_topics_are_spread(project):
    for title in "AB":
        add_systems(project, campaign.add_topic(project, title)[0], 4)
    graders = hire(project, "grader", 6, EN)
    assignments.assign(project, release=True)
    for person in graders:
        assert list(Counter(slot.topic_id for slot in held(project, person)).values()) == [4]


def test_summarizers_grade_only_after_submitting_and_never_their_own(project):
    topic, _ = campaign.add_topic(project)
    items = add_systems(project, topic, 5)
    writers = hire(project, "summarizer", 3, EN, also=["grader"])
    plan = assignments.assign(project)
    assert not any(held(project, person, Kind.GRADE) for person in writers)
    assert gaps(plan.waiting, Kind.GRADE) == [("en", 15, 0)]
    assert gaps(plan.shortages, Kind.GRADE) == []
    for person in writers:
        finish(project, person)
    assert gaps(assignments.preview(project).shortages, Kind.GRADE) == [("en", 3, 1)]

    [fourth] = hire(project, "grader", 1, EN)
    assert gaps(assignments.assign(project).shortages, Kind.GRADE) == []
    graded = [subjects(project, person, Kind.GRADE) for person in (*writers, fourth)]
    assert set(Counter(item for own in graded for item in own).values()) == {3}
    assert [len(own) for own in graded] == [6, 6, 6, 6]
    assert graded[3] & {item.id for item in items}, "models alone would not be blind"
    for person, own in zip(writers, graded, strict=False):
        assert not own & subjects(project, person, Kind.SUMMARY)


def test_someone_who_was_sent_a_topics_summaries_does_not_summarize_it(project):
    add_systems(project, campaign.add_topic(project)[0], 1)
    [person] = hire(project, "grader", 1, EN, also=["summarizer"])
    assignments.assign(project, [Kind.GRADE], release=True)
    assignments.assign(project)
    assert [slot.kind for slot in held(project, person)] == [Kind.GRADE]


def test_grading_waits_for_the_model_summaries_unless_it_is_released(project):
    add_systems(project, campaign.add_topic(project)[0], 2)
    [grader] = hire(project, "grader", 1, EN)
    assert "until the model summaries are in" in campaign.run("assign", project.path).stderr
    first, second = hire(project, "summarizer", 2, EN)
    assignments.assign(project)
    finish(project, first)
    assignments.assign(project)
    assert not held(project, grader)
    released = campaign.run("assign", project.path, "--release", "--preview")
    assert "Gets 3 grades" in released.stdout
    assert "before all the model summaries are in" in released.stderr

    finish(project, second)  # nobody is left who could write the third
    assert not assignments.assign(project).cautions
    assert len(held(project, grader)) == 4


def test_a_dropout_keeps_finished_grades_and_gives_up_the_rest(project):
    add_systems(project, campaign.add_topic(project)[0], 3)
    first, *_ = hire(project, "grader", 3, EN)
    assignments.assign(project, release=True)
    spare = people.add(project, "Spare", EN, [Role.GRADER])
    done, *left = held(project, first)
    work.submit(project, done, Grade(4), first.id)
    people.update(project, replace(first, active=False))
    assignments.assign(project)
    assert [(s.id, s.state) for s in held(project, first)] == [(done.id, State.DONE)]
    assert subjects(project, spare, Kind.GRADE) == {slot.subject for slot in left}


def test_a_successor_continues_a_begun_summary_but_starts_their_own_for_an_untouched_one(project):
    campaign.add_topic(project)
    begun, idle, _, *spares = hire(project, "summarizer", 5, EN)
    assignments.assign(project)
    [slot] = held(project, begun)
    draft = work.load(project, slot).revised(Summary("A ship"), begun.id, submitted=False)
    work.save(project, [work.Edit(slot, draft.heads[0])])
    for person in (begun, idle):
        people.update(project, replace(person, active=False))
    assignments.assign(project)
    assert [held(project, person)[0].owner for person in spares] == [begun.id, spares[1].id]


def test_a_dropouts_finished_document_stays_theirs(project):
    _, documents = campaign.add_topic(project)
    [first] = hire(project, "translator", 1)
    assignments.assign(project)
    campaign.translate(project, documents[0], "fr", first.id)
    work.submit(
        project, campaign.row_slots(project, documents[1], "fr")[0], Translation("x"), first.id
    )
    people.update(project, replace(first, active=False))
    second = people.add(project, "Successor", first.languages, first.roles)
    assignments.assign(project)
    assert subjects(project, first, None) == {documents[0].id}
    assert subjects(project, second, None) == {documents[1].id}


def test_an_arranger_judges_only_after_arranging_and_never_their_own_order(project):
    add_orders(project, campaign.add_topic(project)[0])
    judges = hire(project, "judge", 3)
    plan = assignments.assign(project)
    [slot] = held(project, judges[0])
    assert slot.kind is Kind.ARRANGEMENT
    assert gaps(plan.waiting, Kind.VERDICT) == [("fr", 2, 0)]
    # The shuffle is 2 0 1, so this move makes the same order as the machine's 0 1 2.
    work.submit(project, slot, Reordering(None, ((0, 2),)), judges[0].id)
    plan = assignments.assign(project)
    assert [len(held(project, person, Kind.VERDICT)) for person in judges] == [1, 2, 2]
    assert gaps(plan.shortages, Kind.VERDICT) == [("fr", 1, 1)]


def test_reassigning_moves_unfinished_work_and_assign_does_not_undo_it(project):
    settings.change(project, replace(project.settings, quota=Quota(graders=1)))
    topic, _ = campaign.add_topic(project)
    add_systems(project, topic, 2)
    first, second = hire(project, "grader", 2, EN)
    own = campaign.summarize(project, topic, "en", "By the second.", second.id).slot.subject
    people.update(project, replace(second, active=False))
    assignments.assign(project)
    [job] = jobs_of(project, first)
    with pytest.raises(AnnotatorError, match="no unfinished work that Grader 2 may take"):
        assignments.reassign(project, job, second.id)
    people.update(project, second)
    assert assignments.successors(project, job) == [second]
    assert assignments.reassign(project, job, second.id) == 1
    assert subjects(project, first, Kind.GRADE) == {own}
    assert len(held(project, second)) == 2
    assert assignments.assign(project).given == []
    with project.read() as tx:
        assert tx.count(Assignment, person_id=first.id) == 3


def test_someone_who_was_sent_a_summary_to_reorder_does_not_summarize_its_topic(project):
    as_written(project, campaign.add_topic(project)[0], sentences(JUDGED))
    [person] = hire(project, "judge", 1, EN, also=["summarizer"])
    assignments.assign(project, [Kind.VERDICT])
    assignments.assign(project)
    assert [slot.kind for slot in held(project, person)] == [Kind.VERDICT]


def test_cancelling_assigns_nothing(project):
    campaign.add_topic(project)
    hire(project, "translator", 2)

    def cancel_midway(step, share):
        if share:
            raise Cancelled

    with pytest.raises(Cancelled):
        assignments.assign(project, progress=cancel_midway)
    with project.read() as tx:
        assert tx.count(Assignment) == 0
