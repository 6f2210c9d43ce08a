"""Search that ignores case, accents and optional vowel marks, in any script."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import accumulate

import regex

# Only marks that writers may leave out. The vowel signs of Indic scripts are part of the spelling.
_OPTIONAL = regex.compile(
    r"[\p{Cf}\p{Cc}\p{Variation_Selector}\u0300-\u036f"
    r"\u0640\u093c"  # the Arabic stretching line and the Devanagari nukta
    r"[\p{Mn}&&[\u0591-\u06ff]]]",  # Hebrew and Arabic vowel marks
    regex.V1,
)
_LOOK_ALIKES = str.maketrans("’‘ʼ׳“”„״‐־ىةٱیکı", "''''\"\"\"\"--يهايكi")
_ATTACHED = regex.compile(r"\p{M}*")


class _Folded(dict[int, str]):
    """A table for `str.translate` that fills itself as characters are met."""

    def __missing__(self, code: int) -> str:
        letter = chr(code)
        if letter.isspace():
            plain = " "
        elif letter.isdecimal():
            plain = str(int(letter))
        else:
            parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", letter).casefold())
            plain = _OPTIONAL.sub("", parts).translate(_LOOK_ALIKES)
        self[code] = plain
        return plain


_FOLDED = _Folded()


def fold(text: str) -> str:
    """The copy of a text to search in. Runs of white space become one space."""
    return " ".join(text.translate(_FOLDED).split())


def find_spans(text: str, query: str) -> list[tuple[int, int]]:
    """Where the query stands in the text as written. Spans never overlap or part a letter."""
    pattern = " +".join(map(re.escape, fold(query).split()))
    hits = list(re.finditer(pattern, text.translate(_FOLDED))) if pattern else []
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
