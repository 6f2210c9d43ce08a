"""The one length count, behind the live counter, LAG and exports."""

import regex

from annotator.domain.length import Unit

_PIECE = regex.compile(r"[\P{White_Space}\u00a0\u2007\u202f]+")
_COUNTS = {
    Unit.WORDS: regex.compile(r"[^\p{White_Space}\p{Cf}\p{Cc}]"),
    Unit.LETTER_WORDS: regex.compile(r"[\p{L}\p{N}]"),
}


def measure(text: str, unit: Unit = Unit.WORDS) -> int:
    if unit is Unit.BYTES:
        return len(text.strip().encode())
    counts = _COUNTS[unit].search
    return sum(1 for piece in _PIECE.findall(text) if piece.isalnum() or counts(piece))


def cut(text: str, limit: int, unit: Unit = Unit.WORDS) -> str:
    """The longest start of the text that is within the limit."""
    if unit is Unit.BYTES:
        lead = len(text) - len(text.lstrip())
        return text[:lead] + text[lead:].encode()[:limit].decode(errors="ignore")
    seen = 0
    for piece in _PIECE.finditer(text):
        seen += bool(_COUNTS[unit].search(piece[0]))
        if seen > limit:
            return text[: piece.start()].rstrip()
    return text
