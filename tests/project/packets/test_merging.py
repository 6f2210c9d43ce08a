import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from annotator.domain.bodies import Kind, Note
from annotator.domain.catalogue import Document
from annotator.domain.study.settings import Role
from annotator.domain.tasks.review import Review
from annotator.domain.tasks.translation import Translation
from annotator.domain.work import Slot, State
from annotator.project.campaign import assignments, conflicts, questions, warnings
from annotator.project.packets import merging
from annotator.project.records import backups, documents, people, slots, work
from annotator.project.records.handle import ORGANIZER, Project
from annotator.project.recovery import unsaved_edits
from annotator.project.translation import links
from tests import campaign
from tests.volunteers import (
    finished_packet,
    held,
    hire,
    packet_for,
    sql,
    work_in,
)


@pytest.fixture
def project(tmp_path):
    with campaign.new_project(tmp_path / "pilot.multiling") as made:
        yield made


@pytest.fixture
def translator(project):
    campaign.add_topic(project)
    [person] = hire(project, "translator", 1)
    assignments.assign(project)
    return person


def first_row(project):
    with project.read() as tx:
        [document] = tx.all(Document, number=0)
    return campaign.row_slots(project, document, "fr")[0]


def type_in(path, text):
    with Project.open(path) as packet:
        work.submit(packet, first_row(packet), Translation(text), packet.owner)


def merge_into(path, *others):
    with Project.open(path) as target:
        return merging.merge(target, others)


def fix_first_sentence(project):
    with project.read() as tx:
        sentence = documents.sentences_of(tx, first_row(project).subject)[0]
    links.rewrite_source(project, [sentence.id], ["Ferry sinks"])


def test_the_same_return_twice_and_then_an_older_one_change_nothing(project, translator, tmp_path):
    path, older = packet_for(project, translator), tmp_path / "older.multiling"
    type_in(path, "Un navire")
    shutil.copy(path, older)
    type_in(path, "Un navire coule")
    people.update(project, replace(translator, name="Renamed"))
    before = project.path.read_bytes()
    planned = merging.preview(project, [path, path])
    assert project.path.read_bytes() == before
    assert merging.merge(project, [path, path]) == planned
    assert [str(receipt) for receipt in planned] == [
        "packet.multiling (Renamed): new: 1 translated sentence.",
        "packet.multiling (Renamed): nothing new; 1 answer already there.",
    ]
    after = project.path.read_bytes()
    merging.merge(project, [path, older])
    assert project.path.read_bytes() == after
    assert work.load(project, first_row(project)).read(Translation).text == "Un navire coule"
    assert [backup.reason for backup in backups.listing(project.id, "")] == ["before a merge"]


def from_another_project(project, translator):
    with campaign.new_project(project.path.with_name("other.multiling")) as other:
        campaign.add_topic(other)
        [person] = hire(other, "translator", 1)
        assignments.assign(other)
        return finished_packet(other, person)


def cut_to(keep):
    def cut(project, translator):
        path = finished_packet(project, translator)
        data = path.read_bytes()
        path.write_bytes(data[: keep(len(data))])
        return path

    return cut


def altered(script):
    def alter(project, translator):
        sql(path := finished_packet(project, translator), script)
        return path

    return alter


def plain_text(project, translator):
    (path := project.path.with_name("packet.multiling")).write_text("Dear organizer,\n" * 50)
    return path


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (from_another_project, 'belongs to another project, "other"'),
        (cut_to(lambda size: size // 2), "is damaged or incomplete. Ask its sender"),
        (cut_to(lambda size: size - 10), "is damaged or incomplete. Ask its sender"),
        (cut_to(lambda size: 0), "is not a MultiLing project or packet"),
        (plain_text, "is not a MultiLing project or packet"),
        (altered("PRAGMA user_version=99"), "was made by a newer"),
        (altered("DROP TABLE revisions"), "is damaged"),
        (altered("DROP TABLE drafts; CREATE VIEW drafts AS SELECT * FROM revisions"), "is damaged"),
        (lambda project, _: project.path, "is the organizer's project, not a packet"),
        (lambda project, _: project.path.with_name("nothing.multiling"), "does not exist"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_changes_nothing(project, translator, make, cause):
    path = make(project, translator)
    before = project.path.read_bytes()
    [receipt] = merging.merge(project, [path])
    assert f"{path.name} {cause}" in receipt.refusal
    assert project.path.read_bytes() == before


def test_damaged_and_foreign_rows_are_set_aside_and_the_rest_is_taken(project, translator):
    path = finished_packet(project, translator)
    with Project.open(path) as packet:
        work.submit(packet, first_row(packet), Translation("Forged"), ORGANIZER)
    sql(
        path,
        "UPDATE revisions SET body = replace(body, 'Phrase', 'Phrose') WHERE rowid = 1;"
        "UPDATE revisions SET parents = '[' WHERE rowid = 2",
    )
    [receipt] = merging.merge(project, [path])
    assert (receipt.new, receipt.damaged, receipt.foreign) == ({Kind.TRANSLATION: 7}, 2, 1)


_DIES_IN_A_MERGE = """
import os, sys
from pathlib import Path
from annotator.project.packets import merging
from annotator.project.records.handle import Project

def die(step, share):
    if step == "Merging second.multiling":
        os._exit(9)

merging.merge(Project.open(Path(sys.argv[1])), [Path(name) for name in sys.argv[2:]], die)
"""


def test_a_process_that_dies_in_a_merge_leaves_none_of_it(project):
    campaign.add_topic(project)
    first, second = hire(project, "translator", 2)
    assignments.assign(project)
    paths = [finished_packet(project, first, "first"), finished_packet(project, second, "second")]
    before = work_in(project.path)
    died = subprocess.run([sys.executable, "-c", _DIES_IN_A_MERGE, project.path, *paths])
    assert died.returncode == 9
    assert project.path.with_name("pilot.multiling-journal").exists(), "it had begun to write"
    assert work_in(project.path) == before
    assert sum(receipt.new.total() for receipt in merging.merge(project, paths)) == 9


def test_a_draft_in_a_returned_working_file_is_rescued_once(project, translator):
    path = packet_for(project, translator)
    with Project.open(path) as packet:
        slot = first_row(packet)
        typed = work.load(packet, slot).revised(
            Translation("Un nav"), packet.owner, submitted=False
        )
        work.save(packet, [work.Edit(slot, typed.heads[0], draft=True)])
        assert merging.merge(project, [path])[0].news == "1 draft"
        unsaved_edits.save(packet, unsaved_edits.kept(packet))
    assert not merging.merge(project, [path])[0].changed
    answer = work.load(project, slot)
    assert (answer.state, answer.read(Translation).text) == (State.DRAFT, "Un nav")


def test_two_laptops_fork_and_the_settlement_reaches_both(project, translator):
    home, office = (
        packet_for(project, translator, "home"),
        packet_for(project, translator, "office"),
    )
    type_in(home, "Un navire coule")
    type_in(office, "Un bateau coule")
    assert merge_into(home, office)[0].forked == 1
    assert merging.merge(project, [home])[0].forked == 1
    [conflict] = conflicts.open_conflicts(project)
    assert conflict.place == "French translation, M000, Ship sinks, row 1"
    shown = conflicts.compare(project, conflict.slot)
    [chosen] = [version for version in shown.versions if "bateau" in version.text]
    conflicts.settle(project, shown, chosen, ORGANIZER)
    newer = packet_for(project, translator, "newer")
    for laptop in (home, office):
        merge_into(laptop, newer)
        with Project.open(laptop) as packet:
            answer = work.load(packet, conflict.slot)
        assert (answer.state, answer.read(Translation).text) == (State.DONE, "Un bateau coule")


def test_a_source_fix_leaves_unsent_work_stale_beside_the_change(project, translator):
    path = packet_for(project, translator)
    type_in(path, "Un navire coule")
    fix_first_sentence(project)
    merge_into(path, packet_for(project, translator, "newer"))
    assert merging.preview(project, [path])[0].stale == 1
    with Project.open(path) as packet:
        [conflict] = conflicts.open_conflicts(packet)
        shown = conflicts.compare(packet, conflict.slot)
        assert (shown.former_basis, shown.basis) == ("Ship sinks", "Ferry sinks")
        conflicts.settle(packet, shown, shown.versions[0], packet.owner, "Un ferry coule")
    merging.merge(project, [path])
    assert first_row(project).state is State.DONE


def test_choosing_between_stale_versions_does_not_confirm_them(project, translator):
    paths = [packet_for(project, translator, name) for name in ("home", "office")]
    for path in paths:
        type_in(path, path.stem)
    fix_first_sentence(project)
    merging.merge(project, paths)
    shown = conflicts.compare(project, first_row(project))
    conflicts.settle(project, shown, shown.versions[0], ORGANIZER)
    assert first_row(project).state is State.STALE


def test_reassigned_work_survives_a_newer_packet_and_is_flagged_on_arrival(project, translator):
    path = packet_for(project, translator)
    type_in(path, "Un navire coule")
    successor = people.add(project, "Successor", ["fr"], [Role.TRANSLATOR])
    assignments.hand_over(project, translator, successor)
    assert merge_into(path, packet_for(project, translator, "newer"))[0].withdrawn == 9
    assert merging.merge(project, [path])[0].late == 1
    [alert] = warnings.find(project)
    assert alert.text == "Translator 1 sent 1 answer to work that was reassigned or withdrawn"
    assert [lead.text for lead in alert.leads] == ["Un navire coule"]
    [receipt] = merge_into(path, packet_for(project, successor, "theirs"))
    assert "was made for somebody else" in receipt.refusal


def test_the_organizer_takes_no_catalogue_from_a_packet(project, translator):
    path = finished_packet(project, translator)
    sql(path, "UPDATE sentences SET text = 'Changed'; UPDATE slots SET basis = 'x'")
    sql(path, """UPDATE about SET value = replace(value, '"serial":', '"serial":7')""")
    merging.merge(project, [path])
    assert b"Changed" not in project.path.read_bytes()
    assert first_row(project).state is State.DONE


def test_questions_and_replies_travel_and_notes_reach_nobody_else(project):
    topic, _ = campaign.add_topic(project)
    asker, other = hire(project, "summarizer", 2, ["en"])
    assignments.assign(project)
    path, note = (
        packet_for(project, asker),
        slots.personal_slot(Kind.NOTE, asker.id, "en", topic.id),
    )
    with Project.open(path) as packet:
        questions.ask(packet, asker.id, held(packet, asker)[0], "Which port?")
        work.submit(packet, note, Note("Private"), asker.id)
    assert merging.merge(project, [path])[0].news == "1 question"
    questions.reply(project, questions.exchanges(project)[0].id, "Marseille")
    assert merge_into(path, packet_for(project, asker, "newer"))[0].news == "1 reply"
    with Project.open(path) as packet:
        assert [exchange.reply for exchange in questions.exchanges(packet)] == ["Marseille"]
        assert work.load(packet, note).read(Note).text == "Private"
    theirs = packet_for(project, other, "theirs").read_bytes()
    assert not any(word in theirs for word in (b"Private", b"Which port", b"Marseille"))


def test_a_volunteer_is_told_of_returned_rows_and_not_of_their_own_answers(project, translator):
    untouched = packet_for(project, translator, "untouched")
    working = finished_packet(project, translator)
    merging.merge(project, [working])
    with project.read() as tx:
        review = tx.all(Slot, kind=Kind.REVIEW)[0]
    work.submit(project, review, Review("returned", "Too free."), ORGANIZER)
    newer = packet_for(project, translator, "newer")
    for path, remarks in ((working, 0), (untouched, 1)):
        with Project.open(path) as packet:
            [receipt] = merging.merge(packet, [newer])
        assert (receipt.news, len(receipt.remarks)) == ("1 returned row", remarks)
