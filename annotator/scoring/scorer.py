"""Runs the chosen metrics over candidates that share their references."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_code
from annotator.domain.study.scoring import ScoringSettings
from annotator.scoring.metrics import METRICS, choose_metrics, metrics_for
from annotator.scoring.vectors import Vectors, required
from annotator.text.length import is_blank

if TYPE_CHECKING:
    from annotator.scoring.batch import Batch

Scores = dict[str, float]
DEFAULT_SETTINGS = ScoringSettings()

# These bound the memory that a long list of candidates takes, and that long references do.
_BATCH_SIZE = 64
_BATCH_CELLS = 4_000_000

_NO_REFERENCE = "There is no reference to score against. Give at least one."
_NOTHING_TO_READ = "There is neither a reference nor a source to score against. Give at least one."


class NoReferenceError(AnnotatorError):
    pass


def score(
    candidates: Sequence[str],
    references: Sequence[str],
    language: str,
    *,
    sources: Sequence[str] = (),
    metrics: str | Iterable[str] | None = None,
    settings: ScoringSettings = DEFAULT_SETTINGS,
    vectors: Mapping[str, Sequence[float]] | None = None,
) -> list[Scores]:
    """Each candidate's scores against all the references. To ROUGE-L a line is one sentence.

    `language` is a BCP 47 code or an English name. `sources` are the texts that were summarized,
    which `quality` and `coverage` read. `metrics` defaults to all that need no vectors and suit
    the texts given. `vectors`, which WEEM4TS needs, maps lower-case words to their vectors.
    """
    code, given = language_code(language), Vectors.from_words("given", vectors) if vectors else None
    return run_metrics(
        candidates, references, code, metrics, settings, given, by_line=True, sources=sources
    )


def run_metrics(
    candidates: Sequence[str],
    references: Sequence[str],
    language: str,
    metrics: str | Iterable[str] | None,
    settings: ScoringSettings,
    vectors: Vectors | None,
    *,
    by_line: bool,
    sources: Sequence[str] = (),
) -> list[Scores]:
    from annotator.scoring.batch import Batch

    lists = (candidates, references, sources)
    if any(isinstance(texts, str) or not all(isinstance(t, str) for t in texts) for texts in lists):
        raise AnnotatorError("Give the candidates, references and sources as lists of texts.")
    sources = [text for text in sources if not is_blank(text)]
    written = tuple(text for text in references if not is_blank(text))
    # A blank candidate scores 0 whatever the references say, so those need not say anything.
    nothing_said = not written and all(map(is_blank, candidates))
    by_references = defaultdict(list)
    suitable = metrics_for(bool(written), bool(sources))
    names = suitable if metrics is None else choose_metrics(metrics)
    for name in names:
        metric = METRICS[name]
        keep_all = nothing_said or metric.counts_blank_references(settings)
        counted = tuple(references) if keep_all else written
        if not (counted or (sources and metric.reads_sources)):
            raise NoReferenceError(_NOTHING_TO_READ if metric.reads_sources else _NO_REFERENCE)
        if metric.needs_vectors:
            required(vectors, metric.label)
        by_references[counted].append(name)
    # Splitting is slow, and changes no word.
    by_line |= not any("sentences" in METRICS[name].depends_on for name in names)
    scores: list[Scores] = [{} for _ in candidates]
    size = min(_BATCH_SIZE, _BATCH_CELLS // (sum(map(len, references)) + 1) + 1)
    for start in range(0, len(candidates), size):
        some = slice(start, start + size)
        for counted, own in by_references.items():
            batch = Batch(candidates[some], counted, language, settings, vectors, by_line, sources)
            _score_batch(batch, own, scores[some])
    return scores


def _score_batch(batch: "Batch", names: list[str], scores: list[Scores]) -> None:
    for name in names:
        metric = METRICS[name]
        module, function = metric.function.rsplit(".", 1)
        rows = getattr(import_module(f"{__package__}.{module}"), function)(batch)
        for found, row in zip(scores, rows.tolist(), strict=True):
            found.update(zip(metric.values, row, strict=True))
