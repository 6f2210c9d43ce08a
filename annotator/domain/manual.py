"""The volunteers' page of the manual is translated passage by passage, in the same catalogues."""

import re

from annotator.domain.interface import MIRRORED, pgettext, spoken

TRANSLATED_PAGE = "volunteers.md"
CONTEXT = "manual"
_PASSAGE = re.compile(
    r"""(?mx)
    (?<=\|\ )[^|\n]+?(?=\ \|)  # a table's cell
    | ^(?P<mark>\#+\ |-\ |\d+\.\ )?  # or a heading, an item or a paragraph,
      (?P<text>[^|\s].*(?:\n(?!\#|-\ |\d+\.\ |\|).+)*)  # with its further lines
    """
)
_ONLY_KEYS = re.compile(
    r"(\b(Ctrl|Alt|Shift|Enter|Esc|Tab|Space|Delete|(Pg)?(Up|Down)|Left|Right|F\d+|\w)\b|\W)*"
)


def _words(found: re.Match[str]) -> str:
    text = " ".join((found["text"] or found[0]).split())
    return "" if _ONLY_KEYS.fullmatch(text) else text


def passages(markdown: str) -> list[str]:
    return [text for found in _PASSAGE.finditer(markdown) if (text := _words(found))]


def translated(markdown: str) -> str:
    def translate(found: re.Match[str]) -> str:
        text = _words(found)
        return (found["mark"] or "") + pgettext(CONTEXT, text) if text else found[0]

    text = _PASSAGE.sub(translate, markdown)
    if spoken() in MIRRORED:  # Qt lays every table out from the left
        return re.sub(r"(?m)^\|.*\|$", lambda row: "|".join(row[0].split("|")[::-1]), text)
    return text
