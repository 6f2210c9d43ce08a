"""Links a translation to its source sentences by Gale and Church's model of lengths.

The model and its constants are those of `nltk.translate.gale_church`, computed a row at a time so
that paragraph breaks and shared numbers can enter the cost.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from typing import TYPE_CHECKING

from annotator.text.numbers import values_in
from annotator.text.sentences import sentence_spans

if TYPE_CHECKING:
    from annotator.text.translation.gale_church import Side

Span = tuple[int, int]
Shared = dict[int, dict[int, float]]

_COST_OF_A_GOOD_LINK = 1.0
_OTHER_RATIOS = (0.45, 0.6, 0.78, 1.3, 1.7)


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
    target_spans = sentence_spans(target, language)
    shared = _shared_numbers(source, source_spans, target, target_spans) if use_numbers else {}
    path = _path(_side(source, source_spans), _side(target, target_spans), shared)
    links, end = [], 0
    for (i, j), (next_i, next_j) in pairwise(path):
        start = end
        if next_j > j:
            start, end = target_spans[j][0], target_spans[next_j - 1][1]
        links.append(Link(tuple(range(i, next_i)), start, end))
    return links


def _path(source: "Side", target: "Side", shared: Shared) -> list[tuple[int, int]]:
    """Target lengths are scaled by the document's own ratio, so that any two scripts compare.

    A translation that leaves out or adds whole passages has a misleading ratio and a costly path.
    Then other ratios are tried.
    """
    from annotator.text.translation.gale_church import best_path

    ratio = max(sum(source.lengths), 1) / max(sum(target.lengths), 1)

    def scaled(factor: float) -> tuple[float, list[tuple[int, int]]]:
        lengths = [length * ratio * factor for length in target.lengths]
        return best_path(source, replace(target, lengths=lengths), shared)

    cost, path = scaled(1)
    if cost > _COST_OF_A_GOOD_LINK * len(path):
        cost, path = min((cost, path), *(scaled(factor) for factor in _OTHER_RATIOS))
    return path


def _side(text: str, spans: Sequence[Span]) -> "Side":
    from annotator.text.translation.gale_church import Side

    breaks = ["\n" in text[end:start] for (_, end), (start, _) in pairwise(spans)]
    return Side([end - start for start, end in spans], breaks)


def _shared_numbers(
    source: str, source_spans: Sequence[Span], target: str, target_spans: Sequence[Span]
) -> Shared:
    """How strongly numbers tie each source sentence to each target one. Rare numbers weigh most."""
    in_target = _places(target, target_spans)
    shared: Shared = defaultdict(lambda: defaultdict(float))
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
