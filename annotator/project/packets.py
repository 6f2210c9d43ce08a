"""Writing packets for volunteers, and the file that a volunteer sends back."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from annotator.domain.catalogue import Assignment, Person
from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress, quietly
from annotator.domain.settings import Identity, Settings
from annotator.domain.work import Draft, Revision
from annotator.formats.output import AlreadyExists, replacing, safe_name
from annotator.project import people
from annotator.project.handle import SUFFIX, Project
from annotator.project.packet_contents import Packer, public_settings
from annotator.store.database import Database, copy_file
from annotator.store.received import receive
from annotator.store.tables import key_of


def recipients(project: Project) -> list[Person]:
    """Active people who were ever given work. A packet also tells what was taken back."""
    with project.read() as tx:
        active = (person for person in people.everyone(project) if person.active)
        return [person for person in active if tx.count(Assignment, person_id=person.id)]


def packet_name(project: Project, person: Person) -> str:
    """Numbered, so that saving a newer packet never replaces the volunteer's working file."""
    with project.read() as tx:
        return safe_name(f"{tx.settings.name} - {person.name} - packet {tx.identity.serial + 1}")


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
    names = Counter(packet_name(project, person).casefold() for person in everyone)
    targets = {}
    for person in everyone:
        name = packet_name(project, person)
        mark = f" ({person.id[:6]})" if names[name.casefold()] > 1 else ""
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
    for path, person in targets.items():
        _keep_open_file(project, path)
        if path.is_file() and not overwrite and not _is_superseded(project, person, path):
            raise AlreadyExists(
                f"{path} already exists, and may hold work that is not merged. "
                "Choose another name, or ask to replace it."
            )
    with project.organize() as tx:
        serial = tx.identity.serial + 1
        tx.describe(replace(tx.identity, serial=serial))
    packer = Packer()
    for done, (path, person) in enumerate(targets.items()):
        progress(f"Writing the packet for {person.name}", done / len(targets))
        with project.read() as tx:
            settings, tables = public_settings(tx.settings), packer.contents(tx, person)
        _write(path, Identity(project.id, owner=person.id, serial=serial), settings, tables)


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


def _keep_open_file(project: Project, path: Path) -> None:
    if path.exists() and path.samefile(project.path):
        raise AnnotatorError(f"{path.name} is the file that you work in. Choose another name.")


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
    """Writes a whole copy of the working file, so no return depends on an earlier one."""
    if not project.is_packet:
        raise AnnotatorError(f"{project.path.name} is the organizer's project, not a packet.")
    _keep_open_file(project, path)
    with replacing(path, overwrite) as temporary:
        copy_file(project.path, temporary)


def working_file(packet: Path, known: Sequence[Path]) -> Path | None:
    """Another of the known files that is the same person's copy of the same project."""
    mine = _whose(packet)
    if mine and mine[1]:
        others = (path for path in known if _whose(path) == mine and not path.samefile(packet))
        return next(others, None)
    return None


def _whose(path: Path) -> tuple[str, str] | None:
    try:
        with closing(Database.open(path)) as database, database.transaction() as tx:
            return tx.identity.project_id, tx.identity.owner
    except AnnotatorError:
        return None
