"""Numbers as people write them: any script's digits, any separators, scale words and clock times.

"1,500", "1.500", "१५००" and "1.5 thousand" are one value. A spelling that can be read in two ways
has both readings, so that no reader's convention is called a mistake.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

import regex

from annotator.text.number_words import is_joiner, is_scale, spelled_values, word_value
from annotator.text.search import fold
from annotator.text.tokens import tokens

_NUMBER = regex.compile(
    r"(?P<hour>\d\d?)(?:[:：]|[ \u00a0\u202f]?h[ \u00a0\u202f]?)(?P<minute>\d\d)(?::\d\d)?(?!\d)"
    r"|(?P<hour>[012]\d)\.?(?P<minute>[0-5]\d)(?:\.\d\d)?(?= (?:UTC|GMT))"
    r"|(?P<whole>\d{1,24})\s?(?:½|(?<=\s)1/2(?![\d/]))"
    r"|\d{1,3}(?:[ \u00a0\u2009\u202f'’]\d{3}(?!\d)){1,7}(?:[.,]\d{1,24})?"
    r"|\d{1,24}(?:[.,٫٬،．]\d{1,24}){0,7}",
    regex.ASCII,
)
# Hindi typists write a zero for the abbreviation sign, as in कि०मी०.
_ABBREVIATION_SIGN = re.compile(r"(?<=[\u0900-\u0963])०(?![.,]?\d)")
_DIGIT = re.compile(r"[^\D0-9]")
_DIGITS = re.compile(r"\d+")
# Thousands, in groups of three or in India's groups of two.
_GROUPED = re.compile(r"[1-9]\d{0,2}(\D)(?:\d{2,3}\1)*\d{3}")
_HOUR = re.compile(r"\s?[ap]\.?m\b", re.IGNORECASE)
_DECADE = re.compile(r"(?<=\d{3}0)['’]?s\b")
_AMOUNT = regex.compile(r"(?<=\p{Sc}\s?[\d.,]+)[kmb]\b", regex.IGNORECASE)
_AMOUNT_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9}
_NEXT_WORD = regex.compile(r"[\s\p{Cf}\p{Sc}-]{0,3}(\p{Han}|[\p{L}\p{M}]+)")
_RANGE_GAP = 8  # characters between the ends of a range, as in "5 to 10 million"


@dataclass(frozen=True)
class Number:
    start: int
    end: int
    values: frozenset[Decimal]
    parts: frozenset[Decimal] = frozenset()  # if it may be several numbers, as "1.3.2005" may
    scale: Decimal = Decimal(1)


def find_numbers(text: str, language: str) -> list[Number]:
    """The numbers written in digits. Without a language, scale words are not read."""
    plain = _DIGIT.sub(lambda digit: str(int(digit[0])), _ABBREVIATION_SIGN.sub("॰", text))
    numbers = [_read(found, language) for found in _NUMBER.finditer(plain)]
    for index in reversed(range(1, len(numbers))):
        numbers[index - 1 : index + 1] = _together(numbers[index - 1], numbers[index])
    return numbers


def values_in(text: str, language: str) -> set[Decimal]:
    """Every value that the text may be said to hold, in digits or in words."""
    values = {value for n in find_numbers(text, language) for value in n.values | n.parts}
    return values | spelled_values(tokens(text, language), language) if language else values


def missing(numbers: Iterable[Number], values: set[Decimal]) -> list[Number]:
    return [n for n in numbers if not (n.values & values or (n.parts and n.parts <= values))]


def _read(found: regex.Match[str], language: str) -> Number:
    text, (start, end) = found.string, found.span()
    if found["hour"]:
        parts = frozenset(map(Decimal, found.group("hour", "minute")))
        return Number(start, end, _clock(int(found["hour"]), int(found["minute"])), parts)
    written = fold(f"{found['whole']}.5" if found["whole"] else found[0])
    groups = _DIGITS.findall(written)
    if _HOUR.match(text, end) and len(groups) <= 2 and int(groups[0]) <= 12:
        return Number(start, end, _clock(int(groups[0]), int([*groups, "0"][1])))
    scale, end = _scale(text, end, language)
    grouped = _GROUPED.fullmatch(written)
    values = {Decimal("".join(groups))} if len(groups) == 1 or grouped else set()
    # "1.250" is read as a fraction only before a scale word, or 1,500 would equal 1.5.
    if len(groups) > 1 and (scale > 1 or not grouped):
        values.add(Decimal("".join(groups[:-1]) + "." + groups[-1]))
    if _DECADE.match(text, end):
        values.add(Decimal(groups[-1][-2:]))
    several = len(groups) > 1 and scale == 1 and (" " in written or not grouped)
    parts = frozenset(map(Decimal, groups if several else ()))
    return Number(start, end, frozenset(value * scale for value in values), parts, scale)


def _clock(hour: int, minute: int) -> frozenset[Decimal]:
    """3:30 is also 15:30, 15.30 and 1530, and 3:00 is 3."""
    times = [Decimal(100 * h + minute) for h in (hour, hour % 12, hour % 12 + 12)]
    return frozenset([*times, *(time / 100 for time in times)])


def _scale(text: str, end: int, language: str) -> tuple[Decimal, int]:
    """The product of the scale words that follow a number, and where they end."""
    scale, place = Decimal(1), end
    if language and (letter := _AMOUNT.match(text, end)):
        return scale * _AMOUNT_SCALES[letter[0].lower()], letter.end()
    for _ in range(3):
        word = _NEXT_WORD.match(text, place)
        if not word:
            break
        place = word.end()
        # Czech "mil." is millions, and "mil" is miles.
        value = word_value(word[1], language) or word_value(
            text[word.start(1) : place + 1], language
        )
        if value and is_scale(value) and value > scale:
            scale, end = scale * value, place
        elif not is_joiner(word[1], language):
            break
    return scale, end


def _together(first: Number, second: Number) -> tuple[Number, Number]:
    """Adds the readings of "5 to 10 million" and of "1 lakh 50 thousand"."""
    gap = second.start - first.end
    if first.scale == 1 < second.scale and gap <= _RANGE_GAP:
        return replace(
            first, values=first.values | {v * second.scale for v in first.values}
        ), second
    if first.scale > second.scale and gap <= 1:
        total = {max(first.values) + max(second.values)}
        return replace(first, values=first.values | total), replace(
            second, values=second.values | total
        )
    return first, second
