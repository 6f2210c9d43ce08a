"""From human grades to a system's standing: LAG, CMP and instability."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

from annotator.domain.study.length import LengthRule

NOT_ENTERED = 1.0


@dataclass(frozen=True)
class Standing:
    cmp: float | None
    """None until one of the system's summaries is graded."""
    instability: float | None
    """None with fewer than two languages."""
    partial: bool
    """Whether a language that the system entered still lacks grades."""


def lag(grade: float, length: int, rule: LengthRule) -> float:
    """The Length-Aware Grade: the grade, lowered as far as the length misses the range."""
    return grade * max(1 - abs(rule.miss(length)) / (rule.minimum or rule.maximum or 1), 0.0)


def standing(mean_lags: Mapping[str, float | None], graded_languages: Iterable[str]) -> Standing:
    """A system's standing, from its mean LAG (None if ungraded) in each language it entered."""
    graded = [value for value in mean_lags.values() if value is not None]
    partial = len(graded) < len(mean_lags)
    if not graded:
        return Standing(None, None, partial)
    values = graded + [NOT_ENTERED] * len(set(graded_languages) - set(mean_lags))
    instability = stdev(values) / sqrt(len(graded)) if len(values) > 1 else None
    return Standing(fmean(values), instability, partial)
