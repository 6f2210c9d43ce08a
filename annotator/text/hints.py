"""Quiet hints about a model summary: passages copied from a source, and numbers from none."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from annotator.domain.languages import is_unspaced
from annotator.domain.wording import counted
from annotator.text.numbers import find_numbers, missing, values_in
from annotator.text.tokens import token_spans, tokens

_COPIED_WORDS = 10
_COPIED_CHARACTERS = 18


@dataclass(frozen=True)
class Hint:
    kind: str  # "copied" or "number"
    message: str
    start: int
    end: int


def summary_hints(summary: str, sources: Iterable[str], language: str) -> list[Hint]:
    """The hints in the order of the summary."""
    size = _COPIED_CHARACTERS if is_unspaced(language) else _COPIED_WORDS
    runs, values = _prepared(tuple(sources), language, size)
    hints = list(_copied(summary, runs, size, "character" if is_unspaced(language) else "word"))
    for number in missing(find_numbers(summary, language), values):
        message = f"No source has the number {summary[number.start : number.end]}."
        hints.append(Hint("number", message, number.start, number.end))
    return sorted(hints, key=lambda hint: hint.start)


@lru_cache(maxsize=2)
def _prepared(sources: tuple[str, ...], language: str, size: int) -> tuple[set[int], set[Decimal]]:
    runs = {run for source in sources for run in _runs(tokens(source), size)}
    return runs, {value for source in sources for value in values_in(source, language)}


def _runs(words: list[str], size: int) -> Iterator[int]:
    return map(hash, zip(*(words[start:] for start in range(size)), strict=False))


def _copied(summary: str, runs: set[int], size: int, unit: str) -> Iterator[Hint]:
    spans = token_spans(summary)
    passages: list[list[int]] = []
    for first, run in enumerate(_runs([word for word, _, _ in spans], size)):
        if run in runs:
            if not passages or first >= passages[-1][1]:
                passages.append([first, 0])
            passages[-1][1] = first + size
    for first, end in passages:
        message = f"These {counted(end - first, unit)} are copied from a source."
        yield Hint("copied", message, spans[first][1], spans[end - 1][2])
