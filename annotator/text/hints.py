"""Quiet hints about a summary: passages copied from a source, and names and numbers from none."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

import regex

from annotator.domain.interface import _, ngettext
from annotator.domain.languages import base_language, is_right_to_left, is_unspaced
from annotator.domain.study.length import Unit
from annotator.text.evidence import prepared
from annotator.text.length import measure
from annotator.text.numbers import Number, find_numbers, missing, values_in
from annotator.text.search import fold
from annotator.text.sentences import sentence_spans
from annotator.text.tokens import token_spans, tokens
from annotator.text.words import stop_words

_COPIED_WORDS = 10
_COPIED_CHARACTERS = 18
_REACH = 40  # characters on each side of a number, in which its neighbours are looked for
_STEM = 4
_CAPITAL_NOUNS = ("de", "lb")
_TAIL = regex.compile(r"[\p{P}\p{S}]*(?=\s|$)")


@dataclass(frozen=True)
class Hint:
    kind: str  # "name", "number" or "copied"
    message: str
    start: int
    end: int


class Checker:
    def __init__(self, texts: tuple[str, ...], language: str) -> None:
        self._sources, self._language = prepared(texts, language), language
        self._size = _COPIED_CHARACTERS if is_unspaced(language) else _COPIED_WORDS
        words = [tokens(text) for text in texts]
        self._runs = [set(_runs(own, self._size)) for own in words]
        self._words = {fold(word) for own in words for word in set(own)}
        self._spelled = " " + " ".join(self._words)
        self._values = {value for text in texts for value in values_in(text, language)}
        self._beside: dict[Decimal, set[str]] = defaultdict(set)
        for passage in self._sources.passages:
            for number in find_numbers(passage.text, language):
                for value in number.values | number.parts:
                    self._beside[value] |= self._neighbours(passage.text, number)

    def hints(self, summary: str, titles: Sequence[str], unit: Unit) -> list[Hint]:
        """Names and numbers first, since they may be mistakes."""
        doubts = [
            Hint(hint.kind, hint.message, start + hint.start, start + hint.end)
            for start, end in sentence_spans(summary, self._language)
            for hint in (*self._names(summary[start:end]), *self._numbers(summary[start:end]))
        ]
        return [*sorted(doubts, key=lambda hint: hint.start), *self._copied(summary, titles, unit)]

    def new_words(self, sentence: str) -> list[tuple[int, int]]:
        """Where the words stand that no source has in any form, apart from the commonest."""
        common = stop_words(self._language)
        return [
            (start, end)
            for word, start, end in token_spans(sentence, self._language)
            if word not in common and not word[0].isdigit() and not self._holds(fold(word))
        ]

    def _holds(self, word: str) -> bool:
        if word in self._words or any(word[:-n] in self._words for n in _endings(word)):
            return True
        stem = word[: len(word) - min(max(len(word) - 3, 0) // 2, 3)]
        if is_right_to_left(self._language):  # articles and prepositions are joined to the word
            return any(stem[n:] in self._spelled for n in range(min(max(len(stem) - 3, 1), 4)))
        return f" {stem}" in self._spelled

    def _names(self, sentence: str) -> Iterator[Hint]:
        """A capital tells a name, except where any word would have one."""
        if base_language(self._language) not in _CAPITAL_NOUNS:
            for start, end in self.new_words(sentence):
                word, first = sentence[start:end], not tokens(sentence[:start])
                if len(word) > 1 and word[first].isupper():
                    yield Hint("name", _("No source has the name {name}.", name=word), start, end)

    def _neighbours(self, sentence: str, number: Number) -> set[str]:
        """The stems of the nearest word of substance on each side."""
        language, common = self._language, stop_words(self._language)
        before = tokens(sentence[max(number.start - _REACH, 0) : number.start], language)[::-1]
        after = tokens(sentence[number.end : number.end + _REACH], language)
        sides = ([w for w in side[:3] if w not in common][:1] for side in (before, after))
        return {fold(word)[:_STEM] for side in sides for word in side}

    def _numbers(self, sentence: str) -> Iterator[Hint]:
        numbers = find_numbers(sentence, self._language)
        closest = [passage.text for passage in self._sources.closest(sentence)] if numbers else []
        near = {value for text in closest[:1] for value in values_in(text, self._language)}
        for number in missing(numbers, near):
            written, beside = (
                sentence[number.start : number.end],
                self._neighbours(sentence, number),
            )
            if missing([number], self._values):
                message = _("No source has the number {number}.", number=written)
            elif any(beside & self._beside.get(v, set()) for v in number.values | number.parts):
                continue
            elif rival := self._rival(sentence, beside, closest):
                message = _(
                    "The closest source has {other}, not {number}.", other=rival, number=written
                )
            else:
                continue
            yield Hint("number", message, number.start, number.end)

    def _rival(self, sentence: str, beside: set[str], closest: Sequence[str]) -> str:
        """A number that the sentence lacks, and that a source has beside the same word."""
        own = values_in(sentence, self._language)
        for text in closest:
            for number in missing(find_numbers(text, self._language), own):
                if beside & self._neighbours(text, number):
                    return text[number.start : number.end]
        return ""

    def _copied(self, summary: str, titles: Sequence[str], unit: Unit) -> Iterator[Hint]:
        spans = token_spans(summary)
        runs, first = list(_runs([span[0] for span in spans], self._size)), 0
        while first < len(runs):
            reaches = [_reach(runs, first, held) for held in self._runs]
            if not (longest := max(reaches, default=0)):
                first += 1
                continue
            after = first + longest - 1 + self._size
            start, end = spans[first][1], spans[after - 1][2]
            end = tail.end() if (tail := _TAIL.match(summary, end)) else end
            title = titles[reaches.index(longest)]
            yield Hint("copied", _copy_message(summary[start:end], unit, title), start, end)
            first = after


@lru_cache(maxsize=2)
def checker(texts: tuple[str, ...], language: str) -> Checker:
    return Checker(texts, language)


def _endings(word: str) -> range:
    return range(1, min(len(word) - _STEM, 3) + 1)


def _runs(words: Sequence[str], size: int) -> Iterable[int]:
    return map(hash, zip(*(words[start:] for start in range(size)), strict=False))


def _reach(runs: Sequence[int], first: int, held: set[int]) -> int:
    """How many runs in a row a document holds."""
    return next((n for n in range(first, len(runs)) if runs[n] not in held), len(runs)) - first


def _copy_message(passage: str, unit: Unit, title: str) -> str:
    n = measure(passage, unit)
    if unit is Unit.BYTES:
        return ngettext(
            "{n} byte is copied from “{title}”.",
            "{n} bytes are copied from “{title}”.",
            n,
            title=title,
        )
    if unit is Unit.CHARACTERS:
        return ngettext(
            "{n} character is copied from “{title}”.",
            "{n} characters are copied from “{title}”.",
            n,
            title=title,
        )
    return ngettext(
        "{n} word is copied from “{title}”.", "{n} words are copied from “{title}”.", n, title=title
    )
