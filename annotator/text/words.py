"""Stop words and stems."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from annotator.domain.languages import base_language
from annotator.domain.study.scoring import ScoringSettings
from annotator.text.tokens import tokens


@cache
def stop_words(language: str) -> frozenset[str]:
    """The language's stop words, spelled as tokens. Empty where no list is known."""
    if base_language(language) == "en":
        # Stopwords ISO's English list holds words that carry news, such as "world" and "million".
        listed = (files("annotator.resources") / "text" / "stop_words_en.txt").read_text("utf-8")
        return frozenset(re.sub("#.*", "", listed).split())

    from stopwordsiso import stopwords

    entries = (tokens(entry, language) for entry in stopwords(base_language(language)))
    return frozenset(entry[0] for entry in entries if len(entry) == 1)


def content_words(text: str, language: str) -> list[str]:
    """The text's tokens without stop words."""
    ignored = stop_words(language)
    return [word for word in tokens(text, language) if word not in ignored]


@cache
def has_stemmer(language: str) -> bool:
    from Stemmer import Stemmer

    try:
        Stemmer(base_language(language))
    except KeyError:
        return False
    return True


def stems(words: Sequence[str], language: str) -> list[str]:
    """Snowball stems. Words stay as they are in a language that has no stemmer."""
    from Stemmer import Stemmer

    if not has_stemmer(language):
        return list(words)
    # A stemmer must not be shared between threads, and a new one costs next to nothing.
    return list(Stemmer(base_language(language)).stemWords(words))


def counted_forms(words: Sequence[str], language: str, settings: ScoringSettings) -> list[str]:
    """What each word counts as: itself or its stem, and "" if it is dropped as a stop word."""
    ignored = stop_words(language) if settings.stop_words else frozenset()
    forms = stems(words, language) if settings.stem else words
    return [
        "" if word in ignored else form or word for word, form in zip(words, forms, strict=True)
    ]
