"""Runs the chosen metrics over candidates that share their references."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_code
from annotator.domain.scoring import ScoringSettings
from annotator.scoring.metrics import METRICS, choose_metrics
from annotator.scoring.vectors import Vectors, required
from annotator.text.length import is_blank

if TYPE_CHECKING:
    from annotator.scoring.batch import Batch

Scores = dict[str, float]
DEFAULT_SETTINGS = ScoringSettings()

# Bounds the memory that a long list of candidates takes.
_BATCH_SIZE = 64


class NoReferenceError(AnnotatorError):
    pass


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
    # A blank candidate scores 0 whatever the references say, so those need not say anything.
    nothing_said = all(map(is_blank, [*candidates, *references]))
    by_references = defaultdict(list)
    for name in names:
        metric = METRICS[name]
        keep_all = nothing_said or metric.counts_blank_references(settings)
        counted = tuple(text for text in references if keep_all or not is_blank(text))
        if not counted:
            raise NoReferenceError("There is no reference to score against. Give at least one.")
        if metric.needs_vectors:
            required(vectors, metric.label)
        by_references[counted].append(name)
    scores: list[Scores] = [{} for _ in candidates]
    for start in range(0, len(candidates), _BATCH_SIZE):
        some = slice(start, start + _BATCH_SIZE)
        for counted, own in by_references.items():
            batch = Batch(candidates[some], counted, language, settings, vectors, by_line)
            _score_batch(batch, own, scores[some])
    return scores


def _score_batch(batch: "Batch", names: list[str], scores: list[Scores]) -> None:
    for name in names:
        metric = METRICS[name]
        module, function = metric.function.split(".")
        rows = getattr(import_module(f"{__package__}.{module}"), function)(batch)
        values = metric.values
        for found, row in zip(scores, rows, strict=True):
            found.update(zip(values, map(float, row), strict=True))
