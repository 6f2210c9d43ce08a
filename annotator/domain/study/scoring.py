"""The settings that a score depends on."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args

from annotator.domain.errors import AnnotatorError


@dataclass(frozen=True, kw_only=True)
class ScoringSettings:
    tokens: Literal["unicode", "ascii"] = "unicode"
    graph_text: Literal["nfc", "stored"] = "nfc"
    memog_merge: Literal["mean", "2011"] = "mean"
    stem: bool = False
    stop_words: bool = False
    chrf_beta: int = 2
    alpha: float = 0.8

    def __post_init__(self) -> None:
        for field in fields(self):
            if (choices := get_args(field.type)) and (
                value := getattr(self, field.name)
            ) not in choices:
                raise AnnotatorError(f"{field.name} is {' or '.join(choices)}, not {value!r}.")
        if self.chrf_beta not in (1, 2, 3):
            raise AnnotatorError(f"chrF's beta is 1, 2 or 3, not {self.chrf_beta}.")
        if not 0 <= self.alpha <= 1:
            raise AnnotatorError(f"WEEM4TS's alpha must be between 0 and 1, not {self.alpha}.")

    def with_profile(self, name: str) -> "ScoringSettings":
        """These settings, with the three that a profile presets."""
        if name not in PROFILES:
            raise AnnotatorError(f'There is no profile "{name}". Choose {" or ".join(PROFILES)}.')
        return replace(self, **PROFILES[name])


PROFILES: dict[str, dict[str, Any]] = {
    "default": {"tokens": "unicode", "graph_text": "nfc", "memog_merge": "mean"},
    "multiling2011": {"tokens": "ascii", "graph_text": "stored", "memog_merge": "2011"},
}
