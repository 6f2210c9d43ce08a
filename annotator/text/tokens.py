"""Words, in any script."""

import unicodedata

import regex

_FORMAT = regex.compile(r"\p{Cf}+")
_TOKEN = regex.compile(r"\p{Han}|[[\p{L}\p{M}\p{N}]--\p{Han}]+", regex.V1)
_ASCII_TOKEN = regex.compile(r"[A-Za-z0-9]+")
_WRITTEN = regex.compile(
    r"\p{Han}|[[\p{L}\p{M}\p{N}]--\p{Han}][[\p{L}\p{M}\p{N}\p{Cf}]--\p{Han}]*", regex.V1
)


def _normalise(text: str) -> str:
    return _FORMAT.sub("", unicodedata.normalize("NFC", text).casefold())


def tokens(text: str) -> list[str]:
    """Case-folded runs of letters, marks and digits. Each Han character is a token."""
    return _TOKEN.findall(_normalise(text))


def token_spans(text: str) -> list[tuple[str, int, int]]:
    """Each token with its start and end in the text as written."""
    return [(_normalise(found[0]), *found.span()) for found in _WRITTEN.finditer(text)]


def ascii_tokens(text: str) -> list[str]:
    """Lower-cased runs of ASCII letters and digits, which is all that ROUGE-1.5.5 reads."""
    return [word.lower() for word in _ASCII_TOKEN.findall(text)]
