"""A project's negative examples. They are made anew from its summaries, and never stored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from annotator.domain.catalogue import Topic
from annotator.domain.grouping import grouped
from annotator.domain.ids import digest
from annotator.project.records.systems import Peer
from annotator.project.results import judgements
from annotator.project.results.measures import directed
from annotator.project.scoring import references
from annotator.scoring.negatives import Damage, negative_examples
from annotator.store.transaction import Transaction
from annotator.text.length import is_blank

UNDAMAGED = "none"
_PREFIX = "generated-"
_MOST_A_TOPIC = 3
_ENOUGH_A_LANGUAGE = 100
_OTHER_TOPICS = 5


@dataclass(frozen=True)
class Example:
    name: str  # it stands for all the texts, so a score given under it fits no other
    damage: str
    text: str


@dataclass(frozen=True)
class Probe:
    """A good summary, and what it is scored against."""

    topic: Topic
    peer: Peer
    references: Sequence[str]
    other_topics: Sequence[str]

    @cached_property
    def examples(self) -> list[Example]:
        """The summary itself, then its damaged copies. The text is the seed."""
        text, language = self.peer.item.text, self.peer.item.language
        damaged = negative_examples(text, language, digest(text), self.other_topics)
        made: dict[Damage | str, str] = {UNDAMAGED: text.strip()}
        made.update(damaged.items())
        basis = digest(text, language, self.references)
        return [
            Example(f"{_PREFIX}{kind}-{digest(basis, own)[:12]}", str(kind), own)
            for kind, own in made.items()
        ]


def is_generated(name: str) -> bool:
    kind, _, mark = name.casefold().removeprefix(_PREFIX).rpartition("-")
    return name.casefold().startswith(_PREFIX) and kind in (UNDAMAGED, *Damage) and len(mark) == 12


def probes(tx: Transaction, language: str) -> Iterator[Probe]:
    """A model summary is scored against the others. Without two, the best systems' stand in."""
    topics = [
        (group.topic, _written(group.models), _written(group.systems))
        for group in references.by_topic(tx, language)
    ]
    topics = [(topic, models, systems) for topic, models, systems in topics if models or systems]
    samples = [(models or systems)[0].item.text for _, models, systems in topics]
    grades = _mean_grades(tx, language) if any(len(own) < 2 for _, own, _ in topics) else {}
    for n, (topic, models, systems) in enumerate(topics):
        others = [samples[(n + k) % len(topics)] for k in range(1, len(topics))[:_OTHER_TOPICS]]
        count = min(_MOST_A_TOPIC, max(_ENOUGH_A_LANGUAGE // len(topics), 1))
        for peer in (models if len(models) > 1 else _best(systems, grades))[:count]:
            rest = [model.item.text for model in models if model is not peer]
            yield Probe(topic, peer, rest, others)


def _written(peers: Sequence[Peer]) -> list[Peer]:
    return [peer for peer in peers if not is_blank(peer.item.text)]


def _mean_grades(tx: Transaction, language: str) -> dict[str, float]:
    given = grouped(
        (value.item_id, sign * value.value)
        for measure, values in judgements.answers(tx, language).items()
        for sign in [directed(measure, tx.settings).sign]
        for value in values
    )
    return {item: fmean(values) for item, values in given.items()}


def _best(systems: Sequence[Peer], grades: Mapping[str, float]) -> list[Peer]:
    """By people's grades, never by a metric, which would then have chosen its own test."""
    distinct = {peer.item.text: peer for peer in reversed(systems)}.values()
    drawn = sorted(distinct, key=lambda peer: digest(peer.item.text))
    return sorted(drawn, key=lambda peer: -grades.get(peer.item.id, -float("inf")))
