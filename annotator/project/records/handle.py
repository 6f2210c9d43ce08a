"""A small handle on an open project or packet."""

import os
import secrets
from contextlib import AbstractContextManager, ExitStack, closing
from pathlib import Path
from typing import Self

from annotator.domain.catalogue import Person
from annotator.domain.errors import AnnotatorError
from annotator.domain.ids import new_id
from annotator.domain.interface import _
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.settings import Identity, Settings
from annotator.formats.files.output import replacing
from annotator.project.records import backups
from annotator.project.records.changes import Change, change_of
from annotator.store.database import Database
from annotator.store.tables import FORMAT
from annotator.store.transaction import Transaction

ORGANIZER = "organizer"  # the id of the person that every project starts with


class Project:
    def __init__(self, database: Database, path: Path) -> None:
        self._database = database
        self.path = path
        with self.read() as tx:
            self.id = tx.identity.project_id
            self.owner = tx.identity.owner

    @classmethod
    def create(cls, path: Path, settings: Settings) -> Self:
        """Makes a new project file. It never overwrites one."""
        with replacing(path, overwrite=False) as temporary:
            database = Database.create(temporary)
            try:
                with database.transaction(write=True) as tx:
                    tx.describe(Identity(new_id(), secrets.token_hex(16)))
                    tx.describe(settings)
                    tx.put([Person(ORGANIZER, "Organizer")])
            finally:
                database.close()
        return cls.open(path)

    @classmethod
    def open(cls, path: Path, *, untouched: bool = False) -> Self:
        """A file of an earlier format is backed up and upgraded.

        If it cannot be written, or is to stay `untouched`, a temporary copy is upgraded instead.
        """
        with ExitStack() as opened:
            database = opened.enter_context(closing(Database.open(path)))
            if database.format < FORMAT and not untouched and database.is_writable:
                backups.back_up(cls(database, path), "before an upgrade")
                database.upgrade()
            if database.format == FORMAT:
                opened.pop_all()
                return cls(database, path)
            copy = database.upgraded_copy()
            copy.pragma(f"query_only={not untouched}")
            return cls(copy, path)

    @property
    def is_packet(self) -> bool:
        return bool(self.owner)

    @property
    def settings(self) -> Settings:
        with self.read() as tx:
            return tx.settings

    @property
    def version(self) -> object:
        """Differs after another handle or program has changed the file."""
        return self._database.version()

    @property
    def is_free(self) -> bool:
        """Whether the file can be read right now, without waiting for a lock."""
        return self._database.is_free()

    @property
    def is_in_place(self) -> bool:
        """False once the file is deleted, disconnected or replaced by a stranger."""
        return self._database.is_in_place()

    def take_change(self) -> Change:
        """What was written through this handle since the last call."""
        written, self._database.written = self._database.written, set()
        return change_of(written)

    def wait_for_locks(self, seconds: float) -> None:
        self._database.wait_for_locks(seconds)

    def read_past_locks(self) -> None:
        self._database.reads_past_locks = True

    def copy_to(self, target: Path, progress: Progress = quietly) -> None:
        """It works even after the file was deleted, for as long as this handle is open."""
        self._database.copy_to(target, progress)

    def read(self) -> AbstractContextManager[Transaction]:
        return self._database.transaction()

    def write(self) -> AbstractContextManager[Transaction]:
        return self._database.transaction(write=True)

    def organize(self) -> AbstractContextManager[Transaction]:
        """A write to the catalogue, which only the organizer's file allows."""
        self.require_organizer()
        return self.write()

    def organize_in_bulk(self) -> AbstractContextManager[Transaction]:
        """Like `organize`, for a write that may be larger than memory."""
        self.require_organizer()
        return self._database.bulk()

    def require_organizer(self) -> None:
        if self.is_packet:
            raise AnnotatorError(
                f"{self.path.name} is a volunteer's packet. Do this in the organizer's project."
            )

    def refuse_as_target(self, path: Path, *, copies_too: bool = True) -> None:
        """No permission to overwrite extends to this file, or to an organizer's project."""
        if os.path.lexists(path) and path.resolve() == self.path.resolve():
            raise AnnotatorError(
                _("{name} is the file that you work in. Choose another name.", name=path.name)
            )
        other = project_and_owner(path)
        if other and not other[1] and (copies_too or other[0] != self.id):
            raise AnnotatorError(
                _(
                    "{name} is a project, and no other file may replace it. Choose another name.",
                    name=path.name,
                )
            )

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def project_and_owner(path: Path) -> tuple[str, str] | None:
    """The project's id and the packet's owner, if the file can be opened."""
    try:
        with closing(Database.open(path)) as database, database.transaction() as tx:
            return tx.identity.project_id, tx.identity.owner
    except AnnotatorError:
        return None
