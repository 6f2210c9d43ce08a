"""Scoring texts that belong to no project."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.length import default_rule
from annotator.domain.study.scoring import ScoringSettings
from annotator.domain.wording import counted
from annotator.formats.files.reading import collect
from annotator.formats.tables.cases import Case, read_cases
from annotator.project.cores import on_every_core
from annotator.project.vectors import installed_vectors
from annotator.scoring.metrics import METRICS, choose_metrics, metrics_for, signature
from annotator.scoring.scorer import NoReferenceError, Scores, run_metrics
from annotator.scoring.topics import dropped_warning, drops_most
from annotator.text.length import is_blank, measure


@dataclass(frozen=True)
class Compared:
    id: str | int
    length: int
    scores: Scores
    signatures: dict[str, str]  # under the same names as the scores


def read(path: Path, encoding: str = "") -> list[Case]:
    cases = [case for source in collect([path], encoding) for case in read_cases(source)]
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
    sharing = defaultdict(list)
    for index, case in enumerate(cases):
        sharing[case.language, case.references, case.sources].append(index)
    work = partial(_compare_alike, None if metrics is None else names, settings)
    groups = on_every_core(work, ([cases[n] for n in own] for own in sharing.values()))
    found: dict[int, Compared] = {}
    for indexes, compared in zip(sharing.values(), groups, strict=True):
        found.update(zip(indexes, compared, strict=True))
        progress("Scoring", len(found) / len(cases))
    warnings = [
        installed_vectors.coverage_warning(
            vectors, (c.candidate for c in cases if c.language == code), code
        )
        for code in dict.fromkeys(case.language for case in cases)
        if (vectors := installed_vectors.vectors_for(names, code))
    ]
    if dropped := sum(drops_most(case.candidate, names, settings) for case in cases):
        warnings.append(dropped_warning(counted(dropped, "candidate")))
    return [found[index] for index in range(len(cases))], [w for w in warnings if w]


def _compare_alike(
    names: list[str] | None, settings: ScoringSettings, cases: list[Case]
) -> list[Compared]:
    """Cases that differ only in their candidates."""
    language, references, sources = cases[0].language, cases[0].references, cases[0].sources
    given = {
        "references": not all(map(is_blank, references)),
        "sources": not all(map(is_blank, sources)),
    }
    names = names or metrics_for(**given)
    vectors, texts = installed_vectors.vectors_for(names, language), [c.candidate for c in cases]
    try:
        scored = run_metrics(
            texts, references, language, names, settings, vectors, by_line=True, sources=sources
        )
    except NoReferenceError as error:
        raise AnnotatorError(f"Case {cases[0].id}: {error}") from error
    signatures: dict[str, str] = {}
    for name in names:
        signed = signature(name, language, settings, vectors, by_line=True, **given)
        signatures |= dict.fromkeys(METRICS[name].values, signed)
    unit = default_rule(language).unit
    return [
        Compared(case.id, measure(case.candidate, unit), values, signatures)
        for case, values in zip(cases, scored, strict=True)
    ]
