"""A file that somebody sent. Nothing in it is trusted, so only a checked copy is read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from annotator.domain.errors import AnnotatorError, StorageError
from annotator.domain.interface import _
from annotator.store.database import Database, connect, copy_file
from annotator.store.salvage import readable_records
from annotator.store.tables import APPLICATION_ID, FORMAT, metadata
from annotator.store.upgrades import added_since

R = TypeVar("R")

LARGEST_MEGABYTES = 200


class Received:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.name, self.format = database.path.name, database.format
        if database.format < FORMAT:
            database.upgrade()
        database.pragma("query_only=ON")
        with database.transaction() as tx:
            self.identity, self.settings = tx.identity, tx.settings

    def records(self, record: type[R]) -> tuple[list[R], int]:
        """The rows that are well formed, and how many were not."""
        return readable_records(self._database.path, record)

    def whole(self, *records: type) -> dict[type, list[Any]]:
        """Tables that are of use only if nothing is missing from them."""
        found: dict[type, tuple[list[Any], int]] = {r: self.records(r) for r in records}
        if any(lost for _, lost in found.values()) or self._database.pragma("foreign_key_check"):
            raise _damaged(self.name)
        return {record: rows for record, (rows, _) in found.items()}


def _damaged(name: str) -> AnnotatorError:
    return AnnotatorError(
        _("{name} is damaged or incomplete. Ask its sender to send it again.", name=name)
    )


@contextmanager
def receive(path: Path) -> Iterator[Received]:
    if not path.is_file():
        if path.is_dir():
            raise AnnotatorError(_("{path} is a folder, not a packet.", path=path))
        raise AnnotatorError(_("{path} does not exist.", path=path))
    if (size := path.stat().st_size) > LARGEST_MEGABYTES * 2**20:
        raise AnnotatorError(
            _(
                "{name} is over {limit} MB, which is more than a packet can be.",
                name=path.name,
                limit=LARGEST_MEGABYTES,
            )
        )
    with TemporaryDirectory() as folder:
        copy = Path(folder, path.name)
        try:
            copy_file(path, copy)
            # SQLite fills a last page that was cut short with zeros.
            sound = not size or (copy.stat().st_size <= size and _is_sound(copy))
        except StorageError as error:
            if getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_CORRUPT:
                raise
            sound = False
        except (sqlite3.Error, UnicodeError):
            sound = False
        if not sound:
            raise _damaged(path.name)
        with closing(Database.open(copy)) as database:
            yield Received(database)


def _is_sound(path: Path) -> bool:
    """Another program's database, or a newer format, is left for `Database.open` to name."""
    with closing(connect(path, "ro")) as connection:
        ask = connection.execute
        ask("PRAGMA trusted_schema=OFF")
        [version] = ask("PRAGMA user_version").fetchone()
        if ask("PRAGMA application_id").fetchone() != (APPLICATION_ID,) or version > FORMAT:
            return True
        # A view in a table's place, or a trigger that an upgrade sets off, could run for ever.
        kinds = dict(ask("SELECT name, type FROM sqlite_schema WHERE type != 'index'"))
        whole = set(kinds.values()) == {"table"}
        whole &= kinds.keys() >= metadata.tables.keys() - added_since(version)
        return whole and ask("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
