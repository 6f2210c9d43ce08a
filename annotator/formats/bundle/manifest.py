"""The list of an export's files, with its format and their checksums."""

import hashlib
from pathlib import Path

import msgspec

from annotator import __version__
from annotator.domain import limits
from annotator.domain.errors import AnnotatorError
from annotator.formats.files.output import Files, pieces
from annotator.formats.files.reading import InputFile, collect

MANIFEST = "manifest.json"
VERSION = 2
_PREFIX = "multiling-annotator/"


class Heading(msgspec.Struct):
    """All that a later version's manifest is bound to keep."""

    format: str
    version: int


class Manifest(Heading):
    sha256: dict[str, str]
    made_with: str = ""


def pretty_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"


def with_manifest(kind: str, files: Files) -> Files:
    sums = {}
    for name in sorted(files):
        checksum = hashlib.sha256()
        for piece in pieces(files[name]):
            checksum.update(piece)
        sums[name] = checksum.hexdigest()
    manifest = Manifest(_PREFIX + kind, VERSION, sums, f"MultiLing Annotator {__version__}")
    return {**files, MANIFEST: pretty_json(manifest)}


def _text(source: InputFile) -> str:
    return source.text()


def kind_of(source: InputFile) -> str:
    """Such as "bundle". Empty for a damaged manifest, or another program's."""
    try:
        name = msgspec.json.decode(_text(source), type=Heading).format
    except (msgspec.MsgspecError, RecursionError, AnnotatorError):
        return ""
    return name.removeprefix(_PREFIX) if name.startswith(_PREFIX) else ""


def read_manifest(source: InputFile) -> Manifest:
    text = _text(source)
    try:
        version = msgspec.json.decode(text, type=Heading).version
        if version > VERSION:
            raise AnnotatorError(
                f"{source.name}: this bundle was made by a newer MultiLing Annotator (format "
                f"{version}; this one reads format {VERSION}). Install the newer version to "
                "import it."
            )
        return msgspec.json.decode(text, type=Manifest)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise AnnotatorError(f"{source.name} is damaged: {error}.") from error


def verified(source: InputFile, checksum: str) -> bytes | None:
    """The file's bytes, or None if it has changed. Git on Windows may change line ends."""
    data = source.read(limits.MAX_UNPACKED_BYTES)
    if hashlib.sha256(data).hexdigest() == checksum:
        return data
    data = data.replace(b"\r\n", b"\n")
    return data if hashlib.sha256(data).hexdigest() == checksum else None


def earlier_files(folder: Path) -> list[str]:
    """What an earlier export wrote into the folder, if there was one."""
    if not (folder / MANIFEST).is_file():
        return []
    [source] = collect([folder / MANIFEST])
    return [MANIFEST, *read_manifest(source).sha256] if kind_of(source) else []
