"""Spelling through Hunspell, with a dictionary that is on this computer or one that was added."""

import os
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any
from unicodedata import normalize

import regex

from annotator.domain.errors import AnnotatorError
from annotator.domain.folders import data_folder
from annotator.domain.interface import _
from annotator.domain.languages import base_language, is_unspaced

# Web and mail addresses are matched first, so that their parts are not taken for words.
_WORD = regex.compile(
    r"(?:https?://|www\.|(?<!\S)[^\s@]{1,64}@)\S+"
    r"|(?P<word>[\p{L}\p{M}\p{N}]+(?:(?:['’׳״\u200c\u200d]|(?<=\p{Hebrew})\")[\p{L}\p{M}]+)*)"
)
_LONGEST_WORD = 60
_MOST_BYTES = 100_000_000
_SYSTEM_FOLDERS = ("/usr/share/hunspell", "/usr/share/myspell", "/Library/Spelling")
_LIBREOFFICE = (
    Path(os.environ.get("PROGRAMFILES", "/"), "LibreOffice/share/extensions"),
    Path("/Applications/LibreOffice.app/Contents/Resources/extensions"),
)


class Speller:
    def __init__(self, dictionary: Any) -> None:
        self._dictionary = dictionary
        self._knows = lru_cache(maxsize=50_000)(self._spells)

    def misspelled(self, text: str) -> list[tuple[int, int]]:
        """Acronyms, addresses and words with digits are passed over."""
        words = (found for found in _WORD.finditer(text) if found["word"])
        return [found.span() for found in words if self._is_wrong(found[0])]

    def suggest(self, word: str) -> list[str]:
        try:
            return list(self._dictionary.suggest(word)) if 0 < len(word) <= _LONGEST_WORD else []
        except UnicodeEncodeError:
            return []

    def _spells(self, word: str) -> bool:
        try:
            return bool(self._dictionary.spell(word))
        except UnicodeEncodeError:  # a letter that an older dictionary's encoding lacks
            return False

    def _is_wrong(self, word: str) -> bool:
        if word.isupper() or len(word) > _LONGEST_WORD or any(map(str.isdigit, word)):
            return False
        return not (self._knows(word) or self._knows(normalize("NFC", word).replace("’", "'")))


def speller(language: str, dictionary: Path | None = None) -> Speller | None:
    """None where no dictionary is given, and this computer has none of the language."""
    from hunspell import Hunspell

    if not (dictionary := dictionary or _installed(language)):
        return None
    words = keep_dictionary(dictionary, language)
    return Speller(Hunspell(words.stem, str(words.parent), system_encoding="utf-8"))


def keep_dictionary(path: Path, language: str) -> Path:
    """The app's own copy of a .dic file and its .aff file, or of those in an extension."""
    try:
        content, rules = _unpacked(path, language) if zipfile.is_zipfile(path) else _pair(path)
        if not regex.match(rb"(?:\xef\xbb\xbf)?\s*[1-9]", content):
            raise _not_a_dictionary(path)
        # Hunspell would take a space at the end of a line for part of the word.
        content = b"\n".join(line.rstrip() for line in content.splitlines())
        # The names of these encodings that both Hunspell and Python know.
        rules = rules.replace(b"SET microsoft-", b"SET ").replace(b"TIS620-2533", b"TIS620")
        words = data_folder() / "spelling" / f"{sha256(content + rules).hexdigest()[:16]}.dic"
        words.parent.mkdir(parents=True, exist_ok=True)
        for file, data in ((words.with_suffix(".aff"), rules), (words, content)):
            if not file.exists() or file.stat().st_size != len(data):
                file.write_bytes(data)
    except zipfile.BadZipFile as error:
        raise _not_a_dictionary(path) from error
    except OSError as error:
        raise AnnotatorError(
            _(
                "{name} cannot be read: {cause}. A Hunspell dictionary is a .dic file with an "
                ".aff file of the same name beside it.",
                name=Path(error.filename or path).name,
                cause=error.strerror,
            )
        ) from error
    return words


def _pair(path: Path) -> tuple[bytes, bytes]:
    words, affixes = (".DIC", ".AFF") if path.suffix.isupper() else (".dic", ".aff")
    return path.with_suffix(words).read_bytes(), path.with_suffix(affixes).read_bytes()


def _unpacked(path: Path, language: str) -> tuple[bytes, bytes]:
    """LibreOffice's .oxt and Firefox's .xpi are zips, and may hold several dictionaries."""
    with zipfile.ZipFile(path) as archive:
        sound = {file.filename for file in archive.infolist() if file.file_size <= _MOST_BYTES}
        pairs = [n[:-4] for n in sorted(sound) if n.endswith(".dic") and f"{n[:-4]}.aff" in sound]
        if not pairs:
            raise _not_a_dictionary(path)
        best = min(pairs, key=lambda name: _distance(PurePosixPath(name).name, language))
        return archive.read(f"{best}.dic"), archive.read(f"{best}.aff")


def _not_a_dictionary(path: Path) -> AnnotatorError:
    return AnnotatorError(
        _("{name} is not a Hunspell dictionary. Choose a .dic, .oxt or .xpi file.", name=path.name)
    )


def _installed(language: str) -> Path | None:
    base = base_language(language)
    found = [words for words in _dictionaries() if base_language(words.stem) == base]
    if not found or is_unspaced(language):
        return None
    return min(sorted(found), key=lambda words: _distance(words.stem, language))


def _dictionaries() -> Iterator[Path]:
    folders = [*map(Path, _SYSTEM_FOLDERS), Path.home() / "Library" / "Spelling"]
    folders += (folder for root in _LIBREOFFICE for folder in root.glob("dict-*"))
    for folder in folders:
        yield from (words for words in folder.rglob("*.dic") if words.with_suffix(".aff").exists())


def _distance(name: str, language: str) -> int:
    base, tag = base_language(language), name.replace("_", "-").lower()
    liked = (language.lower(), base, f"{base}-{base}", f"{base}-us")
    return liked.index(tag) if tag in liked else len(liked) + (base_language(tag) != base)
