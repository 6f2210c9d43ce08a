"""Writing packets for volunteers, and the file that a volunteer sends back."""

import datetime
import secrets
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from annotator import __version__
from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Assignment, MemoryEntry, Person, Sending
from annotator.domain.errors import AnnotatorError, StorageError
from annotator.domain.folders import SUFFIX
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.settings import Identity, Settings
from annotator.domain.wording import listed
from annotator.domain.work import Draft, Revision, Slot, now
from annotator.formats.files.output import AlreadyExists, replacing, safe_name
from annotator.project.campaign import own_work
from annotator.project.records import people
from annotator.project.records.handle import Project, project_and_owner
from annotator.store.database import Database
from annotator.store.received import receive
from annotator.store.tables import FORMAT, key_of
from annotator.store.transaction import Transaction


def recipients(project: Project) -> list[Person]:
    """Active people who were ever given work. A packet also tells what was taken back."""
    with project.read() as tx:
        active = (person for person in people.everyone(project) if person.active)
        return [person for person in active if tx.count(Assignment, person_id=person.id)]


def old_app_notice(project: Project, chosen: Sequence[Person]) -> str:
    """Names those who last had, or sent, a file of an earlier format."""
    with project.read() as tx:
        old = set(tx.values(Sending, "person_id", app_format=range(FORMAT)))
    names = listed((person.name for person in chosen if person.id in old), 20)
    return names and (
        f"{names} may still have an older MultiLing Annotator, which cannot open this packet. "
        f"Ask them to install version {__version__} first. Their work so far is kept."
    )


def packet_name(project: Project, person: Person) -> str:
    """Its own, so that saving a newer packet does not replace the volunteer's working file.

    The date keeps it so when a restored backup counts again from an earlier number.
    """
    with project.read() as tx:
        which = f"packet {_next_number(tx, person)} of {datetime.date.today()}"
        return safe_name(f"{tx.settings.name} - {person.name} - {which}")


def _next_number(tx: Transaction, person: Person) -> int:
    return sum(tx.values(Sending, "number", person_id=person.id)) + 1


def send(project: Project, person: Person, path: Path, overwrite: bool = False) -> None:
    project.require_organizer()
    with project.read() as tx:
        if not tx.count(Assignment, person_id=person.id):
            raise AnnotatorError(f"{person.name} has no work in {project.path.name}. Assign first.")
    _send(project, {path: person}, overwrite, quietly)


def send_all(
    project: Project, folder: Path, overwrite: bool = False, progress: Progress = quietly
) -> list[Path]:
    project.require_organizer()
    if not (everyone := recipients(project)):
        raise AnnotatorError(f"Nobody has work in {project.path.name}. Assign first.")
    # Two names may differ only in characters that a file's name cannot hold.
    names = {person: packet_name(project, person) for person in everyone}
    uses, targets = Counter(map(str.casefold, names.values())), {}
    for person, name in names.items():
        mark = f" ({person.id[:6]})" if uses[name.casefold()] > 1 else ""
        targets[folder / f"{name}{mark}{SUFFIX}"] = person
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise AnnotatorError(f"The folder {folder} cannot be made: {error.strerror}.") from error
    _send(project, targets, overwrite, progress)
    return list(targets)


def _send(
    project: Project, targets: Mapping[Path, Person], overwrite: bool, progress: Progress
) -> None:
    from annotator.project.packets import merging  # these are slow to load
    from annotator.project.packets.contents import Packer, public_settings

    for path, person in targets.items():
        project.refuse_as_target(path)
        if path.is_file() and not overwrite and not _is_superseded(project, person, path):
            raise AlreadyExists(
                f"{path} already exists, and may hold work that is not merged. Choose another name."
            )
    with project.organize() as tx:
        merging.place_waiting(project)
        serial = _next_serial(tx.identity.serial)
        tx.describe(replace(tx.identity, serial=serial))
    packer = Packer()
    for done, (path, person) in enumerate(targets.items()):
        progress(f"Writing the packet for {person.name}", done / len(targets))
        with project.read() as tx:
            settings, tables = public_settings(tx.settings), packer.contents(tx, person)
        _write(path, Identity(project.id, owner=person.id, serial=serial), settings, tables)
    with project.organize() as tx:
        apps = dict(tx.rows(Sending, "person_id app_format"))
        tx.put(
            Sending(person.id, _next_number(tx, person), now(), apps.get(person.id, FORMAT))
            for person in targets.values()
        )


def _next_serial(last: int) -> int:
    """The time, which orders the packets of all copies of a project. A wrong clock lowers none.

    Two copies that are both ahead of the clock must not come to the same number.
    """
    moment = time.time_ns() // 1000
    return moment if moment > last else last + 1 + secrets.randbelow(1000)


def _write(
    path: Path, identity: Identity, settings: Settings, tables: Sequence[Sequence[object]]
) -> None:
    with replacing(path, overwrite=True) as temporary:
        temporary.write_bytes(_blank())
        with closing(Database(temporary)) as database, database.transaction(write=True) as tx:
            tx.describe(identity)
            tx.describe(settings)
            for records in filter(None, tables):
                # The order of insertion shows in the bytes, so it must follow from the ids alone.
                tx.put(sorted(records, key=key_of(type(records[0]))))


@cache
def _blank() -> bytes:
    """A file with empty tables, made once for all packets."""
    with TemporaryDirectory() as folder:
        Database.create(path := Path(folder, "blank")).close()
        return path.read_bytes()


def _is_superseded(project: Project, person: Person, path: Path) -> bool:
    """Whether the file is a packet of this person's that holds nothing the project lacks."""
    try:
        with receive(path) as earlier:
            if (earlier.identity.project_id, earlier.identity.owner) != (project.id, person.id):
                return False
            ids = {row.id for rows in earlier.whole(Revision, Draft).values() for row in rows}
    except AnnotatorError:
        return False
    with project.read() as tx:
        return tx.count(Revision, id=ids) == len(ids)


def return_name(project: Project) -> str:
    with project.read() as tx:
        owner = tx.get(Person, project.owner)
        return safe_name(f"{tx.settings.name} - {owner.name} - returned {datetime.date.today()}")


def send_back(project: Project, path: Path, overwrite: bool = False) -> None:
    """Writes all of the work, so no return depends on an earlier one. Nothing private goes."""
    if not project.is_packet:
        raise AnnotatorError(f"{project.path.name} is the organizer's project, not a packet.")
    project.refuse_as_target(path)
    with replacing(path, overwrite) as temporary:
        project.copy_to(temporary)
        with closing(Database(temporary)) as database:
            with database.transaction(write=True) as tx:
                notes = tx.values(Slot, "id", kind=Kind.NOTE)
                tx.delete(Draft, slot_id=notes)
                tx.delete(Revision, slot_id=notes)
                tx.delete(Slot, id=notes)
                tx.delete(MemoryEntry)  # a translator may have imported their own
            database.vacuum()
    with suppress(StorageError):  # work can be sent from a full disk or a read-only folder too
        own_work.note_sent(project)


def working_file(packet: Path, known: Sequence[Path]) -> Path | None:
    """Another of the known files that is the same person's copy of the same project."""
    mine = project_and_owner(packet)
    if mine and mine[1]:
        others = (
            path for path in known if project_and_owner(path) == mine and not path.samefile(packet)
        )
        return next(others, None)
    return None
