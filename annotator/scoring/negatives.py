"""Negative examples: a good summary, damaged in a known way, in any language."""

import random
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from itertools import pairwise

import regex

from annotator.domain.languages import is_unspaced
from annotator.text.sentences import sentence_spans, split_sentences
from annotator.text.tokens import tokens
from annotator.text.unspaced import word_starts
from annotator.text.words import stop_words

Span = tuple[int, int]

_RUN = regex.compile(r"[\p{L}\p{M}\p{N}][\p{L}\p{M}\p{N}\p{Cf}]*")
_NUMBER = regex.compile(r"\d+(?:[.,:٫٬]\d+)*")
_MOST_NAMES = 6


class Damage(StrEnum):
    SHUFFLED = "shuffled"
    REPEATED = "repeated"
    OFF_TOPIC = "off-topic"
    CUT = "cut"
    NUMBERS = "numbers"
    NAMES = "names"
    SALAD = "salad"

    @property
    def label(self) -> str:
        return _KINDS[self][0]

    @property
    def short_label(self) -> str:
        return {"off-topic": "Off topic", "salad": "Word salad"}.get(self, self.capitalize())


def negative_examples(
    text: str, language: str, seed: int | str, other_topics: Sequence[str] = ()
) -> dict[Damage, str]:
    """The text damaged in each way that it allows: one sentence cannot be shuffled, say.

    `other_topics` are texts of the same language about something else.
    """
    original = _Original(text.strip(), language, other_topics)
    if not original.words:
        return {}
    made = {
        kind: make(original, random.Random(f"{seed} {kind}")) for kind, (_, make) in _KINDS.items()
    }
    return {kind: new for kind, new in made.items() if new and new != original.text}


def wrecked(text: str, language: str, seed: int | str, other_topics: Sequence[str] = ()) -> str:
    """A text of about the same length that is bad by every criterion, or "" if it is too short.

    Half of it gives way to another topic's text, and each sentence's words are shuffled.
    """
    made = text
    for kind in (Damage.CUT, Damage.OFF_TOPIC, Damage.REPEATED, Damage.NUMBERS, Damage.SALAD):
        if kind is not Damage.REPEATED or len(made) < 0.8 * len(text):
            damaged = negative_examples(made, language, seed, other_topics)
            made = damaged.get(kind, made)
    return made if Damage.SALAD in damaged else ""


class _Original:
    def __init__(self, text: str, language: str, other_topics: Sequence[str]) -> None:
        self.text, self.language, self.other_topics = text, language, other_topics
        self.sentences = sentence_spans(text, language)
        self.words_by_sentence = [_words(text, *sentence) for sentence in self.sentences]
        self.words = [word for words in self.words_by_sentence for word in words]

    def read(self, spans: Iterable[Span]) -> list[str]:
        return [self.text[start:end] for start, end in spans]

    def replaced(self, spans: Sequence[Span], pieces: Sequence[str]) -> str:
        """All that lies between the spans stays, so spacing gives nothing away."""
        ends = [0, *(end for _, end in spans)]
        kept = self.read(zip(ends, [*(start for start, _ in spans), len(self.text)], strict=True))
        return "".join(gap + piece for gap, piece in zip(kept, [*pieces, ""], strict=True))

    def extended(self, sentences: Sequence[str], chance: random.Random) -> str:
        """With a run of these sentences at the end, about a third as many as it has."""
        count = min(len(sentences), max(1, round(len(self.sentences) / 3)))
        first = chance.randint(0, len(sentences) - count)
        space = "" if is_unspaced(self.language) else " "
        return space.join([self.text, *sentences[first : first + count]])


def _words(text: str, start: int, end: int) -> list[Span]:
    return [
        (run.start() + first, run.start() + last)
        for run in _RUN.finditer(text, start, end)
        for first, last in pairwise([0, *word_starts(run[0]), len(run[0])])
    ]


def _reordered(pieces: list[str], chance: random.Random) -> list[str]:
    order = list(pieces)
    while order == pieces and len(set(pieces)) > 1:
        chance.shuffle(order)
    return order


def _exchanged(original: _Original, spans: Sequence[Span], chance: random.Random) -> str:
    """Each distinct piece takes the place of another."""
    pieces = original.read(spans)
    distinct = list(dict.fromkeys(pieces))
    chance.shuffle(distinct)
    other = dict(pairwise(distinct + distinct[:1]))
    return original.replaced(spans, [other[piece] for piece in pieces])


def _shuffled(original: _Original, chance: random.Random) -> str:
    order = _reordered(original.read(original.sentences), chance)
    return original.replaced(original.sentences, order)


def _repeated(original: _Original, chance: random.Random) -> str:
    return original.extended(original.read(original.sentences), chance)


def _off_topic(original: _Original, chance: random.Random) -> str:
    others = [text for text in original.other_topics if _RUN.search(text)]
    if not others:
        return ""
    return original.extended(split_sentences(chance.choice(others), original.language), chance)


def _cut(original: _Original, _: random.Random) -> str:
    return original.text[: original.words[len(original.words) // 2][0]].rstrip()


def _numbers(original: _Original, chance: random.Random) -> str:
    spans = [number.span() for number in _NUMBER.finditer(original.text)]
    if len(set(original.read(spans))) != 1:
        return _exchanged(original, spans, chance)
    # A lone number gets another first digit, in its own script.
    [number] = set(original.read(spans))
    first = int(number[0])
    digit = chr(ord(number[0]) - first + chance.choice([n for n in range(1, 10) if n != first]))
    return original.replaced(spans, [digit + number[1:]] * len(spans))


def _names(original: _Original, chance: random.Random) -> str:
    text, language = original.text, original.language
    ignored = stop_words(language)

    def telling(word: str) -> bool:
        return (
            len(word) > 1 and word[0].isalpha() and not ignored.issuperset(tokens(word, language))
        )

    inner = original.read(word for words in original.words_by_sentence for word in words[1:])
    names = [word for word in dict.fromkeys(inner) if word[0].isupper() and telling(word)]
    if len(names) < 2 and sum(c.isupper() or c.islower() for c in text) < len(text) / 2:
        # Without capitals, the longest words that other topics lack are the likeliest names.
        elsewhere = " ".join(original.other_topics)
        own = [w for w in dict.fromkeys(inner) if telling(w) and w not in elsewhere]
        names = sorted(own, key=len, reverse=True)[:_MOST_NAMES]
    return _exchanged(original, [(a, b) for a, b in original.words if text[a:b] in names], chance)


def _salad(original: _Original, chance: random.Random) -> str:
    mixed = (_reordered(original.read(words), chance) for words in original.words_by_sentence)
    return original.replaced(original.words, [word for words in mixed for word in words])


_KINDS: dict[Damage, tuple[str, Callable[[_Original, random.Random], str]]] = {
    Damage.SHUFFLED: ("Sentences shuffled", _shuffled),
    Damage.REPEATED: ("Repeats appended", _repeated),
    Damage.OFF_TOPIC: ("Another topic's text appended", _off_topic),
    Damage.CUT: ("Cut to half", _cut),
    Damage.NUMBERS: ("Numbers swapped", _numbers),
    Damage.NAMES: ("Names swapped", _names),
    Damage.SALAD: ("Words shuffled", _salad),
}
