"""What SQLite itself can say about a file, and the links between its tables."""

import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import msgspec
import sqlalchemy as sa

from annotator.domain.errors import Cancelled
from annotator.domain.interface import _
from annotator.domain.progress import Progress
from annotator.domain.wording import counted
from annotator.store.database import connect
from annotator.store.tables import APPLICATION_ID, TABLES, about, metadata
from annotator.store.transaction import Transaction

_GAPS = "gaps"


def noun(record: type) -> str:
    return TABLES[record].name.replace("_", " ")


def links(record: type) -> dict[str, type]:
    """The fields of a record that name a row of another table."""
    records = {table: other for other, table in TABLES.items()}
    return {str(k.parent.name): records[k.column.table] for k in TABLES[record].foreign_keys}


def looks_sound(path: Path, progress: Progress) -> bool:
    """A quick check of a copy's pages, which stops when `progress` raises."""

    def interrupt() -> bool:
        try:
            progress(_("Checking the copy"), None)
        except Cancelled:
            return True
        return False

    with closing(connect(path, "ro")) as connection:
        connection.set_progress_handler(interrupt, 20_000)
        # Table by table, which leaves out the search index: it is large, and can be made again.
        checks = (f"PRAGMA quick_check({name})" for name in metadata.tables)
        try:
            return all(connection.execute(check).fetchall() == [("ok",)] for check in checks)
        except (sqlite3.Error, UnicodeError):
            progress(_("Checking the copy"), None)
            return False


def is_whole(tx: Transaction) -> bool:
    found = tx.connection.exec_driver_sql("PRAGMA integrity_check(1)").scalars().all()
    return list(found) == ["ok"]


def link_faults(tx: Transaction) -> list[str]:
    rows = tx.connection.exec_driver_sql("PRAGMA foreign_key_check")
    broken = Counter((table, parent) for table, _row, parent, _key in rows)
    return [
        f"Missing {parent} are named by {counted(number, 'row')} of {table}.".replace("_", " ")
        for (table, parent), number in broken.items()
    ]


def is_marked(path: Path) -> bool:
    """Whether the header is a project's. Only for a file that SQLite has refused to open."""
    with path.open("rb") as file:
        return int.from_bytes(file.read(72)[68:]) == APPLICATION_ID


def known_gaps(tx: Transaction) -> set[str]:
    """The revisions that a salvage has reported as lost."""
    value = tx.connection.scalar(sa.select(about.c.value).where(about.c.name == _GAPS))
    return msgspec.json.decode(value or "[]", type=set[str])


def note_gaps(tx: Transaction, ids: set[str]) -> None:
    row = {"name": _GAPS, "value": msgspec.json.encode(sorted(ids)).decode()}
    tx.connection.execute(about.insert().prefix_with("OR REPLACE"), row)
