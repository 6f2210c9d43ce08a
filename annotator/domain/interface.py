"""The language of the interface: gettext messages, as whole sentences with named places.

    _("{name} was sent back.", name=path.name)
    ngettext("{n} word is missing.", "{n} words are missing.", count)
    TITLE = N_("Overview")  # only marked here; `_(TITLE)` where it is shown

It is English until the window chooses another, so commands and exports never change with it.
"""

import gettext
import re
from functools import cache
from importlib.resources import files

# Each in its own words, so that anyone can find theirs.
LANGUAGES = {
    "en": "English",
    "ar": "العربية",
    "zh": "中文（简体）",
    "cs": "Čeština",
    "fr": "Français",
    "el": "Ελληνικά",
    "he": "עברית",
    "hi": "हिन्दी",
    "ro": "Română",
    "es": "Español",
}
MIRRORED = ("ar", "he")
PSEUDO = "en-XA"  # longer, accented English, which shows up text that is unmarked or clipped
STUDY = "guideline or question"  # their context in the catalogues
_STARTS_OTHERWISE = re.compile(r"[^\u0590-\u06ff]*?[A-Za-z].*[\u0590-\u06ff]", re.DOTALL)
_ACCENTS = str.maketrans("aceinouyACEINOUY", "áçéíñöüýÅÇÉÎÑÖÜÝ")


class _Pseudo(gettext.NullTranslations):
    def gettext(self, message: str) -> str:
        parts = re.split(r"(\{\w*\}|&\w)", message)
        parts[::2] = [part.translate(_ACCENTS) for part in parts[::2]]
        return f"⟦{''.join(parts)}{' ẋẋẋẋ' * (1 + len(message) // 20)}⟧"

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(msgid1 if n == 1 else msgid2)

    def pgettext(self, context: str, message: str) -> str:
        return self.gettext(message)


_language, _catalogue = "en", gettext.NullTranslations()


def spoken() -> str:
    return _language


def speak(language: str) -> None:
    global _language, _catalogue
    _language, _catalogue = language, _catalogue_of(language)


@cache
def _catalogue_of(language: str) -> gettext.NullTranslations:
    if language == "en" or language not in LANGUAGES:
        return _Pseudo() if language == PSEUDO else gettext.NullTranslations()
    with files("annotator.resources").joinpath(f"locale/{language}.mo").open("rb") as stream:
        return gettext.GNUTranslations(stream)


def locale() -> str:
    """Whose conventions dates, numbers and lists follow."""
    return "en" if _language == PSEUDO else _language


def _(message: str, /, **values: object) -> str:
    return _filled(_catalogue.gettext(message), values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """The form for `n`, which stands in the message as {n}."""
    return _filled(_catalogue.ngettext(one, many, n), {"n": n} | values)


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For an English word with two meanings, such as the button and the state "Done"."""
    return _filled(_catalogue.pgettext(context, message), values)


def N_(message: str) -> str:
    """Marks a message that is made before the language is known."""
    return message


def S_(message: str) -> str:
    """Marks a built-in guideline or question, which a project stores in English."""
    return message


def built_in(text: str, language: str = "") -> str:
    """The translation of a text that `S_` marks. Any other is the organizer's own, and stays."""
    return _catalogue_of(language or _language).pgettext(STUDY, text) if text else text


def number(value: int) -> str:
    if locale() == "en" or abs(value) < 1000:
        return f"{value:,}"
    from babel.numbers import format_decimal

    return format_decimal(value, locale=locale())


def _filled(text: str, values: dict[str, object]) -> str:
    if _language in MIRRORED and _STARTS_OTHERWISE.match(text):
        text = f"\u200f{text}"  # Qt takes a line's direction from its first letter
    return text.format_map({k: _shown(v) for k, v in values.items()}) if values else text


def _shown(value: object) -> str:
    return number(value) if isinstance(value, int) else isolated(str(value))


def isolated(text: str) -> str:
    """So that a name, a title or a path keeps its own direction in a right-to-left window."""
    return f"\u2068{text}\u2069" if _language in MIRRORED else text
