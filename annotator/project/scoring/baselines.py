"""Adding the built-in summarizers to a project, as systems like any other."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import ceil
from statistics import fmean

from annotator.baselines.summarizers import SUMMARIZERS, SummaryRequest
from annotator.domain.catalogue import Pair, System, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.study.length import LengthRule, default_rule
from annotator.domain.study.scoring import ScoringSettings
from annotator.domain.tasks.registry import CHECKED
from annotator.domain.wording import counted, listed
from annotator.domain.work import Slot, State
from annotator.project.records import systems
from annotator.project.records.handle import Project
from annotator.project.scoring import references
from annotator.project.vectors import installed_vectors
from annotator.scoring.vectors import HOW_TO_GET
from annotator.store.transaction import Transaction
from annotator.text.length import measure

_LEAST_FILLED = 0.9  # of the upper limit, where there is no lower one
_Summary = tuple[str, str, str]  # topic id, language, text


@dataclass(frozen=True)
class Added:
    written: dict[str, int]  # new or changed summaries, by system
    warnings: list[str]

    def __str__(self) -> str:
        return "\n".join(
            f"{name}: {counted(count, 'summary')} written." if count else f"{name}: nothing new."
            for name, count in self.written.items()
        )


def choose_systems(names: str | Iterable[str]) -> list[str]:
    spellings = re.findall(r"[^,;\s]+", names if isinstance(names, str) else ",".join(names))
    chosen = {spelling.casefold().replace("-", ""): spelling for spelling in spellings}
    choices = f"Choose from {', '.join(SUMMARIZERS)}."
    for name, spelling in chosen.items():
        if name not in SUMMARIZERS:
            raise AnnotatorError(f'There is no built-in system "{spelling}". {choices}')
    if not chosen:
        raise AnnotatorError(f"No system was named. {choices}")
    return list(chosen)


def add_systems(
    project: Project,
    names: str | Iterable[str],
    settings: ScoringSettings | None = None,
    progress: Progress = quietly,
    *,
    replace_graded: bool = False,
) -> Added:
    """Summarizes every open topic in every language that it can, then writes all at once."""
    project.require_organizer()
    chosen, languages = choose_systems(names), project.settings.languages
    needing = [SUMMARIZERS[name].label for name in chosen if SUMMARIZERS[name].needs_vectors]
    if needing and not any(map(installed_vectors.has_vectors, languages)):
        raise AnnotatorError(f"{listed(needing)} needs word vectors. {HOW_TO_GET}")
    made: dict[str, list[_Summary]] = {name: [] for name in chosen}
    skipped = defaultdict(list)
    for topic, task in _tasks(project, settings, bool(needing), progress):
        place = f"{topic.code} in {language_name(task.language)}"
        if not task.documents:
            skipped["Skipped, as not fully translated"].append(place)
            continue
        for name in chosen:
            summarizer = SUMMARIZERS[name]
            if summarizer.needs_models and not task.models:
                skipped[f"Skipped by {name}, which needs a model summary"].append(place)
            elif summarizer.needs_vectors and not task.vectors:
                skipped[f"Skipped by {name}, which needs word vectors"].append(place)
            else:
                made[name].append((topic.id, task.language, summarizer.summarize(task)))
    warnings = [f"{cause}: {listed(places)}." for cause, places in skipped.items()]
    written = {}
    with project.organize() as tx:
        spelled = {name.casefold(): name for name in tx.values(System, "name")}
        for name, summaries in made.items():
            name = spelled.get(name, name)
            kept = set() if replace_graded else _graded_otherwise(tx, name, summaries)
            written[name] = systems.put_summaries(
                tx, name, (s for s in summaries if s not in kept), built_in=True
            )
            if kept:
                warnings.append(
                    f"{name} keeps {counted(len(kept), 'older summary')}, because a new text "
                    "would have to be graded again. Ask to replace graded summaries to do so."
                )
    return Added(written, warnings)


def _tasks(
    project: Project, settings: ScoringSettings | None, with_vectors: bool, progress: Progress
) -> Iterator[tuple[Topic, SummaryRequest]]:
    with project.read() as tx:
        campaign, opened = tx.settings, tx.all(Topic, "code", opened=True)
    if not opened:
        raise AnnotatorError(f"{project.path.name} has no topic that is open for work.")
    for done, language in enumerate(campaign.languages):
        with project.read() as tx:
            models = {
                g.topic.id: references.texts(g.models) for g in references.by_topic(tx, language)
            }
        usable = with_vectors and installed_vectors.has_vectors(language)
        loaded = installed_vectors.load_vectors(language) if usable else None
        for number, topic in enumerate(opened):
            share = (done + number / len(opened)) / len(campaign.languages)
            progress(f"Summarizing {language_name(language)}", share)
            if language not in topic.languages(campaign):
                continue
            found = references.sources(project, topic.id, language)
            texts, bodies = [r.text for r in found], [r.body for r in found]
            own, scoring = models.get(topic.id, []), settings or campaign.scoring
            rule = _length_to_fill(topic.rule(campaign, language), own, language)
            yield topic, SummaryRequest(texts, bodies, language, rule, own, scoring, loaded)


def _length_to_fill(rule: LengthRule, models: list[str], language: str) -> LengthRule:
    """Without limits, the model summaries' mean length, or else the language's usual limits."""
    if not rule.limited:
        lengths = [length for text in models if (length := measure(text, rule.unit))]
        if not lengths:
            return default_rule(language)
        rule = replace(rule, maximum=round(fmean(lengths)))
    return replace(rule, minimum=rule.minimum or ceil(rule.maximum * _LEAST_FILLED))


def _graded_otherwise(tx: Transaction, name: str, summaries: list[_Summary]) -> set[_Summary]:
    """Those of the summaries that would replace a different text which somebody has graded."""
    begun = [state for state in State if state is not State.EMPTY]
    graded = set(tx.values(Slot, "subject", kind=CHECKED, state=begun))
    graded |= {id for pair in tx.rows(Pair, "left_id right_id", id=graded) for id in pair}
    held = {
        (peer.item.topic_id, language): peer.item.text
        for language in {language for _, language, _ in summaries}
        for peer in systems.peers(tx, language)
        if peer.author == name and not peer.is_model and peer.item.id in graded
    }
    return {summary for summary in summaries if held.get(summary[:2], summary[2]) != summary[2]}
