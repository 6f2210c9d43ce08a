"""Words, in any script."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

import regex

from annotator.text.folding import ANY_LANGUAGE, respell
from annotator.text.unspaced import BY_DICTIONARY, HAN, break_words

_LETTER = r"[\p{L}\p{M}\p{N}]"
_TOKEN = regex.compile(rf"{HAN}|[{_LETTER}--{HAN}]+", regex.V1)
_UNSPACED_RUN = regex.compile(rf"{HAN}|{BY_DICTIONARY}+", regex.V1)
_WRITTEN = regex.compile(rf"[{_LETTER}{HAN}][{_LETTER}{HAN}\p{{Cf}}]*", regex.V1)
_CHARACTER = regex.compile(r"\X")


def tokens(text: str, language: str = ANY_LANGUAGE) -> list[str]:
    """Runs of letters, marks and digits, each in its one spelling (see `respell`).

    Each Han character is a token. Other scripts without spaces, and kana, have ICU's words.
    """
    return _TOKEN.findall(spaced(respell(text, language)))


def spaced(text: str) -> str:
    """With spaces between the tokens of scripts that have none."""
    if text.isascii():
        return text
    return _UNSPACED_RUN.sub(_spaced_run, text)


def _spaced_run(run: regex.Match[str]) -> str:
    return f" {run[0] if len(run[0]) == 1 else ' '.join(break_words(run[0]))} "


def token_spans(text: str, language: str = ANY_LANGUAGE) -> list[tuple[str, int, int]]:
    """Each token with its start and end in the text as written."""
    spans: list[tuple[str, int, int]] = []
    for run in _WRITTEN.finditer(text):
        words = tokens(run[0], language)
        if len(words) == 1:
            spans.append((words[0], *run.span()))
        else:
            spans += _placed(words, run[0], run.start(), language)
    return spans


def _placed(
    words: list[str], written: str, start: int, language: str
) -> Iterator[tuple[str, int, int]]:
    """Respelling changes lengths, so places are found by counting each character's letters."""
    characters = _CHARACTER.findall(written)
    places = list(accumulate(map(len, characters), initial=start))
    sizes = (len("".join(_TOKEN.findall(respell(one, language)))) for one in characters)
    letters, seen = list(accumulate(sizes, initial=0)), 0
    for word in words:
        first = min(bisect_right(letters, seen), len(characters)) - 1
        seen += len(word)
        yield word, places[first], places[min(bisect_left(letters, seen), len(characters))]


@lru_cache(maxsize=1 << 14)
def is_in_tokens(character: str) -> bool:
    return _TOKEN.match(character) is not None
