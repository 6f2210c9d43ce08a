"""Spelling through Enchant, with the system's dictionary or a chosen Hunspell one."""

import os
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any
from unicodedata import normalize

import regex

from annotator.domain.errors import AnnotatorError
from annotator.domain.folders import data_folder
from annotator.domain.languages import base_language, is_unspaced

# Web and mail addresses are matched first, so that their parts are not taken for words.
_WORD = regex.compile(
    r"(?:https?://|www\.|(?<!\S)[^\s@]{1,64}@)\S+"
    r"|(?P<word>[\p{L}\p{M}\p{N}]+(?:(?:['’׳״\u200c\u200d]|(?<=\p{Hebrew})\")[\p{L}\p{M}]+)*)"
)
_LONGEST_WORD = 60


class Speller:
    def __init__(self, dictionary: Any) -> None:
        self._dictionary = dictionary
        self._knows = lru_cache(maxsize=50_000)(dictionary.check)

    def misspelled(self, text: str) -> list[tuple[int, int]]:
        """Acronyms, addresses and words with digits are passed over."""
        words = (found for found in _WORD.finditer(text) if found["word"])
        return [found.span() for found in words if self._is_wrong(found[0])]

    def suggest(self, word: str) -> list[str]:
        return list(self._dictionary.suggest(word)) if 0 < len(word) <= _LONGEST_WORD else []

    def _is_wrong(self, word: str) -> bool:
        if word.isupper() or len(word) > _LONGEST_WORD or any(map(str.isdigit, word)):
            return False
        return not (self._knows(word) or self._knows(normalize("NFC", word).replace("’", "'")))


def speller(language: str, dictionary: Path | None = None) -> Speller | None:
    """None where Enchant or a dictionary of the language is absent."""
    try:
        import enchant
    except (ImportError, OSError):
        return None
    if dictionary:
        return Speller(_chosen(enchant, dictionary))
    broker, base = enchant.Broker(), base_language(language)
    tags = [tag for tag in broker.list_languages() if base_language(tag) == base]
    if not tags or is_unspaced(language):
        return None
    liked = (language.replace("-", "_"), base, f"{base}_{base.upper()}", "en_US")
    return Speller(broker.request_dict(next((tag for tag in liked if tag in tags), tags[0])))


def _chosen(enchant: Any, words: Path) -> Any:
    """Enchant finds dictionaries only by name in its own folder, so it is given a copy."""
    affixes = words.with_suffix(".AFF" if words.suffix.isupper() else ".aff")
    try:
        # Hunspell would take a space at the end of a line for part of the word.
        content = b"\n".join(line.rstrip() for line in words.read_bytes().splitlines())
        rules = affixes.read_bytes()
    except OSError as error:
        raise AnnotatorError(
            f"{Path(error.filename or words).name} cannot be read: {error.strerror}. "
            "A Hunspell dictionary is a .dic file with an .aff file of the same name beside it."
        ) from error
    if not regex.match(rb"(?:\xef\xbb\xbf)?\s*[1-9]", content):
        raise AnnotatorError(
            f"{words.name} is not a Hunspell dictionary: line 1 should give the number of words."
        )
    tag = f"chosen{sha256(content + rules).hexdigest()[:16]}"
    folder = data_folder() / "spelling" / "hunspell"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{tag}.dic").write_bytes(content)
    (folder / f"{tag}.aff").write_bytes(rules)
    before = os.environ.get("ENCHANT_CONFIG_DIR")
    os.environ["ENCHANT_CONFIG_DIR"] = str(folder.parent)
    try:
        return enchant.Broker().request_dict(tag)
    except enchant.errors.Error as error:
        raise AnnotatorError(
            f"{words.name} cannot be loaded: it is damaged, or Enchant lacks Hunspell support."
        ) from error
    finally:
        del os.environ["ENCHANT_CONFIG_DIR"]
        if before is not None:
            os.environ["ENCHANT_CONFIG_DIR"] = before
