"""Numbers as people write them: any script's digits, any separators, scale words, words."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files

import regex

from annotator.domain.languages import base_language
from annotator.text.search import fold
from annotator.text.tokens import tokens

_NUMBER = re.compile(
    r"\d{1,3}(?:[ \u00a0\u2009\u202f'’]\d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,٫٬،．]\d+)*"
)
_DIGITS = re.compile(r"\d+")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(\D)\d{2,3}(?:\1\d{2,3})*(?<=\d{3}))")
_NEXT_WORD = regex.compile(r"[\s\p{Cf}-]{0,3}(\p{Han}{1,2}|[\p{L}\p{M}]+)")
_MOST_DIGITS = 24


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    values: frozenset[Decimal]  # what it may stand for: "1.250 million" has two readings
    parts: frozenset[Decimal]  # if it may be several numbers, as "1.3.2005" and "5,6" may


def find_numbers(text: str, language: str) -> list[Number]:
    """The numbers written in digits, each with the scale word that follows it."""
    return [_read(found, text, language) for found in _NUMBER.finditer(text)]


def values_in(text: str, language: str, *, words: bool = True) -> set[Decimal]:
    """Every value that the text may be said to hold."""
    values = {value for n in find_numbers(text, language) for value in n.values | n.parts}
    return values | _spelled(tokens(text), language) if words else values


def missing(numbers: Iterable[Number], values: set[Decimal]) -> list[Number]:
    return [n for n in numbers if not (n.values & values or (n.parts and n.parts <= values))]


def _read(found: re.Match[str], text: str, language: str) -> Number:
    written = fold(found[0])[:_MOST_DIGITS].rstrip(".,٫٬،' ")
    groups = _DIGITS.findall(written)
    word = _NEXT_WORD.match(text, found.end())
    scale = _scale(word[1], language) if word else None
    values = set()
    if len(groups) == 1 or _GROUPED.fullmatch(written):
        values.add(Decimal("".join(groups)))
    if len(groups) > 1 and (scale or not values):
        values.add(Decimal("".join(groups[:-1]) + "." + groups[-1]))
    several = len(groups) > 1 and (" " in written or not _GROUPED.fullmatch(written))
    parts = frozenset(map(Decimal, groups if several else ()))
    if word and scale:
        return Number(found.start(), word.end(), frozenset(v * scale for v in values), frozenset())
    return Number(found.start(), found.end(), frozenset(values), parts)


def _scale(word: str, language: str) -> int | None:
    return _value(word, language, "scales")


def _spelled(words: list[str], language: str) -> set[Decimal]:
    values = (_value(word, language, "words") for word in words)
    return {Decimal(value) for value in values if value}


@lru_cache(maxsize=20_000)
def _value(word: str, language: str, kind: str) -> int | None:
    return _table(base_language(language), kind).get(fold(word))


@cache
def _table(language: str, kind: str) -> dict[str, int]:
    return {}
