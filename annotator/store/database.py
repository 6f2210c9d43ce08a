"""An open SQLite file, and the one door for its transactions."""

import sqlite3
import stat
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from annotator.domain.errors import AnnotatorError, StorageError
from annotator.domain.interface import _
from annotator.domain.progress import Progress, quietly
from annotator.domain.sharing import is_held
from annotator.store import upgrades
from annotator.store.faults import (
    FOREIGN,
    Foreign,
    Locked,
    ReadOnly,
    damaged,
    distrusted,
    explained,
    gone,
)
from annotator.store.tables import APPLICATION_ID, CREATE_SEARCH, FORMAT, metadata
from annotator.store.transaction import Transaction

LOCK_WAIT_SECONDS = 0.5
_OWN_WAIT_SECONDS = 10
_GLANCE_SECONDS = 0.1
_PAGES_A_STEP = 256
_BULK_PAGES = 10_000  # 40 MB

# The rollback journal keeps the file whole at every moment; under WAL, a file that is e-mailed
# while open arrives without its latest work. Only EXTRA syncs the folder after a commit, and only
# fullfsync makes a Mac's drive write out its cache.
_PRAGMAS = (
    "foreign_keys=ON",
    "synchronous=EXTRA",
    "fullfsync=ON",
    "cache_spill=OFF",
    "trusted_schema=OFF",
)

# Shared between files, so that forty packets compile each statement once.
_engine = sa.create_engine("sqlite://", poolclass=sa.NullPool)
_opening = threading.local()
_busy: dict["Database", int] = {}  # the handles that are in a transaction, with their threads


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
def _hand_over(*_arguments: object) -> sqlite3.Connection:
    connection: sqlite3.Connection = _opening.connection
    return connection


def _look_at(path: Path) -> tuple[object, object]:
    """Which file the path leads to, and a mark of its last change."""
    try:
        status = path.stat()
    except OSError:
        return None, None
    return (status.st_dev, status.st_ino), (status.st_mtime_ns, status.st_ctime_ns, status.st_size)


def _owners(tx: Transaction) -> tuple[str, str]:
    return tx.identity.project_id, tx.identity.owner


class Database:
    def __init__(self, path: Path, mode: str = "rw") -> None:
        self.path = path
        self._lock = threading.RLock()
        self._current: Transaction | None = None
        self._mode, self._patience = mode, LOCK_WAIT_SECONDS
        self._inode, self._checked = _look_at(path)
        self._owners: tuple[str, str] | None = None
        self.written: set[type] = set()  # the records of which any were committed
        self.format = FORMAT
        self._scratch: TemporaryDirectory[str] | None = None  # holds the file, if it is a copy
        self._reopened = 0
        self._broken = self._was_locked = False
        self._was_held = is_held(path)  # then SQLite opens it only for reading, and for good
        # For the window, which must not stop while another program sits on the lock.
        self.reads_past_locks = False
        self._bystander: Database | None = None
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
        """Opens a file of this format or an earlier one, and changes neither."""
        try:
            if not stat.S_ISREG(path.stat().st_mode):
                raise AnnotatorError(_("{path} is a folder, not a project file.", path=path))
        except FileNotFoundError:
            raise AnnotatorError(_("{path} does not exist.", path=path)) from None
        except OSError as error:
            raise AnnotatorError(
                _("{path} cannot be read: {cause}.", path=path, cause=error.strerror)
            ) from error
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
            raise Foreign(_(FOREIGN, name=name))
        [version] = self.pragma("user_version")
        if not isinstance(version, int) or version < 1:
            raise damaged(name)
        if version > FORMAT:
            raise AnnotatorError(
                _(
                    "{name} was made by a newer MultiLing Annotator (format {theirs}; this one "
                    "reads format {ours}). Install the newer version to open it.",
                    name=name,
                    theirs=version,
                    ours=FORMAT,
                )
            )
        self.format = version
        with distrusted(name), self.transaction() as tx:
            if version == FORMAT:
                tx.settings  # noqa: B018
            self._owners = _owners(tx)

    @property
    def is_writable(self) -> bool:
        """Only a write tells, since it needs a journal beside the file. It is rolled back."""
        with self._lock:
            try:
                with explained(self.path):
                    self._raw.execute("BEGIN IMMEDIATE")
                    self._raw.execute(f"PRAGMA user_version={self.format}")
            except ReadOnly:
                return False
            finally:
                self._raw.rollback()
            return True

    def upgrade(self) -> None:
        with distrusted(self.path.name), self.transaction(write=True) as tx:
            upgrades.upgrade(tx.connection)
            tx.settings  # noqa: B018
        self.format = FORMAT

    def upgraded_copy(self) -> "Database":
        """A temporary copy in this format, which goes when it is closed."""
        with ExitStack() as on_error:
            scratch = TemporaryDirectory()
            on_error.enter_context(scratch)
            self.copy_to(target := Path(scratch.name, self.path.name))
            copy = on_error.enter_context(closing(Database.open(target)))
            copy.upgrade()
            copy._scratch = scratch
            on_error.pop_all()
        return copy

    def pragma(self, name: str) -> list[object]:
        with self._lock, explained(self.path):
            return [row[0] for row in self._raw.execute(f"PRAGMA {name}")]

    def vacuum(self) -> None:
        """Rewrites the file, so that nothing of a deleted row stays in its bytes."""
        with self._lock, explained(self.path):
            self._raw.execute("VACUUM")

    def wait_for_locks(self, seconds: float) -> None:
        with self._lock:
            self._patience = seconds
            self._raw.execute(f"PRAGMA busy_timeout={seconds * 1000:.0f}")

    def is_free(self, wait: float = 0) -> bool:
        with self._lock:
            usual = self._patience
            self.wait_for_locks(wait)
            try:
                self._raw.execute("PRAGMA schema_version")
            except sqlite3.Error:
                return False
            finally:
                self.wait_for_locks(usual)
            return True

    def version(self) -> object:
        with self._lock:
            self.is_in_place()
            return self._reopened, self.pragma("data_version")

    def is_in_place(self) -> bool:
        """Whether the path still leads to this project. A file that took its place is opened."""
        with self._lock:
            inode = _look_at(self.path)[0]
            released = self._was_held and not is_held(self.path)
            if self._owners and inode and (self._broken or released or inode != self._inode):
                self._reopen()
            return not self._owners or inode == self._inode

    def _reopen(self) -> None:
        """Sync tools replace a file by renaming, and a drive that comes back needs a new handle."""
        with suppress(AnnotatorError):
            other = Database.open(self.path, self._mode)
            if (other._owners, other.format) == (self._owners, self.format) and not self._current:
                self._raw, other._raw = other._raw, self._raw
                self._connection, other._connection = other._connection, self._connection
                self._inode, self._broken, self._was_held = other._inode, False, other._was_held
                self._bystander, other._bystander = None, self._bystander
                self._reopened += 1
                self.wait_for_locks(self._patience)
            other.close()

    def _reader(self) -> "Database":
        """A lock that lasts, with no journal to roll back, guards a file that is at rest."""
        if not self.reads_past_locks:
            return self
        self._was_locked = not self.is_free(0 if self._was_locked else _GLANCE_SECONDS)
        if self._was_locked:
            with suppress(StorageError):
                # It stays open, because closing it would drop this process's locks on the file.
                self._bystander = self._bystander or Database(self.path, "ro&nolock=1")
                if self._bystander.is_free():
                    return self._bystander
        return self

    def _begin(self, door: "Database", tx: Transaction, write: bool) -> None:
        """SQLite trusts its cache if a file that was written over this one has as many commits."""
        mark = _look_at(self.path)[1]
        if changed := mark != self._checked:
            door._raw.execute("PRAGMA shrink_memory")
        door._raw.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        if changed and self._owners and _owners(tx) != self._owners:
            raise gone(self.path)
        self._checked = mark

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Transaction]:
        """One inside another joins it, so that one user action is one transaction."""
        with self._lock:
            if self._current:
                yield self._current
                return
            if not self.is_in_place() and write:
                raise gone(self.path)
            door = self if write else self._reader()
            self._current = Transaction(door._connection)
            try:
                with explained(self.path), door._connection.begin():
                    _busy[self] = threading.get_ident()
                    self._bear_with_own_jobs()
                    self._begin(door, self._current, write)
                    yield self._current
                    self._bear_with_own_jobs()
                self.written |= self._current.written
            except StorageError as error:
                self._broken = not isinstance(error, Locked)
                raise
            finally:
                self._current = None
                # A commit that meets a lock leaves its transaction open.
                door._raw.rollback()
                _busy.pop(self, None)
                if self._patience == _OWN_WAIT_SECONDS:
                    self.wait_for_locks(LOCK_WAIT_SECONDS)

    def _bear_with_own_jobs(self) -> None:
        """Another program may hold a lock for ever, but a job of this one will soon let go."""
        thread = threading.get_ident()
        own = (it._inode for it, other in _busy.copy().items() if other != thread)
        if self._patience == LOCK_WAIT_SECONDS and self._inode in own:
            self.wait_for_locks(_OWN_WAIT_SECONDS)

    @contextmanager
    def bulk(self) -> Iterator[Transaction]:
        """A write of any size in bounded memory. Once it overflows, it locks readers out."""
        with self._lock:
            [usual] = self.pragma("cache_size")
            self.pragma(f"cache_size={_BULK_PAGES}")
            self.pragma(f"cache_spill={_BULK_PAGES}")
            try:
                with self.transaction(write=True) as tx:
                    yield tx
            finally:
                self.pragma("cache_spill=OFF")
                self.pragma(f"cache_size={usual}")

    def copy_to(self, target: Path, progress: Progress = quietly) -> None:
        """A consistent copy, made in steps. Writes through this handle go on between them."""
        with self._lock:
            with suppress(Locked), self.transaction():
                pass  # makes sure that the file is still this project
            own, source = self._raw, self._reader()._raw
            moving = time.monotonic()

            def step(status: int, remaining: int, total: int) -> None:
                nonlocal moving
                self._lock.release()
                try:
                    progress(_("Copying"), 1 - remaining / max(total, 1))
                    time.sleep(0.001)
                finally:
                    self._lock.acquire()
                if self._raw is not own:
                    raise StorageError(
                        _("{name} changed while it was being copied.", name=self.path.name)
                    )
                if status != sqlite3.SQLITE_BUSY:
                    moving = time.monotonic()
                elif time.monotonic() - moving > LOCK_WAIT_SECONDS:
                    with explained(self.path):
                        source.execute("PRAGMA user_version")  # fails plainly if the lock stays

            with explained(target), closing(connect(target, "rwc")) as writer:
                # The caller flushes the copy. Doing it here would hold saving up.
                writer.execute("PRAGMA synchronous=OFF")
                writer.execute("PRAGMA journal_mode=OFF")
                source.backup(writer, pages=_PAGES_A_STEP, progress=step, sleep=0)

    def close(self) -> None:
        with self._lock:
            self._connection.close()
            if self._bystander:
                self._bystander.close()
            if self._scratch:
                self._scratch.cleanup()


def copy_file(source: Path, target: Path, progress: Progress = quietly) -> None:
    with closing(Database(source)) as database:
        database.pragma("schema_version")
        database.copy_to(target, progress)
