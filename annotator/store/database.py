"""An open SQLite file, and the one door for its transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress, quietly
from annotator.store.faults import Foreign, distrusted, explained
from annotator.store.tables import APPLICATION_ID, CREATE_SEARCH, FORMAT, metadata
from annotator.store.transaction import Transaction

LOCK_WAIT_SECONDS = 0.5
_BULK_PAGES = 10_000  # 40 MB

# The rollback journal keeps the file whole at every moment; under WAL, a file that is e-mailed
# while open arrives without its latest work.
_PRAGMAS = ("foreign_keys=ON", "synchronous=FULL", "cache_spill=OFF", "trusted_schema=OFF")

# Shared between files, so that forty packets compile each statement once.
_engine = sa.create_engine("sqlite://", poolclass=sa.NullPool)
_opening = threading.local()


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.resolve().as_uri()}?mode={mode}".replace("file://", "file:////", _is_shared(path)),
        uri=True,
        timeout=LOCK_WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )


def _is_shared(path: Path) -> bool:
    """SQLite takes no host in an address, so a Windows share goes into the path."""
    return path.resolve().drive.startswith("\\\\")


@sa.event.listens_for(_engine, "do_connect")
def _hand_over(*_: object) -> sqlite3.Connection:
    connection: sqlite3.Connection = _opening.connection
    return connection


class Database:
    def __init__(self, path: Path, mode: str = "rw") -> None:
        self.path = path
        self._lock = threading.RLock()
        self._current: Transaction | None = None
        with explained(path):
            self._raw = _opening.connection = connect(path, mode)
            try:
                for pragma in _PRAGMAS:
                    self._raw.execute(f"PRAGMA {pragma}")
            except sqlite3.Error:
                self._raw.close()
                raise
            self._connection = _engine.connect()

    @classmethod
    def create(cls, path: Path) -> "Database":
        database = cls(path, "rwc")
        with database.transaction(write=True) as tx:
            tx.connection.exec_driver_sql(f"PRAGMA application_id={APPLICATION_ID}")
            tx.connection.exec_driver_sql(f"PRAGMA user_version={FORMAT}")
            metadata.create_all(tx.connection, checkfirst=False)
            tx.connection.exec_driver_sql(CREATE_SEARCH)
        return database

    @classmethod
    def open(cls, path: Path, mode: str = "rw") -> "Database":
        """Opens a file of a format that this version knows. Any other is left untouched."""
        if not path.is_file():
            cause = "is a folder, not a project file" if path.is_dir() else "does not exist"
            raise AnnotatorError(f"{path} {cause}.")
        database = cls(path, mode)
        try:
            database._check_format()
        except AnnotatorError:
            database.close()
            raise
        return database

    def _check_format(self) -> None:
        name = self.path.name
        if self.pragma("application_id") != [APPLICATION_ID]:
            raise Foreign(f"{name} is not a MultiLing project or packet.")
        [version] = self.pragma("user_version")
        if version != FORMAT:
            raise AnnotatorError(
                f"{name} was made by a newer MultiLing Annotator (format {version}; this one "
                f"reads format {FORMAT}). Install the newer version to open it."
            )
        with distrusted(name), self.transaction() as tx:
            _ = tx.identity, tx.settings

    def pragma(self, name: str) -> list[object]:
        with self._lock, explained(self.path):
            return [row[0] for row in self._raw.execute(f"PRAGMA {name}")]

    def is_free(self) -> bool:
        with self._lock:
            self._raw.execute("PRAGMA busy_timeout=0")
            try:
                self._raw.execute("PRAGMA schema_version")
            except sqlite3.Error:
                return False
            finally:
                self._raw.execute(f"PRAGMA busy_timeout={LOCK_WAIT_SECONDS * 1000:.0f}")
            return True

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Transaction]:
        """One inside another joins it, so that one user action is one transaction."""
        with self._lock:
            if self._current:
                yield self._current
                return
            self._current = Transaction(self._connection)
            try:
                with explained(self.path), self._connection.begin():
                    self._raw.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield self._current
            finally:
                self._current = None
                # A commit that meets a lock leaves its transaction open.
                self._raw.rollback()

    @contextmanager
    def bulk(self) -> Iterator[Transaction]:
        """A write of any size in bounded memory. Once it overflows, it locks readers out."""
        with self._lock:
            self.pragma(f"cache_spill={_BULK_PAGES}")
            try:
                with self.transaction(write=True) as tx:
                    yield tx
            finally:
                self.pragma("cache_spill=OFF")

    def close(self) -> None:
        with self._lock:
            self._connection.close()


def copy_file(source: Path, target: Path, progress: Progress = quietly) -> None:
    """A consistent copy, made in steps so that saving can go on meanwhile."""

    def step(status: int, remaining: int, total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:
            reader.execute("PRAGMA user_version")  # fails plainly if the lock stays
        progress("Copying", 1 - remaining / max(total, 1))

    with explained(source), closing(connect(source)) as reader:
        reader.execute("PRAGMA schema_version")
        with explained(target), closing(connect(target, "rwc")) as writer:
            reader.backup(writer, pages=2048, progress=step, sleep=0.05)
