"""Reads what can still be read from a damaged file."""

import sqlite3
from bisect import bisect_left
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from sqlalchemy.dialects import sqlite

from annotator.domain.study.settings import Settings
from annotator.store.database import connect
from annotator.store.tables import TABLES
from annotator.store.upgrades import added_since, upgraded_settings

R = TypeVar("R")

_LONGEST_GAP = 2**31  # in row numbers


def _open(path: Path) -> sqlite3.Connection:
    connection = connect(path, "ro")
    connection.execute("PRAGMA trusted_schema=OFF")
    # Lets SQLite read a file that is shorter than its header says.
    connection.execute("PRAGMA writable_schema=ON")
    connection.text_factory = lambda data: data.decode(errors="replace")
    return connection


def _scan(connection: sqlite3.Connection, query: str) -> tuple[list[tuple[Any, ...]], int]:
    """Every readable row, and the number of damaged stretches that were stepped over."""

    def row_after(number: int) -> tuple[Any, ...] | None:
        return next(connection.execute(f"{query} WHERE rowid > ? LIMIT 1", (number,)), None)

    def is_readable(number: int) -> bool:
        try:
            row_after(number)
        except (sqlite3.DatabaseError, UnicodeError, MemoryError):
            return False
        return True

    rows: list[tuple[Any, ...]] = []
    gaps = 0
    after: int | None = 0
    while after is not None:
        try:
            if (row := row_after(after)) is None:
                break
            after = max(row[0], after + 1)
            rows.append(row[1:])
        except (sqlite3.DatabaseError, UnicodeError, MemoryError):
            after, gaps = _past_gap(after, is_readable), gaps + 1
    return rows, gaps


def _past_gap(start: int, is_readable: Callable[[int], bool]) -> int | None:
    """Steps grow slowly, so that rows between two damaged pages are not jumped over."""
    last = start
    while (gap := last - start) < _LONGEST_GAP:
        stretch = range(last + 1, last + 2 + gap // 50)
        if is_readable(last := stretch[-1]):
            return stretch[bisect_left(stretch, True, key=is_readable)]
    return None


def _lacking(connection: sqlite3.Connection) -> set[str]:
    """The tables and columns that came after the file's format. Its header may be damaged."""
    found = set()
    for name in added_since(1):
        table, _, column = name.partition(".")
        with suppress(sqlite3.DatabaseError, UnicodeError):
            held = {row[1] for row in connection.execute(f"PRAGMA table_info({table})")}
            if not held or (column and column not in held):
                found.add(name)
    return found


def readable_records(path: Path, record: type[R]) -> tuple[list[R], int]:
    """The records that are well formed, and how many rows or stretches were not."""
    table = TABLES[record]
    with closing(_open(path)) as connection:
        lacking = _lacking(connection)
        if table.name in lacking:
            return [], 0
        columns = [column for column in table.c if f"{table.name}.{column.name}" not in lacking]
        keys = [str(column.name) for column in columns]  # msgspec takes no subclass of str as a key
        names = ", ".join(f"[{key}]" for key in keys)
        rows, lost = _scan(connection, f"SELECT rowid, {names} FROM {table.name}")
    dialect = sqlite.dialect()
    readers = [c.type.dialect_impl(dialect).result_processor(dialect, None) for c in columns]
    records = []
    for row in rows:
        try:
            values = (read(v) if read else v for read, v in zip(readers, row, strict=True))
            found: Any = msgspec.convert(dict(zip(keys, values, strict=True)), record)
            records.append(replace(found) if lacking else found)  # `replace` fills the defaults in
        except (LookupError, TypeError, ValueError):
            lost += 1
    return records, lost


def readable_about(path: Path, shape: type[R]) -> R | None:
    with suppress(sqlite3.Error, TypeError, ValueError), closing(_open(path)) as connection:
        rows, _ = _scan(connection, "SELECT rowid, name, value FROM about")
        stored = dict(rows).get(shape.__name__.lower(), "")
        return msgspec.json.decode(
            upgraded_settings(stored) if shape is Settings else stored, type=shape
        )
    return None
