"""Scores kept in the project file: a row for each topic, language and signature."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Generic, TypeVar

from annotator.domain.catalogue import CachedScore
from annotator.domain.errors import AnnotatorError, StorageError
from annotator.domain.ids import digest
from annotator.project.cores import on_every_core
from annotator.project.records.handle import Project
from annotator.project.scoring import references
from annotator.project.scoring.score_jobs import Against, Job
from annotator.scoring.metrics import METRICS
from annotator.scoring.scorer import Scores
from annotator.store.source_marks import source_mark

T = TypeVar("T")

# Few enough that a save by the window never waits long for the file.
_ROWS_AT_ONCE = 200
# Room for a few choices of settings, so that going back to one costs nothing.
_KEPT_PER_TOPIC = 10 * len(METRICS)


@dataclass(frozen=True)
class _Row:
    id: str
    keys: list[str]  # of the summaries, each with all the texts that its score depends on
    values: dict[str, float]  # by key and the end of the value's name
    gaps: list[int]


@dataclass(frozen=True)
class Sources:
    """A topic's sources, which are slow to put together and so are read only to be scored."""

    key: str = ""  # the digest of their texts, or nothing if they are not all there
    read: Callable[[], list[str]] = list


@dataclass(frozen=True)
class Task(Generic[T]):
    tag: T  # the caller's own
    place: str  # the name to keep its scores under
    job: Job  # as yet without its sources
    sources: Sources


class ScoreCache:
    """The cache for one run. It computes outside any transaction."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._new: list[CachedScore] = []
        self._used: set[str] = set()

    def sources(self, topic_id: str, language: str) -> Sources:
        def bodies() -> list[str]:
            return [one.body for one in references.sources(self._project, topic_id, language)]

        with self._project.read() as tx:
            self._used.add(mark := source_mark(tx, topic_id, language))
            held = tx.values(CachedScore, "scores", id=mark)
            texts = [] if held else bodies()
        key = "".join(held[0]) if held else digest(texts) * bool(texts)
        if not held:
            self._new.append(CachedScore(mark, {key: len(texts)}))

        @cache
        def read() -> list[str]:
            if digest(found := texts or bodies()) != key:
                raise AnnotatorError("A source was changed during the scoring. Score again.")
            return found

        return Sources(key, read) if key else Sources()

    def scores(self, tasks: Iterable[Task[T]]) -> Iterator[tuple[T, list[Scores], dict[str, str]]]:
        """Each task's tag, scores and signatures. Only what the file lacks is computed."""
        begun: deque[tuple[T, dict[str, str], dict[str, _Row], list[int]]] = deque()

        def lacking() -> Iterator[Job]:
            for task in tasks:
                job, signatures = task.job, task.job.signatures(sources=bool(task.sources.key))
                rows = self._rows(task, signatures)
                gaps = {n for row in rows.values() for n in row.gaps}
                indexes = [n for n in range(len(job.candidates)) if n in gaps]
                begun.append((task.tag, signatures, rows, [*indexes, *job.places_of_models]))
                yield replace(
                    job,
                    candidates=[job.candidates[n] for n in indexes],
                    metrics=[name for name, row in rows.items() if row.gaps],
                    sources=task.sources.read() if gaps else (),
                )

        try:
            for found in on_every_core(Job.scores, lacking()):
                tag, signatures, rows, indexes = begun.popleft()
                yield tag, self._filled(rows, dict(zip(indexes, found, strict=False))), signatures
        finally:
            self.save()

    def _rows(self, task: Task[T], signatures: Mapping[str, str]) -> dict[str, _Row]:
        job = task.job
        ids = {name: digest(task.place, job.language, own) for name, own in signatures.items()}
        self._used.update(ids.values())
        with self._project.read() as tx:
            held = dict(tx.rows(CachedScore, "id scores", id=ids.values()))
        # A model summary is known by its place: a system that copies it scores differently.
        texts = [*map(digest, job.candidates), *range(len(job.places_of_models))]
        models = digest(job.models)
        without_sources = [digest(text, models) for text in texts]
        with_sources = [key + task.sources.key for key in without_sources]
        rows = {}
        for name, id in ids.items():
            metric, values = METRICS[name], held.get(id, {})
            reads_sources = metric.reads_sources or job.against is Against.AUTOMATIC
            keys, end = with_sources if reads_sources else without_sources, metric.parts[0][0]
            gaps = [n for n, key in enumerate(keys) if key + end not in values]
            rows[name] = _Row(id, keys, values, gaps)
        return rows

    def _filled(self, rows: Mapping[str, _Row], found: Mapping[int, Scores]) -> list[Scores]:
        columns = {}
        for name, row in rows.items():
            current: dict[str, float] = {}
            for end, _ in METRICS[name].parts:
                keys = [key + end for key in row.keys]
                row.values.update((keys[n], found[n][name + end]) for n in row.gaps)
                columns[name + end] = [row.values[key] for key in keys]
                current.update(zip(keys, columns[name + end], strict=True))
            if row.gaps:
                self._new.append(CachedScore(row.id, current))
        if len(self._new) >= _ROWS_AT_ONCE:
            self.save()
        return [dict(zip(columns, own, strict=True)) for own in zip(*columns.values(), strict=True)]

    def warning(self, about: object, check: Callable[[], str | None]) -> str | None:
        """A slow check that has passed once is not made again."""
        self._used.add(key := digest(about))
        with self._project.read() as tx:
            if tx.count(CachedScore, id=key):
                return None
        if not (found := check()):
            self._new.append(CachedScore(key, {}))
        return found

    def save(self) -> None:
        """A file that is locked or read-only is scored all the same."""
        new, self._new = self._new, []
        if new:
            with suppress(StorageError), self._project.write() as tx:
                tx.put(new)

    def prune(self, topics: int) -> None:
        """Once old scores have piled up, drops those that this run did not use."""
        with self._project.read() as tx:
            if tx.count(CachedScore) <= topics * _KEPT_PER_TOPIC:
                return
            unused = list(set(tx.values(CachedScore, "id")) - self._used)
        with suppress(StorageError):
            for start in range(0, len(unused), _ROWS_AT_ONCE):
                with self._project.write() as tx:
                    tx.delete(CachedScore, id=unused[start : start + _ROWS_AT_ONCE])
