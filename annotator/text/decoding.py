"""Bytes to text."""

import re
from dataclasses import dataclass
from functools import cache

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import base_language

# Plain ASCII can look like these, and nobody saves news in them.
_DISGUISED = ("utf-7", "hz")
# A code page never gives so many letters in a row that are also valid UTF-8.
_PROOF_OF_UTF_8 = 10


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str  # Python's name for it; "utf-8" also stands for ASCII

    @property
    def remark(self) -> str:
        """What the user should hear, since a code page is only ever a guess."""
        name = re.sub(r"^CP(?=125)", "Windows-", self.encoding.upper())
        return "" if name.startswith("UTF") else f"Not UTF-8, so read as {name}"


def decode(data: bytes, name: str, language: str = "", *, encoding: str = "") -> Decoded:
    """The text, with LF line ends and no BOM. The encoding is detected unless it is given."""
    found = encoding or _detect(data, language)
    if not found:
        raise AnnotatorError(f"{name} is not a text file. Save it as plain text, in UTF-8.")
    if not found.startswith("utf") and _is_partly_utf_8(data):
        found = "utf-8"
    try:
        text = data.decode(found)
    except UnicodeDecodeError as error:
        line = unix_lines(data[: error.start].decode(found, "replace")).count("\n") + 1
        raise AnnotatorError(
            f"{name} is damaged, or mixes text encodings: see line {line}. Save it again in UTF-8."
        ) from error
    plain = found in ("ascii", "utf-8-sig") or (data.isascii() and len(text) == len(data))
    return Decoded(unix_lines(text.removeprefix("\ufeff")), "utf-8" if plain else found)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _is_partly_utf_8(data: bytes) -> bool:
    """One stray byte makes UTF-8 pass for a code page, which would garble every other letter."""
    runs = re.sub(r"[\x00-\x7f]+", "", data.decode(errors="replace")).split("\ufffd")
    return max(map(len, runs)) > min(len(runs), _PROOF_OF_UTF_8)


def _detect(data: bytes, language: str) -> str | None:
    import chardet

    return chardet.detect(
        data,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
        include_encodings=_encodings_of(base_language(language)),
        exclude_encodings=_DISGUISED,
    )["encoding"]


@cache
def _encodings_of(language: str) -> tuple[str, ...] | None:
    """Unicode and the language's own code pages: a short text fits too many others."""
    from chardet.registry import REGISTRY

    own = [name for name, info in REGISTRY.items() if language in info.languages]
    universal = [name for name in REGISTRY if name.startswith("utf") and name not in _DISGUISED]
    return (*universal, "ascii", "cp1252", *own) if own else None
