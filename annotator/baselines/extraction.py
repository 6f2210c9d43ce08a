"""Picks a topic's important sentences, as material for the ordering study."""

from collections.abc import Sequence

from annotator.baselines.source_sentences import SourceArticle, SourceSentence
from annotator.baselines.wets import rank_sentences
from annotator.domain.errors import AnnotatorError
from annotator.scoring.vectors import Vectors
from annotator.text.words import content_words

REDUNDANT_COSINE = 0.6
_FEWEST_WORDS = 4


def pick_sentences(
    articles: Sequence[SourceArticle],
    language: str,
    rate: float = 0.1,
    vectors: Vectors | None = None,
) -> list[SourceSentence]:
    """That share of the sentences, and at least two, in the order of the sources.

    They are the closest to the topic's centroid or, with vectors, the first by WETS. One that
    repeats a picked sentence is passed over, so a high rate can give fewer.
    """
    from annotator.baselines.terms import cosines, count_terms, rank_by_centroid

    if not 0 < rate <= 1:
        raise AnnotatorError(f"The rate must be more than 0% and at most 100%, not {rate:.0%}.")
    earliest_first = sorted(enumerate(articles), key=lambda a: (a[1].date is None, a[1].date))
    sentences = [
        SourceSentence(text, number, position)
        for number, article in earliest_first
        for position, text in enumerate(article.sentences)
    ]
    if not sentences:
        return []
    words = [content_words(sentence.text, language) for sentence in sentences]
    bags = count_terms(words)
    ranking = rank_sentences(words, vectors) if vectors else rank_by_centroid(bags)
    # Subheadings and scraps can score well, but a judge cannot place them. They come last.
    ranking.sort(key=lambda index: len(words[index]) < _FEWEST_WORDS)
    wanted = max(2, round(rate * len(sentences)))
    picked: list[int] = []
    repeats: set[int] = set()
    for index in ranking:
        if len(picked) < wanted and words[index] and index not in repeats:
            picked.append(index)
            repeats.update((cosines(bags[[index]], bags)[0] >= REDUNDANT_COSINE).nonzero()[0])
    return sorted((sentences[index] for index in picked), key=lambda s: (s.article, s.position))
