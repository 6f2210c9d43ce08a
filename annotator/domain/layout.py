"""One layout for every summary that is judged, since white space tells who wrote it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from annotator.domain.catalogue import Item, ItemKind

_HEADING = re.compile(r"#{1,6}\s+\S.*|(\*\*|__)[^*_]+\1:?|\|.*\|")  # or a row of a table
_ITEM = re.compile(r"(?:[-*+•]|(\d{1,2})[.)])\s+\S")
_SPACES = re.compile(r"\s{2,}|[^\S\u00a0\u202f]")  # a single no-break space is spelling
_WIDE = "\u2e80-\u9fff\uff00-\uff65"  # Chinese and Japanese, with their punctuation
_WIDE_GAP = re.compile(f"(?<=[。！？]) |(?<=[{_WIDE}])\n(?=[{_WIDE}])|(?<=[。！？])\n")
_UNPUNCTUATED = re.compile(r"[^.!?;,…؟،۔।॥։።。！？]{1,100}")


def laid_out(text: str) -> str:
    """Running text in one paragraph. Titles, headings and the items of a list keep their lines."""
    raw = [line for line in text.expandtabs(4).splitlines() if line.strip()]
    lines = [_SPACES.sub(" ", line.strip()) for line in raw]
    items, indents = _list_items(lines), list[int]()
    blocks: list[tuple[str, list[str]]] = []  # what leads each, and its lines
    closed = True
    for number, line in enumerate(lines):
        indent = len(raw[number]) - len(raw[number].lstrip())
        if number in items:
            indents = [outer for outer in indents if outer < indent - 1] + [indent]
            blocks.append(("\n" + "    " * (len(indents) - 1), [line]))
            closed = False
        elif indents and (indent > indents[-1] or line[0].islower()):
            blocks[-1][1].append(line)
        else:
            alone = bool(_HEADING.fullmatch(line)) or (not number and _is_title(lines))
            if closed or alone or indents:  # only an empty line ends a list
                blocks.append(("\n\n" if indents else "\n", []))
            blocks[-1][1].append(line)
            indents, closed = [], alone
    joined = (lead + _WIDE_GAP.sub("", "\n".join(own)).replace("\n", " ") for lead, own in blocks)
    return "".join(joined).lstrip()


def _is_title(lines: Sequence[str]) -> bool:
    return len(lines) > 1 and bool(_UNPUNCTUATED.fullmatch(lines[0])) and not lines[1][0].islower()


def _list_items(lines: Sequence[str]) -> set[int]:
    """A list has two items at least: one line alone may start with a dash, or with a date."""
    found = {n: int(it[1] or -1) for n, line in enumerate(lines) if (it := _ITEM.match(line))}
    numbers = list(found.values())
    listed = {n for n in set(numbers) if n in (-1, 1) and numbers.count(n) > 1}
    counted = next(n for n in range(1, 101) if n not in numbers)
    listed |= set(range(1, counted)) if counted > 2 else set()
    return {line for line, number in found.items() if number in listed}


def same_span(one: str, other: str, start: int, end: int) -> tuple[int, int]:
    """Where a span of one layout of a text lies in another, less white space at its ends."""
    places = [n for n, letter in enumerate(other) if not letter.isspace()] + [len(other)]
    first, last = (sum(not letter.isspace() for letter in one[:n]) for n in (start, end))
    return places[first], places[last - 1] + 1 if last > first else places[first]


def as_given(item: Item) -> Item:
    """The item as those who judge it get it."""
    return replace(item, text=laid_out(item.text)) if item.kind is ItemKind.SUMMARY else item
