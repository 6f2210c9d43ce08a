"""What changed between two versions of a text, word by word."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

import regex
from rapidfuzz.distance import Indel, Levenshtein

from annotator.text.unspaced import break_words

# A word or a sign, and the white space after it.
_PIECE = regex.compile(r"([[\p{L}\p{M}\p{N}\p{Cf}]--\p{Han}]+|\S|^)(\s*)", regex.V1)
# Indel keeps the most words but needs a bit for each pair of them. Levenshtein needs little memory.
_MOST_PAIRS = 400_000_000


def word_diff(old: str, new: str) -> list[tuple[str, str]]:
    """Runs of "same", "removed" and "added" text, from which both versions can be rebuilt."""
    diff = []
    pieces = (piece for piece in _pieces(old, new) if piece[1])
    for _, run in groupby(pieces, key=lambda piece: piece[0] == "same"):
        ordered = sorted(run, key=lambda piece: piece[0] == "added")
        for op, group in groupby(ordered, key=itemgetter(0)):
            diff.append((op, "".join(text for _, text in group)))
    return diff


def _words(text: str) -> list[tuple[str, str]]:
    words: list[tuple[str, str]] = []
    for piece, space in _PIECE.findall(text):
        *inner, last = break_words(piece)
        words += [*((word, "") for word in inner), (last, space)]
    return words


def _pieces(old: str, new: str) -> Iterator[tuple[str, str]]:
    before, after = _words(old), _words(new)
    ids: dict[str, int] = {}
    words = [[ids.setdefault(word, len(ids)) for word, _ in side] for side in (before, after)]
    opcodes = Indel.opcodes if len(before) * len(after) <= _MOST_PAIRS else Levenshtein.opcodes
    for same, run in groupby(opcodes(*words), key=lambda step: step.tag == "equal"):
        steps = list(run)
        gone = before[steps[0].src_start : steps[-1].src_end]
        come = after[steps[0].dest_start : steps[-1].dest_end]
        if same:
            for (word, old_space), (_, new_space) in zip(gone, come, strict=True):
                yield "same", word
                yield from _changed(old_space, new_space)
        else:
            yield from _changed("".join(map("".join, gone)), "".join(map("".join, come)))


def _changed(old: str, new: str) -> list[tuple[str, str]]:
    """White space that ends both versions is no part of the change."""
    space = old[len(old.rstrip()) :]
    if space != new[len(new.rstrip()) :]:
        return [("removed", old), ("added", new)]
    return [("removed", old.rstrip()), ("added", new.rstrip()), ("same", space)]
