"""Small pieces that messages share."""

import datetime
from collections.abc import Iterable

from annotator.domain.interface import isolated, locale, ngettext


def counted(number: int, noun: str) -> str:
    """For example "1 summary" and "1,200 summaries". Only for text that stays English."""
    if number == 1:
        return f"1 {noun}"
    if noun.endswith("person"):
        return f"{number:,} {noun.removesuffix('person')}people"
    if noun.endswith("y") and noun[-2] not in "aeiou":
        return f"{number:,} {noun[:-1]}ies"
    return f"{number:,} {noun}{'es' if noun.endswith(('ch', 's')) else 's'}"


def listed(names: Iterable[str], most: int = 6) -> str:
    """For example "A, B and C", or "A, B and 7 more"."""
    shown = list(names)
    if len(shown) > most:
        shown[most - 1 :] = [ngettext("{n} more", "{n} more", len(shown) - most + 1)]
    if locale() != "en":
        from babel.lists import format_list

        return format_list([isolated(name) for name in shown], locale=locale())
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def shortened(text: str, most: int = 60) -> str:
    line = " ".join(text[: most * 4].split())
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"


def day(date: datetime.date) -> str:
    """For example "3 Mar 2005", in the language of the interface."""
    if locale() == "en":
        return f"{date.day} {date:%b %Y}"
    from babel.dates import format_date

    return format_date(date, locale=locale())
