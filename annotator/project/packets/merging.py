"""Merging is set union of revisions: from a volunteer, to a volunteer, or between two laptops."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from annotator.domain.bodies import PERSONAL, Kind
from annotator.domain.catalogue import Assignment, MemoryEntry, Person, Reply, Sending
from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress, quietly
from annotator.domain.settings import Identity, Settings
from annotator.domain.tasks.registry import CAMPAIGN_WORK, TASK_TYPES
from annotator.domain.wording import counted
from annotator.domain.work import Draft, FormerBasis, LateWork, Revision, Slot, State
from annotator.project.packets.contents import CATALOGUE
from annotator.project.packets.merge_report import MergeReport
from annotator.project.records import backups, work
from annotator.project.records.handle import Project
from annotator.project.records.slots import personal_slot
from annotator.project.translation import memory
from annotator.store.received import Received, receive
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class _Delivery:
    """A file that has passed every check, reduced to what it may add."""

    report: MergeReport
    identity: Identity
    settings: Settings
    slots: dict[str, Slot]
    revisions: list[Revision]
    catalogue: dict[type, list[Any]]
    format: int


class _Rehearsal(Exception):
    """Rolls a merge back once its outcome is known."""


def preview(
    project: Project, paths: Sequence[Path], progress: Progress = quietly
) -> list[MergeReport]:
    """Exactly what `merge` would report. The project stays as it is."""
    reports, deliveries = _read(project, paths, progress)
    with suppress(_Rehearsal), project.write() as tx:
        _apply(tx, deliveries, progress)
        raise _Rehearsal
    return reports


def merge(
    project: Project, paths: Sequence[Path], progress: Progress = quietly
) -> list[MergeReport]:
    """Takes in every file that is not refused, in one transaction."""
    reports, deliveries = _read(project, paths, progress)
    if any(delivery.revisions or delivery.catalogue for delivery in deliveries):
        progress("Backing up", None)
        backups.back_up(project, "before a merge")
    with project.write() as tx:
        _apply(tx, deliveries, progress)
    return reports


def _read(
    project: Project, paths: Sequence[Path], progress: Progress
) -> tuple[list[MergeReport], list[_Delivery]]:
    reports, deliveries = [MergeReport(path) for path in paths], []
    for done, report in enumerate(reports):
        progress(f"Checking {report.path.name}", done / len(paths) / 2)
        try:
            with receive(report.path) as file, project.read() as tx:
                report.person = _sender(tx, file, project.path.name).name
                deliveries.append(_delivery(tx, file, report))
        except AnnotatorError as error:
            reports[done] = MergeReport(report.path, report.person, refusal=str(error))
    return reports, deliveries


def _sender(tx: Transaction, file: Received, here: str) -> Person:
    theirs, ours = file.identity, tx.identity
    if theirs.project_id != ours.project_id:
        raise AnnotatorError(
            f'{file.name} belongs to another project, "{file.settings.name}", not to {here}.'
        )
    if not theirs.owner:
        raise AnnotatorError(f"{file.name} is the organizer's project, not a packet.")
    if ours.owner and ours.owner != theirs.owner:
        raise AnnotatorError(f"{file.name} was made for somebody else. Ask for your own packet.")
    if person := tx.find(Person, id=theirs.owner):
        return person
    raise AnnotatorError(f"{file.name} was made for a person whom {here} does not know.")


def _delivery(tx: Transaction, file: Received, report: MergeReport) -> _Delivery:
    (sealed, lost), (drafts, lost_drafts) = file.records(Revision), file.records(Draft)
    sent = {revision.id: revision for revision in (*(d.sealed() for d in drafts), *sealed)}
    if not tx.identity.owner:  # people send their working file too
        notes = {slot.id for slot in file.records(Slot)[0] if slot.kind is Kind.NOTE}
        sent = {id: revision for id, revision in sent.items() if revision.slot_id not in notes}
    known = set(tx.values(Revision, "id", id=list(sent)))
    unknown = [revision for id, revision in sent.items() if id not in known]
    hashed = [revision for revision in unknown if revision.id == revision.true_id]
    catalogue = {}
    if not tx.identity.owner:
        own = [revision for revision in hashed if revision.author == file.identity.owner]
        report.foreign = len(hashed) - len(own)
        slots, hashed = _allowed_slots(tx, file, own, report.person), own
    elif file.identity.serial > tx.identity.serial:
        catalogue = file.whole(*CATALOGUE, Slot, FormerBasis)
        slots = {slot.id: slot for slot in catalogue[Slot]}
    else:
        slots = {slot.id: slot for slot in file.records(Slot)[0]} | tx.by_id(Slot)
    intact = [r for r in hashed if r.slot_id in slots and r.is_intact(slots[r.slot_id].kind)]
    report.damaged = lost + lost_drafts + len(unknown) - len(intact) - report.foreign
    answered = {
        r.slot_id for r in sent.values() if r.author == file.identity.owner and r.id in known
    }
    unchanged = answered - {revision.slot_id for revision in intact}
    report.known = sum(kind in CAMPAIGN_WORK for kind in tx.values(Slot, "kind", id=unchanged))
    return _Delivery(report, file.identity, file.settings, slots, intact, catalogue, file.format)


def _allowed_slots(
    tx: Transaction, file: Received, revisions: Sequence[Revision], name: str
) -> dict[str, Slot]:
    """The organizer's own record of the slots that the revisions fill, if all are the sender's."""
    owner, answered = file.identity.owner, {revision.slot_id for revision in revisions}
    assigned = answered.intersection(tx.values(Assignment, "slot_id", person_id=owner))
    slots = tx.by_id(Slot, id=assigned)
    if answered - assigned:
        claimed = (slot for slot in file.records(Slot)[0] if slot.kind in PERSONAL)
        # A personal slot's id is derived afresh, so it cannot pass for somebody else's.
        own = (personal_slot(s.kind, owner, s.language, s.topic_id) for s in claimed)
        slots |= {slot.id: slot for slot in own}
    if strays := answered - slots.keys():
        raise AnnotatorError(
            f"{file.name} answers {counted(len(strays), 'task')} that {name} was never assigned, "
            "so none of it was taken."
        )
    return slots


def _apply(tx: Transaction, deliveries: Sequence[_Delivery], progress: Progress) -> None:
    for done, delivery in enumerate(deliveries):
        progress(f"Merging {delivery.report.path.name}", (1 + done / len(deliveries)) / 2)
        if delivery.identity.serial > tx.identity.serial:
            # An organizer is behind only after restoring a backup, and must get ahead again.
            tx.describe(replace(tx.identity, serial=delivery.identity.serial))
            if delivery.catalogue:
                _take_catalogue(tx, delivery)
        _take_work(tx, delivery)
        behind = {"person_id": delivery.identity.owner, "app_format": range(delivery.format)}
        tx.update(Sending, behind, app_format=delivery.format)


def _tasks(tx: Transaction) -> set[str]:
    held = tx.rows(Assignment, "slot_id role", active=True)
    kinds = dict(tx.rows(Slot, "id kind", kind=CAMPAIGN_WORK, retired=False))
    return {id for id, role in held if id in kinds and TASK_TYPES[kinds[id]].role is role}


def _take_catalogue(tx: Transaction, delivery: _Delivery) -> None:
    report, tasks, replies = delivery.report, _tasks(tx), set(tx.all(Reply))
    worked = {*tx.values(Revision, "slot_id"), *tx.values(Draft, "slot_id")}
    gone = set(tx.values(Slot, "id", kind=CAMPAIGN_WORK)) - delivery.slots.keys()
    tx.update(Slot, {"id": gone & worked}, retired=True)
    tx.delete(FormerBasis, slot_id=gone - worked)
    imported = tx.all(MemoryEntry, origin=memory.IMPORTED)  # perhaps by the volunteer
    for record in reversed(CATALOGUE):
        tx.delete(record)
    tx.put(imported)
    tx.delete(Slot, id=gone - worked)
    for records in delivery.catalogue.values():
        tx.put(records)
    tx.describe(delivery.settings)
    work.refresh(tx, delivery.slots)
    now = _tasks(tx)
    report.tasks, report.withdrawn = len(now - tasks), len(tasks - now)
    report.replies = sum(bool(reply.text) for reply in set(tx.all(Reply)) - replies)
    report.changed = True


def _take_work(tx: Transaction, delivery: _Delivery) -> None:
    report = delivery.report
    # An earlier file of the same merge may have brought some of them.
    known = set(tx.values(Revision, "id", id=[revision.id for revision in delivery.revisions]))
    new = [revision for revision in delivery.revisions if revision.id not in known]
    touched = {revision.slot_id for revision in new}
    repeated = {revision.slot_id for revision in delivery.revisions} - touched
    report.known += sum(delivery.slots[id].kind in CAMPAIGN_WORK for id in repeated)
    # A slot that the catalogue lacks is a personal one, or comes from an older packet.
    missing = (delivery.slots[id] for id in touched - set(tx.values(Slot, "id", id=touched)))
    work.add_slots(tx, [replace(slot, retired=slot.kind not in PERSONAL) for slot in missing])
    work.append(tx, new)
    answers = [slot for slot in tx.all(Slot, id=touched) if slot.kind in CAMPAIGN_WORK]
    states = Counter(slot.state for slot in answers if not slot.retired)
    report.stale, report.forked = states[State.STALE], states[State.FORKED]
    # Other people's work comes in a packet as material for tasks, and is no news in itself.
    authored = {r.slot_id for r in new if r.author == delivery.identity.owner}
    _count_answers(tx, delivery, [slot for slot in answers if slot.id in authored])
    report.returned = sum(
        slot.state is State.RETURNED and not slot.retired and slot.id not in authored
        for slot in answers
    )
    report.questions = sum(delivery.slots[r.slot_id].kind is Kind.QUESTION for r in new)
    report.changed |= bool(new)
    if not tx.identity.owner:
        held = set(tx.values(Assignment, "slot_id", person_id=delivery.identity.owner, active=True))
        late = {slot.id for slot in answers if slot.retired or slot.id not in held}
        tx.add(LateWork(revision.id) for revision in new if revision.slot_id in late)
        report.late = len(late)


def _count_answers(tx: Transaction, delivery: _Delivery, answers: Sequence[Slot]) -> None:
    report = delivery.report
    if delivery.catalogue:
        report.restored = len(answers)
        return
    heads = [slot.head for slot in answers]
    submitted = set(tx.values(Revision, "slot_id", id=heads, submitted=True))
    report.new = Counter(slot.kind for slot in answers if slot.id in submitted)
    report.drafts = len(answers) - len(submitted)
