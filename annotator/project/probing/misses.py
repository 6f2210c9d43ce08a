"""How often each metric fails to score a damaged summary below its original."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from annotator.domain.catalogue import OutsideScore
from annotator.domain.grouping import grouped
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.scoring import ScoringSettings
from annotator.domain.tables import Cell, Table
from annotator.project.probing.examples import Example, Probe, probes
from annotator.project.records.handle import Project
from annotator.project.results import measures
from annotator.project.results.measures import Measure
from annotator.project.results.rankings import scope
from annotator.project.scoring import scores
from annotator.project.scoring.score_cache import ScoreCache, Task
from annotator.project.scoring.score_jobs import Job
from annotator.project.vectors import installed_vectors
from annotator.scoring.metrics import METRICS
from annotator.scoring.negatives import Damage
from annotator.scoring.scorer import Scores

NOTHING_TO_PROBE = (
    "There is nothing to probe yet. It takes a topic with two model summaries, or a system "
    "summary with a model summary or the sources."
)
_TIE = 1e-9  # sums taken in another order differ by less


@dataclass(frozen=True)
class Trial:
    probe: Probe
    example: Example
    original: float
    damaged: float
    sign: int  # the measure's

    @property
    def missed(self) -> bool:
        return self.loss < _TIE

    @property
    def loss(self) -> float:
        return self.sign * (self.original - self.damaged)


@dataclass(frozen=True)
class Probing:
    measures: Sequence[Measure]
    by_measure: Mapping[tuple[str, str], Sequence[Trial]]  # by the measure's key and the damage
    languages: Sequence[str]

    def trials(self, measure: Measure, damage: Damage, language: str = "") -> list[Trial]:
        found = self.by_measure.get((measure.key, damage), ())
        return [trial for trial in found if language in ("", trial.probe.peer.item.language)]

    def shown(self, language: str = "") -> list[Measure]:
        """The rows of `table`."""
        usual = (measure for measure in self.measures if measure.headline)
        return [m for m in usual if any(self.trials(m, damage, language) for damage in Damage)]

    def table(self, language: str = "") -> Table:
        def percent(trials: Sequence[Trial]) -> Cell:
            return 100 * sum(trial.missed for trial in trials) / len(trials) if trials else None

        shown = self.shown(language)
        found = [[self.trials(m, damage, language) for damage in Damage] for m in shown]
        rows = [(m.label, *map(percent, own)) for m, own in zip(shown, found, strict=True)]
        counts = [
            len({id(t.example) for own in column for t in own})
            for column in zip(*found, strict=True)
        ]
        return Table(
            f"Percent of negative examples missed, {scope(language)}",
            ("Metric", *(damage.short_label for damage in Damage)),
            (*rows, ("(Number of examples)", *counts)) if rows else (),
            "A good summary is damaged on purpose. A metric misses that if it does not score the "
            "damaged one worse, so 0 is best."
            if rows
            else NOTHING_TO_PROBE,
            decimals=0,
        )

    def as_data(self) -> dict[str, Any]:
        """A language of None stands for all of them."""
        keys = measures.script_keys(self.measures)
        misses = [
            {
                "language": language or None,
                "metric": keys[measure.key],
                "kind": damage,
                "examples": len(trials),
                "missed": (missed := sum(trial.missed for trial in trials)),
                "share": missed / len(trials),
            }
            for language in ["", *self.languages]
            for measure in self.measures
            for damage in Damage
            if (trials := self.trials(measure, damage, language))
        ]
        return {"kinds": {damage: damage.label for damage in Damage}, "misses": misses}


def probe(
    project: Project,
    metrics: str | Iterable[str] | None = None,
    settings: ScoringSettings | None = None,
    progress: Progress = quietly,
) -> Probing:
    """By default with every metric that can be computed. Imported scores always take part."""
    project.require_organizer()
    campaign = project.settings
    available = scores.available_metrics(campaign.languages)
    names = available if metrics is None else scores.usable_metrics(project, metrics)
    made: list[Probe] = []
    cache = ScoreCache(project)
    tasks = _tasks(project, cache, names, settings or campaign.scoring, made, progress)
    scored = [(own, found) for own, found, _ in cache.scores(tasks)]
    outside, imported = _imported(project, made)
    signs = {measure.key: measure.sign for measure in imported}
    trials = grouped(
        ((key, example.damage), Trial(own, example, found[0][key], value, signs.get(key, 1)))
        for own, found in (*scored, *outside)
        for example, values in zip(own.examples[1:], found[1:], strict=True)
        for key, value in values.items()
        if key in found[0]
    )
    tried = {key for key, _ in trials}
    known = (m for m in (*imported, *measures.of_metrics()) if m.key in tried)
    languages = dict.fromkeys(own.peer.item.language for own in made)
    return Probing(measures.told_apart(known), trials, list(languages))


def _tasks(
    project: Project,
    cache: ScoreCache,
    names: Sequence[str],
    settings: ScoringSettings,
    made: list[Probe],
    progress: Progress,
) -> Iterator[Task[Probe]]:
    """Every probe is added to `made`, also one that no metric of ours can score."""
    languages = list(project.settings.languages)
    for done, language in enumerate(languages):
        with project.read() as tx:
            topics = grouped((own.topic.id, own) for own in probes(tx, language))
        has_vectors = installed_vectors.has_vectors(language)
        usable = [METRICS[name] for name in names if has_vectors or not METRICS[name].needs_vectors]
        for number, (topic_id, own_probes) in enumerate(topics.items()):
            share = (done + number / len(topics)) / len(languages)
            progress(f"Probing the metrics in {language_name(language)}", share)
            sources = cache.sources(topic_id, language)
            made += own_probes
            for n, own in enumerate(own_probes):
                able = [
                    m.name for m in usable if own.references or (m.reads_sources and sources.key)
                ]
                if able:
                    texts = [example.text for example in own.examples]
                    job = Job(texts, own.references, language, able, settings)
                    yield Task(own, f"probe {n} of {topic_id}", job, sources)


def _imported(
    project: Project, made: Sequence[Probe]
) -> tuple[list[tuple[Probe, list[Scores]]], list[Measure]]:
    ids = [example.name for own in made for example in own.examples]
    with project.read() as tx:
        held = tx.all(OutsideScore, "metric", item_id=ids)
        kinds = {
            score.metric: measures.directed(measures.of_import(score.metric), tx.settings)
            for score in held
        }
    values = grouped((score.item_id, (kinds[score.metric].key, score.value)) for score in held)
    found = [(own, [dict(values.get(one.name, ())) for one in own.examples]) for own in made]
    return found, list(kinds.values())
