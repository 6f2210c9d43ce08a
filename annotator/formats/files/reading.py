"""The files that a user hands over, whether loose, in folders or in zips."""

import gzip
import io
import lzma
import os
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, TypeVar

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError
from annotator.domain.wording import counted, listed
from annotator.text.decoding import decode, encoding_of, usual_name

T = TypeVar("T")

_LITTER = {"__MACOSX", ".DS_Store", ".git", "Thumbs.db", "desktop.ini"}
_STRETCH = 4 * limits.MEGABYTE
_UTF_8_NAME = 0x800
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError)


@dataclass(frozen=True)
class InputFile:
    name: str  # for messages
    parts: tuple[str, ...]  # its path inside the folder or zip that was given
    size: int
    opener: Callable[[], IO[bytes]] = field(repr=False, compare=False)
    above: tuple[str, ...] = ()  # the path of that folder or zip
    # What its readers guessed or passed over, for the import's report.
    remarks: list[str] = field(default_factory=list, repr=False, compare=False)
    encoding: str = ""  # as the user gave it, in case the file is not in Unicode
    _kept: dict[object, Any] = field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def of(cls, name: str, data: bytes) -> "InputFile":
        """Bytes in memory, as if they were the file at this relative path."""
        return cls(name, tuple(name.split("/")), len(data), partial(io.BytesIO, data))

    @property
    def suffix(self) -> str:
        """In lower case and with its dot, such as ".csv"."""
        return PurePosixPath(self.parts[-1]).suffix.lower()

    @property
    def hidden(self) -> bool:
        return any(part.startswith(".") for part in self.parts)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with _reading(self.name), self.opener() as stream:
            yield stream

    def read(self, limit: int = limits.MAX_FILE_BYTES) -> bytes:
        limits.check_size(self.size, limit, self.name)
        with self.open() as stream:
            return stream.read(self.size + 1)

    def kept(self, key: object, make: Callable[[], T]) -> T:
        """Recognising, previewing and importing look at the same file, which is parsed once."""
        if (key, self.encoding) not in self._kept:
            self._kept[key, self.encoding] = make()
        made: T = self._kept[key, self.encoding]
        return made

    def codec(self, limit: int = limits.MAX_FILE_BYTES) -> str:
        found = self.kept(
            "codec", lambda: encoding_of(self._telling(limit), self.name, self.encoding)
        )
        if not found.startswith("utf"):
            self.remarks.append(f"Not UTF-8, so read as {usual_name(found)}")
        return found

    def _telling(self, limit: int) -> bytes:
        """All of a small file. Of a large one, the first stretch that is not plain ASCII."""
        limits.check_size(self.size, limit, self.name)
        with self.open() as stream:
            first = piece = stream.read(_STRETCH) + stream.readline(_STRETCH)
            while piece and piece.isascii():
                piece = stream.read(_STRETCH) + stream.readline(_STRETCH)
        return piece or first

    def text(self, limit: int = limits.MAX_FILE_BYTES, codec: str = "") -> str:
        return decode(self.read(limit), self.name, codec or self.codec(limit))

    def lines(self) -> Generator[str]:
        """With their ends. The text is never held whole."""
        codec = self.codec()
        with self.open() as stream, io.TextIOWrapper(stream, codec) as lines:
            try:
                yield next(lines, "").removeprefix("\ufeff")
                yield from lines
            except UnicodeError:
                self.text()  # says where
                raise

    def prose(self, codec: str = "") -> str:
        """The file as one article or summary."""
        return limits.checked_text(self.text(limits.MAX_PAGE_BYTES, codec), self.name)


def collect(paths: Iterable[Path | str], encoding: str = "") -> list[InputFile]:
    """Every file at or under the paths, in a fixed order. Nothing is unpacked to disk."""
    collector = _Collector()
    for path in map(Path, paths):
        for source in _on_disk(path):
            collector.add(source, given=source.name == _printable(str(path)))
    return [replace(source, encoding=encoding) for source in collector.sources]


def remarks_on(sources: Iterable[InputFile]) -> list[str]:
    """What reading the files guessed or passed over, one line for each kind."""
    files = defaultdict(list)
    for source in sources:
        for remark in dict.fromkeys(source.remarks):
            files[remark].append("/".join(source.parts[-3:]))
    return [
        f"{remark} ({counted(len(names), 'file')}): {listed(names, 4)}."
        for remark, names in files.items()
    ]


def office_file(source: InputFile, kind: str) -> IO[bytes]:
    """An XLSX, ODS or DOCX file, which is a zip, once it is known to unpack within the limit."""
    data = io.BytesIO(source.read())
    try:
        with zipfile.ZipFile(data) as archive:
            size = sum(entry.file_size for entry in archive.infolist())
    except (*_ZIP_FAULTS, ValueError) as error:
        raise AnnotatorError(
            f"{source.name} is not {kind}, or it is damaged or has a password."
        ) from error
    limits.check_size(size, limits.MAX_FILE_BYTES, f"{source.name}, once unpacked,")
    return data


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise AnnotatorError(f"{name} does not exist.") from error
    except OSError as error:
        raise AnnotatorError(f"{name} cannot be read: {error.strerror or error}.") from error
    except _ZIP_FAULTS as error:
        raise AnnotatorError(f"{name} is damaged or incomplete: {error}.") from error


def _printable(name: str) -> str:
    """A file's name need not be valid Unicode, and macOS splits the accents off its letters."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _entry_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    name = entry.filename
    if not entry.flag_bits & _UTF_8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _printable(name).replace("\\", "/")


def _is_litter(name: str) -> bool:
    return name in _LITTER or name.startswith(("._", "~$"))


def _on_disk(path: Path) -> Iterator[InputFile]:
    with _reading(_printable(str(path))):
        path.stat()
        if not (path.is_dir() or path.is_file()):
            raise AnnotatorError(f"{path} is neither a file nor a folder.")
        root = path if path.is_dir() else path.parent
        above = tuple(map(_printable, root.resolve().parts[1:]))
        for file in _walk(path) if path.is_dir() else [path]:
            parts = tuple(map(_printable, file.relative_to(root).parts))
            opener = partial(_open_file, file)
            yield InputFile(_printable(str(file)), parts, file.stat().st_size, opener, above)


def _walk(folder: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        with _reading(error.filename):
            raise error

    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = sorted(name for name in folders if not _is_litter(name))
        files = (Path(parent, name) for name in sorted(names) if not _is_litter(name))
        yield from filter(Path.is_file, files)


class _Collector:
    """Opens zips, and counts files and unpacked bytes over the whole import."""

    def __init__(self) -> None:
        self.sources: list[InputFile] = []
        self._files = 0
        self._unpacked = 0

    def add(self, source: InputFile, given: bool = False, depth: int = 0) -> None:
        self._files += 1
        if self._files > limits.MAX_FILES:
            raise AnnotatorError(
                f"{source.name}: an import holds at most {limits.MAX_FILES:,} files."
            )
        if source.suffix == ".gz" and not source.parts[-1].lower().endswith(".tar.gz"):
            self.sources.append(self._unpacked_file(source))
        elif source.suffix != ".zip":
            self.sources.append(source)
        elif depth == limits.MAX_ZIP_DEPTH:
            raise AnnotatorError(f"{source.name}: zips nest at most {limits.MAX_ZIP_DEPTH} deep.")
        else:
            for member in self._members(source, given):
                self.add(member, depth=depth + 1)

    def _unpacked_file(self, source: InputFile) -> InputFile:
        """Only unpacking tells a gzip file's true size."""
        size, opener = 0, partial(_open_gzip, source)
        with _reading(source.name), opener() as stream:
            while piece := stream.read(limits.MEGABYTE):
                size += len(piece)
                limits.check_size(size, limits.MAX_FILE_BYTES, f"{source.name}, once unpacked,")
        self._count(size, source)
        parts = (*source.parts[:-1], source.parts[-1][: -len(".gz")])
        return replace(source, parts=parts, size=size, opener=opener)

    def _count(self, size: int, source: InputFile) -> None:
        self._unpacked += size
        place = f"{source.name}, once unpacked,"
        limits.check_size(self._unpacked, limits.MAX_UNPACKED_BYTES, place)

    def _members(self, source: InputFile, given: bool) -> Iterator[InputFile]:
        archive = _archive(source)
        entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
        self._count(sum(entry.file_size for entry in entries), source)
        folder = (*source.parts[:-1], source.parts[-1][: -len(".zip")])
        above, inside = ((*source.above, *folder), ()) if given else (source.above, folder)
        for entry in entries:
            path = _entry_name(entry)
            parts = [part for part in path.split("/") if part not in ("", ".", "..")]
            if path.endswith("/") or not parts or any(map(_is_litter, parts)):
                continue
            if entry.flag_bits & 1:
                raise AnnotatorError(f"{source.name} has a password. Unpack it first.")
            name = "/".join([source.name, *parts])
            opener = partial(_open_member, archive, entry)
            yield InputFile(name, (*inside, *parts), entry.file_size, opener, above)


def _archive(source: InputFile) -> zipfile.ZipFile:
    """Held in memory, so that no file stays open, and locked, after the import."""
    try:
        return zipfile.ZipFile(io.BytesIO(source.read()))
    except (*_ZIP_FAULTS, ValueError) as error:
        raise AnnotatorError(f"{source.name} is not a zip file, or it is damaged.") from error


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def _open_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return archive.open(entry)
    except (ValueError, OverflowError) as error:
        raise zipfile.BadZipFile("its entry in the zip is wrong") from error


def _open_gzip(source: InputFile) -> IO[bytes]:
    return io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(source.read())))
