"""Search that ignores case, accents and optional vowel marks, in any script."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import accumulate

import regex

from annotator.text.folding import CHILLUS, LEFT_OUT

# Only marks that writers may leave out. The vowel signs of Indic scripts are part of the spelling.
_OPTIONAL = regex.compile(
    rf"[{LEFT_OUT}\p{{Cc}}\u0300-\u036f"
    r"\u0653-\u0655\u093c]",  # Arabic madda and hamza, and the Devanagari nukta
    regex.V1,
)
_LOOK_ALIKES: dict[int, int | str] = {}
_LOOK_ALIKES |= str.maketrans("’‘ʼ׳“”„״‐־ىةٱیکı", "''''\"\"\"\"--يهايكi")
_LOOK_ALIKES |= {ord(new): old.rstrip("\u200d") for old, new in CHILLUS.items()}
# In Thai and Lao, the two orders of these marks look the same.
_TONE_AFTER_AM = re.compile("([\u0e4d\u0ecd])([\u0e48-\u0e4b\u0ec8-\u0ecb])")
_ATTACHED = regex.compile(r"\p{M}*")


class _Folded(dict[int, str]):
    """A table for `str.translate` that fills itself as characters are met."""

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if letter.isspace() or letter == "፡":  # the Ethiopic word space
            plain = " "
        elif letter.isdecimal():
            plain = str(int(letter))
        else:
            parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", letter).casefold())
            plain = _OPTIONAL.sub("", parts).translate(_LOOK_ALIKES)
        self[code] = plain
        return plain


_FOLDED = _Folded()


def _folded(text: str) -> str:
    return _TONE_AFTER_AM.sub(r"\2\1", text.translate(_FOLDED))


def fold(text: str) -> str:
    """The copy of a text to search in. Runs of white space become one space."""
    return " ".join(_folded(text).split())


def find_spans(text: str, query: str) -> list[tuple[int, int]]:
    """Where the query stands in the text as written. Spans never overlap or part a letter."""
    pattern = " +".join(map(re.escape, fold(query).split()))
    hits = list(re.finditer(pattern, _folded(text))) if pattern else []
    if not hits:
        return []
    ends = list(accumulate(len(_FOLDED[ord(letter)]) for letter in text))
    spans: list[tuple[int, int]] = []
    for hit in hits:
        start, end = bisect_right(ends, hit.start()), bisect_left(ends, hit.end()) + 1
        marks = _ATTACHED.match(text, end)
        if not spans or start >= spans[-1][1]:
            spans.append((start, marks.end() if marks else end))
    return spans
