"""Words in the scripts that put no spaces between them, by ICU's dictionaries."""

import regex

from annotator.domain.languages import base_language

# Sets for regular expressions of version 1.
HAN = r"\p{Han}"
# Tibetan needs no dictionary: a dot ends each syllable, and ICU goes no further.
BY_DICTIONARY = (
    r"[[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Hiragana}\p{Katakana}ーｰﾞﾟ\u3099\u309a]&&[\p{L}\p{M}]]"
)
UNSPACED = rf"[{HAN}{BY_DICTIONARY}[\p{{Tibetan}}&&[\p{{L}}\p{{M}}]]]"

has_unspaced = regex.compile(UNSPACED, regex.V1).search
_WORDY = regex.compile(r"[\p{L}\p{N}]")
_SURROGATE = regex.compile(r"\p{Cs}")


def dictionary_version(language: str) -> str:
    """The release of ICU whose dictionary finds the language's tokens, if one does."""
    if base_language(language) not in ("ja", "km", "lo", "my", "th"):
        return ""
    from icu4py import icu_version

    return f"icu{icu_version.split('.')[0]}"


def word_starts(text: str) -> list[int]:
    """Where a word starts after the first, if it or the word before is in an unspaced script."""
    if text.isascii() or not has_unspaced(text):
        return []
    from icu4py.breakers import WordBreaker

    starts, place, after_unspaced = [], 0, None
    # ICU's own offsets count UTF-16 units.
    for segment in WordBreaker(_SURROGATE.sub("\ufffd", text), "und"):
        if _WORDY.search(segment):
            unspaced = bool(has_unspaced(segment))
            if after_unspaced is not None and (unspaced or after_unspaced):
                starts.append(place)
            after_unspaced = unspaced
        place += len(segment)
    return starts


def break_words(text: str) -> list[str]:
    """The text in pieces that part at `word_starts`."""
    starts = word_starts(text)
    return [text[a:b] for a, b in zip([0, *starts], [*starts, len(text)], strict=True)]
