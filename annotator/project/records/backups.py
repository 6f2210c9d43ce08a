"""Automatic copies of a project, kept in the user's data folder and thinned as they age."""

import datetime
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, chain, zip_longest
from operator import attrgetter
from pathlib import Path
from typing import Protocol

from annotator.domain.errors import AnnotatorError, Cancelled, StorageError
from annotator.domain.folders import SUFFIX, data_folder
from annotator.domain.ids import digest
from annotator.domain.interface import N_, _
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.settings import Identity
from annotator.domain.tables import Table
from annotator.formats.files.output import replacing
from annotator.store import inspection
from annotator.store.faults import Damaged, Locked, damaged
from annotator.store.salvage import readable_about

_STAMP = "%Y%m%d-%H%M%S-%f"
_NEWEST_KEPT = 5
# Beyond the newest, one backup stays for each of so many hours, days and months.
_PERIODS = {"%Y%m%d%H": 6, "%Y%m%d": 7, "%Y%m": 6}
INTERVAL = datetime.timedelta(minutes=15)
# Backups of a large article pool must not fill the disk.
_MOST_BYTES = 2 * 10**9
_FEWEST_KEPT = 3
_ABANDONED_SECONDS = 3600
_CLOCK_SLACK = 2  # seconds, to which a memory stick rounds its times


@dataclass(frozen=True)
class Backup:
    path: Path
    time: datetime.datetime
    reason: str
    source: str = ""  # tells copies of one project apart
    size: int = 0
    number: int = 0  # in the order of making, which a wrong clock cannot upset

    @property
    def when(self) -> str:
        return f"{self.time.astimezone():%Y-%m-%d %H:%M}"


class OpenFile(Protocol):
    id: str
    owner: str
    path: Path

    def copy_to(self, target: Path, progress: Progress) -> None: ...


def place(path: Path) -> str:
    """Stands for where a file is."""
    return digest(path.resolve().as_uri())[:12]


def folder(project_id: str, owner: str) -> Path:
    """By identity and not by path, so that backups follow a file that is moved or renamed."""
    return data_folder() / "backups" / digest(project_id, owner)


def listing(project_id: str, owner: str) -> list[Backup]:
    """Newest first."""
    return _described(folder(project_id, owner).glob(f"*{SUFFIX}"))


def of_file(path: Path) -> list[Backup]:
    """Newest first, also for a file that is gone or too damaged to say which project it is."""
    if identity := readable_about(path, Identity):
        return listing(identity.project_id, identity.owner)
    own = _described((data_folder() / "backups").glob(f"*/* {place(path)} *{SUFFIX}"))
    return _described(own[0].path.parent.glob(f"*{SUFFIX}")) if own else []


def closest(path: Path, backups: list[Backup]) -> list[Backup]:
    """The file's own backups, and then those of other copies of its project."""
    return sorted(backups, key=lambda backup: backup.source != place(path))


def _described(paths: Iterable[Path]) -> list[Backup]:
    found = []
    for path in paths:
        with suppress(ValueError, OSError):
            name, source, reason = path.stem.split(" ", 2)
            stamp, _, number = name.partition("+")  # format 1 did not number its backups
            made = datetime.datetime.strptime(stamp, _STAMP).replace(tzinfo=datetime.UTC)
            found.append(Backup(path, made, reason, source, path.stat().st_size, int(number or 0)))
    now = _now()
    return sorted(found, key=lambda it: (it.number, it.time <= now, it.time), reverse=True)


def _now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC)


def back_up(
    project: OpenFile, reason: str, progress: Progress = quietly, *, verify: bool = False
) -> None:
    """Call it outside a transaction. `reason` is a few plain words: "before an import"."""
    home = folder(project.id, project.owner)
    last = max((backup.number for backup in listing(project.id, project.owner)), default=0)
    stamp = f"{_now().strftime(_STAMP)}+{last + 1}"
    try:
        home.mkdir(parents=True, exist_ok=True)
        with replacing(home / f"{stamp} {place(project.path)} {reason}{SUFFIX}") as temporary:
            project.copy_to(temporary, progress)
            # Copies of a damaged file would in time push the sound ones out.
            if verify and not inspection.looks_sound(temporary, progress):
                raise damaged(project.path.name)
        _thin(project)
    except (Cancelled, Locked, Damaged):
        raise
    except (OSError, AnnotatorError) as error:
        raise StorageError(
            _(
                "No backup of {name} can be kept in {home}. The disk may be full, or the "
                "folder read-only.",
                name=project.path.name,
                home=home,
            )
        ) from error


def back_up_if_due(project: OpenFile, progress: Progress = quietly, at_once: bool = False) -> None:
    """If the file has changed, and its last backup is `INTERVAL` old or `at_once` is set."""
    try:
        status = project.path.stat()
    except OSError:
        return
    # A sync tool may put a file in place with an old time of modification.
    changed = max(status.st_mtime, status.st_ctime)
    own = (b for b in listing(project.id, project.owner) if b.source == place(project.path))
    # One that is dated after now says nothing about what has changed since it was made.
    if (newest := next(own, None)) and newest.time <= _now():
        recent = _now() - newest.time <= INTERVAL
        if changed < newest.time.timestamp() - _CLOCK_SLACK or (recent and not at_once):
            return
    back_up(project, "automatic", progress, verify=True)


def _thin(project: OpenFile) -> None:
    for backup in surplus(listing(project.id, project.owner)):
        with suppress(OSError):
            backup.path.unlink()
    for left in folder(project.id, project.owner).glob(".unfinished-*"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(left)


def surplus(backups: list[Backup]) -> list[Backup]:
    """What can go, of backups that are given newest first."""

    def newest_of_each(name: Callable[[Backup], str], most: int) -> list[Backup]:
        found: dict[str, Backup] = {}
        for backup in backups:
            found.setdefault(name(backup), backup)
        return list(found.values())[:most]

    series = [backups[:_NEWEST_KEPT], newest_of_each(attrgetter("source"), _NEWEST_KEPT)]
    for period, number in _PERIODS.items():
        series.append(newest_of_each(partial(_period, period), number))
    # The series take turns, so that a short budget still spans hours, days and months.
    wanted = list(dict.fromkeys(filter(None, chain(*zip_longest(*series)))))
    totals = accumulate(backup.size for backup in wanted)
    fitting = sum(total <= _MOST_BYTES for total in totals)
    kept = set(wanted[: max(fitting, _FEWEST_KEPT)])
    return [backup for backup in backups if backup not in kept]


def _period(pattern: str, backup: Backup) -> str:
    return backup.time.strftime(pattern)


_REASONS = {
    "automatic": N_("Automatic"),
    "before a merge": N_("Before a merge"),
    "before an import": N_("Before an import"),
    "before an upgrade": N_("Before an upgrade"),
    "when the file went missing": N_("When the file went missing"),
}


def _reason(backup: Backup, path: Path) -> str:
    reason = _(_REASONS.get(backup.reason, backup.reason.capitalize()))
    moved = backup.source != place(path)
    return _("{reason} (under another name or folder)", reason=reason) if moved else reason


def table(path: Path, backups: list[Backup]) -> Table:
    rows = tuple(
        (number, backup.when, _reason(backup, path), backup.size / 1e6)
        for number, backup in enumerate(backups, 1)
    )
    columns = (_("No."), _("Time"), _("Reason"), "MB")
    return Table(_("Backups, newest first"), columns, rows, decimals=1)
