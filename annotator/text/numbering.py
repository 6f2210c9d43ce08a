"""The `tokens` of a long text as numbers, many times faster than as strings."""

import numpy as np
from numpy.typing import NDArray

from annotator.text.folding import ANY_LANGUAGE, respell
from annotator.text.tokens import is_in_tokens, spaced
from annotator.text.unspaced import has_unspaced

_Codes = NDArray[np.int64]
# A token is known by a 64-bit hash. Two of a topic's tokens share one about once in 10^12 topics.
_ODD = np.uint64(0x9E3779B97F4A7C15)


class NumberedTokens:
    """`numbers` run from 0 and are equal for equal tokens. `lines` say where each token stands."""

    def __init__(self, text: str, language: str = ANY_LANGUAGE) -> None:
        self._text = respell(text, language)
        codes, letters = _letters(self._text)
        if has_unspaced(letters):
            self._text = spaced(self._text)
            codes, letters = _letters(self._text)
        is_letter = np.zeros(codes.max() + 1, bool)
        is_letter[list(map(ord, letters))] = True
        inside = is_letter.take(codes)
        edges = np.flatnonzero(inside[1:] != inside[:-1]) + 1
        self._starts, self._ends = edges[::2], edges[1::2]
        self.lines = np.searchsorted(np.flatnonzero(codes == ord("\n")), self._starts)
        hashes = _hashes(codes * inside, self._starts)
        self.numbers: _Codes = np.unique(hashes, return_inverse=True)[1]

    def vocabulary(self) -> list[str]:
        """The token that each number stands for."""
        where = np.zeros(self.numbers.max(initial=-1) + 1, np.int64)
        where[self.numbers] = np.arange(len(self.numbers))
        spans = zip(self._starts[where].tolist(), self._ends[where].tolist(), strict=True)
        return [self._text[start - 1 : end - 1] for start, end in spans]


def _letters(text: str) -> tuple[_Codes, str]:
    """Its code points with a space at each end, and the distinct characters of its tokens."""
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), "<u4").astype(np.int64)
    seen = np.zeros(codes.max() + 1, bool)
    seen[codes] = True
    return codes, "".join(filter(is_in_tokens, map(chr, np.flatnonzero(seen).tolist())))


def _hashes(codes: _Codes, starts: _Codes) -> NDArray[np.uint64]:
    """Of what stands from each start to the next, where all but the token is 0."""
    if not len(starts):
        return np.zeros(0, np.uint64)
    # Each letter is scaled by its place in the text, and each sum back by that of its token.
    powers = np.cumprod(np.full(len(codes), _ODD))
    sums = np.add.reduceat(codes.view(np.uint64) * powers, starts)
    return np.asarray(sums * powers[::-1][starts], np.uint64)
