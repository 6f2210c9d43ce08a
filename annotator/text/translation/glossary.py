"""Glossary terms in a source sentence and in its translation."""

from collections.abc import Iterable
from functools import lru_cache

import regex

from annotator.domain.catalogue import Term
from annotator.domain.languages import base_language
from annotator.text.search import fold
from annotator.text.tokens import token_spans, tokens
from annotator.text.unspaced import has_unspaced

_ARTICLE = regex.compile(r"^(?:ال|ה)(?=...)")
_FINAL_LETTERS = str.maketrans("ךםןףץ", "כמנפצ")
# These write "and", "the" and prepositions as part of the next word.
_JOINING = {"am", "ar", "de", "he", "ti"}
_JAPANESE_ENDING = regex.compile(r"(?<=\p{Han})\p{Hiragana}+$")


def find_terms(source: str, terms: Iterable[Term]) -> list[tuple[int, int, Term]]:
    """Whole words in any case, or their plurals. Where terms overlap, the longest wins.

    Terms with the same source share a span: they are alternatives.
    """
    if not (glossary := tuple(terms)):
        return []
    index = _INDEX.of(glossary)
    spans = token_spans(source)
    words = [fold(word) for word, _, _ in spans]
    found: list[tuple[int, int, Term]] = []
    for first, word in enumerate(words):
        if word not in index or (found and spans[first][1] < found[-1][1]):
            continue
        written = source[spans[first][1] : spans[first][2]]
        fitting = [
            (len(form), term)
            for form, term in index[word]
            # An acronym is not the word that it spells: US and us, WHO and who.
            if words[first : first + len(form)] == form
            and (not term.source.isupper() or written[:2].isupper() or written.isdigit())
        ]
        longest = max((size for size, _ in fitting), default=0)
        span = spans[first][1], spans[first + longest - 1][2]
        found += [(*span, term) for size, term in fitting if size == longest]
    return found


def uses_term(target: str, term: Term, language: str) -> bool:
    """Whether the translation has each word of the term, with any ending."""
    if has_unspaced(term.target):
        return "".join(_words(_JAPANESE_ENDING.sub("", term.target))) in "".join(_words(target))
    text = " " + " ".join(_words(target)).translate(_FINAL_LETTERS)
    lead = "" if base_language(language) in _JOINING else " "
    return all(lead + stem in text for stem in _stems(term.target))


def _words(text: str) -> list[str]:
    return [fold(word) for word in tokens(text)]


@lru_cache(maxsize=4096)
def _stems(text: str) -> tuple[str, ...]:
    words = (_ARTICLE.sub("", word).translate(_FINAL_LETTERS) for word in _words(text))
    stems = [word[: max(3, len(word) - 2)] for word in words]
    return (" ".join(stems),) if all(len(stem) == 1 for stem in stems) else tuple(stems)


def _endings(words: list[str]) -> tuple[str, ...]:
    """Very short words take no plural ending: "a" is not found in "as"."""
    if not words:
        return ()
    if len(words[-1]) < 3:
        return ("",)
    return ("", "es") if words[-1].endswith(("s", "x", "z", "ch", "sh")) else ("", "s")


_Index = dict[str, list[tuple[list[str], Term]]]


class _LastIndex:
    """Terms by their first word. Comparing two glossaries is far cheaper than hashing one."""

    def __init__(self) -> None:
        self._last: tuple[tuple[Term, ...], _Index] = ((), {})

    def of(self, glossary: tuple[Term, ...]) -> _Index:
        known, index = self._last
        if known != glossary:
            index = {}
            for term in dict.fromkeys(glossary):
                words = _words(term.source)
                for ending in _endings(words):
                    form = [*words[:-1], words[-1] + ending]
                    index.setdefault(form[0], []).append((form, term))
        self._last = glossary, index
        return index


_INDEX = _LastIndex()
