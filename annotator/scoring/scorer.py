"""Runs the chosen metrics over candidates that share their references."""

from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_code
from annotator.domain.scoring import ScoringSettings
from annotator.scoring.metrics import METRICS, choose_metrics
from annotator.scoring.vectors import Vectors, required

if TYPE_CHECKING:
    from annotator.scoring.batch import Batch

Scores = dict[str, float]
DEFAULT_SETTINGS = ScoringSettings()

# Bounds the memory that a long list of candidates takes.
_BATCH_SIZE = 64


def score(
    candidates: Sequence[str],
    references: Sequence[str],
    language: str,
    *,
    metrics: str | Iterable[str] | None = None,
    settings: ScoringSettings = DEFAULT_SETTINGS,
    vectors: Mapping[str, Sequence[float]] | None = None,
) -> list[Scores]:
    """Each candidate's scores against all the references. A line of text is one sentence.

    `language` is a BCP 47 code or an English name. `metrics` defaults to all that need no vectors.
    `vectors`, which WEEM4TS needs, maps lower-case words to their vectors.
    """
    code, given = language_code(language), Vectors.from_words("given", vectors) if vectors else None
    return run_metrics(candidates, references, code, metrics, settings, given, by_line=True)


def run_metrics(
    candidates: Sequence[str],
    references: Sequence[str],
    language: str,
    metrics: str | Iterable[str] | None,
    settings: ScoringSettings,
    vectors: Vectors | None,
    *,
    by_line: bool,
) -> list[Scores]:
    from annotator.scoring.batch import Batch

    names = choose_metrics(metrics)
    lists = (candidates, references)
    if any(isinstance(texts, str) or not all(isinstance(t, str) for t in texts) for texts in lists):
        raise AnnotatorError("Give the candidates and the references as lists of texts.")
    if len(references) == 0:
        raise AnnotatorError("There is no reference to score against. Give at least one.")
    for name in names:
        if METRICS[name].needs_vectors:
            required(vectors, METRICS[name].label)
    scores = []
    for start in range(0, len(candidates), _BATCH_SIZE):
        some = candidates[start : start + _BATCH_SIZE]
        scores += _score_batch(Batch(some, references, language, settings, vectors, by_line), names)
    return scores


def _score_batch(batch: "Batch", names: list[str]) -> list[Scores]:
    scores: list[Scores] = [{} for _ in batch.candidates]
    for name in names:
        metric = METRICS[name]
        module, function = metric.function.split(".")
        rows = getattr(import_module(f"{__package__}.{module}"), function)(batch)
        values = metric.values
        for found, row in zip(scores, rows, strict=True):
            found.update(zip(values, map(float, row), strict=True))
    return scores
