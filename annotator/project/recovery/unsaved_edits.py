"""Keeps edits safe while their project file cannot be written, and gets them into a file again."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from annotator.domain.bodies import PERSONAL
from annotator.domain.catalogue import Item, Person, Topic
from annotator.domain.errors import AnnotatorError, StorageError
from annotator.domain.folders import data_folder
from annotator.domain.ids import digest
from annotator.domain.interface import _
from annotator.domain.progress import Progress, quietly
from annotator.domain.tasks.registry import ITEM_WORK, TOPIC_WORK
from annotator.domain.work import Draft, Revision, Slot
from annotator.formats.files.output import replacing, write_file
from annotator.project.records import backups, work
from annotator.project.records.handle import Project
from annotator.project.records.work import Edit
from annotator.project.recovery import restoring
from annotator.store.faults import Locked
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class Unsaved:
    file: str  # the name of the copy that the edits were made in
    edits: list[Edit]


def _folder(project: Project) -> Path:
    return data_folder() / "unsaved" / digest(project.id, project.owner)


def _path(project: Project) -> Path:
    """Each copy of a project has its own, so that none replays or wipes another's."""
    return _folder(project) / f"{backups.place(project.path)}.json"


def keep(project: Project, edits: Sequence[Edit]) -> bool:
    """Returns whether the edits are now safe in the data folder."""
    name = project.path.name.encode(errors="replace").decode()
    try:
        _folder(project).mkdir(parents=True, exist_ok=True)
        write_file(_path(project), msgspec.json.encode(Unsaved(name, list(edits))), overwrite=True)
    except (OSError, AnnotatorError):
        return False
    return True


def _read(path: Path) -> Unsaved:
    """Drafts come back sealed."""
    try:
        found = msgspec.json.decode(path.read_bytes(), type=Unsaved)
    except (OSError, msgspec.MsgspecError):
        return Unsaved("", [])
    return Unsaved(found.file, [Edit(edit.slot, edit.revision) for edit in found.edits])


def kept(project: Project) -> list[Edit]:
    """What an earlier run was typing in this file or could not save to it, ready to be saved."""
    edits = _read(_path(project)).edits
    latest = {(e.slot.id, e.revision.author): e.revision for e in edits}

    def is_outdated(draft: Draft) -> bool:
        later = latest.get((draft.slot_id, draft.author))
        return later is not None and (not later.id or later.time >= draft.time)

    with project.read() as tx:
        drafts = [draft for draft in tx.all(Draft) if not is_outdated(draft)]
        slots = tx.by_id(Slot, id=[draft.slot_id for draft in drafts])
    return [Edit(slots[d.slot_id], d.sealed()) for d in drafts if d.slot_id in slots] + edits


def elsewhere(project: Project) -> Unsaved | None:
    """Work that this file lacks, and that could not be saved in another copy of the project."""
    for path in sorted(set(_folder(project).glob("*.json")) - {_path(project)}):
        other = _read(path)
        with project.read() as tx:
            held = set(tx.values(Revision, "id", id=[edit.revision.id for edit in other.edits]))
            new = [e for e in other.edits if e.lasting and e.revision.id not in held]
            if new and _fitting(tx, new):
                return Unsaved(other.file, new)
    return None


def forget(project: Project) -> None:
    with suppress(OSError):
        _path(project).unlink()


def holds(project: Project, edit: Edit) -> bool:
    with project.read() as tx:
        return bool(tx.count(Revision, id=edit.revision.id))


def may_pass(error: Exception) -> bool:
    return isinstance(error, Locked)


def _fitting(tx: Transaction, edits: Sequence[Edit]) -> list[Edit]:
    """An older copy of the project may lack the topic, the item or the person."""
    stored = set(tx.values(Slot, "id", id={edit.slot.id for edit in edits}))

    def fits(slot: Slot) -> bool:
        if slot.id in stored or slot.kind in PERSONAL:
            return True
        if slot.kind in TOPIC_WORK:
            return bool(tx.count(Topic, id=slot.topic_id) and tx.count(Person, id=slot.owner))
        on_item = slot.kind in ITEM_WORK and tx.count(Item, id=slot.subject)
        return bool(on_item and tx.count(Person, id=slot.owner))

    return [edit for edit in edits if fits(edit.slot)]


def save(project: Project, edits: Sequence[Edit]) -> tuple[list[Edit], str]:
    """Saves the edits that have a place in the file. Returns them, and word of the others."""
    with project.write() as tx:
        fitting = _fitting(tx, edits)
        work.save(project, fitting)
        placed = {edit.slot.id for edit in fitting}
        others = [edit for edit in edits if edit.slot.id not in placed and edit.revision.id]
        return fitting, _set_aside(project, others) if others else ""


def _set_aside(project: Project, edits: Sequence[Edit]) -> str:
    path = _folder(project) / f"{digest([edit.revision.id for edit in edits])[:8]}.txt"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, as_text(edits).encode(), overwrite=True)
    return _(
        "Some of your work belongs to tasks that this file lacks. It is kept in {path}.", path=path
    )


def save_copy(
    project: Project, edits: Sequence[Edit], target: Path, progress: Progress = quietly
) -> tuple[backups.Backup | None, str]:
    """Writes the project with the edits to `target`, which it replaces.

    Returns the backup that stood in if the file itself was out of reach, and word of any edits
    that found no place.
    """
    project.refuse_as_target(target, copies_too=False)

    def write(backup: backups.Backup | None) -> tuple[backups.Backup | None, str]:
        with replacing(target, overwrite=True) as temporary:
            if backup:
                restoring.copy_backup(backup, temporary, progress)
            else:
                project.copy_to(temporary, progress)
            with Project.open(temporary) as copy, copy.write():
                return backup, save(copy, edits)[1]

    try:
        return write(None)
    except StorageError:
        spares = backups.closest(project.path, backups.listing(project.id, project.owner))
        if not spares:
            raise
        return write(spares[0])


def as_text(edits: Sequence[Edit]) -> str:
    return words([edit.revision for edit in edits])


def words(revisions: Sequence[Revision]) -> str:
    """What the revisions say last, for a person to keep by other means."""
    replaced = {parent for revision in revisions for parent in revision.parents}
    return "\n\n".join(filter(None, (_said(r) for r in revisions if r.id not in replaced)))


def _said(revision: Revision) -> str:
    """A text as it was typed, and a grade or an order as it is stored."""
    with suppress(msgspec.MsgspecError):
        body = msgspec.json.decode(revision.body, type=dict)
        return str(body.get("text", revision.body))
    return revision.body
