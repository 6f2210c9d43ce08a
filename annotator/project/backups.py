"""Automatic copies of a project, kept in the user's data folder and thinned as they age."""

import datetime
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from annotator.domain.errors import AnnotatorError, StorageError
from annotator.domain.folders import data_folder
from annotator.domain.ids import digest
from annotator.domain.progress import Progress, quietly
from annotator.formats.output import replacing
from annotator.project.handle import SUFFIX, Project
from annotator.store.database import copy_file

_STAMP = "%Y%m%d-%H%M%S-%f"
_NEWEST_KEPT = 5
# Beyond the newest, one backup stays for each of so many hours, days and months.
_PERIODS = {"%Y%m%d%H": 6, "%Y%m%d": 7, "%Y%m": 6}
INTERVAL = datetime.timedelta(minutes=15)


@dataclass(frozen=True)
class Backup:
    path: Path
    time: datetime.datetime
    reason: str


def folder(project_id: str, owner: str) -> Path:
    """By identity and not by path, so that backups follow a file that is moved or renamed."""
    return data_folder() / "backups" / digest(project_id, owner)


def listing(project_id: str, owner: str) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder(project_id, owner).glob(f"*{SUFFIX}"):
        stamp, _, reason = path.stem.partition(" ")
        with suppress(ValueError):
            time = datetime.datetime.strptime(stamp, _STAMP).replace(tzinfo=datetime.UTC)
            found.append(Backup(path, time, reason))
    return sorted(found, key=lambda backup: backup.time, reverse=True)


def back_up(project: Project, reason: str, progress: Progress = quietly) -> None:
    """Call it outside a transaction. `reason` is a few plain words: "before an import"."""
    place = folder(project.id, project.owner)
    stamp = datetime.datetime.now(datetime.UTC).strftime(_STAMP)
    try:
        place.mkdir(parents=True, exist_ok=True)
        copy(project.path, place / f"{stamp} {reason}{SUFFIX}", progress)
        for backup in surplus(listing(project.id, project.owner)):
            backup.path.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"No backup can be kept in {place}: {error.strerror}.") from error


def back_up_if_due(project: Project, progress: Progress = quietly) -> None:
    newest = listing(project.id, project.owner)[:1]
    changed = datetime.datetime.fromtimestamp(project.path.stat().st_mtime, datetime.UTC)
    if not newest or changed - newest[0].time > INTERVAL:
        back_up(project, "automatic", progress)


def surplus(backups: list[Backup]) -> list[Backup]:
    kept = set(backups[:_NEWEST_KEPT])
    for period, number in _PERIODS.items():
        last_of_each = {backup.time.strftime(period): backup for backup in reversed(backups)}
        kept.update(list(last_of_each.values())[-number:])
    return [backup for backup in backups if backup not in kept]


def copy(source: Path, target: Path, progress: Progress = quietly, overwrite: bool = False) -> None:
    with replacing(target, overwrite) as temporary:
        copy_file(source, temporary, progress)


def restore(backup: Backup, target: Path, progress: Progress = quietly) -> None:
    """Makes the backup a new file, so that restoring loses nothing."""
    if target.exists():
        raise AnnotatorError(f"{target.name} already exists. Give the restored file a new name.")
    copy(backup.path, target, progress)
    with Project.open(target) as restored, restored.write() as tx:
        if not restored.is_packet:
            # Volunteers may hold packets sent since, and only a higher serial gets through.
            since = int(datetime.datetime.now(datetime.UTC).timestamp())
            tx.describe(replace(tx.identity, serial=max(since, tx.identity.serial + 1)))
