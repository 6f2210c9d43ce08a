"""What the work has cost in active time, and what the rest will."""

from dataclasses import dataclass

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Topic
from annotator.domain.languages import language_name
from annotator.domain.progress import Progress, quietly
from annotator.domain.tables import Table
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.domain.wording import counted
from annotator.project.campaign.tallies import Tally, of_language
from annotator.project.records.handle import Project
from annotator.store import queries
from annotator.store.transaction import Transaction

_COLUMNS = (
    "Language",
    "Stage",
    "Unit",
    "Timed",
    "Pace",
    "Hours spent",
    "Left",
    "Hours left",
)
_ENOUGH_WORDS, _ENOUGH_TASKS = 1_000, 5  # timed, for a pace that can be trusted
READING_WORDS_A_MINUTE = 200
_NOTE = (
    "Active time on finished work, with idle time and imported work left out. Words are source "
    "words. Where a language has no timed work, the hours left use the other languages' pace."
)


@dataclass(frozen=True)
class Cost:
    language: str
    kind: Kind
    tally: Tally
    timed: int  # units
    seconds: int


@dataclass(frozen=True)
class Effort:
    costs: list[Cost]
    topics: int

    def pace(self, cost: Cost) -> float | None:
        """Minutes a unit: the language's own, or else that of all languages together."""
        known = [cost] if cost.timed else [c for c in self.costs if c.kind is cost.kind and c.timed]
        return sum(c.seconds for c in known) / 60 / sum(c.timed for c in known) if known else None

    def trusted_pace(self, kind: Kind) -> float | None:
        """Minutes a unit over all languages, once enough work of the kind has been timed."""
        own = [cost for cost in self.costs if cost.kind is kind and cost.timed]
        timed = sum(cost.timed for cost in own)
        enough = timed >= (_ENOUGH_WORDS if TASK_TYPES[kind].unit == "word" else _ENOUGH_TASKS)
        return sum(cost.seconds for cost in own) / 60 / timed if enough else None

    def hours(self, kind: Kind, units: int, source_words: int) -> float:
        """At the project's own pace, which includes reading the sources, or else a usual one."""
        if pace := self.trusted_pace(kind):
            return pace * units / 60
        reading = source_words / READING_WORDS_A_MINUTE * TASK_TYPES[kind].reads_sources
        return (TASK_TYPES[kind].minutes * units + reading) / 60

    @property
    def hours_left(self) -> float:
        return sum((self.pace(cost) or 0) * cost.tally.left for cost in self.costs) / 60

    def hours_for(self, topics: int) -> float:
        """The price of a whole campaign with that many topics like the open ones."""
        minutes = sum((self.pace(cost) or 0) * cost.tally.total for cost in self.costs)
        return minutes / 60 * topics / max(self.topics, 1)

    @property
    def untimed(self) -> list[str]:
        """The stages that those hours leave out, since nobody has been timed at them."""
        kinds = {cost.kind for cost in self.costs if self.pace(cost) is None}
        return [task_type.stage.lower() for kind, task_type in TASK_TYPES.items() if kind in kinds]

    @property
    def thinly_timed(self) -> list[str]:
        """The stages whose pace rests on little work, such as "translation (15 words)"."""
        found = []
        for kind, task_type in TASK_TYPES.items():
            timed = sum(cost.timed for cost in self.costs if cost.kind is kind)
            if timed and self.trusted_pace(kind) is None:
                found.append(f"{task_type.stage.lower()} ({counted(timed, task_type.unit)})")
        return found

    @property
    def is_timed(self) -> bool:
        return any(cost.timed for cost in self.costs)

    def table(self) -> Table:
        rows = []
        for cost in self.costs:
            task_type, pace, left = TASK_TYPES[cost.kind], self.pace(cost), cost.tally.left
            what = (language_name(cost.language), task_type.stage, task_type.unit)
            own = _pace_in_words(pace, task_type.unit) if pace and cost.timed else "–"
            spent = (own, cost.seconds / 3600 if cost.timed else None)
            rows.append(
                (*what, cost.timed, *spent, left, None if pace is None else pace * left / 60)
            )
        return Table("Effort", _COLUMNS, tuple(rows), _NOTE)


def _pace_in_words(minutes: float, unit: str) -> str:
    if unit == "word":
        minutes, unit = minutes * 100, "100 words"
    time = f"{minutes:,.1f} minutes" if minutes >= 1 else counted(round(minutes * 60), "second")
    return f"{time} per {unit}"


def cost(tx: Transaction, language: str, kind: Kind, tally: Tally) -> Cost:
    timed = queries.timed_work(tx, kind, language)
    seconds = sum(spent for *_, spent in timed)
    units = sum(words if TASK_TYPES[kind].unit == "word" else 1 for _, words, _ in timed)
    return Cost(language, kind, tally, units if seconds else 0, seconds)


def measure(project: Project, progress: Progress = quietly) -> Effort:
    costs = []
    for language in project.settings.languages:
        progress(f"Timing {language_name(language)}", None)
        with project.read() as tx:
            found = of_language(tx, language)
        for kind, tally in found.items():
            if tally.total:
                with project.read() as tx:
                    costs.append(cost(tx, language, kind, tally))
    with project.read() as tx:
        return Effort(costs, tx.count(Topic, opened=True))


def table(project: Project) -> Table:
    return measure(project).table()
