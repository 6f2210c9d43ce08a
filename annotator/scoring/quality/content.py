"""How much of the references and the sources each candidate holds, by word pieces."""

from annotator.scoring.batch import Batch
from annotator.scoring.counting import Floats, ratio
from annotator.scoring.quality.part import Part, combined
from annotator.scoring.quality.passages import Passages

# Among one topic's summaries of 2011, the share of the references varies twice as widely.
_WEIGHT_OF_SOURCES = 2 / 3


def coverage(batch: Batch) -> Floats:
    return combined(parts(batch))


def parts(batch: Batch) -> list[Part]:
    passages = batch.shared(Passages)
    weight = _WEIGHT_OF_SOURCES if batch.references and batch.sources else bool(batch.sources)
    both = [
        Part(
            "Model summaries",
            "The share of their word pieces that it holds.",
            1 - weight,
            share_of_references(passages),
        ),
        Part(
            "Sources",
            "The share of their word pieces that it holds.",
            weight,
            share_of_sources(passages),
        ),
    ]
    return [part for part in both if part.weight]


def share_of_references(passages: Passages) -> Floats:
    """A piece weighs more the rarer it is, and the more references have it."""
    return _share(passages, passages.by_text[: passages.references].sum(axis=0))


def share_of_sources(passages: Passages) -> Floats:
    """A piece weighs more the rarer it is, and the more of the sources' sentences have it."""
    first, last = passages.starts[[passages.references, passages.known]]
    return _share(passages, passages.by_sentence[first:last].sum(axis=0))


def precision(passages: Passages) -> Floats:
    """The share of a candidate's pieces that a guide has too, averaged over the guides."""
    held, rarity = passages.by_text[passages.known :], passages.rarity
    wanted = passages.by_text[: passages.guides].sum(axis=0) / passages.guides
    return ratio(held @ (wanted * rarity), held @ rarity)


def _share(passages: Passages, mentions: Floats) -> Floats:
    weights = mentions * passages.rarity
    return ratio(passages.by_text[passages.known :] @ weights, weights.sum())
