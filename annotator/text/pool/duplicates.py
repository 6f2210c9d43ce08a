"""Articles that are copies of one another, found by MinHash over runs of three words."""

from collections.abc import Mapping
from functools import cache, lru_cache
from hashlib import shake_128
from itertools import chain
from typing import TYPE_CHECKING, TypeVar
from zlib import crc32

from annotator.text.search import fold
from annotator.text.tokens import tokens

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Id = TypeVar("Id")

# Fingerprints are stored in project files: a change to them needs an upgrade step.
_HASHES = 64
_RUN = 3
_BLOCK = 4096
_BAND_BYTES = 8
_LEAST_SHARED = 0.6
_MOST_IN_BUCKET = 8  # keeps the cost linear when many articles share boilerplate


def fingerprint(text: str) -> bytes:
    """128 bytes, or none for a text without words."""
    import numpy as np

    hashes = chain.from_iterable(map(_word_hashes, text.split()))
    words = np.fromiter(hashes, np.uint64)
    if not len(words):
        return b""
    factors = _odd_factors()
    runs = np.convolve(words, factors[:_RUN], "valid" if len(words) >= _RUN else "full")
    runs ^= runs >> np.uint64(32)
    lowest = [
        np.multiply.outer(runs[start : start + _BLOCK], factors).min(axis=0)
        for start in range(0, len(runs), _BLOCK)
    ]
    return bytes((np.min(lowest, axis=0) >> np.uint64(24)).astype("<u2").tobytes())


def near_duplicates(fingerprints: Mapping[Id, bytes]) -> dict[Id, Id]:
    """Each copy with the earlier article that it repeats, which is never a copy itself."""
    buckets: dict[bytes, tuple[Id, ...]] = {}
    copies: dict[Id, Id] = {}
    for article, mark in fingerprints.items():
        bands = [mark[start : start + _BAND_BYTES] for start in range(0, len(mark), _BAND_BYTES)]
        candidates = dict.fromkeys(other for band in bands for other in buckets.get(band, ()))
        shares = {other: _shared(mark, fingerprints[other]) for other in candidates}
        if shares and max(shares.values()) >= _LEAST_SHARED:
            copies[article] = max(shares, key=shares.__getitem__)
            continue
        for band in bands:
            buckets[band] = (*buckets.get(band, ()), article)[-_MOST_IN_BUCKET:]
    return copies


def _shared(one: bytes, other: bytes) -> float:
    pairs = zip(memoryview(one).cast("H"), memoryview(other).cast("H"), strict=True)
    return sum(first == second for first, second in pairs) / _HASHES


def _word_hashes(piece: str) -> tuple[int, ...]:
    # Text without spaces comes in long pieces that never recur.
    return _remembered_hashes(piece) if len(piece) < 30 else _hashes(piece)


def _hashes(piece: str) -> tuple[int, ...]:
    return tuple(crc32(word.encode()) for word in tokens(fold(piece)))


_remembered_hashes = lru_cache(maxsize=50_000)(_hashes)


@cache
def _odd_factors() -> "NDArray[np.uint64]":
    import numpy as np

    noise = shake_128(b"fingerprint").digest(8 * _HASHES)
    return np.asarray(np.frombuffer(noise, "<u8") | 1, np.uint64)
