"""Writing files: whole or not at all, and never over another file unasked."""

import hashlib
import io
import os
import secrets
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import regex

from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress, quietly

_FORBIDDEN = regex.compile(r'[<>:"/\\|?*\p{Cc}\p{Cs}\p{Bidi_Control}]|^[.=+@\s-]|[.\s]\Z')
_DEVICE = regex.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])\s*(\.|$)")
_LONGEST_NAME_BYTES = 100


class AlreadyExists(AnnotatorError):
    """The target is there, and the user has not asked to replace it."""


def safe_name(text: str) -> str:
    """A file name like the text that is harmless on Linux, Windows and macOS."""
    name = _FORBIDDEN.sub("_", text) or "_"
    if _DEVICE.match(name):
        name = f"_{name}"
    if len(encoded := name.encode()) > _LONGEST_NAME_BYTES:
        start = encoded[: _LONGEST_NAME_BYTES - 9].decode(errors="ignore")
        name = f"{start}-{hashlib.sha256(encoded).hexdigest()[:8]}"
    return name


@contextmanager
def replacing(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Yields a path where nothing is yet. The file written there moves to `path` on success."""
    with _writing(path):
        if path.is_dir():
            raise AnnotatorError(f"{path} is a folder. Give a file's name.")
        _check_free(path, overwrite)
        with _workspace(path.parent) as workspace:
            temporary = workspace / path.name
            yield temporary
            with temporary.open("rb+") as written:
                os.fsync(written.fileno())
            _check_free(path, overwrite)
            temporary.replace(path)


def write_file(path: Path, data: bytes, overwrite: bool = False) -> None:
    with replacing(path, overwrite) as temporary:
        temporary.write_bytes(data)


def write_tree(
    path: Path, files: Mapping[str, bytes], overwrite: bool = False, progress: Progress = quietly
) -> None:
    """Writes a zip if the name ends in .zip, else a folder, whose other files are kept."""
    for name in files:
        if "\\" in name or ":" in name or {"", ".", ".."} & set(name.split("/")):
            raise AnnotatorError(f'"{name}" cannot be the name of a file inside {path}.')
    if path.suffix.lower() == ".zip":
        with replacing(path, overwrite) as temporary:
            temporary.write_bytes(zipped(files, progress))
    else:
        with _writing(path):
            _write_folder(path, files, overwrite, progress)


def zipped(files: Mapping[str, bytes], progress: Progress = quietly) -> bytes:
    """A zip whose bytes do not depend on the clock or the platform."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in _reported(files, progress):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _reported(files: Mapping[str, bytes], progress: Progress) -> Iterator[str]:
    for done, name in enumerate(sorted(files)):
        progress("Writing files", done / len(files))
        yield name


def _write_folder(
    path: Path, files: Mapping[str, bytes], overwrite: bool, progress: Progress
) -> None:
    existing = path.exists()
    if existing and not path.is_dir():
        raise AnnotatorError(f"{path} is a file. Give a folder's name, or one that ends in .zip.")
    if existing and any(path.iterdir()):
        _check_free(path, overwrite)
    with _workspace(path if existing else path.parent) as workspace:
        new = workspace / "new"
        new.mkdir()
        for name in _reported(files, progress):
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(files[name])
        if existing:
            _move_in(new, path, workspace, sorted(files))
        else:
            new.rename(path)


def _move_in(new: Path, folder: Path, aside: Path, names: list[str]) -> None:
    """Moves files into a folder that is in use, and puts everything back if one move fails."""
    with ExitStack() as undo:
        for number, name in enumerate(names):
            target = folder / name
            if target.is_dir():
                raise AnnotatorError(f"{target} is a folder, where a file must be written.")
            for parent in reversed(Path(name).parents):
                if not (folder / parent).exists():
                    (folder / parent).mkdir()
                    undo.callback((folder / parent).rmdir)
            if target.exists():
                undo.callback(target.rename(aside / str(number)).replace, target)
            (new / name).rename(target)
            undo.callback(target.unlink)
        undo.pop_all()


def _check_free(path: Path, overwrite: bool) -> None:
    if not overwrite and os.path.lexists(path):
        raise AlreadyExists(f"{path} already exists. Choose another name, or ask to replace it.")


@contextmanager
def _workspace(parent: Path) -> Iterator[Path]:
    """A folder on the target's drive, so that the last step is a rename."""
    folder = parent / f".unfinished-{secrets.token_hex(4)}"
    folder.mkdir()
    try:
        yield folder
    finally:
        with suppress(OSError):
            shutil.rmtree(folder)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        missing = isinstance(error, FileNotFoundError) and not path.parent.exists()
        cause = f"the folder {path.parent} does not exist" if missing else error.strerror or error
        raise AnnotatorError(f"{path} cannot be written: {cause}.") from error
