"""Links a translation to its source sentences by Gale and Church's model of lengths.

The model and its constants are those of `nltk.translate.gale_church`, computed a row at a time so
that paragraph breaks and shared numbers can enter the cost.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from typing import TYPE_CHECKING

from annotator.text.numbers import values_in
from annotator.text.sentences import sentence_spans

if TYPE_CHECKING:
    from annotator.text.gale_church import Side

Span = tuple[int, int]


@dataclass(frozen=True)
class Link:
    sources: tuple[int, ...]  # none for added text
    start: int
    end: int  # equal to `start` where the sources were left out


def align(
    source: str,
    source_spans: Sequence[Span],
    target: str,
    language: str,
    *,
    use_numbers: bool = True,
) -> list[Link]:
    """Links in order. Each source sentence is in one, and only white space lies between them."""
    from annotator.text.gale_church import best_path

    target_spans = sentence_spans(target, language)
    shared = _shared_numbers(source, source_spans, target, target_spans) if use_numbers else {}
    path = best_path(*_sides(source, source_spans, target, target_spans), shared)
    links, end = [], 0
    for (i, j), (next_i, next_j) in pairwise(path):
        start = end
        if next_j > j:
            start, end = target_spans[j][0], target_spans[next_j - 1][1]
        links.append(Link(tuple(range(i, next_i)), start, end))
    return links


def _sides(
    source: str, source_spans: Sequence[Span], target: str, target_spans: Sequence[Span]
) -> "tuple[Side, Side]":
    """Target lengths are scaled by the document's own ratio, so that any two scripts compare."""
    from annotator.text.gale_church import Side

    lengths = [[end - start for start, end in spans] for spans in (source_spans, target_spans)]
    ratio = max(sum(lengths[0]), 1) / max(sum(lengths[1]), 1)
    return (
        Side(lengths[0], _breaks(source, source_spans)),
        Side([length * ratio for length in lengths[1]], _breaks(target, target_spans)),
    )


def _breaks(text: str, spans: Sequence[Span]) -> list[bool]:
    return ["\n" in text[end:start] for (_, end), (start, _) in pairwise(spans)]


def _shared_numbers(
    source: str, source_spans: Sequence[Span], target: str, target_spans: Sequence[Span]
) -> dict[int, dict[int, float]]:
    """How strongly numbers tie each source sentence to each target one. Rare numbers weigh most."""
    in_target = _places(target, target_spans)
    shared: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for value, sources in _places(source, source_spans).items():
        targets = in_target.get(value, [])
        times = max(len(sources), len(targets))
        if times <= 5:
            for i in sources:
                for j in targets:
                    shared[i][j] += 1 / times
    return shared


def _places(text: str, spans: Sequence[Span]) -> dict[Decimal, list[int]]:
    places = defaultdict(list)
    for index, (start, end) in enumerate(spans):
        for value in values_in(text[start:end], ""):
            places[value].append(index)
    return places
