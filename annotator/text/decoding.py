"""Bytes to text."""

from dataclasses import dataclass
from functools import cache

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import base_language

# Plain ASCII can look like these, and nobody saves news in them.
_DISGUISED = ("utf-7", "hz")


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str  # Python's name for it; "utf-8" also stands for ASCII


def decode(data: bytes, name: str, language: str = "", *, encoding: str = "") -> Decoded:
    """The text, with LF line ends and no BOM. The encoding is detected unless it is given."""
    found = encoding or _detect(data, language)
    if not found:
        raise AnnotatorError(f"{name} is not a text file. Save it as plain text, in UTF-8.")
    try:
        text = data.decode(found)
    except UnicodeError as error:
        raise AnnotatorError(
            f"{name} is damaged, or mixes text encodings. Save it again in UTF-8."
        ) from error
    plain = found in ("ascii", "utf-8-sig") or (data.isascii() and len(text) == len(data))
    return Decoded(unix_lines(text.removeprefix("\ufeff")), "utf-8" if plain else found)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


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
