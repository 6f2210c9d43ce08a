"""Tells a lock, a full disk or a damaged file apart from a bug, and says so plainly."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from annotator.domain.errors import AnnotatorError, StorageError

_LOCKED = "is locked by another program, such as a sync or backup tool"
_DAMAGED = "is damaged or incomplete. Restore a backup, or salvage it with Check and repair"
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


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sa.exc.DBAPIError, sqlite3.Error) as error:
        code = getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF
        if code not in _CAUSES:
            raise
        if not path.exists():
            raise StorageError(
                f"{path.name} is not at {path.parent}. It was moved, its drive was disconnected, "
                "or the folder is read-only."
            ) from error
        raise StorageError(f"{path.name} {_CAUSES[code]}.") from error


@contextmanager
def distrusted(name: str) -> Iterator[None]:
    """Where a file's tables or values may be anything, a failure to read them is its fault."""
    try:
        yield
    except (sa.exc.SQLAlchemyError, sqlite3.Error, LookupError, TypeError, ValueError) as error:
        raise AnnotatorError(f"{name} {_DAMAGED}.") from error
