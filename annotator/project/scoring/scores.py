"""Scoring a project's summaries. A summary with nothing to be scored against has no score."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.scoring import ScoringSettings
from annotator.domain.wording import counted, listed
from annotator.project.records.handle import Project
from annotator.project.records.systems import Peer
from annotator.project.scoring import references
from annotator.project.scoring.references import TopicSummaries, texts
from annotator.project.scoring.score_cache import ScoreCache, Sources, Task
from annotator.project.scoring.score_jobs import Against as Against
from annotator.project.scoring.score_jobs import Job
from annotator.project.vectors import installed_vectors
from annotator.scoring.metrics import METRICS, choose_metrics
from annotator.scoring.scorer import Scores
from annotator.scoring.topics import dropped_warning, drops_most
from annotator.scoring.vectors import HOW_TO_GET, Vectors
from annotator.text.length import is_blank

_NO_MODEL = "There is no model summary, and so no score, for"
_NOTHING = "There is neither a model summary nor a full translation for"
_SOURCES_ALONE = "There is no model summary, so only the sources give quality and coverage, for"
_MODELS_ALONE = (
    "The sources are missing or not fully translated, so only the model summaries give quality "
    "and coverage, for"
)


class ScoreLine(NamedTuple):
    language: str
    topic: str
    system: str
    metric: str
    value: float
    signature: str


@dataclass(frozen=True)
class Scored:
    peer: Peer
    topic: str
    against: Against
    scores: Scores
    signatures: dict[str, str]  # by metric

    def values(self) -> Iterator[tuple[str, float, str]]:
        """Each with its name before it, and its signature after."""
        for metric, signed in self.signatures.items():
            for name in METRICS[metric].values:
                yield name + self.against, self.scores[name], signed


@dataclass(frozen=True)
class Scoring:
    summaries: list[Scored] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def rows(self) -> Iterator[ScoreLine]:
        for one in self.summaries:
            place = (one.peer.item.language, one.topic, author_label(one.peer))
            yield from (ScoreLine(*place, *value) for value in one.values())


def author_label(peer: Peer) -> str:
    return f"Summarizer {peer.author}" if peer.is_model else peer.author


def score_rows(
    project: Project,
    metrics: str | Iterable[str] | None = None,
    settings: ScoringSettings | None = None,
    progress: Progress = quietly,
) -> list[ScoreLine]:
    """Every system summary's scores. The defaults are the project's settings and no WEEM4TS."""
    return list(score_project(project, metrics, settings, progress).rows())


def score_project(
    project: Project,
    metrics: str | Iterable[str] | None = None,
    settings: ScoringSettings | None = None,
    progress: Progress = quietly,
    *,
    against: Sequence[Against] | None = None,
) -> Scoring:
    scored: list[Scored] = []
    return Scoring(scored, score_each(project, scored.append, metrics, settings, progress, against))


def score_each(
    project: Project,
    take: Callable[[Scored], object],
    metrics: str | Iterable[str] | None,
    settings: ScoringSettings | None,
    progress: Progress,
    against: Sequence[Against] | None,
) -> list[str]:
    """Hands the summaries over one by one, so that none need be kept. Returns the warnings."""
    project.require_organizer()
    campaign, names = project.settings, usable_metrics(project, metrics)
    kinds = against or reference_kinds(campaign.automatic_reference)
    run = _Run(project, names, settings or campaign.scoring, kinds)
    for (group, kind), found, signatures in run.cache.scores(run.tasks(progress)):
        for peer, own in zip([*group.systems, *group.models], found, strict=False):
            take(Scored(peer, group.topic.code, kind, own, signatures))
    run.cache.prune(run.topics)
    return run.warnings()


def usable_metrics(project: Project, metrics: str | Iterable[str] | None) -> list[str]:
    names = choose_metrics(metrics)
    if set(names) - set(available_metrics(project.settings.languages)):
        raise AnnotatorError(f"WEEM4TS needs word vectors. {HOW_TO_GET}")
    return names


def reference_kinds(automatic_reference: bool, jackknife: bool = False) -> list[Against]:
    further = {Against.AUTOMATIC: automatic_reference, Against.JACKKNIFE: jackknife}
    return [Against.MODELS, *(kind for kind, wanted in further.items() if wanted)]


def available_metrics(languages: Iterable[str]) -> list[str]:
    """Every metric that this computer can compute in at least one of the languages."""
    return (
        list(METRICS)
        if any(map(installed_vectors.has_vectors, languages))
        else choose_metrics(None)
    )


class _Run:
    def __init__(
        self,
        project: Project,
        metrics: list[str],
        settings: ScoringSettings,
        kinds: Sequence[Against],
    ) -> None:
        self.project, self.metrics, self.settings, self.kinds = project, metrics, settings, kinds
        self.rules = project.settings.languages
        self.cache = ScoreCache(project)
        self.topics = 0
        self._from_sources = [name for name in metrics if METRICS[name].reads_sources]
        self._wants_vectors = any(METRICS[name].needs_vectors for name in metrics)
        self._vectors: dict[str, Vectors | None] = {}
        self._unscored: dict[str, list[str]] = defaultdict(list)  # topics, by cause
        self._has_sources = False
        self._dropped: list[str] = []
        self._coverage: list[str] = []

    def tasks(self, progress: Progress) -> Iterator[Task[tuple[TopicSummaries, Against]]]:
        for done, language in enumerate(self.rules):
            with self.project.read() as tx:
                groups = references.by_topic(tx, language)
            self.topics += len(groups)
            for number, group in enumerate(groups):
                share = (done + number / len(groups)) / len(self.rules)
                progress(f"Scoring {language_name(language)}", share)
                written = [model for model in group.models if not is_blank(model.item.text)]
                if len(written) < 2 and not (written and self.settings.tokens == "ascii"):
                    group = replace(group, models=written)  # else each metric leaves those out
                sources = Sources()
                if self._from_sources or (Against.AUTOMATIC in self.kinds and not group.models):
                    sources = self.cache.sources(group.topic.id, language)
                for job in self._jobs(group, bool(sources.key)):
                    if job.metrics:
                        yield Task((group, job.against), group.topic.id, job, sources)
            self._check(language, groups)

    def _jobs(self, group: TopicSummaries, has_sources: bool) -> Iterator[Job]:
        jackknife = Against.JACKKNIFE in self.kinds and len(group.models) > 1
        if not (group.systems or jackknife):
            return
        language, models = group.language, texts(group.models)
        automatic = Against.AUTOMATIC in self.kinds and not models and self._load(language)
        self._has_sources |= has_sources
        has_vectors = self._wants_vectors and (models or automatic) and self._load(language)
        names = [name for name in self.metrics if has_vectors or not METRICS[name].needs_vectors]
        job = Job(texts(group.systems), models, language, names, self.settings)
        if jackknife:
            if sum(not is_blank(text) for text in models) < 2:
                names = [n for n in names if METRICS[n].counts_blank_references(self.settings)]
            yield replace(job, against=Against.JACKKNIFE, metrics=names)
        if not group.systems:
            return
        if models:
            yield job
            if self._from_sources and not has_sources:
                self._miss(group, _MODELS_ALONE)
        elif not has_sources:
            self._miss(group, _NOTHING if automatic else _NO_MODEL)
        else:
            yield replace(job, metrics=self._from_sources)
            if automatic:
                others = [name for name in names if name not in self._from_sources]
                rule = self.rules[language]
                yield replace(job, against=Against.AUTOMATIC, metrics=others, rule=rule)
            else:
                self._miss(group, _SOURCES_ALONE)

    def _miss(self, group: TopicSummaries, cause: str) -> None:
        self._unscored[cause].append(f"{group.topic.code} in {language_name(group.language)}")

    def _load(self, language: str) -> Vectors | None:
        if language not in self._vectors:
            present = installed_vectors.has_vectors(language)
            self._vectors[language] = installed_vectors.load_vectors(language) if present else None
        return self._vectors[language]

    def _check(self, language: str, groups: Sequence[TopicSummaries]) -> None:
        """Notes what makes the language's scores mean less than they seem to."""
        written = [text for group in groups for text in texts(group.systems)]
        if count := sum(drops_most(text, self.metrics, self.settings) for text in written):
            self._dropped.append(f"{counted(count, 'summary')} in {language_name(language)}")
        if loaded := self._vectors.get(language):
            sample = written[:: len(written) // 20 + 1]
            check = partial(installed_vectors.coverage_warning, loaded, sample, language)
            if warning := self.cache.warning((loaded.name, language, sample), check):
                self._coverage.append(warning)

    def warnings(self) -> list[str]:
        if not self._has_sources:  # then all the topics are judged alike
            self._unscored.pop(_MODELS_ALONE, None)
        found = [f"{cause} {listed(places)}." for cause, places in self._unscored.items()]
        if self._dropped:
            found.append(dropped_warning(listed(self._dropped, most=10)))
        if lacking := [language_name(code) for code, held in self._vectors.items() if not held]:
            found.append(
                f"WEEM4TS and the automatic reference need word vectors, and there are none for "
                f"{listed(lacking)}. {HOW_TO_GET}"
            )
        return found + self._coverage
