"""Word vectors on this computer: the default ones, and at most one set of its own a language."""

import shutil
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from annotator.domain.errors import AnnotatorError
from annotator.domain.folders import data_folder
from annotator.domain.ids import digest
from annotator.domain.languages import base_language, language_code, language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.tables import Table
from annotator.domain.wording import listed
from annotator.project.vectors.download import MODEL, MODEL_FILES, checksum, download_model
from annotator.scoring.metrics import METRICS
from annotator.scoring.vectors import HOW_TO_GET, Vectors
from annotator.text.words import content_words

DOWNLOAD_MEGABYTES = round(sum(file.size for file in MODEL_FILES) / 1e6)
DEFAULT_NAME = "multilingual-minilm"
ENOUGH_COVERAGE = 0.7
_MANIFEST = "vectors.json"
_EVERY_LANGUAGE = "default"
_ABANDONED_SECONDS = 24 * 3600


@dataclass(frozen=True)
class InstalledVectors:
    name: str
    language: str | None  # None for the default vectors, which serve every language
    words: int  # word pieces, for the default vectors
    dimensions: int
    megabytes: int


@dataclass(frozen=True)
class _Manifest:
    vectors: InstalledVectors
    checksums: dict[str, str]


def download_default(progress: Progress = quietly) -> InstalledVectors:
    with _staging() as folder:
        download_model(folder.parent, progress)
        _convert_model(folder.parent, folder, progress)
        return _install(folder)


def add_vectors(
    path: Path, language: str | None = None, progress: Progress = quietly
) -> InstalledVectors:
    """Adds the default model's folder, a compact copy, or a vector file for one language."""
    if not path.exists():
        raise AnnotatorError(f"{path} does not exist.")
    if path.name in (_MANIFEST, *(file.name for file in MODEL_FILES)):
        path = path.parent
    with _staging() as folder:
        if (path / _MANIFEST).is_file():
            _copy_compact(path, folder, progress)
        elif path.is_dir():
            _check_model(path, progress)
            _convert_model(path, folder, progress)
        else:
            _convert_file(path, language, folder, progress)
        return _install(folder)


def listing() -> list[InstalledVectors]:
    return sorted(_installed().values(), key=lambda vectors: vectors.language or "")


def remove_vectors(name: str) -> None:
    installed = _installed()
    folders = [folder for folder, vectors in installed.items() if vectors.name == name]
    if not folders:
        names = listed(vectors.name for vectors in installed.values()) or "none"
        raise AnnotatorError(f'There are no word vectors named "{name}". Installed: {names}.')
    _open.cache_clear()
    with _staging() as spare:
        folders[0].rename(spare / "removed")


def has_vectors(language: str) -> bool:
    return _chosen(language) is not None


def load_vectors(language: str) -> Vectors:
    """The language's own vectors if it has any, else the default ones."""
    chosen = _chosen(language)
    if chosen is None:
        raise AnnotatorError(
            f"There are no word vectors for {language_name(language)} yet. {HOW_TO_GET}"
        )
    return _open(*chosen)


def vectors_for(metrics: Iterable[str], language: str) -> Vectors | None:
    """Loaded only if one of the metrics needs them."""
    return load_vectors(language) if any(METRICS[m].needs_vectors for m in metrics) else None


def coverage_warning(vectors: Vectors, texts: Iterable[str], language: str) -> str | None:
    counts = Counter(
        word for text in texts for word in content_words(text, language) if not word.isdigit()
    )
    rows = vectors.look_up(list(counts))
    covered = sum(count for count, row in zip(counts.values(), rows, strict=True) if row.any())
    if covered >= ENOUGH_COVERAGE * counts.total():
        return None
    return (
        f'The word vectors "{vectors.name}" know only {covered / counts.total():.0%} of the words '
        f"in these {language_name(language)} texts. The other words count only when they match "
        "exactly. Add vectors made for this language."
    )


def _root() -> Path:
    return data_folder() / "vectors"


def _installed() -> dict[Path, InstalledVectors]:
    found = {}
    for path in _root().glob(f"*/{_MANIFEST}"):
        try:
            found[path.parent] = _read_manifest(path.parent).vectors
        except AnnotatorError:
            # Listed all the same, so that it can be removed and nothing takes its place unseen.
            name = path.parent.name
            language = None if name == _EVERY_LANGUAGE else name
            found[path.parent] = InstalledVectors(f"{name} (damaged)", language, 0, 0, 0)
    return found


def _chosen(language: str) -> tuple[Path, InstalledVectors] | None:
    installed = _installed()
    folders = (_root() / name for name in (language, base_language(language), _EVERY_LANGUAGE))
    return next(((folder, installed[folder]) for folder in folders if folder in installed), None)


@cache
def _open(folder: Path, vectors: InstalledVectors) -> Vectors:
    from annotator.formats.vectors.compact import open_pieces, open_words

    _read_manifest(folder)
    try:
        return Vectors(vectors.name, (open_words if vectors.language else open_pieces)(folder))
    except (EOFError, OSError, ValueError) as error:
        raise _damaged(folder) from error


def _convert_file(path: Path, language: str | None, folder: Path, progress: Progress) -> None:
    from annotator.formats.vectors.compact import write_words
    from annotator.formats.vectors.reading import read_vectors

    if not language:
        raise AnnotatorError(f"Say which language the vectors in {path.name} are for.")
    code = language_code(language)
    shape = write_words(read_vectors(path, progress), code, folder)
    if not shape[0]:
        raise AnnotatorError(
            f"{path.name} holds no vectors for plain words. Phrases and tagged words, such as "
            "New_York or house_NOUN, cannot be used."
        )
    checksums = _checksums(folder)
    stem = "".join(letter if letter.isalnum() else "-" for letter in path.name.split(".")[0][:30])
    _describe(folder, f"{stem}-{code}-{digest(checksums)[:8]}", code, shape, checksums)


def _check_model(model: Path, progress: Progress) -> None:
    for file in MODEL_FILES:
        progress(f"Checking {file.name}", None)
        if not (model / file.name).is_file():
            raise AnnotatorError(
                f"{model} has no {file.name}. Choose a folder with the files of {MODEL}, or a "
                f"compact copy (it holds {_MANIFEST}), or one word vector file."
            )
        if checksum(model / file.name) != file.sha256:
            raise AnnotatorError(
                f"{model / file.name} is incomplete, or belongs to another model than {MODEL}."
            )


def _convert_model(model: Path, folder: Path, progress: Progress) -> None:
    from annotator.formats.vectors.compact import write_pieces

    shape = write_pieces(model, folder, progress)
    _describe(folder, DEFAULT_NAME, None, shape, _checksums(folder))


def _copy_compact(source: Path, folder: Path, progress: Progress) -> None:
    from annotator.formats.vectors.compact import PIECE_FILES, WORD_FILES

    manifest = _read_manifest(source)
    for name in WORD_FILES if manifest.vectors.language else PIECE_FILES:
        progress(f"Copying {name}", None)
        if not (source / name).is_file():
            raise _damaged(source)
        shutil.copyfile(source / name, folder / name)
    if _checksums(folder) != manifest.checksums:
        raise _damaged(source)
    shutil.copyfile(source / _MANIFEST, folder / _MANIFEST)


def _checksums(folder: Path) -> dict[str, str]:
    return {path.name: checksum(path) for path in sorted(folder.iterdir())}


def _describe(
    folder: Path, name: str, language: str | None, shape: tuple[int, int], checksums: dict[str, str]
) -> None:
    megabytes = max(1, round(sum(path.stat().st_size for path in folder.iterdir()) / 1e6))
    manifest = _Manifest(InstalledVectors(name, language, *shape, megabytes), checksums)
    (folder / _MANIFEST).write_bytes(msgspec.json.encode(manifest))


def _read_manifest(folder: Path) -> _Manifest:
    try:
        return msgspec.json.decode((folder / _MANIFEST).read_bytes(), type=_Manifest)
    except (msgspec.MsgspecError, OSError, UnicodeError) as error:
        raise _damaged(folder) from error


def _damaged(folder: Path) -> AnnotatorError:
    return AnnotatorError(
        f"The word vectors in {folder} are incomplete or damaged. Get or add them again."
    )


@contextmanager
def _staging() -> Iterator[Path]:
    """An empty folder in a scratch folder, on the same disk as the vectors. Both are removed."""
    try:
        _root().mkdir(parents=True, exist_ok=True)
        for left in _root().glob(".partial-*"):
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(left, ignore_errors=True)
        with tempfile.TemporaryDirectory("", ".partial-", _root(), True) as scratch:
            (Path(scratch) / "new").mkdir()
            try:
                yield Path(scratch) / "new"
            except BaseException as error:
                # Its frames keep the model mapped, and Windows deletes no file that is.
                traceback.clear_frames(error.__traceback__)
                raise
    except OSError as error:
        raise AnnotatorError(
            f"The word vectors were not changed. {error.filename or _root()}: {error.strerror}."
        ) from error


def _install(folder: Path) -> InstalledVectors:
    vectors = _read_manifest(folder).vectors
    home = _root() / (language_code(vectors.language) if vectors.language else _EVERY_LANGUAGE)
    _open.cache_clear()
    if home.exists():
        home.rename(folder.with_name("replaced"))
    folder.rename(home)
    return vectors


def table(installed: Iterable[InstalledVectors]) -> Table:
    rows = (
        (
            v.name,
            language_name(v.language) if v.language else "all",
            v.words,
            v.dimensions,
            v.megabytes,
        )
        for v in installed
    )
    return Table(
        "Word vectors",
        ("Name", "Language", "Entries", "Dimensions", "MB"),
        tuple(rows),
        "A language uses its own vectors if it has any, and otherwise those for all languages.",
    )
