"""Tells a lock, a full disk or a damaged file apart from a bug, and says so plainly."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from annotator.domain.errors import StorageError
from annotator.domain.interface import N_, _
from annotator.domain.sharing import is_held


class Locked(StorageError):
    """Somebody else is using the file, so trying again may help."""


class ReadOnly(StorageError):
    """The file or its folder cannot be written."""


class Damaged(StorageError):
    """The file is not as SQLite or this app wrote it."""


class Foreign(StorageError):
    """The file is of another kind, or its very beginning is destroyed."""


_LOCKED = N_("{name} is locked by another program, such as a sync or backup tool.")
_READ_ONLY = N_("{name} cannot be changed, because it or its folder is read-only.")
_DAMAGED = N_(
    "{name} is damaged or incomplete. Use File > Check and repair, or the command annotator check."
)
FOREIGN = N_("{name} is not a MultiLing project or packet.")
_CAUSES = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_FULL: N_("{name} cannot grow, because the disk is full."),
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: N_(
        "{name} cannot be opened for writing. Its folder may be read-only."
    ),
    sqlite3.SQLITE_IOERR: N_(
        "{name} cannot be read or written. Its drive may be full or disconnected."
    ),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: FOREIGN,
}
_REFUSALS = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN)
_KINDS = {
    **dict.fromkeys(_REFUSALS, ReadOnly),
    sqlite3.SQLITE_BUSY: Locked,
    sqlite3.SQLITE_LOCKED: Locked,
    sqlite3.SQLITE_CORRUPT: Damaged,
    sqlite3.SQLITE_NOTADB: Foreign,
}


def damaged(name: str) -> Damaged:
    return Damaged(_(_DAMAGED, name=name))


def gone(path: Path) -> StorageError:
    if os.path.lexists(path):
        return StorageError(
            _("{name} was replaced by a file that is not this project.", name=path.name)
        )
    return StorageError(
        _(
            "{name} is no longer in {folder}: it was moved or deleted, or its drive was "
            "disconnected.",
            name=path.name,
            folder=path.parent,
        )
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sa.exc.DBAPIError, sqlite3.Error) as error:
        code = getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_ERROR and re.search("no such (table|column)", str(error)):
            code = sqlite3.SQLITE_CORRUPT  # the file was emptied or overwritten while open
        if code not in _CAUSES:
            raise
        if not os.path.lexists(path):  # `Path.exists` would raise for a dead drive
            raise gone(path) from error
        journal = Path(f"{path}-journal")
        if code in (*_REFUSALS, sqlite3.SQLITE_IOERR) and (is_held(path) or is_held(journal)):
            code = sqlite3.SQLITE_BUSY
        raise _KINDS.get(code, StorageError)(_(_CAUSES[code], name=path.name)) from error


@contextmanager
def distrusted(name: str) -> Iterator[None]:
    """Where a file's tables or values may be anything, a failure to read them is its fault."""
    try:
        yield
    except (sa.exc.SQLAlchemyError, sqlite3.Error, LookupError, TypeError, ValueError) as error:
        raise damaged(name) from error
