"""Dates as people write them, and the title and date at the head of an article."""

import unicodedata
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import islice
from typing import Literal

import regex
from babel import Locale, localedata

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import base_language
from annotator.domain.wording import shortened

Order = Literal["DMY", "MDY"]

_LONGEST_DATE_LINE = 100
_LONGEST_TITLE = 300
_HEAD_LINES = 4
_YEARS = range(1600, 2200)  # any other is a slip, or a Hijri, Hebrew or Thai year
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er|º|ης|η)?"
_MONTH = (
    r"(?P<month>(?:(?:كانون|تشرين) )?\p{L}[\p{L}\p{M}]*+)"  # some Levantine names are two words
)
_GAP = r"[\s\p{Cf}.,،/׳'-]*+(?:(?:of|de|del)\s+)?"
_YEAR = r"(?P<year>\d{4})"
_FORMS = [
    regex.compile(rf"(?<!\d){form}(?!\d)", regex.IGNORECASE)
    for form in (
        _YEAR + r"\s?[-/.年년]\s?(?P<month>\d{1,2})\s?[-/.月월]\s?(?P<day>\d{1,2})\s?[日일]?",
        rf"{_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}",
        rf"(?<!\p{{L}}){_MONTH}{_GAP}(?:the\s+)?{_DAY}(?!\d){_GAP}{_YEAR}",
        rf"{_YEAR}[-/\s]{_MONTH}[-/\s]{_DAY}",
        rf"{_DAY}-{_MONTH}-(?P<year>\d\d)",
        r"^(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
    )
]
_NUMERIC = regex.compile(
    r"(?<!\d)(?P<first>\d{1,2})\p{Cf}?(?P<mark>[-/.])\s?(?P<second>\d{1,2})\p{Cf}?(?P=mark)\s?"
    r"(?P<year>\d{4}|\d\d)(?!\d)"
)
_RANGE_START = regex.compile(r"(?<![\d:])\d{1,2}(?:st|nd|rd|th|\.)?\s*(?:[-–/&]|and|to)\s*$")
_ACCENT = regex.compile(r"[\u0300-\u036f\u0653-\u0655\u093c]")
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_LINE = regex.compile(r"[^\s\p{Cf}][^\n]*")
_SPACE = regex.compile(r"[\s\p{Cf}]*")
_TIME = regex.compile(r"(?:T|\W*(?:at|à|v)?\s*)\d{1,2}[:h]\d\d[\w\s:.+()-]{0,20}$")
_LABELS = {"date", "published", "posted", "updated", "on", "the", "le", "dne", "ה", "ב", "г"}


class DateError(AnnotatorError):
    """A date is missing, impossible or ambiguous."""


class AmbiguousDate(DateError):
    """Day and month could be either way round."""


@dataclass(frozen=True)
class Head:
    title: str
    date: date | None
    body_start: int  # the offset of the first character after the title and the date
    problem: str  # why there is no date


@dataclass(frozen=True)
class _Calendar:
    months: dict[str, int]
    lead_words: frozenset[str]  # what may stand before a date on its line


def read_date(text: str, languages: Sequence[str], order: Order | None = None) -> date:
    """The day that the text names. English is understood besides the given languages."""
    text = text.strip()
    if not text:
        raise DateError("the date is missing")
    if len(text) <= _LONGEST_DATE_LINE:
        if found := _search(text, languages):
            if _RANGE_START.search(text[: found.start()]) or _search(
                text[found.end() :], languages
            ):
                raise DateError(f'"{text}" holds more than one date')
            return _as_date(found, languages, order)
        if parsed := _rare_spelling(text, languages):
            return parsed
    raise DateError(f'"{shortened(text)}" is not a whole date, such as 2005-01-08')


def date_line(day: date, language: str) -> str:
    """The date as a newspaper in the language prints it, in a spelling that is read back."""
    from babel.dates import format_date

    line = format_date(day, "full", _locales([language, "en"])[0])
    return line if article_head(f"Title\n{line}", [language]).date == day else day.isoformat()


def date_order(texts: Iterable[str]) -> Order | None:
    """The order that a column of dates proves, by a day past the 12th, if it proves just one."""
    proven: set[Order] = set()
    for text in texts:
        if found := _NUMERIC.match(text.strip()):
            first, second = int(found["first"]), int(found["second"])
            if (first > 12) != (second > 12):
                proven.add("DMY" if first > 12 else "MDY")
    return proven.pop() if len(proven) == 1 else None


def article_head(text: str, languages: Sequence[str], order: Order | None = None) -> Head:
    """The first line is the title, and a line close below or just above it may be the date."""
    lines = list(islice(_LINE.finditer(text), _HEAD_LINES))
    if not lines:
        return Head("", None, len(text), "the text is empty")
    title = lines[0]
    if len(title[0]) > _LONGEST_TITLE:
        return Head(shortened(title[0]), None, title.start(), "it has no title and date lines")
    day, end, problem = None, title.end(), "it has no date line"
    for line in lines:
        length = _date_length(line[0], languages, may_be_title=line is title)
        if length and (line is not title or length == len(line[0])):
            end = line.start() + length
            if line is title and len(lines) > 1 and len(lines[1][0]) <= _LONGEST_TITLE:
                title, end = lines[1], lines[1].end()
            try:
                day, problem = read_date(line[0][:length], languages, order), ""
            except DateError as error:
                problem = str(error)
            break
        if line is not title and len(line[0]) > _LONGEST_DATE_LINE:
            break
    space = _SPACE.match(text, end)
    return Head(title[0].strip(), day, space.end() if space else end, problem)


def _date_length(line: str, languages: Sequence[str], may_be_title: bool) -> int:
    """How much of the line's start is a date line. A date inside a sentence is none."""
    found = _search(line[:_LONGEST_DATE_LINE], languages)
    if not found:
        short = len(line.rstrip()) <= _LONGEST_DATE_LINE // 2
        return len(line) if short and _rare_spelling(line.rstrip(), languages) else 0
    lead, rest = line[: found.start()], line[found.end() :].rstrip()[:_LONGEST_DATE_LINE]
    known = _calendar(tuple(languages)).lead_words
    # Weekdays have more spellings than any list, so one strange word may lead a date line.
    strange = [word for word in _WORD.findall(_folded(lead)) if word not in known]
    if regex.search(r"\d", lead) or len(strange) > (0 if may_be_title else 1):
        return 0
    words = _WORD.findall(_folded(rest))
    bare = len(rest) < 20 and known.issuperset(words) and not regex.search(r"\d", rest)
    if bare or (len(rest) < _LONGEST_DATE_LINE and _TIME.match(rest)):
        return len(line)
    runs_on = regex.match(r"\s*(?:[-–—:|.]\s*)?(?=[\p{Lu}\"“])", rest)
    in_sentence = _folded(lead).split()[:1] in (["on"], ["le"], ["dne"], ["the"])
    return found.end() + runs_on.end() if runs_on and not (in_sentence or strange) else 0


def _search(text: str, languages: Sequence[str]) -> "regex.Match[str] | None":
    """The first date in a common spelling."""
    matches = [
        found
        for form in _FORMS
        for found in form.finditer(text)
        if _month(found["month"], languages) is not None
    ]
    return min([*matches, *_NUMERIC.finditer(text)], key=lambda found: found.start(), default=None)


def _month(word: str, languages: Sequence[str]) -> int | None:
    return int(word) if word.isdecimal() else _calendar(tuple(languages)).months.get(_folded(word))


def _as_date(found: "regex.Match[str]", languages: Sequence[str], order: Order | None) -> date:
    year = int(found["year"])
    if len(found["year"]) == 2:
        year += 1900 if year >= 69 else 2000  # as POSIX has it
    if year not in _YEARS:
        raise DateError(f'"{found[0]}" has an unlikely year. Write it as in 2005-01-08')
    if found.re is _NUMERIC:
        day, month = _day_and_month(found, languages, order)
    else:
        day, month = int(found["day"]), _month(found["month"], languages) or 0
    try:
        return date(year, month, day)
    except ValueError:
        raise DateError(f'"{found[0]}" is not a day of the calendar') from None


def _day_and_month(
    found: "regex.Match[str]", languages: Sequence[str], order: Order | None
) -> tuple[int, int]:
    first, second = int(found["first"]), int(found["second"])
    if order:
        return (first, second) if order == "DMY" else (second, first)
    if first == second or max(first, second) > 12:
        return max(first, second), min(first, second)
    if found["mark"] == "." and languages and _writes_dotted_days(languages[0]):
        return first, second
    raise AmbiguousDate(
        f'"{found[0]}" is ambiguous: say whether the day or the month comes first, '
        "or write it as 2005-01-08"
    )


def _writes_dotted_days(language: str) -> bool:
    return any("d.M" in locale.date_formats["short"].pattern for locale in _locales([language]))


def _rare_spelling(text: str, languages: Sequence[str]) -> date | None:
    """Asks dateparser, which is slow to load, and only about a day, a word and a year."""
    if sorted(len(number) for number in regex.findall(r"\d+", text)) not in ([1, 4], [2, 4]):
        return None
    import dateparser
    from dateparser.data import language_order

    known = [code for code in map(base_language, (*languages, "en")) if code in language_order]
    with warnings.catch_warnings(action="ignore"):
        parsed = dateparser.parse(
            text, languages=known, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
        )
    numbers = {int(number) for number in regex.findall(r"\d+", text)}
    return parsed.date() if parsed and numbers == {parsed.day, parsed.year} else None


@cache
def _calendar(languages: tuple[str, ...]) -> _Calendar:
    """Month and weekday names. Where languages share a name, the earlier language wins."""
    months = {"sept": 9}
    lead_words = set(_LABELS)
    levantine = [Locale("ar", "SY")] if "ar" in map(base_language, languages) else []
    for locale in (*_locales([*languages, "en"]), *levantine):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, name in locale.months[context][width].items():
                    months.setdefault(_folded(name).rstrip(".׳"), number)
                    if locale.language == "he":
                        months |= {"ב" + name: number, "ל" + name: number}
                for name in locale.days[context][width].values():
                    lead_words.update(_WORD.findall(_folded(name)))
    return _Calendar(months, frozenset(lead_words))


def _locales(languages: Iterable[str]) -> list[Locale]:
    return [locale for code in languages if (locale := _locale(base_language(code)))]


@cache
def _locale(code: str) -> Locale | None:
    return Locale(code) if localedata.exists(code) else None


def _folded(text: str) -> str:
    """Without case and the accents that typists drop, and with one spelling of Hindi months."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return _ACCENT.sub("", letters).replace("म्ब", "ंब").replace("क्तू", "क्टू")
