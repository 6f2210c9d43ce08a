"""Writing files: whole or not at all, and never over another file unasked."""

import hashlib
import os
import secrets
import shutil
import sys
import zipfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

import regex

from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import _
from annotator.domain.progress import Progress, quietly
from annotator.domain.sharing import is_held

_FORBIDDEN = regex.compile(r'[<>:"/\\|?*\p{Cc}\p{Cs}\p{Bidi_Control}]|^[.=+@\s-]|[.\s]\Z')
_DEVICE = regex.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])\s*(\.|$)")
_NOT_ON_WINDOWS = regex.compile(r'[<>:"|?*\x00-\x1f]')
_LONGEST_NAME_BYTES = 100

# Text is written as UTF-8. A large file comes in pieces, which can be gone through more than once.
Content = str | bytes | Iterable[bytes]
Files = Mapping[str, Content]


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
        if path.exists() and not path.is_file():
            if path.is_dir():
                raise AnnotatorError(_("{path} is a folder. Give a file's name.", path=path))
            raise AnnotatorError(f"{path} is a device or a pipe. Give a file's name.")
        _check_free(path, overwrite)
        with _workspace(path.parent) as workspace:
            temporary = workspace / path.name
            yield temporary
            _flush(temporary)
            _check_free(path, overwrite)
            temporary.replace(path)


def _flush(path: Path) -> None:
    with path.open("rb+") as written:
        os.fsync(written.fileno())
        if sys.platform == "darwin":
            import fcntl

            # There, fsync leaves the data in the drive's cache. Network drives refuse this call.
            with suppress(OSError):
                fcntl.fcntl(written, fcntl.F_FULLFSYNC)


def check_target(path: Path, overwrite: bool) -> None:
    """Lets a long job fail before it starts. An empty folder is free."""
    with _writing(path):
        path.parent.stat()
        if not path.is_dir() or any(path.iterdir()):
            _check_free(path, overwrite)


def pieces(data: Content) -> Iterable[bytes]:
    if isinstance(data, str):
        return [data.encode()]
    return [data] if isinstance(data, bytes) else data


def write_file(path: Path, data: Content, overwrite: bool = False) -> None:
    with replacing(path, overwrite) as temporary, temporary.open("wb") as file:
        file.writelines(pieces(data))


def write_tree(
    path: Path,
    files: Files,
    overwrite: bool = False,
    progress: Progress = quietly,
    earlier: Collection[str] = (),
) -> None:
    """Writes a zip if the name ends in .zip, else a folder.

    Of a folder's other files, those that an `earlier` export wrote go, and the rest are kept.
    """
    for name in files:
        if "\\" in name or ":" in name or {"", ".", ".."} & set(name.split("/")):
            raise AnnotatorError(f'"{name}" cannot be the name of a file inside {path}.')
    if path.suffix.lower() == ".zip":
        with replacing(path, overwrite) as temporary:
            write_zip(temporary, files, progress)
    else:
        with _writing(path):
            _write_folder(path, files, overwrite, progress, set(earlier))


def write_zip(target: Path | IO[bytes], files: Files, progress: Progress = quietly) -> None:
    """Its bytes do not depend on the clock or the platform."""
    with zipfile.ZipFile(target, "w") as archive:
        for name in _reported(files, progress):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w") as file:
                file.writelines(pieces(files[name]))


def _reported(files: Files, progress: Progress) -> Iterator[str]:
    for done, name in enumerate(sorted(files)):
        progress("Writing files", done / len(files))
        yield name


def _write_folder(
    path: Path, files: Files, overwrite: bool, progress: Progress, earlier: set[str]
) -> None:
    existing = path.exists()
    if existing and not path.is_dir():
        raise AnnotatorError(f"{path} is a file. Give a folder's name, or one that ends in .zip.")
    if existing and any(path.iterdir()):
        _check_free(path, overwrite)
    in_use = existing and not _is_swappable(path, earlier)
    with _workspace(path if in_use else path.parent) as workspace:
        new = workspace / "new"
        new.mkdir()
        for name in _reported(files, progress):
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            with (new / name).open("wb") as file:
                file.writelines(pieces(files[name]))
        if in_use:
            _move_in(new, path, workspace, sorted(files))
            _remove(path, earlier - files.keys(), new_files=files.keys())
        else:
            with ExitStack() as undo:
                if existing:
                    undo.callback(path.rename(workspace / "old").rename, path)
                new.rename(path)
                undo.pop_all()


def _files_in(folder: Path) -> Iterator[str]:
    found = (file for file in folder.rglob("*") if file.is_symlink() or not file.is_dir())
    return (file.relative_to(folder).as_posix() for file in found)


def _is_swappable(folder: Path, earlier: set[str]) -> bool:
    """Whether a new folder can take its place in one step, which a kill cannot leave half done."""
    pinned = folder.is_symlink() or os.path.ismount(folder)
    if pinned or Path.cwd().is_relative_to(folder.resolve()):
        return False
    return os.access(folder.parent, os.W_OK) and all(name in earlier for name in _files_in(folder))


def _remove(folder: Path, names: set[str], new_files: Collection[str]) -> None:
    """The names come from a file, so only what is really found in the folder goes."""
    new = {(folder / name).stat().st_ino for name in new_files} if names else set()
    for name in names and names.intersection(_files_in(folder)):
        # Where letter case is ignored, an old name may now be a new file's.
        if (folder / name).lstat().st_ino not in new:
            (folder / name).unlink()
        with suppress(OSError):
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()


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
        raise AlreadyExists(_("{path} already exists. Choose another name.", path=path))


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


def _check_name(path: Path) -> None:
    """Windows would take such a name for a device, a pattern or a hidden part of another file."""
    if sys.platform == "win32" and (_NOT_ON_WINDOWS.search(path.name) or _DEVICE.match(path.name)):
        raise AnnotatorError(
            _(
                "Windows does not allow the name {name}. Choose one like {example}.",
                name=path.name,
                example=safe_name(path.name),
            )
        )


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    _check_name(path)
    try:
        yield
    except OSError as error:
        raise AnnotatorError(_why_not_written(path, error)) from error


def _why_not_written(path: Path, error: OSError) -> str:
    if isinstance(error, FileNotFoundError) and not path.parent.exists():
        return _(
            "{path} cannot be written: the folder {folder} does not exist.",
            path=path,
            folder=path.parent,
        )
    if isinstance(error, PermissionError):
        files = path.rglob("*") if os.path.isdir(path) else [path]  # noqa: PTH112
        if held := next((file for file in files if is_held(file, against_replacing=True)), None):
            return _(
                "{path} is open in another program, such as Excel or a sync tool. Close it there "
                "or wait a moment, then try again.",
                path=held,
            )
    return _("{path} cannot be written: {cause}.", path=path, cause=error.strerror or error)
