"""Scoring inside a project, where the app's splitter finds the sentences."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import fmean
from typing import TYPE_CHECKING

from annotator.domain.errors import AnnotatorError
from annotator.domain.study.scoring import ScoringSettings
from annotator.scoring.metrics import METRICS, choose_metrics
from annotator.scoring.scorer import DEFAULT_SETTINGS, Scores, run_metrics
from annotator.text.tokens import token_spans, tokens
from annotator.text.words import counted_forms

if TYPE_CHECKING:
    from annotator.scoring.vectors import Vectors

SHARED_WORD, SHARED_BIGRAM = 1, 2


def score_topic(
    candidates: Sequence[str],
    references: Sequence[str],
    language: str,
    *,
    metrics: str | Iterable[str] | None = None,
    settings: ScoringSettings = DEFAULT_SETTINGS,
    vectors: "Vectors | None" = None,
    sources: Sequence[str] = (),
) -> list[Scores]:
    """Each candidate's scores. Give the references in order of label: MeMoG depends on it."""
    return run_metrics(
        candidates, references, language, metrics, settings, vectors, by_line=False, sources=sources
    )


def jackknife(
    systems: Sequence[str],
    models: Sequence[str],
    language: str,
    *,
    metrics: str | Iterable[str] | None = None,
    settings: ScoringSettings = DEFAULT_SETTINGS,
    vectors: "Vectors | None" = None,
    sources: Sequence[str] = (),
) -> tuple[list[Scores], list[Scores]]:
    """Scores for the systems and for the model summaries that can stand in one table.

    A model summary is scored against the others. A system gets its mean over those same sets.
    """
    if len(models) < 2:
        raise AnnotatorError("Scoring people beside systems takes at least two model summaries.")
    names = choose_metrics(metrics)
    rounds = []
    for index, model in enumerate(models):
        others = [*models[:index], *models[index + 1 :]]
        rounds.append(
            run_metrics(
                [*systems, model],
                others,
                language,
                names,
                settings,
                vectors,
                by_line=False,
                sources=sources,
            )
        )
    *by_system, by_model = zip(*rounds, strict=True)
    return [_mean(scores) for scores in by_system], list(by_model)


def _mean(scores: Sequence[Scores]) -> Scores:
    return {name: fmean(one[name] for one in scores) for name in scores[0]}


def dropped_share(text: str, settings: ScoringSettings) -> float:
    """The share of the text's letters, marks and digits that ROUGE and BLEU do not see."""
    if settings.tokens != "ascii":
        return 0.0
    letters = "".join(tokens(text))
    return 1 - len(letters.encode("ascii", "ignore")) / len(letters) if letters else 0.0


def drops_most(text: str, metrics: Iterable[str], settings: ScoringSettings) -> bool:
    reads_words = any("tokens" in METRICS[name].depends_on for name in metrics)
    return reads_words and dropped_share(text, settings) > 0.5


def dropped_warning(where: str) -> str:
    return (
        f"The 2011 profile's ROUGE and BLEU read only ASCII letters and digits, which drops most "
        f"of the text of {where}. These scores serve only to compare with the published ones."
    )


def overlap_spans(
    candidate: str,
    references: Sequence[str],
    language: str,
    settings: ScoringSettings = DEFAULT_SETTINGS,
) -> list[tuple[int, int, int]]:
    """(start, end, strength) of each word of the candidate that a reference has too.

    Offsets count code points. Words are read in every script, whatever the profile.
    """
    shared_words: set[str] = set()
    shared_bigrams: set[tuple[str, str]] = set()
    for reference in references:
        forms = [form for form, _, _ in _counted_spans(reference, language, settings)]
        shared_words.update(forms)
        shared_bigrams.update(pairwise(forms))
    spans = _counted_spans(candidate, language, settings)
    linked = [False, *((a[0], b[0]) in shared_bigrams for a, b in pairwise(spans)), False]
    return [
        (start, end, SHARED_BIGRAM if linked[index] or linked[index + 1] else SHARED_WORD)
        for index, (form, start, end) in enumerate(spans)
        if form in shared_words
    ]


def _counted_spans(
    text: str, language: str, settings: ScoringSettings
) -> list[tuple[str, int, int]]:
    spans = token_spans(text, language)
    forms = counted_forms([word for word, _, _ in spans], language, settings)
    return [(form, start, end) for form, (_, start, end) in zip(forms, spans, strict=True) if form]
