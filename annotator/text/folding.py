"""One spelling for each word, whichever way it was typed."""

import re
import unicodedata
from functools import cache

import regex

from annotator.domain.languages import base_language

# For texts whose language is not known: any two letters that some language takes as one are one.
ANY_LANGUAGE = "und"
# No letter is taken for another.
AS_WRITTEN = ""

# A set for regular expressions of version 1: what writers may leave out without changing a word.
LEFT_OUT = (
    r"[\p{Cf}\p{Variation_Selector}\u034f"
    r"\u0640"  # the Arabic stretching line
    # The vowel marks of Hebrew, Arabic and Syriac. Madda and hamza are parts of letters.
    r"[\p{Mn}&&[\u0591-\u0652\u0656-\u074a\u08d3-\u08ff\ufb1e]]]"
)
_LEFT_OUT = regex.compile(f"{LEFT_OUT}+", regex.V1)
# Ranges that most texts keep to, for a far faster look.
_has_none_left_out = re.compile(
    "[\0-\xac\xae-\u034e\u0350-\u0590\u05d0-\u05ff\u0606-\u060f\u061b\u061d-\u063f\u0641-\u064a"
    "\u0660-\u066f\u0900-\u17ff\u1900-\u200a\u2010-\u2029\u2070-\ud7ff]*"
).fullmatch
_STRESS = regex.compile(r"(?<=[аеиоуыэюяіїє])\u0301")
# NFKC takes these vowels of Thai and Lao apart, and no dictionary has them so.
_AM = re.compile("\u0e4d([\u0e48-\u0e4b]?)\u0e32|\u0ecd([\u0ec8-\u0ecb]?)\u0eb2")
# Malayalam's final consonants had no code points of their own before Unicode 5.1.
CHILLUS = {f"{old}\u0d4d\u200d": new for old, new in zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True)}

# Each letter and what it becomes. A language keeps its own form, which is the one that its
# stemmer and its word vectors know.
_COMMON = dict(zip("şţکیٱ۰۱۲۳۴۵۶۷۸۹", "șțكيا٠١٢٣٤٥٦٧٨٩", strict=True))
_CEDILLA = {"ş": "ş", "ș": "ş"}
_TURKIC = {"I": "ı", **_CEDILLA}
_PERSIAN = {"ک": "ک", "ك": "ک", "ی": "ی", "ي": "ی", "ى": "ی"}
_OWN = {
    **dict.fromkeys(("az", "crh", "gag", "tr"), _TURKIC),
    **dict.fromkeys(("ckb", "fa", "pa", "ur"), _PERSIAN),
    **dict.fromkeys(("be", "uk", "uz"), dict.fromkeys("ʼʻ", "'")),
    **dict.fromkeys(("ku", "tk"), _CEDILLA),
    "ps": {"ک": "ک", "ك": "ک", "ی": "ی"},  # in Pashto the two yehs are two sounds
    "ru": {"ё": "е"},
    ANY_LANGUAGE: {"ı": "i", "ʼ": "'", "ё": "е"},
}


def has_own_spelling(language: str) -> bool:
    return base_language(language) in _OWN


def respell(text: str, language: str) -> str:
    """NFKC and the language's own folded case, without what writers may leave out."""
    letters = _letters(language)
    if text.isascii():
        return text.replace("I", letters.get("I", "I")).lower()
    if "\u0d4d\u200d" in text:
        for old, new in CHILLUS.items():
            text = text.replace(old, new)
    # By line, since Python goes the slow way through all of a text for one character.
    lines = [unicodedata.normalize("NFKC", line) for line in text.replace("\xa0", " ").split("\n")]
    text = "\n".join(lines)
    if not _has_none_left_out(text):
        text = _LEFT_OUT.sub("", text)
    text = text.replace("I", letters.get("I", "I")).casefold().replace("i\u0307", "i")
    pairs = zip(lines, text.split("\n"), strict=True)
    text = "\n".join(
        [old if new == old else unicodedata.normalize("NFC", new) for old, new in pairs]
    )
    for old, new in letters.items():
        text = text.replace(old, new)
    if "\u0301" in text:
        text = _STRESS.sub("", text)
    if "\u0e4d" in text or "\u0ecd" in text:
        text = _AM.sub(lambda am: f"{am[2]}\u0eb3" if am[1] is None else f"{am[1]}\u0e33", text)
    return text


@cache
def _letters(language: str) -> dict[str, str]:
    letters = _COMMON | _OWN.get(base_language(language), {}) if language != AS_WRITTEN else {}
    return {old: new for old, new in letters.items() if old != new}
