"""Users' word vector files: word2vec, GloVe and fastText, plain or compressed."""

import bz2
import gzip
import itertools
import re
import struct
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, cast

import numpy as np
from numpy.typing import NDArray

from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress, quietly
from annotator.domain.wording import shortened

MOST_WORDS = 10_000_000
MOST_DIMENSIONS = 4096
_LONGEST_LINE = MOST_DIMENSIONS * 32
_FASTTEXT_MAGIC = struct.pack("<i", 793712314)
_FASTTEXT_HEADER = struct.Struct("<8xi52xi24x")  # the dimensions and the number of words
_FASTTEXT_AFTER_WORD = 9  # bytes for its count and its type
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_HEADER = re.compile(rb"\s*(\d{1,18})[ \t]+(\d{1,18})\s*")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_FORMATS = "Choose a word2vec, GloVe or fastText file (.txt, .vec, .bin, also as .gz or .bz2)."

Entry = tuple[str, NDArray[np.float32]]


def read_vectors(path: Path, progress: Progress = quietly) -> Iterator[Entry]:
    """Each word with its vector, in the file's order. The content tells the format."""
    try:
        with path.open("rb") as raw, _unpacked(raw, path) as file:
            size = path.stat().st_size
            start = file.read(_LONGEST_LINE)
            file.seek(0)
            entries = _reader(path, start)(path, file, progress)
            for number, entry in enumerate(entries):
                if number % 2000 == 0:
                    progress(f"Converting {path.name}", raw.tell() / size or None)
                yield entry
    except (EOFError, zlib.error) as error:
        raise _incomplete(path) from error
    except OSError as error:
        raise AnnotatorError(f"{path.name} cannot be read: {error.strerror or error}.") from error


def _unpacked(raw: IO[bytes], path: Path) -> IO[bytes]:
    if path.suffix.lower() == ".gz":
        return cast(IO[bytes], gzip.open(raw))
    return bz2.open(raw) if path.suffix.lower() == ".bz2" else raw


def _reader(path: Path, start: bytes) -> Callable[[Path, IO[bytes], Progress], Iterator[Entry]]:
    if start.startswith(_FASTTEXT_MAGIC):
        return _fasttext_model
    if start.startswith(b"\x80"):
        raise AnnotatorError(
            f"{path.name} is a Python pickle, which could run code when opened. "
            "Export the vectors with gensim's save_word2vec_format and add that file."
        )
    if start.startswith(b"PK\x03\x04"):
        raise AnnotatorError(f"{path.name} is a zip. Unpack it and add the vector file inside.")
    first, _, rest = start.partition(b"\n")
    if _HEADER.fullmatch(first) and _CONTROL.search(rest[:4096]):
        return _binary
    return _text


def _text(path: Path, file: IO[bytes], progress: Progress) -> Iterator[Entry]:
    # Not gensim's reader: it spreads a row that was cut after one number over the whole vector,
    # and drops the last words of a file that has blank lines.
    lines = _lines(path, file)
    first = next(lines, None)
    if first is None:
        raise AnnotatorError(f"{path.name} is empty. {_FORMATS}")
    if header := _HEADER.fullmatch(first[1]):
        promised, dimensions = int(header[1]), int(header[2])
    else:
        promised, dimensions = None, len(first[1].split()) - 1
        lines = itertools.chain([first], lines)
    _check_size(path, promised or 0, dimensions)
    count = 0
    for count, (number, line) in enumerate(lines, 1):
        _check_size(path, count, dimensions)
        yield _row(path, number, line, dimensions)
    if promised not in (None, count):
        raise AnnotatorError(
            f"{path.name} announces {promised:,} words in its first line, but holds {count:,}. "
            "It may be incomplete: download it again."
        )


def _lines(path: Path, file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 1):
        if len(line) == _LONGEST_LINE:
            raise AnnotatorError(f"{path.name}, line {number:,} is too long. {_FORMATS}")
        if content := line.removeprefix(_BYTE_ORDER_MARK).rstrip():
            yield number, content


def _row(path: Path, number: int, line: bytes, dimensions: int) -> Entry:
    word, *numbers = line.rsplit(None, dimensions)
    try:
        vector = np.array(numbers, np.float64)
        if len(vector) == dimensions and not _ends_in_number(word):
            return word.decode().strip(), _finite(path, f"line {number:,}", vector)
    except UnicodeDecodeError as error:
        raise AnnotatorError(f"{path.name}, line {number:,} is not UTF-8 text.") from error
    except ValueError:
        pass
    shown = shortened(line.decode(errors="replace"), 30)
    raise AnnotatorError(
        f'{path.name}, line {number:,}: "{shown}" is not a word and {dimensions} numbers. '
        "The file is incomplete, or holds no word vectors."
    )


def _ends_in_number(word: bytes) -> bool:
    """A "word" may hold spaces, as in GloVe's files, but a decimal there is a number too many."""
    return bool(re.search(rb"\s-?\d+\.\d+(e-?\d+)?$", word))


def _binary(path: Path, file: IO[bytes], progress: Progress) -> Iterator[Entry]:
    from gensim.models import KeyedVectors

    count, dimensions = map(int, file.readline().split())
    _check_size(path, count, dimensions)

    class Watched(KeyedVectors):  # type: ignore[misc]
        def add_vector(self, key: str, vector: Any) -> Any:
            if self.next_index % 5000 == 0:
                progress(f"Reading {path.name}", self.next_index / count)
            return super().add_vector(key, vector)

    # The word2vec tool cuts long words in the middle of a character. They match no token.
    return _through_gensim(
        path, lambda name: Watched.load_word2vec_format(name, binary=True, unicode_errors="replace")
    )


def _fasttext_model(path: Path, file: IO[bytes], progress: Progress) -> Iterator[Entry]:
    from gensim.models.fasttext import load_facebook_vectors

    header = file.read(_FASTTEXT_HEADER.size)
    if len(header) < _FASTTEXT_HEADER.size:
        raise _incomplete(path)
    dimensions, count = _FASTTEXT_HEADER.unpack(header)
    _check_size(path, count, dimensions)
    # gensim never returns from a file that ends inside a word, so the word list is walked first.
    for number in range(count):
        if number % 50_000 == 0:
            progress(f"Reading {path.name}", None)
        while (byte := file.read(1)) != b"\0":
            if not byte:
                raise _incomplete(path)
        file.read(_FASTTEXT_AFTER_WORD)
    return _through_gensim(path, load_facebook_vectors)


def _through_gensim(path: Path, load: Callable[[str], Any]) -> Iterator[Entry]:
    try:
        # An absolute path, since gensim would take a name like "http:..." for an address.
        loaded = load(str(path.absolute()))
    except MemoryError as error:
        raise AnnotatorError(f"{path.name} does not fit in this computer's memory.") from error
    except NotImplementedError as error:
        raise AnnotatorError(f"{path.name} is a classifier, not a set of word vectors.") from error
    except (AssertionError, ValueError, struct.error) as error:
        raise _incomplete(path) from error
    for word, vector in zip(loaded.index_to_key, loaded.vectors, strict=False):
        yield word, _finite(path, f'"{word}"', vector)


def _finite(path: Path, place: str, vector: NDArray[Any]) -> NDArray[np.float32]:
    if not np.abs(vector).max() < 1e18:
        raise AnnotatorError(f"{path.name}, {place}: a value is not a usable number.")
    return vector.astype(np.float32)


def _check_size(path: Path, words: int, dimensions: int) -> None:
    if dimensions < 2:
        raise AnnotatorError(
            f"{path.name} does not begin with a word and its numbers, between spaces. {_FORMATS}"
        )
    if words > MOST_WORDS or dimensions > MOST_DIMENSIONS:
        raise AnnotatorError(
            f"{path.name} is too large: the limits are {MOST_WORDS:,} words and "
            f"{MOST_DIMENSIONS:,} numbers a word."
        )


def _incomplete(path: Path) -> AnnotatorError:
    return AnnotatorError(f"{path.name} is incomplete or damaged. Download it again.")
