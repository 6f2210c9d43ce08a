"""Reads what can still be read from a damaged file."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from sqlalchemy.dialects import sqlite

from annotator.store.database import connect
from annotator.store.tables import TABLES

R = TypeVar("R")

_GIVE_UP_AFTER = 100_000  # unreadable rows in a row


def _open(path: Path) -> sqlite3.Connection:
    connection = connect(path, "ro")
    connection.execute("PRAGMA trusted_schema=OFF")
    # Lets SQLite read a file that is shorter than its header says.
    connection.execute("PRAGMA writable_schema=ON")
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _scan(connection: sqlite3.Connection, query: str) -> tuple[list[tuple[Any, ...]], int]:
    """Every readable row, and the number of damaged stretches that were stepped over."""
    rows: list[tuple[Any, ...]] = []
    after = gaps = failures = 0
    while failures < _GIVE_UP_AFTER:
        try:
            row = connection.execute(f"{query} WHERE rowid > ? LIMIT 1", (after,)).fetchone()
        except sqlite3.DatabaseError as error:
            gaps += not failures
            failures = failures + 1 if "no such" not in str(error) else _GIVE_UP_AFTER
            after += 1
            continue
        if row is None:
            break
        after, failures = max(row[0], after + 1), 0
        rows.append(row[1:])
    return rows, gaps


def readable_records(path: Path, record: type[R]) -> tuple[list[R], int]:
    """The records that are well formed, and how many rows or stretches were not."""
    table = TABLES[record]
    keys = [str(column.name) for column in table.c]  # msgspec takes no subclass of str as a key
    names = ", ".join(f"[{key}]" for key in keys)
    dialect = sqlite.dialect()
    readers = [c.type.dialect_impl(dialect).result_processor(dialect, None) for c in table.c]
    with closing(_open(path)) as connection:
        rows, lost = _scan(connection, f"SELECT rowid, {names} FROM {table.name}")
    records = []
    for row in rows:
        try:
            values = (read(v) if read else v for read, v in zip(readers, row, strict=True))
            records.append(msgspec.convert(dict(zip(keys, values, strict=True)), record))
        except (LookupError, TypeError, ValueError):
            lost += 1
    return records, lost


def readable_about(path: Path, shape: type[R]) -> R | None:
    with suppress(sqlite3.Error, TypeError, ValueError), closing(_open(path)) as connection:
        rows, _ = _scan(connection, "SELECT rowid, name, value FROM about")
        return msgspec.json.decode(dict(rows).get(shape.__name__.lower(), ""), type=shape)
    return None
