"""Finding words in the manual's pages."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from annotator.domain import manual
from annotator.text.search import fold

_HEADING = re.compile(r"^#{1,4} +(.+)$", re.M)
_CODE = re.compile(r"^```.*?^```", re.M | re.S)


@dataclass(frozen=True)
class Section:
    page: str
    heading: str
    text: str  # folded


def page_text(path: Path) -> str:
    text = path.read_text("utf-8")
    return manual.translated(text) if path.name == manual.TRANSLATED_PAGE else text


def sections(paths: Iterable[Path]) -> list[Section]:
    found = []
    for path in paths:
        # A comment in a shell example is no heading.
        text = _CODE.sub(lambda code: code[0].replace("#", ""), page_text(path))
        pieces = _HEADING.split(text)
        for heading, body in zip(pieces[1::2], pieces[2::2], strict=True):
            found.append(Section(path.name, re.sub("[`*]", "", heading), fold(f"{heading} {body}")))
    return found


def matching(among: Iterable[Section], query: str) -> list[Section]:
    """Those that hold every word: first where a heading has them, and then in the pages' order."""
    words = fold(query).split()
    found = [section for section in among if all(word in section.text for word in words)]
    return sorted(found, key=lambda section: -sum(word in fold(section.heading) for word in words))
