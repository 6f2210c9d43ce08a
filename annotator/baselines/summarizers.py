"""The built-in summarizers. Importing this loads no NumPy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from annotator.baselines.extracts import distinct_sentences, fill, join
from annotator.baselines.wets import ranked_sentences
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.length import LengthRule
from annotator.domain.study.scoring import ScoringSettings
from annotator.scoring.vectors import Vectors
from annotator.text.length import cut
from annotator.text.sentences import split_sentences
from annotator.text.tokens import tokens


@dataclass(frozen=True)
class SummaryRequest:
    """One topic in one language."""

    documents: Sequence[str]  # whole texts, in date order
    bodies: Sequence[str]  # the same, without title and date lines
    language: str
    rule: LengthRule
    models: Sequence[str] = ()  # in order of label
    settings: ScoringSettings = field(default_factory=ScoringSettings)
    vectors: Vectors | None = None


@dataclass(frozen=True)
class Summarizer:
    label: str
    explanation: str
    summarize: Callable[[SummaryRequest], str]
    needs_models: bool = False
    needs_vectors: bool = False


def _centroid(task: SummaryRequest) -> str:
    from annotator.baselines.terms import count_terms, rank_by_centroid

    words = [tokens(text, task.language) for text in task.documents]
    ranking = rank_by_centroid(count_terms(words))
    text = "\n\n".join(task.documents[index].strip() for index in ranking)
    return cut(text, task.rule.maximum, task.rule.unit).strip()


def _topline(task: SummaryRequest) -> str:
    from annotator.baselines.topline import best_extract

    if not task.models:
        raise AnnotatorError("The topline needs at least one model summary.")
    sentences = distinct_sentences(task.bodies, task.language)
    return best_extract(sentences, task.models, task.language, task.rule, task.settings)


def _lede3(task: SummaryRequest) -> str:
    earliest = next((body for body in task.bodies if body.strip()), "")
    lede = join(split_sentences(earliest, task.language)[:3], task.language)
    return cut(lede, task.rule.maximum, task.rule.unit)


def _wets(task: SummaryRequest) -> str:
    ranked = ranked_sentences(task.bodies, task.language, task.vectors)
    return fill(ranked, task.language, task.rule)


SUMMARIZERS = {
    "centroid": Summarizer(
        "Centroid baseline",
        "The text of the document whose words are most typical of the topic, up to the length.",
        _centroid,
    ),
    "topline": Summarizer(
        "Topline",
        "The source sentences that together come closest to the model summaries by MeMoG.",
        _topline,
        needs_models=True,
    ),
    "lede3": Summarizer("Lede-3", "The first three sentences of the earliest document.", _lede3),
    "wets": Summarizer(
        "WETS",
        "The opening sentence, then those closest in meaning to it and to the frequent words.",
        _wets,
        needs_vectors=True,
    ),
}
