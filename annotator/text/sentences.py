"""Sentence boundaries, by offsets, so that no character of a text is lost."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import pairwise

import regex
from sentencex import get_sentence_boundaries

from annotator.domain.languages import base_language

_LINE = regex.compile(r"[^\n\r\u2028\u2029]+")
# Hebrew writes acronyms and foreign sounds with quotation marks, which open no quotation.
_HEBREW_MARK = regex.compile(r"""(?<=[א-ת]{2})"(?=[א-ת])|(?<=[א-ת])"(?=[א-ת]\b)|(?<=[גזצץת])'""")
_STRAIGHT_QUOTE = regex.compile('"')
# In a text that has lost its capitals, the letters that were likely to have had one.
_LOST_CAPITAL = regex.compile(r"(?<=(?:(?<![.\w])\w{3,}|\w )[.!?][\"'”’)]* +[\"“‘`]* ?)\p{Ll}")
# Ends that sentencex passes over.
_MISSED_END = regex.compile(
    r"\|(?<=\p{Devanagari}[\s\"'”’)]{0,3}.)\|*"  # a bar typed for the danda
    r"|[。！？](?=[\da-z])|[.!?](?<=\p{Ll}{4}.)(?= \p{Ll}{1,2}\p{Lu}\p{Ll})"  # before eBay
    r"|\u037e|។(?!ល។)(?<!។ល។)|៕|[།༎](?: ?[།༎])*|፡፡"  # Greek, Khmer, Tibetan, typed Ethiopic
)
# Thai has no stop: a space between long runs, unless a word beside it joins them.
_THAI_END = regex.compile(
    r"(?<=\p{Thai}{20})(?<!ว่า|ๆ|คือ|เช่น|ได้แก่)"
    r"(?= (?!และ|หรือ|ซึ่ง|ที่|เพื่อ|โดย|ว่า|ของ|กับ)\p{Thai}{12})"
)
# In Czech it never cuts before a digit, though news often starts a sentence with a date.
_STOP_BEFORE_DIGIT = regex.compile(r"(?<=\p{Ll}{5})\.(?= \d)")
# What stays with the sentence before: further stops, closing marks, direction marks.
_TAIL = regex.compile(r"[.!?…।؟。！？)\]\p{Cf}]*(?:[\"'”’»](?=\s|$))?")
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{M}\p{N}]+")
# A lone letter, but not the last of "U.S." or "30 °C.", which may well end a sentence.
_INITIAL = regex.compile(r"(?<![.'’°])\p{Lu}|(?<![\"״])[\p{Arabic}\p{Hebrew}]")
# After a stop, the sentence goes on with a comma, a small letter, or the zone or day of a time.
_GOES_ON = regex.compile(
    r"\s*[,;:،，]|(?<![。！？।|])\s*(?!\p{Ll}{1,2}\p{Lu}\p{Ll})[\p{Ll}--\p{Georgian}]"
    r"|(?<=(?i:[ap]\.m\.))\s+\(?(?:[A-Z]{2,3}[TC]|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
    r"|Eastern|Central|Pacific|Mountain|Local|\p{Lu}\p{Ll}+ [Tt]ime|(?:Jan|Feb|Mar|Apr|May|Jun|Jul"
    r"|Aug|Sep|Oct|Nov|Dec)\w*\.? \d+)\b"
    # Who said it, after a Chinese or Japanese quotation.
    r"|[”」』]?(?<=[”」』])(?:と(?!ころ|ても|にかく)|って"
    r"|[^。！？“「，：]{0,24}(?:[说說道问問称稱答]|表示|指出|补充|強調|强调)。)",
    regex.V1,
)
# Where a number's stop makes it an ordinal, and the word after it may well have a capital.
_GERMAN_ORDINAL = (
    r"(?<=\b(?i:de[mnrs]|die|das|[ai]m|zu[mr]|vom|beim|ins|ans|als|und|bis|ab|seit"
    r"|(?:[dkms]?ein|ihr|unser|jed|dies)(?:e[mnrs]?)?|\w+s(?<!\b(?:aus|plus|minus))) \d{1,3}\.)"
    r"(?! (?:D(?:er|ie|as|a\w*)|E[rs]|Sie|Wir|Ich|Ein\w?|I[mn]|Am|Auch)\b)"
)
_ORDINAL = {
    "de": regex.compile(_GERMAN_ORDINAL),
    "hu": regex.compile(r"(?<=(?<!\S)[IVX]{1,5}\.)"),  # II. János Pál
    # These languages end their sentences with a verb.
    **dict.fromkeys(("az", "tr"), regex.compile(r"(?<=(?<!\S)(?:\d{1,3}|[IVX]{1,5})\.)")),
}
# A line with only letters and inner punctuation before its last word is one sentence.
_MAY_END = re.compile(
    "[^ ,'\"()%0-9A-Za-z\xc0-\u024f\u0386-\u052f\u05d0-\u05ea\u0621-\u0669\u0900-\u0963’“”،-]"
)
_NUMBER = regex.compile(r"\s*(?:\d{1,4}|[IVX]{1,5})\.")
_CASELESS_WORDS = regex.compile(r"[\p{Lo}\p{M}]{2}\s?\.+[\p{Lo}\p{M}]{2}")
_WORDY = regex.compile(r"[\p{L}\p{N}]")
_THAI = re.compile("[\u0e01-\u0e3a\u0e40-\u0e5b]")
_REACH = 20
_WINDOW = 8000


def sentence_spans(text: str, language: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. Only white space lies between them."""
    spans, language = [], base_language(language)
    for line in _LINE.finditer(text):
        for start, end in pairwise([0, *_cuts(line[0], language), len(line[0])]):
            piece = line[0][start:end]
            if piece.strip():
                first = line.start() + end - len(piece.lstrip())
                spans.append((first, first + len(piece.strip())))
    return spans


def split_sentences(text: str, language: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text, language)]


def _cuts(line: str, language: str) -> Iterator[int]:
    """Where one sentence of a paragraph ends and another follows."""
    last_word = _LAST_WORD.search(line)
    if not (last_word and _MAY_END.search(line, 0, last_word.start())):
        return
    if line.islower():
        line = _LOST_CAPITAL.sub(lambda letter: letter[0].upper()[0], line)
    quotes = '"' in line or "'" in line
    found = _likely_ends(_without_inches(_HEBREW_MARK.sub("א", line)) if quotes else line, language)
    ends = {_without_space(line, end) for end in found}
    ends.update(end.end() for end in _MISSED_END.finditer(line))
    if _THAI.search(line):
        ends.update(end.end() for end in _THAI_END.finditer(line))
    if language == "cs":
        ends.update(end.end() for end in _STOP_BEFORE_DIGIT.finditer(line))
    previous = 0
    for end in sorted(ends - {len(line)}):
        tail = _TAIL.match(line, end)
        cut = tail.end() if tail else end
        between_words = cut <= last_word.start() and _WORDY.search(line, previous, end)
        only_a_number = _NUMBER.fullmatch(line, previous, end)
        if between_words and not only_a_number and not _is_false_end(line, end, language):
            previous = cut
            yield cut


def _without_inches(line: str) -> str:
    """A quotation mark after a digit opens no quotation."""
    quoting = False

    def masked(mark: regex.Match[str]) -> str:
        nonlocal quoting
        if not quoting and line[mark.start() - 1 : mark.start()].isdigit():
            return "x"
        quoting = not quoting
        return mark[0]

    return _STRAIGHT_QUOTE.sub(masked, line)


def _likely_ends(line: str, language: str) -> Iterator[int]:
    """sentencex slows with the square of a paragraph's length, so it sees a window at a time."""
    start = 0
    while start < len(line):
        found = get_sentence_boundaries(language, line[start : start + _WINDOW])
        ends = [start + sentence["end_index"] for sentence in found]
        if start + _WINDOW >= len(line):
            yield from ends
            return
        yield from ends[:-1]  # the last may be only the window's end
        start = ends[-2] if len(ends) > 1 else start + _WINDOW - _REACH


def _without_space(line: str, end: int) -> int:
    while end and line[end - 1].isspace():
        end -= 1
    return end


def _is_false_end(line: str, end: int, language: str) -> bool:
    if _THAI.match(line, end - 1):
        return not _THAI_END.match(line, end)
    # sentencex also cuts before what looks like a list's number, where no stop stands.
    if line[end - 1].isalnum() or _GOES_ON.match(line, end):
        return True
    if line[end - 1] != ".":
        return False
    if language in _ORDINAL and _ORDINAL[language].match(line, end):
        return True
    word = _LAST_WORD.search(line, max(0, end - _REACH), end)
    if word and word.end() == end - 1:
        if word[0] in _abbreviations(language) or (len(word[0]) < 5 and _THAI.match(word[0])):
            return True
        # sentencex knows English initials from "So did I."
        if language != "en" and len(word[0]) == 1 and _INITIAL.match(line, word.start()):
            return True
    # With no space after it, a stop ends a sentence only between words of a script without case.
    return line[end].isalnum() and not _CASELESS_WORDS.search(line, max(0, end - 4), end + 2)


@cache
def _abbreviations(language: str) -> frozenset[str]:
    table = files("annotator.resources") / "text" / "abbreviations.toml"
    listed = tomllib.loads(table.read_text("utf-8"))
    return frozenset(f"{listed['any']} {listed.get(language, '')}".split())
