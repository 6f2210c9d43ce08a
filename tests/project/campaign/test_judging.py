"""Pairs, practice and controls, from Assign to the packets and back."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Control, Item, ItemKind, Pair, Practice, Topic
from annotator.domain.tasks.comparison import pair_text, sides
from annotator.domain.tasks.grade import Grade
from annotator.domain.work import Slot, State
from annotator.project.campaign import assignments, practice, queues, tallies
from annotator.project.packets import merging
from annotator.project.records import settings
from annotator.project.records.handle import ORGANIZER, Project
from annotator.scoring.pairing import Schedule
from tests.campaign import add_system, run, summarize
from tests.judging import ALL, study
from tests.volunteers import finish, finished_packet, held, packet_for


@pytest.mark.parametrize(("systems", "opponents"), [(2, 3), (5, 2), (6, 1), (9, 4), (20, 3)])
def test_the_schedule_balances_pairs_and_sides(systems, opponents):
    schedule, pairs, names = Schedule(), [], [str(n) for n in range(systems)]
    for _ in range(40):
        new = schedule.fill(names, (), opponents)
        assert min(sum(name in it for it in new) for name in names) == min(opponents, systems - 1)
        pairs += new
    met = Counter(frozenset(pair) for pair in pairs)
    counts = [met[frozenset(pair)] for pair in combinations(names, 2)]
    left, right = (Counter(side) for side in zip(*pairs, strict=True))

    assert len(pairs) <= 40 * systems * min(opponents, systems - 1) / 2 * 1.01
    assert max(counts) - min(counts) <= 3 and min(counts) > 0
    assert all(abs(left[system] - right[system]) <= 2 for system in names)


@given(*[st.lists(st.sampled_from(["⁂", "\u2060", "a", "\n\n⁂\n\n"])).map("".join)] * 2)
def test_no_summary_can_spill_into_the_other_side(left, right):
    found = sides(pair_text(left, right))
    assert ["".join(text.split()) for text in found] == ["".join(t.split()) for t in (left, right)]


def test_all_three_kinds_go_out_evenly_and_come_back(tmp_path):
    project, graders = study(tmp_path / "p.multiling", graders=4, opponents=2)
    with project:
        planned = assignments.preview(project).given
        with project.read() as tx:
            assert not tx.count(Pair)
        assert assignments.assign(project).given == planned
        assert not assignments.assign(project).given
        assert [len(held(project, grader, Kind.COMPARISON)) for grader in graders] == [8] * 4
        merging.merge(project, [finished_packet(project, g, g.name) for g in graders])
        with project.read() as tx:
            found = tallies.of_language(tx, "en")

    assert [str(found[kind]) for kind in ALL] == ["48 of 48", "32 of 32", "32 of 32"]


def test_a_changed_summary_makes_its_comparisons_stale_and_a_new_system_gets_pairs(tmp_path):
    project, [grader] = study(tmp_path / "p.multiling", (Kind.COMPARISON,), 1, 1, comparers=1)
    with project, project.write() as tx:
        assignments.assign(project)
        finish(project, grader)
        [topic] = tx.all(Topic)
        add_system(project, "alpha", topic, "en", "Something else.")
        add_system(project, "late", topic, "en", "A late entry.")
        assignments.assign(project)
        states = Counter(slot.state for slot in held(project, grader))

    assert states == {State.DONE: 3, State.STALE: 3, State.EMPTY: 3}


def test_nobody_is_given_a_pair_or_a_control_with_their_own_summary(tmp_path):
    project, graders = study(tmp_path / "p.multiling", topics=1, opponents=9, controls=30)
    with project, project.write() as tx:
        settings.change(project, replace(tx.settings, grade_models=True))
        summarize(project, tx.all(Topic)[0], "en", "Mine mine mine all day long.", graders[0].id)
        assignments.assign(project)
        texts = [
            [t.text.lower() for kind in ALL for t in queues.items(project, g.id, kind, "en")]
            for g in graders
        ]

    assert ["mine" in " ".join(own) for own in texts] == [False, True, True]


def test_nothing_in_a_packet_marks_a_control(tmp_path):
    project, graders = study(tmp_path / "p.multiling", controls=6)
    with project:
        assignments.assign(project)
        assignments.assign(project)
        path = packet_for(project, graders[0])
        with project.read() as tx:
            controls = tx.by_id(Control)
            assert tallies.of_language(tx, "en")[Kind.GRADE].total == 48
    with Project.open(path) as packet, packet.read() as tx:
        items, slots = tx.all(Item), tx.all(Slot)
        assert not tx.count(Control) and not tx.count(Pair)
        assert tx.settings.quota.controls == 0

    assert sum(slot.subject in controls for slot in slots) == 6
    assert {item.kind for item in items} == {ItemKind.SUMMARY, ItemKind.PAIR}
    assert [item.id for item in items] == sorted(item.id for item in items)
    assert all(s.id.encode() not in path.read_bytes() for s in graders[1:])


def test_controls_follow_the_work_that_is_handed_over(tmp_path):
    project, graders = study(tmp_path / "p.multiling", (Kind.MARKING,), markers=1, controls=2)
    with project:
        assignments.assign(project)
        assignments.hand_over(project, graders[0], graders[1])
        assert not held(project, graders[0])
        assert sum(len(held(project, grader)) for grader in graders) == 16 + 2 * 2


def test_practice_comes_first_and_its_summary_leaves_the_study_until_it_is_dropped(tmp_path):
    project, graders = study(tmp_path / "p.multiling", (Kind.GRADE,))
    with project:
        assignments.assign(project)
        picked = queues.items(project, ORGANIZER, Kind.GRADE, "en")[-1]
        practice.pick(project, picked.slot, Grade(2), "It misses the captain.")
        assert not assignments.assign(project).given
        with Project.open(packet_for(project, graders[0])) as packet:
            first, *others = queues.items(packet, graders[0].id, Kind.GRADE, "en")
        assert (first.text, first.practice.explanation) == (picked.text, "It misses the captain.")
        assert len(others) == 15 and picked.text not in [task.text for task in others]
        with project.read() as tx:
            [stored] = tx.all(Practice)
        practice.drop(project, stored)
        queue = queues.items(project, graders[0].id, Kind.GRADE, "en")

    assert len(queue) == 16 and not any(task.practice for task in queue)


def test_a_script_picks_practice_and_asks_for_controls(tmp_path):
    project, graders = study(path := tmp_path / "p.multiling", topics=2)
    why = ("--why", "Because.")
    run("practice", path, "M000", "alpha", "--grade", "Overall=4", *why)
    run("practice", path, "M000", "bravo", "carol", "--winner", "carol", *why)
    listed = run("practice", path, "M001", "alpha", "--error", "ship sank=repeats:major", *why)
    for wrong in (("--grade", "or=9"), ("--error", "boat=grammar"), ("--winner", "alpha"), ()):
        assert run("practice", path, "M001", "delta", *wrong, *why, check=False).returncode
    said = run("assign", path, "--controls", "3").stderr
    with project:
        firsts = [queues.items(project, graders[0].id, kind, "en")[0] for kind in ALL]

    assert all(task.practice for task in firsts) and "Up to 3 controls" in said
    assert all(it in listed.stdout for it in ("Grade: 4", "Right is better", "repetition major"))
    assert "Grade: 4" not in run("practice", path, "--remove", "2").stdout
    assert not run("check", path).returncode
