"""Words, in any script."""

import unicodedata
from functools import lru_cache

import regex

_LETTER = r"[\p{L}\p{M}\p{N}]"
_FORMAT = regex.compile(r"\p{Cf}+")
_HAN = regex.compile(r"\p{Han}")
_TOKEN = regex.compile(rf"\p{{Han}}|[{_LETTER}--\p{{Han}}]+", regex.V1)
_WRITTEN = regex.compile(
    rf"\p{{Han}}|[{_LETTER}--\p{{Han}}][[{_LETTER}\p{{Cf}}]--\p{{Han}}]*", regex.V1
)


def _normalise(text: str) -> str:
    return _FORMAT.sub("", unicodedata.normalize("NFC", text).casefold())


def tokens(text: str) -> list[str]:
    """Case-folded runs of letters, marks and digits. Each Han character is a token."""
    return _TOKEN.findall(_normalise(text))


def token_spans(text: str) -> list[tuple[str, int, int]]:
    """Each token with its start and end in the text as written."""
    return [(_normalise(found[0]), *found.span()) for found in _WRITTEN.finditer(text)]


def tokens_by_line(text: str) -> list[list[str]]:
    """The `tokens` of each line, several times faster on long texts.

    Only the distinct characters meet the regular expression; NumPy blanks out the rest at once.
    """
    import numpy as np

    codes = np.frombuffer(_normalise(text).encode("utf-32-le", "surrogatepass"), "<u4")
    counts = np.bincount(codes)
    kept = [code for code in np.flatnonzero(counts).tolist() if _is_kept(code)]
    table = np.full(len(counts), ord(" "), "<u4")
    table[kept] = kept
    blanked = table.take(codes).tobytes().decode("utf-32-le")
    if _HAN.search("".join(map(chr, kept))):
        blanked = _HAN.sub(r" \g<0> ", blanked)
    return [line.split() for line in blanked.split("\n")]


@lru_cache(maxsize=1 << 14)
def _is_kept(code: int) -> bool:
    return code == ord("\n") or _TOKEN.match(chr(code)) is not None
