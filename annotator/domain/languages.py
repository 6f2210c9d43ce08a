"""Language codes, names and writing direction."""

from functools import cache

from babel import Locale
from babel.core import get_global, parse_locale

from annotator.domain import interface
from annotator.domain.errors import AnnotatorError

MULTILING_LANGUAGES = ("ar", "zh", "cs", "en", "fr", "el", "he", "hi", "ro", "es")
_RIGHT_TO_LEFT_SCRIPTS = {"Adlm", "Arab", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa"}
_UNSPACED = {"ja", "yue", "zh"}


def base_language(code: str) -> str:
    return code.replace("_", "-").split("-")[0].lower()


@cache
def language_names(spoken: str = "en") -> dict[str, str]:
    """The name of every language, by code: in English, or in the language given."""
    return {code.replace("_", "-"): name for code, name in Locale(spoken).languages.items()}


def language_name(code: str) -> str:
    """In the language of the interface."""
    names = language_names(interface.locale())
    base, _, rest = code.partition("-")
    return names.get(code) or (f"{names[base]} ({rest})" if base in names else code)


@cache
def language_code(spelling: str) -> str:
    """The BCP 47 code for a code or an English name, in any letter case."""
    wanted = spelling.strip().casefold()
    names = language_names()
    if wanted in names:
        return wanted
    for code, name in names.items():
        if name.casefold() == wanted:
            return code
    try:
        base, region, script, *_ = parse_locale(wanted.replace("_", "-"), sep="-")
    except ValueError:
        base, region, script = "", None, None
    base = get_global("language_aliases").get(base, base)
    if base not in names:
        raise AnnotatorError(
            f'"{spelling}" is not a known language. Use a code or an English name: fr, French.'
        )
    return "-".join(part for part in (base, script, region) if part)


@cache
def is_right_to_left(code: str) -> bool:
    likely = get_global("likely_subtags").get(base_language(code), "").split("_")
    scripts = [part for part in (*code.split("-")[1:], *likely[1:]) if len(part) == 4]
    return bool(scripts) and scripts[0] in _RIGHT_TO_LEFT_SCRIPTS


def is_unspaced(code: str) -> bool:
    """Whether the language puts no spaces between words and sentences."""
    return base_language(code) in _UNSPACED
