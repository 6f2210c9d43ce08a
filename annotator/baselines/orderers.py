"""The sentence orderers of Okazaki et al. Importing this loads no NumPy."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from annotator.baselines.source_sentences import SourceArticle, SourceSentence
from annotator.domain.errors import AnnotatorError
from annotator.domain.wording import listed, shortened


@dataclass(frozen=True)
class Orderer:
    label: str
    explanation: str
    needs_sources: bool = True
    by_topic: bool = False
    by_precedence: bool = False


ORDERERS = {
    "RO": Orderer("Random", "Shuffles the sentences: the lowest anchor.", needs_sources=False),
    "CO": Orderer("Chronological", "Sorts the sentences by the date of their article."),
    "COT": Orderer(
        "Chronological, by topic",
        "Groups similar articles, then sorts each group's sentences by date.",
        by_topic=True,
    ),
    "PO": Orderer(
        "Precedence",
        "Sorts by date, then brings forward the sentences that give another its background.",
        by_precedence=True,
    ),
    "POT": Orderer(
        "Precedence, by topic",
        "Groups similar articles, sorts by date, then brings background sentences forward.",
        by_topic=True,
        by_precedence=True,
    ),
}


def order(
    method: str,
    sentences: Sequence[SourceSentence],
    articles: Sequence[SourceArticle],
    language: str,
    seed: int | str = 0,
) -> list[int]:
    """The sentences' indexes, in the method's order."""
    if method not in ORDERERS:
        raise AnnotatorError(f'There is no orderer "{method}". There are {listed(ORDERERS)}.')
    orderer = ORDERERS[method]
    if not orderer.needs_sources or not sentences:
        return random.Random(seed).sample(range(len(sentences)), len(sentences))
    for sentence in sentences:
        if not _is_in(articles, sentence):
            raise AnnotatorError(
                f"{method} needs sentences that come from the sources, and "
                f'"{shortened(sentence.text)}" does not.'
            )

    from annotator.baselines.ordering_phases import OrderingInput

    material = OrderingInput(sentences, articles, language)
    result = material.by_time(material.topics() if orderer.by_topic else [0] * len(articles))
    return material.by_precedence(result) if orderer.by_precedence else result


def _is_in(articles: Sequence[SourceArticle], sentence: SourceSentence) -> bool:
    if not 0 <= sentence.article < len(articles):
        return False
    return 0 <= sentence.position < len(articles[sentence.article].sentences)
