"""Merging is set union of revisions: from a volunteer, to a volunteer, or between two laptops."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from annotator.domain.bodies import PERSONAL, Kind
from annotator.domain.catalogue import (
    Assignment,
    Item,
    MemoryEntry,
    Person,
    Reading,
    Reply,
    Sending,
    Sentence,
)
from annotator.domain.errors import AnnotatorError
from annotator.domain.grouping import grouped
from annotator.domain.interface import _
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.settings import Identity, Settings
from annotator.domain.tasks.registry import CAMPAIGN_WORK, TASK_TYPES
from annotator.domain.wording import listed
from annotator.domain.work import (
    Draft,
    FormerBasis,
    LateWork,
    Placement,
    Revision,
    Slot,
    State,
    Stray,
)
from annotator.project.packets import strays
from annotator.project.packets.contents import CATALOGUE
from annotator.project.packets.merge_report import MergeReport
from annotator.project.records import backups, work
from annotator.project.records.handle import Project
from annotator.project.translation import memory
from annotator.store import inspection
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
    strays: Sequence[Stray] = ()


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
    if any(delivery.revisions or delivery.catalogue or delivery.strays for delivery in deliveries):
        progress(_("Backing up"), None)
        backups.back_up(project, "before a merge")
    with project.write() as tx:
        _apply(tx, deliveries, progress)
    return reports


def _read(
    project: Project, paths: Sequence[Path], progress: Progress
) -> tuple[list[MergeReport], list[_Delivery]]:
    reports, deliveries = [MergeReport(path) for path in paths], []
    for done, report in enumerate(reports):
        progress(_("Checking {name}", name=report.path.name), done / len(paths) / 2)
        try:
            with receive(report.path) as file, project.read() as tx:
                report.person = _sender(tx, file, project.path.name)
                deliveries.append(_delivery(tx, file, report))
        except AnnotatorError as error:
            reports[done] = MergeReport(report.path, report.person, refusal=str(error))
    return reports, deliveries


def _sender(tx: Transaction, file: Received, here: str) -> str:
    theirs, ours = file.identity, tx.identity
    if theirs.project_id != ours.project_id:
        raise AnnotatorError(
            _(
                '{name} belongs to another project, "{name2}", not to {here}.',
                name=file.name,
                name2=file.settings.name,
                here=here,
            )
        )
    if not theirs.owner:
        raise AnnotatorError(_("{name} is the organizer's project, not a packet.", name=file.name))
    if ours.owner and ours.owner != theirs.owner:
        raise AnnotatorError(
            _("{name} was made for somebody else. Ask for your own packet.", name=file.name)
        )
    for person in (*tx.all(Person, id=theirs.owner), *file.records(Person)[0]):
        if person.id == theirs.owner:
            return person.name
    raise AnnotatorError(
        _("{name} does not say whose it is. Ask for it to be sent again.", name=file.name)
    )


def _delivery(tx: Transaction, file: Received, report: MergeReport) -> _Delivery:
    (sealed, lost), (drafts, lost_drafts) = file.records(Revision), file.records(Draft)
    sent = {revision.id: revision for revision in (*(d.sealed() for d in drafts), *sealed)}
    claimed = {slot.id: slot for slot in file.records(Slot)[0]}
    if not tx.identity.owner:  # people send their working file too
        notes = {id for id, slot in claimed.items() if slot.kind is Kind.NOTE}
        sent = {id: revision for id, revision in sent.items() if revision.slot_id not in notes}
    known = set(tx.values(Revision, "id", id=list(sent)))
    hashed = [r for id, r in sent.items() if id in known or id == r.true_id]
    report.damaged = lost + lost_drafts + len(sent) - len(hashed)
    delivery = _Delivery(report, file.identity, file.settings, claimed, [], {}, file.format)
    new = [revision for revision in hashed if revision.id not in known]
    if not tx.identity.owner:
        delivery = _return(tx, file, replace(delivery, revisions=new), hashed)
    elif file.identity.serial > tx.identity.serial:
        catalogue = file.whole(*CATALOGUE, Slot, FormerBasis)
        delivery = replace(delivery, revisions=new, catalogue=catalogue)
    else:
        delivery = replace(delivery, revisions=new, slots=claimed | tx.by_id(Slot))
        report.outdated = file.identity.serial < tx.identity.serial and _differs(tx, file)
    slots = delivery.slots
    intact = [
        r for r in delivery.revisions if r.slot_id in slots and r.is_intact(slots[r.slot_id].kind)
    ]
    report.damaged += len(delivery.revisions) - len(intact)
    answered = {r.slot_id for r in hashed if r.author == file.identity.owner and r.id in known}
    unchanged = answered - {revision.slot_id for revision in intact}
    report.known = sum(kind in CAMPAIGN_WORK for kind in tx.values(Slot, "kind", id=unchanged))
    return replace(delivery, revisions=intact)


def _differs(tx: Transaction, file: Received) -> bool:
    """Whether a packet has tasks or texts that the working file lacks."""
    shown = (Assignment, Item, Reading, Sentence, Reply)
    return any(not set(file.records(record)[0]) <= set(tx.all(record)) for record in shown)


def _return(
    tx: Transaction, file: Received, delivery: _Delivery, sent: Sequence[Revision]
) -> _Delivery:
    """The organizer takes only the sender's own work, and trusts only their own slots."""
    owner, report = file.identity.owner, delivery.report
    history = grouped((revision.slot_id, revision) for revision in sent)
    own = grouped((r.slot_id, r) for r in delivery.revisions if r.author == owner)
    assigned = set(tx.values(Assignment, "slot_id", person_id=owner, slot_id=list(own)))
    for record in (Stray, Placement):
        assigned -= set(tx.values(record, "slot_id", person_id=owner))
    held, revisions, astray = tx.by_id(Slot, id=assigned), [], {}
    for id, new in own.items():
        slot = held.get(id) or delivery.slots.get(id)
        sound = [r for r in history[id] if slot and r.is_intact(slot.kind)]
        if id in held and strays.fits(tx, held[id], sound):
            revisions += new
            continue
        report.damaged += (unsound := len(set(new).difference(sound)))
        if unsound < len(new):
            astray[id] = sound
    report.foreign = sum(r.author != owner and r.slot_id not in astray for r in delivery.revisions)
    described = strays.described(file, report.person, astray)
    return replace(delivery, slots=held, revisions=revisions, strays=described)


def _apply(tx: Transaction, deliveries: Sequence[_Delivery], progress: Progress) -> None:
    for done, delivery in enumerate(deliveries):
        progress(
            _("Merging {name}", name=delivery.report.path.name), (1 + done / len(deliveries)) / 2
        )
        if delivery.identity.serial > tx.identity.serial:
            # An organizer is behind only after restoring a backup, and must get ahead again.
            tx.describe(replace(tx.identity, serial=delivery.identity.serial))
            if delivery.catalogue:
                _take_catalogue(tx, delivery)
        _take_work(tx, delivery if tx.identity.owner else _with_strays(tx, delivery))
        behind = {"person_id": delivery.identity.owner, "app_format": range(delivery.format)}
        tx.update(Sending, behind, app_format=delivery.format)


def _with_strays(tx: Transaction, delivery: _Delivery, adopting: bool = False) -> _Delivery:
    """The delivery with whatever of its sender's, new or waiting, has found its place."""
    owner, report = delivery.identity.owner, delivery.report
    person = strays.author_for(tx, owner, report.person)
    # A name alone proves nothing, so the organizer must say once that it is the same person.
    sure = adopting or tx.count(Person, id=owner) or tx.count(Placement, person_id=owner)
    author = person.id if person and sure else ""
    homes, revisions, report.changed = strays.placed(tx, owner, author, delivery.strays, adopting)
    report.waiting = tx.count(Stray, person_id=owner)
    work.add_slots(tx, homes)
    tx.add(
        Assignment(slot.id, author, TASK_TYPES[slot.kind].role, active=slot.owner == author)
        for slot in homes
        if slot.kind in CAMPAIGN_WORK
    )
    return replace(
        delivery,
        identity=replace(delivery.identity, owner=author or owner),
        slots=delivery.slots | {slot.id: slot for slot in homes},
        revisions=delivery.revisions + revisions,
    )


def adopt(project: Project, sender: str = "", progress: Progress = quietly) -> list[MergeReport]:
    """Takes in waiting work wherever the project has its task. `sender` is a name or an id."""
    project.require_organizer()
    with project.read() as tx:
        waiting = grouped((stray.person_id, stray) for stray in tx.all(Stray))
    names = {id: own[0].name for id, own in waiting.items()}
    wanted = sender.casefold()
    chosen = {id: waiting[id] for id, name in names.items() if wanted in ("", id, name.casefold())}
    if not chosen:
        if waiting:
            senders = listed(names.values())
            raise AnnotatorError(f'No work by "{sender}" is waiting, only work by {senders}.')
        return []
    backups.back_up(project, "before adopting work", progress)
    with project.write() as tx:
        reports = []
        for id, own in chosen.items():
            author = strays.author_for(tx, id, own[0].name) or strays.add_sender(tx, own)
            reports.append(_take_waiting(tx, id, MergeReport(project.path, author.name), True))
    return reports


def place_waiting(project: Project) -> None:
    """Takes in the work whose tasks have been given out since, so that nobody does it again."""
    with project.organize() as tx:
        for id, name in dict(tx.rows(Stray, "person_id name")).items():
            _take_waiting(tx, id, MergeReport(project.path, name), adopting=False)


def _take_waiting(tx: Transaction, id: str, report: MergeReport, adopting: bool) -> MergeReport:
    delivery = _Delivery(
        report, Identity(tx.identity.project_id, owner=id), tx.settings, {}, [], {}, 0
    )
    _take_work(tx, _with_strays(tx, delivery, adopting))
    return report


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
    # A restored file may lack other people's work that these continue. That is no damage.
    parents = {parent for revision in new for parent in revision.parents}
    if gaps := parents - set(tx.values(Revision, "id", id=parents)):
        inspection.note_gaps(tx, inspection.known_gaps(tx) | gaps)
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
