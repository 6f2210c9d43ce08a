"""Real faults: locks, full disks, read-only folders, dead drives and damaged pages."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

PAGE = 4096
NOBODY = 65534

_HOLDER = """
import sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.executescript(sys.argv[2])
print(flush=True)
sys.stdin.read()
"""
LOCKS = {"shared": "BEGIN; SELECT count(*) FROM slots;", "exclusive": "BEGIN EXCLUSIVE;"}

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the fault is made Linux's way")
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="only Windows has the fault")


@contextmanager
def held(path, share=1):
    """As Excel and sync tools open a file on Windows: others may only read, or with 0 nothing."""
    import _winapi

    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, share, 0, 3, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


@contextmanager
def locked(path, kind):
    """Another process holds the file's lock."""
    command = [sys.executable, "-S", "-c", _HOLDER, path, LOCKS[kind]]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline()
        yield


@contextmanager
def files_limited_to(size):
    """To this process, the disk is full at that size. It holds for root too."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(folder):
    """Root ignores permissions, so it becomes an ordinary user meanwhile."""
    user = os.geteuid()
    folder.chmod(0o555)
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o777)


def pull_drive(path):
    """The file's folder goes, and its open handles fail for good. Returns where it went."""
    dead = os.open(os.devnull, os.O_WRONLY)
    for handle in list(Path("/proc/self/fd").iterdir()):
        with suppress(OSError):
            if handle.readlink() == path:
                os.dup2(dead, int(handle.name))
    os.close(dead)
    return path.parent.rename(path.parent.with_name("pulled out"))


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def root_page(path, table):
    return sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)[0][0]


def overwrite_page(path, number, filler=bytes(PAGE)):
    with path.open("rb+") as file:
        file.seek((number - 1) * PAGE)
        file.write(filler)


def wipe_table(path, table):
    """Destroys the page through which SQLite reaches all of a table's rows."""
    overwrite_page(path, root_page(path, table))
