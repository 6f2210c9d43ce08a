"""Scoring texts that belong to no project."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from annotator.domain.errors import AnnotatorError
from annotator.domain.length import default_rule
from annotator.domain.progress import Progress, quietly
from annotator.domain.scoring import ScoringSettings
from annotator.domain.wording import counted
from annotator.formats.files.reading import collect
from annotator.formats.tables.cases import Case, read_cases
from annotator.project.results import scores
from annotator.project.vectors import installed_vectors
from annotator.scoring.metrics import METRICS, choose_metrics, signature
from annotator.scoring.scorer import NoReferenceError, Scores, run_metrics
from annotator.text.length import measure


@dataclass(frozen=True)
class Compared:
    id: str | int
    length: int
    scores: Scores
    signatures: dict[str, str]  # under the same names as the scores


def read(path: Path) -> list[Case]:
    cases = [case for source in collect([path]) for case in read_cases(source)]
    if not cases:
        raise AnnotatorError(f"{path} holds no cases. Each line should be one JSON object.")
    return cases


def compare(
    cases: Sequence[Case],
    metrics: str | Iterable[str] | None,
    settings: ScoringSettings,
    progress: Progress = quietly,
) -> tuple[list[Compared], list[str]]:
    """The cases' scores in their own order, and any warnings."""
    names = choose_metrics(metrics)
    needing = any(METRICS[name].needs_vectors for name in names)
    languages = dict.fromkeys(case.language for case in cases if needing)
    loaded = {language: installed_vectors.load_vectors(language) for language in languages}
    sharing = defaultdict(list)
    for index, case in enumerate(cases):
        sharing[case.language, case.references].append(index)
    found: dict[int, Compared] = {}
    for (language, references), indexes in sharing.items():
        progress("Scoring", len(found) / len(cases))
        own, unit = loaded.get(language), default_rule(language).unit
        signatures = {
            value: signature(name, language, settings, own, by_line=True)
            for name in names
            for value in METRICS[name].values
        }
        texts = [cases[index].candidate for index in indexes]
        try:
            scored = run_metrics(texts, references, language, names, settings, own, by_line=True)
        except NoReferenceError as error:
            raise AnnotatorError(f"Case {cases[indexes[0]].id}: {error}") from error
        for index, text, values in zip(indexes, texts, scored, strict=True):
            found[index] = Compared(cases[index].id, measure(text, unit), values, signatures)
    warnings = [
        installed_vectors.coverage_warning(
            own, (c.candidate for c in cases if c.language == code), code
        )
        for code, own in loaded.items()
    ]
    if dropped := sum(scores.drops_most(case.candidate, names, settings) for case in cases):
        warnings.append(scores.dropped_warning(counted(dropped, "candidate")))
    return [found[index] for index in range(len(cases))], [w for w in warnings if w]
