"""Finds revisions in a file's raw pages, for when SQLite has lost the way to them.

A revision's id is its checksum, so nothing else can pass for one. The layout is that of
https://www.sqlite.org/fileformat.html.
"""

import mmap
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

import msgspec

from annotator.domain.work import Revision

_PAGE = 4096  # SQLite's default, which no project changes
_TABLE_LEAF = 13
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8)
_FIELDS = [field.name for field in fields(Revision)]


def carved_revisions(path: Path) -> list[Revision]:
    if not path.stat().st_size:
        return []
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        found = []
        for cell in _cells(data):
            with suppress(LookupError, TypeError, ValueError):
                row = dict(zip(_FIELDS, _values(_payload(data, cell)), strict=True))
                row["parents"] = msgspec.json.decode(str(row["parents"]))
                found.append(msgspec.convert(row, Revision, strict=False))
    return [revision for revision in found if revision.id == revision.true_id]


def _cells(data: mmap.mmap) -> Iterator[int]:
    for page in range(_PAGE, len(data), _PAGE):
        if data[page] == _TABLE_LEAF:
            count = min(int.from_bytes(data[page + 3 : page + 5]), _PAGE // 4)
            for pointer in range(page + 8, page + 8 + 2 * count, 2):
                yield page + int.from_bytes(data[pointer : pointer + 2])


def _varint(data: mmap.mmap | bytes, at: int) -> tuple[int, int]:
    """The number, and where the next thing starts."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("too large for a size or a row's number")


def _payload(data: mmap.mmap, cell: int) -> bytes:
    size, at = _varint(data, cell)
    _, at = _varint(data, at)
    if size > len(data) or data[at] > 3 * len(_FIELDS):
        raise ValueError("not a revision")
    most, least = _PAGE - 35, (_PAGE - 12) * 32 // 255 - 23
    local = size if size <= most else least + (size - least) % (_PAGE - 4)
    local = local if local <= most else least
    pieces, link = [data[at : at + local]], at + local
    for _ in range(local, size, _PAGE - 4):
        if not 0 < (link := (int.from_bytes(data[link : link + 4]) - 1) * _PAGE) < len(data):
            raise ValueError("the rest is lost")
        pieces.append(data[link + 4 : link + _PAGE])
    return b"".join(pieces)[:size]


def _values(record: bytes) -> Iterator[int | str]:
    """A revision holds only integers and texts."""
    header_size, at = _varint(record, 0)
    start = header_size
    while at < header_size:
        kind, at = _varint(record, at)
        if kind in (8, 9):
            yield kind - 8
            continue
        size = (kind - 13) // 2 if kind >= 13 else _INTEGER_BYTES[kind]
        value, start = record[start : start + size], start + size
        yield value.decode() if kind >= 13 else int.from_bytes(value, signed=True)
