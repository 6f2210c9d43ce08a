"""WETS (Hailu et al. 2020): sentences ranked by how near their words are to a text's keywords."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from statistics import fmean

from annotator.baselines.extracts import distinct_sentences, join
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.length import LengthRule
from annotator.domain.study.scoring import ScoringSettings
from annotator.scoring.metrics import choose_metrics
from annotator.scoring.scorer import DEFAULT_SETTINGS
from annotator.scoring.topics import score_topic
from annotator.scoring.vectors import Vectors, required
from annotator.text.length import cut, measure
from annotator.text.words import content_words

FREQUENT_WORDS = 5
LEAST_FREQUENCY = 3


def rank_sentences(sentences: Sequence[Sequence[str]], vectors: Vectors) -> list[int]:
    """The indexes of the sentences, each given as its content words, from the best down."""
    if not sentences:
        return []
    counts = Counter(chain(*sentences))
    frequent = [word for word, n in counts.most_common(FREQUENT_WORDS) if n >= LEAST_FREQUENCY]
    best = vectors.weights(list(counts), [*sentences[0], *frequent]).max(axis=1, initial=0)
    weights = dict(zip(counts, best.tolist(), strict=True))
    said = set(sentences[0])

    def relevance(index: int) -> float:
        return fmean([weights[word] for word in sentences[index] if word not in said] or [0])

    return [0, *sorted(range(1, len(sentences)), key=relevance, reverse=True)]


def ranked_sentences(bodies: Sequence[str], language: str, vectors: Vectors | None) -> list[str]:
    """A topic's sentences by rank. `bodies` are in date order, so the earliest leads."""
    sentences = distinct_sentences(bodies, language)
    words = [content_words(sentence, language) for sentence in sentences]
    return [sentences[index] for index in rank_sentences(words, required(vectors, "WETS"))]


def automatic_references(
    candidates: Sequence[str],
    bodies: Sequence[str],
    language: str,
    rule: LengthRule,
    vectors: Vectors | None,
) -> list[str]:
    """For each candidate, WETS cut to its length."""
    whole = join(ranked_sentences(bodies, language, vectors), language)
    if not whole:
        raise AnnotatorError("The topic has no source text to make an automatic reference from.")
    return [cut(whole, measure(candidate, rule.unit), rule.unit) for candidate in candidates]


def score_automatic(
    candidates: Sequence[str],
    bodies: Sequence[str],
    language: str,
    rule: LengthRule,
    *,
    metrics: str | Iterable[str] | None = None,
    settings: ScoringSettings = DEFAULT_SETTINGS,
    vectors: Vectors | None,
) -> list[dict[str, float]]:
    """Each candidate's scores against WETS, in place of model summaries."""
    names = choose_metrics(metrics)
    sharing = defaultdict(list)
    references = automatic_references(candidates, bodies, language, rule, vectors)
    for index, reference in enumerate(references):
        sharing[reference].append(index)
    scores: dict[int, dict[str, float]] = {}
    for reference, indexes in sharing.items():
        texts = [candidates[index] for index in indexes]
        found = score_topic(
            texts, [reference], language, metrics=names, settings=settings, vectors=vectors
        )
        scores.update(zip(indexes, found, strict=True))
    return [scores[index] for index in range(len(candidates))]
