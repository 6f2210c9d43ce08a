"""Signs that a sentence's translation is wrong. Each is a warning for a person to judge."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import regex

from annotator.domain.catalogue import Term
from annotator.domain.interface import N_, _
from annotator.domain.languages import base_language
from annotator.domain.wording import listed, shortened
from annotator.text.number_words import has_number_words
from annotator.text.numbers import find_numbers, missing, values_in
from annotator.text.tokens import tokens
from annotator.text.translation.glossary import find_terms, uses_term

__all__ = ["CHECKS", "Issue", "check", "find_terms"]

CHECKS = {
    "empty": "Empty",
    "untranslated": "Left in the source language",
    "numbers": "Number changed or missing",
    "glossary": "Glossary term missed",
    "length": "Odd length",
    "doubled_word": "Doubled word",
    "doubled_space": "Doubled space",
    "brackets": "Unbalanced brackets",
    "punctuation": "Question mark missing",
    "inconsistent": "Same source translated differently",
}

# The usual length of a text, in characters, beside the same text in English.
_LENGTHS = {"ar": 0.85, "cs": 0.97, "el": 1.2, "es": 1.15, "fr": 1.15, "he": 0.78, "ro": 1.1}
_LENGTHS |= {"en": 1.0, "hi": 1.0, "ja": 0.45, "ko": 0.5, "yue": 0.3, "zh": 0.3}
_LENGTH_FACTOR = 1.9
_LEAST_LENGTH_GAP = 40
_UNTRANSLATED_RUN = 6

_VISIBLE = regex.compile(r"[^\s\p{Cf}\p{Cc}]")
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_DOUBLED_SPACE = regex.compile(r"(?<=(\S{1,20}))[ \u00a0]{2,}(?=\S)")
_CONVERSION = regex.compile(r"[^(),;]{1,20}\([^(),;]{0,10}")
_EDGE_SIGNS = '.,;:!?،؛؟।"”»)'
# Words that rightly stand twice. Hindi, Indonesian and Malay double almost any word.
_RIGHTLY_DOUBLED = {
    "ar": {"بي", "سي", "إن", "ان", "جدا"},  # BBC and CNN, spelled out
    "cs": {"se", "je"},
    "el": {"με", "του", "της", "τους", "το", "σου", "μου", "μας", "σας", "σιγά"},
    "en": {"had", "that", "very"},
    "fr": {"nous", "vous", "faire", "très"},
    "he": {"אט", "לאט", "מאוד", "ועוד", "בי", "אן"},
    "ro": {"mai", "a"},
}
_REDUPLICATING = {"hi", "id", "ms", "ur"}
_HINDI_PARTICLES = {"का", "की", "के", "को", "में", "से", "ने", "है", "हैं", "और", "पर", "था", "कि", "लिए"}
_BRACKETS = (("(（", ")）"), ("[［【", "]］】"), ("{", "}"))
_QUESTION = regex.compile(r"(?r)[?؟？\u037e][^\p{L}\p{N}]*")  # matched from the end
_QUESTION_MARKS = "?؟？\u037e՞፧"


@dataclass(frozen=True)
class Issue:
    kind: str
    wording: str
    facts: tuple[tuple[str, tuple[str, ...]], ...] = ()  # for each named place, what it lists

    @property
    def message(self) -> str:
        return _(self.wording, **{name: listed(own) for name, own in self.facts})

    @property
    def english(self) -> str:
        """The same in every interface language, so that a dismissal outlasts a change of it."""
        joined = {
            n: " and ".join(filter(None, (", ".join(own[:-1]), own[-1]))) for n, own in self.facts
        }
        return self.wording.format_map(joined)


def _issue(kind: str, wording: str, **facts: str | Iterable[str]) -> Issue:
    lists = ((name, (own,) if isinstance(own, str) else tuple(own)) for name, own in facts.items())
    return Issue(kind, wording, tuple(lists))


def check(
    source: str,
    target: str,
    source_language: str,
    language: str,
    *,
    terms: Iterable[Term] = (),
    other_translations: Iterable[str] = (),
) -> list[Issue]:
    """`other_translations` are those that the same source has elsewhere."""
    if not _VISIBLE.search(target):
        return [Issue("empty", N_("The translation is empty."))] if _VISIBLE.search(source) else []
    source_language, language = base_language(source_language), base_language(language)
    return [
        *(_untranslated(source, target) if source_language != language else ()),
        *_numbers(source, target, source_language, language),
        *_glossary(source, target, language, terms),
        *_length(source, target, source_language, language),
        *_doubled_word(source, target, source_language, language),
        *_doubled_space(target),
        *_brackets(source, target),
        *_question(source, target, source_language, language),
        *_inconsistent(target, other_translations),
    ]


def _untranslated(source: str, target: str) -> Iterator[Issue]:
    """Names are rightly copied, so part of a sentence counts only if it is in small letters."""
    original, words = _WORD.findall(source), _WORD.findall(target)
    if words == original:
        name = all(word[0].isupper() or len(word) <= 3 for word in words)
        if len(words) > 4 or not name or (len(words) > 1 and any(map(str.isdigit, source))):
            yield Issue("untranslated", N_("The translation is the same as the source."))
        return
    size = _UNTRANSLATED_RUN
    runs = {tuple(original[start : start + size]) for start in range(len(original) - size + 1)}
    for start in range(len(words) - size + 1):
        run = tuple(words[start : start + size])
        if run in runs and sum(word[0].isupper() for word in run) <= 1:
            yield _issue(
                "untranslated",
                N_("“{words}” is still in the source language."),
                words=shortened(" ".join(run)),
            )
            return


def _numbers(source: str, target: str, source_language: str, language: str) -> Iterator[Issue]:
    if not (has_number_words(source_language) and has_number_words(language)):
        source_language = language = ""  # "5 million" is then 5 on both sides
    numbers = find_numbers(source, source_language)
    lost = missing(numbers, values_in(target, language)) if numbers else []
    if not lost:
        return
    added = missing(find_numbers(target, language), values_in(source, source_language))
    if not added:
        # Of a measure and its conversion, "66 km (41 miles)", one is enough.
        gone = set(lost)
        for one, other in pairwise(numbers):
            if _CONVERSION.fullmatch(source, one.end, other.start) and not {one, other} <= gone:
                gone -= {one, other}
        lost = [number for number in lost if number in gone]
    if lost:
        lacks = dict.fromkeys(source[n.start : n.end] for n in lost)
        if has := dict.fromkeys(target[n.start : n.end] for n in added):
            wording = N_("The source has {lacks}, but the translation has {has}.")
            yield _issue("numbers", wording, lacks=lacks, has=has)
        else:
            wording = N_("The source has {lacks}, but the translation does not.")
            yield _issue("numbers", wording, lacks=lacks)


def _glossary(source: str, target: str, language: str, terms: Iterable[Term]) -> Iterator[Issue]:
    choices: dict[tuple[int, int], list[Term]] = {}
    for start, end, term in find_terms(source, terms):
        choices.setdefault((start, end), []).append(term)
    for accepted in dict.fromkeys(map(tuple, choices.values())):
        if not any(uses_term(target, term, language) for term in accepted):
            wanted = " / ".join(f"“{term.target}”" for term in accepted)
            wording = N_("The glossary translates “{term}” as {wanted}.")
            yield _issue("glossary", wording, term=accepted[0].source, wanted=wanted)


def _length(source: str, target: str, source_language: str, language: str) -> Iterator[Issue]:
    if not source.strip():
        return
    lengths = (
        len(source.strip()) / _LENGTHS.get(source_language, 1),
        len(target.strip()) / _LENGTHS.get(language, 1),
    )
    shorter, longer = sorted(lengths)
    if longer > _LENGTH_FACTOR * shorter and longer - shorter >= _LEAST_LENGTH_GAP:
        too_short = N_("The translation is much shorter than the source suggests.")
        too_long = N_("The translation is much longer than the source suggests.")
        yield Issue("length", too_short if lengths[1] == shorter else too_long)


def _doubled_word(source: str, target: str, source_language: str, language: str) -> Iterator[Issue]:
    doubled = _doubled(target, language)
    if doubled and not _doubled(source, source_language):
        yield _issue("doubled_word", N_("“{word}” stands twice in a row."), word=doubled[0])


def _doubled(text: str, language: str) -> list[str]:
    words = [
        first
        for first, second in pairwise(text.lower().split())
        if first == second.rstrip(_EDGE_SIGNS) and _WORD.fullmatch(first)
    ]
    if language in _REDUPLICATING:
        return [word for word in words if word in _HINDI_PARTICLES]
    return [word for word in words if word not in _RIGHTLY_DOUBLED.get(language, ())]


def _doubled_space(target: str) -> Iterator[Issue]:
    if found := _DOUBLED_SPACE.search(target):
        wording = N_("There is more than one space after “{word}”.")
        yield _issue("doubled_space", wording, word=found[1])


def _brackets(source: str, target: str) -> Iterator[Issue]:
    """A bracket may span sentences, so an imbalance that the source shares is none."""
    for opening, closing in _BRACKETS:
        unpaired = _unpaired(target, opening, closing)
        if any(unpaired) and unpaired != _unpaired(source, opening, closing):
            unclosed = N_("A bracket {pair} is never closed.")
            unopened = N_("A bracket {pair} is closed but never opened.")
            yield _issue(
                "brackets", unclosed if unpaired[0] else unopened, pair=opening[0] + closing[0]
            )


def _unpaired(text: str, opening: str, closing: str) -> tuple[int, int]:
    left_open = never_opened = 0
    for sign in _finder(opening + closing).findall(text):
        if sign in opening:
            left_open += 1
        elif left_open:
            left_open -= 1
        else:
            never_opened += 1
    return left_open, never_opened


@lru_cache
def _finder(signs: str) -> regex.Pattern[str]:
    return regex.compile(f"[{regex.escape(signs)}]")


def _question(source: str, target: str, source_language: str, language: str) -> Iterator[Issue]:
    """Greek asks with a semicolon, and Japanese and Thai need no mark."""
    asked = _QUESTION.match(source.replace(";", "?") if source_language == "el" else source)
    marks = _QUESTION_MARKS + ";" * (language == "el")
    if asked and language not in ("ja", "th") and not any(mark in target for mark in marks):
        wording = N_("The source is a question, but the translation has no question mark.")
        yield Issue("punctuation", wording)


def _inconsistent(target: str, others: Iterable[str]) -> Iterator[Issue]:
    for other in others:
        if other.strip() and tokens(other) != tokens(target):
            wording = N_("The same source is translated elsewhere as “{text}”.")
            yield _issue("inconsistent", wording, text=shortened(other, 160))
            return
