"""Numbers written as words, in the languages that resources/text/numbers.toml describes."""

import tomllib
from collections.abc import Iterable
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files

from annotator.domain.languages import base_language
from annotator.text.search import fold

_LONGEST_RUN = 8


def has_number_words(language: str) -> bool:
    return base_language(language) in _tables()


@lru_cache(maxsize=20_000)
def word_value(word: str, language: str) -> Decimal | None:
    values, folded = _values(language), fold(word)
    prefixes = [
        prefix for prefix in ("", *_listed(language, "prefixes")) if folded.startswith(prefix)
    ]
    bare = [folded[len(prefix) :] for prefix in prefixes]
    stems = [form[:size] + "*" for form in bare for size in range(min(len(form), 16), 1, -1)]
    endings = ["*" + folded[-size:] for size in (3, 2)]
    return next((values[key] for key in bare + stems + endings if key in values), None)


def is_joiner(word: str, language: str) -> bool:
    return fold(word) in _listed(language, "joiners")


def is_scale(value: Decimal) -> bool:
    return value >= 100 and value.normalize().as_tuple().digits == (1,)


def spelled_values(words: Iterable[str], language: str) -> set[Decimal]:
    """What the words may stand for, alone and in runs such as "twenty-five thousand"."""
    values: set[Decimal] = set()
    run: list[Decimal] = []
    for word in words:
        value = word_value(word, language)
        if value is not None:
            run = [*run[1 - _LONGEST_RUN :], value]
            values.update((value, _total(run, 100), _total(run, 10)))
        elif run and not is_joiner(word, language):
            run = []
    return values


def _total(run: list[Decimal], least_scale: int) -> Decimal:
    """A scale multiplies the smaller numbers before it, and all else adds up.

    Tens are scales in 二十 and quatre-vingts, but not in the Arabic for thirteen, "three ten".
    """
    terms: list[Decimal] = []
    for value in run:
        factor = Decimal(0)
        while value >= least_scale and terms and terms[-1] < value:
            factor += terms.pop()
        terms.append(value * (factor or 1))
    return sum(terms, Decimal(0))


@cache
def _tables() -> dict[str, dict[str, str]]:
    return tomllib.loads(
        (files("annotator.resources") / "text" / "numbers.toml").read_text("utf-8")
    )


@cache
def _listed(language: str, key: str) -> tuple[str, ...]:
    return tuple(fold(_tables().get(base_language(language), {}).get(key, "")).split())


@cache
def _values(language: str) -> dict[str, Decimal]:
    entries = map(str.split, " ".join(_listed(language, "words")).split(","))
    return {word: Decimal(entry[0]) for entry in entries for word in entry[1:]}
