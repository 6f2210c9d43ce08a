"""One topic's scoring as plain values, so that any process can do it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from annotator.baselines.wets import score_automatic
from annotator.domain.study.length import LengthRule
from annotator.domain.study.scoring import ScoringSettings
from annotator.project.vectors import installed_vectors
from annotator.scoring import topics
from annotator.scoring.metrics import signature
from annotator.scoring.scorer import Scores
from annotator.scoring.vectors import Vectors


class Against(StrEnum):
    """What a score was measured against. This ends its name, so that the kinds never mix."""

    MODELS = ""
    AUTOMATIC = "_auto"
    JACKKNIFE = "_jk"


@dataclass(frozen=True)
class Job:
    candidates: Sequence[str]
    models: Sequence[str]
    language: str
    metrics: Sequence[str]
    settings: ScoringSettings
    sources: Sequence[str] = ()
    against: Against = Against.MODELS
    rule: LengthRule = LengthRule()  # noqa: RUF009  # by which the automatic reference is cut

    @property
    def places_of_models(self) -> range:
        """Where their scores stand, which only the jackknife gives."""
        count = len(self.models) if self.against is Against.JACKKNIFE else 0
        return range(len(self.candidates), len(self.candidates) + count)

    def signatures(self, sources: bool) -> dict[str, str]:
        """By metric, given whether it will have sources."""
        loaded, mark = self._vectors(), ""
        if self.against is Against.JACKKNIFE:
            mark = "|reference:jackknife"
        if self.against is Against.AUTOMATIC and loaded:
            mark = f"|reference:wets({self.language},{self.rule.unit},{loaded.name})"
        given = {"references": bool(self.models), "sources": sources}
        return {
            name: signature(name, self.language, self.settings, loaded, **given) + mark
            for name in self.metrics
        }

    def scores(self) -> list[Scores]:
        """The candidates', and under the jackknife the model summaries' after them."""
        if not self.metrics:
            return []
        texts, language, names, settings = (
            self.candidates,
            self.language,
            self.metrics,
            self.settings,
        )
        loaded, sources = self._vectors(), self.sources
        if self.against is Against.AUTOMATIC:
            return score_automatic(
                texts,
                sources,
                language,
                self.rule,
                metrics=names,
                settings=settings,
                vectors=loaded,
            )
        given = texts, self.models, language
        if self.against is Against.MODELS:
            return topics.score_topic(
                *given, metrics=names, settings=settings, vectors=loaded, sources=sources
            )
        systems, people = topics.jackknife(
            *given, metrics=names, settings=settings, vectors=loaded, sources=sources
        )
        return systems + people

    def _vectors(self) -> Vectors | None:
        if self.against is Against.AUTOMATIC:
            return installed_vectors.load_vectors(self.language)
        return installed_vectors.vectors_for(self.metrics, self.language)
