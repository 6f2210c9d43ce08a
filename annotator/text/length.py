"""The one length count, behind the live counter, LAG and exports."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

import regex

from annotator.domain.study.length import Unit
from annotator.text.unspaced import word_starts

_VISIBLE = r"[^\p{White_Space}\p{Cf}\p{Cc}]"
# Ethiopic has its own word space, and needs none after its punctuation.
_PIECE = regex.compile(r"[[\P{White_Space}\u00a0\u2007\u202f]--[፡-፨]]+(?:[።-፨]\p{P}*)?", regex.V1)
# What neither parts two words nor makes one.
_JOINERS = regex.compile(r"[[\p{Cf}\p{Cc}--\p{White_Space}]\u00a0\u2007\u202f]", regex.V1)
_COUNTS = {
    # The stops of Khmer, Burmese and Tibetan often stand between spaces.
    Unit.WORDS: regex.compile(rf"[{_VISIBLE}--[។៕៖၊။་-༔]]", regex.V1),
    Unit.LETTER_WORDS: regex.compile(r"[\p{L}\p{N}]"),
}
_CHARACTER = regex.compile(rf"(?={_VISIBLE})\X")
_is_visible = regex.compile(_VISIBLE).search
# The scripts that need more than white space to tell their words all lie in these ranges.
_may_be_unspaced = re.compile("[\u0e00-\u19ff\u2e80-\uabff\uf900-\ufaff\uff61-\U0010ffff]").search


def is_blank(text: str) -> bool:
    return not _is_visible(text)


def measure(text: str, unit: Unit = Unit.WORDS) -> int:
    if unit is Unit.BYTES:
        return len(text.strip().encode())
    if unit is Unit.CHARACTERS or (not text.isascii() and _may_be_unspaced(text)):
        return sum(1 for _ in _starts(text, unit))
    if unit is Unit.WORDS:  # the same count, far faster
        plain = text.replace("\n", "").replace("\r", "").isprintable()
        return len((text if plain else _JOINERS.sub("", text)).split())
    return len(list(filter(_COUNTS[unit].search, _PIECE.findall(text))))


def cut(text: str, limit: int, unit: Unit = Unit.WORDS) -> str:
    """The longest start of the text that is within the limit."""
    if unit is Unit.BYTES:
        lead = len(text) - len(text.lstrip())
        return text[:lead] + text[lead:].encode()[:limit].decode(errors="ignore")
    # A dictionary may read the end of a cut text as more words than it was in the whole.
    while (beyond := next(islice(_starts(text, unit), limit, None), None)) is not None:
        text = text[:beyond].rstrip()
    return text


def _starts(text: str, unit: Unit) -> Iterator[int]:
    """Where each character or word that counts starts."""
    if unit is Unit.CHARACTERS:
        yield from (character.start() for character in _CHARACTER.finditer(text))
        return
    counts = _COUNTS[unit].search
    for piece in _PIECE.finditer(text):
        for start, end in pairwise([0, *word_starts(piece[0]), len(piece[0])]):
            if counts(piece[0], start, end):
                yield piece.start() + start
