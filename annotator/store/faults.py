"""Tells a lock, a full disk or a damaged file apart from a bug, and says so plainly."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from annotator.domain.errors import StorageError


class Locked(StorageError):
    """Somebody else is using the file, so trying again may help."""


class ReadOnly(StorageError):
    """The file or its folder cannot be written."""


class Damaged(StorageError):
    """The file is not as SQLite or this app wrote it."""


class Foreign(StorageError):
    """The file is of another kind, or its very beginning is destroyed."""


_LOCKED = "is locked by another program, such as a sync or backup tool"
_DAMAGED = "is damaged or incomplete. Use File > Check and repair, or the command annotator check"
_CAUSES = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full",
    sqlite3.SQLITE_READONLY: "cannot be changed, because it or its folder is read-only",
    sqlite3.SQLITE_PERM: "cannot be changed, because it or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened for writing. Its folder may be read-only",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Its drive may be full or disconnected",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: "is not a MultiLing project or packet",
}
_KINDS = {
    **dict.fromkeys(
        (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN), ReadOnly
    ),
    sqlite3.SQLITE_BUSY: Locked,
    sqlite3.SQLITE_LOCKED: Locked,
    sqlite3.SQLITE_CORRUPT: Damaged,
    sqlite3.SQLITE_NOTADB: Foreign,
}


def damaged(name: str) -> Damaged:
    return Damaged(f"{name} {_DAMAGED}.")


def gone(path: Path) -> StorageError:
    if os.path.lexists(path):
        return StorageError(f"{path.name} was replaced by a file that is not this project.")
    return StorageError(
        f"{path.name} is no longer in {path.parent}: it was moved or deleted, or its drive was "
        "disconnected."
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
        raise _KINDS.get(code, StorageError)(f"{path.name} {_CAUSES[code]}.") from error


@contextmanager
def distrusted(name: str) -> Iterator[None]:
    """Where a file's tables or values may be anything, a failure to read them is its fault."""
    try:
        yield
    except (sa.exc.SQLAlchemyError, sqlite3.Error, LookupError, TypeError, ValueError) as error:
        raise damaged(name) from error
