"""Keeps edits safe while their project file cannot be written."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from annotator.domain.errors import AnnotatorError
from annotator.domain.folders import data_folder
from annotator.domain.ids import digest
from annotator.domain.work import Slot
from annotator.formats.output import write_file
from annotator.project import backups, work
from annotator.project.handle import Project


def _path(project: Project) -> Path:
    return data_folder() / "unsaved" / f"{digest(project.id, project.owner)}.json"


def keep(project: Project, edits: Sequence[work.Edit]) -> bool:
    """Returns whether the edits are now safe in the data folder."""
    try:
        _path(project).parent.mkdir(parents=True, exist_ok=True)
        write_file(_path(project), msgspec.json.encode(edits), overwrite=True)
    except (OSError, AnnotatorError):
        return False
    return True


def kept(project: Project) -> list[work.Edit]:
    """What an earlier run could not save. Its drafts come back sealed."""
    try:
        edits = msgspec.json.decode(_path(project).read_bytes(), type=list[work.Edit])
    except (OSError, msgspec.MsgspecError):
        return []
    return [work.Edit(edit.slot, edit.revision) for edit in edits]


def forget(project: Project) -> None:
    with suppress(OSError):
        _path(project).unlink()


def save_copy(project: Project, edits: Sequence[work.Edit], target: Path) -> bool:
    """Writes the project with the edits to another place.

    Returns False if the file itself was out of reach, so that the newest backup stood in for it.
    """
    try:
        with project.read() as tx:
            tx.count(Slot, id="")
        reachable = project.path.exists()
    except AnnotatorError:
        reachable = False
    newest = backups.listing(project.id, project.owner)[:1]
    if not reachable and not newest:
        raise AnnotatorError(f"{project.path.name} cannot be read, and has no backup yet.")
    backups.copy(project.path if reachable else newest[0].path, target)
    with Project.open(target) as copy:
        work.save(copy, edits)
    return reachable


def as_text(edits: Sequence[work.Edit]) -> str:
    """The words of the edits, for a person to keep by other means."""
    latest = {edit.slot.id: msgspec.json.decode(edit.revision.body or "{}") for edit in edits}
    return "\n\n".join(body["text"] for body in latest.values() if body.get("text"))
