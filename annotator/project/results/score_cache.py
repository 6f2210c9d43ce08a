"""Scores kept in the project file, keyed by the candidate, the references and the signature."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from annotator.domain.catalogue import CachedScore
from annotator.domain.errors import StorageError
from annotator.domain.ids import digest
from annotator.project.records.handle import Project
from annotator.scoring.metrics import METRICS
from annotator.scoring.scorer import Scores

# Few enough that a save by the window never waits long for the file.
_ROWS_AT_ONCE = 1000
# Room for a few choices of settings, so that going back to one costs nothing.
_KEPT_PER_SUMMARY = 6 * len(METRICS)


class ScoreCache:
    """The cache for one run. It computes outside any transaction."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._new: list[CachedScore] = []
        self._used: set[str] = set()

    def scores(
        self,
        candidates: Sequence[str],
        references: object,
        signatures: Mapping[str, str],
        compute: Callable[[list[int], list[str]], list[Scores]],
    ) -> list[Scores]:
        """`compute` gets the indexes of the candidates, and the metrics, that the file lacks."""
        against = digest(references)
        keys = [
            {name: digest(text, against, signature) for name, signature in signatures.items()}
            for text in map(digest, candidates)
        ]
        wanted = [key for own in keys for key in own.values()]
        self._used.update(wanted)
        with self._project.read() as tx:
            held: dict[str, Scores] = dict(tx.rows(CachedScore, "id scores", id=wanted))
        lacking = [n for n, own in enumerate(keys) if not held.keys() >= set(own.values())]
        names = [name for name in signatures if any(keys[n][name] not in held for n in lacking)]
        for n, found in zip(lacking, compute(lacking, names) if lacking else [], strict=True):
            for name in names:
                held[keys[n][name]] = {value: found[value] for value in METRICS[name].values}
                self._new.append(CachedScore(keys[n][name], held[keys[n][name]]))
        if len(self._new) >= _ROWS_AT_ONCE:
            self.save()
        return [{k: v for key in own.values() for k, v in held[key].items()} for own in keys]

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

    def prune(self, summaries: int) -> None:
        """Once old scores have piled up, drops those that this run did not use."""
        with self._project.read() as tx:
            if tx.count(CachedScore) <= summaries * _KEPT_PER_SUMMARY:
                return
            unused = list(set(tx.values(CachedScore, "id")) - self._used)
        with suppress(StorageError):
            for start in range(0, len(unused), _ROWS_AT_ONCE):
                with self._project.write() as tx:
                    tx.delete(CachedScore, id=unused[start : start + _ROWS_AT_ONCE])
