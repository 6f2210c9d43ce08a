"""The list of metrics. A new metric is one module beside this one and one entry in METRICS.

The module holds a function that takes a `batch.Batch` and returns one row for each candidate,
with one number for each of the metric's `values`.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import base_language
from annotator.domain.study.scoring import ScoringSettings
from annotator.text.folding import has_own_spelling
from annotator.text.unspaced import dictionary_version
from annotator.text.words import has_stemmer, stop_words

if TYPE_CHECKING:
    from annotator.scoring.vectors import Vectors

# Raise this whenever a change alters any score, so that cached scores are computed again.
VERSION = 2


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    explanation: str
    function: str
    """`module.function` in this package: named, not imported, to keep NumPy out of start-up."""
    depends_on: tuple[str, ...]
    """The fields of the metric's signature; see `_field`."""
    parts: tuple[tuple[str, str], ...] = (("", ""),)
    """For each value, what its name and its label add to the metric's."""
    headline_part: int = 0
    decimals: int = 3
    needs_vectors: bool = False

    @property
    def reads_sources(self) -> bool:
        """Such a metric works from the references, the sources or both."""
        return "reads" in self.depends_on

    @cached_property
    def values(self) -> tuple[str, ...]:
        return tuple(self.name + suffix for suffix, _ in self.parts)

    @property
    def headline(self) -> str:
        """The value that is shown by default."""
        return self.values[self.headline_part]

    def counts_blank_references(self, settings: ScoringSettings) -> bool:
        """Only as the tools of 2011 did, which the metric's signature then shows."""
        if "text" in self.depends_on:
            return settings.graph_text == "stored"
        return settings.tokens == "ascii" and not (self.needs_vectors or self.reads_sources)


_WORDS = ("tokens", "stem", "stop")
_ROUGE_PARTS = (("_r", " recall"), ("_p", " precision"), ("_f", " F"))

METRICS: dict[str, Metric] = {
    metric.name: metric
    for metric in (
        Metric(
            "rouge1",
            "ROUGE-1",
            "The share of words in common with the model summaries, from 0 to 1.",
            "rouge.rouge1",
            _WORDS,
            _ROUGE_PARTS,
        ),
        Metric(
            "rouge2",
            "ROUGE-2",
            "The share of two-word sequences in common with the model summaries, from 0 to 1.",
            "rouge.rouge2",
            _WORDS,
            _ROUGE_PARTS,
        ),
        Metric(
            "rougeL",
            "ROUGE-L",
            "The share of words that come in the same order as in a sentence of the model "
            "summaries, from 0 to 1.",
            "rouge.rouge_l",
            (*_WORDS, "sentences"),
            _ROUGE_PARTS,
        ),
        Metric(
            "rougeSU4",
            "ROUGE-SU4",
            "The share of words, and of word pairs with up to four words between them, in common "
            "with the model summaries, from 0 to 1.",
            "rouge.rouge_su4",
            _WORDS,
            _ROUGE_PARTS,
        ),
        Metric(
            "autosummeng",
            "AutoSummENG",
            "How far neighbouring three-character sequences match those of each model summary, "
            "averaged, from 0 to 1.",
            "graphs.autosummeng",
            ("text",),
        ),
        Metric(
            "memog",
            "MeMoG",
            "How far neighbouring three-character sequences match those of all the model "
            "summaries merged, from 0 to 1; it favours short texts.",
            "graphs.memog",
            ("text", "merge"),
        ),
        Metric(
            "bleu",
            "BLEU",
            "How many of the summary's sequences of up to four words occur in a model summary, "
            "with a penalty for being short, from 0 to 100.",
            "bleu.bleu",
            _WORDS,
            tuple((str(order), f"-{order}") for order in (1, 2, 3, 4)),
            headline_part=3,
            decimals=1,
        ),
        Metric(
            "chrf",
            "chrF",
            "The overlap in sequences of up to six characters with the closest model summary, "
            "from 0 to 100.",
            "chrf.chrf",
            ("beta",),
            decimals=1,
        ),
        Metric(
            "quality",
            "Quality",
            "Content, focus, order, whole sentences, no repetition and support, judged by the "
            "model summaries and the sources, from 0 to 1. It does not check facts.",
            "quality.features.quality",
            ("words", "reads"),
        ),
        Metric(
            "coverage",
            "Coverage",
            "How much of the model summaries and the sources the summary holds, from 0 to 1; it "
            "favours long texts, and does not check facts.",
            "quality.content.coverage",
            ("words", "reads"),
        ),
        Metric(
            "weem4ts",
            "WEEM4TS",
            "The overlap in words and word pairs with each model summary, where a word of like "
            "meaning counts in part, from 0 to 100.",
            "weem4ts.weem4ts",
            ("alpha", "language", "vectors"),
            decimals=1,
            needs_vectors=True,
        ),
    )
}


def value_label(value_name: str) -> str:
    """What to call a value: "ROUGE-2 recall" for `rouge2_r`."""
    labels = {
        metric.name + suffix: metric.label + label
        for metric in METRICS.values()
        for suffix, label in metric.parts
    }
    return labels[value_name]


def choose_metrics(names: str | Iterable[str] | None) -> list[str]:
    """The metrics that a list or "rouge1,chrf" names. None means all that need no vectors."""
    if names is None:
        return [name for name, metric in METRICS.items() if not metric.needs_vectors]
    known = {name.casefold(): name for name in METRICS}
    choices = f"Choose from {', '.join(METRICS)}."
    chosen = []
    for spelling in re.findall(r"[^,;\s]+", names if isinstance(names, str) else ",".join(names)):
        name = known.get(spelling.casefold().replace("-", ""))
        if name is None:
            raise AnnotatorError(f'There is no metric "{spelling}". {choices}')
        chosen.append(name)
    if not chosen:
        raise AnnotatorError(f"No metric was named. {choices}")
    return list(dict.fromkeys(chosen))


def metrics_for(references: bool, sources: bool) -> list[str]:
    """Those to use on texts outside a project, where none are named."""
    wanted = {False: references or not sources, True: sources}
    return [name for name in choose_metrics(None) if wanted[METRICS[name].reads_sources]]


def signature(
    metric: str,
    language: str,
    settings: ScoringSettings,
    vectors: "Vectors | None" = None,
    *,
    by_line: bool = False,
    references: bool = True,
    sources: bool = True,
) -> str:
    """All that a score depends on besides the texts.

    Pass `by_line` for scores from `score`, where a line is a sentence; without it the signature is
    that of `score_topic`, which splits sentences itself. `references` and `sources` say whether
    there were any.
    """
    reads = "+".join(["references"] * references + ["sources"] * sources)
    fields = (
        f"{field}:{_field(field, base_language(language), settings, vectors, by_line, reads)}"
        for field in METRICS[metric].depends_on
    )
    return "|".join([metric, *fields, f"version:{VERSION}"])


def _field(
    field: str,
    language: str,
    settings: ScoringSettings,
    vectors: "Vectors | None",
    by_line: bool,
    reads: str,
) -> object:
    match field:
        case "tokens" if settings.tokens == "unicode":
            own = language if has_own_spelling(language) else dictionary_version(language)
            return f"unicode-{own}" if own else "unicode"
        case "words":
            return "-".join(filter(None, [language, dictionary_version(language)]))
        case "stem":
            return language if settings.stem and has_stemmer(language) else "no"
        case "stop":
            return language if settings.stop_words and stop_words(language) else "no"
    return {
        "tokens": settings.tokens,
        "sentences": "lines" if by_line else language,
        "text": settings.graph_text,
        "merge": settings.memog_merge,
        "beta": settings.chrf_beta,
        "alpha": settings.alpha,
        "language": language,
        "reads": reads,
        "vectors": "none" if vectors is None else vectors.name,
    }[field]
