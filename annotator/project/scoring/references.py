"""What a topic's summaries are scored against: its model summaries, or else WETS."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from annotator.domain.catalogue import Reading, Topic
from annotator.project.records import documents, systems
from annotator.project.records.handle import Project
from annotator.project.records.systems import Peer
from annotator.store.transaction import Transaction


@dataclass(frozen=True)
class TopicSummaries:
    """The live summaries of one topic in one language."""

    topic: Topic
    language: str
    models: list[Peer]  # in order of letter, on which MeMoG depends
    systems: list[Peer]


def by_topic(tx: Transaction, language: str, **where: object) -> list[TopicSummaries]:
    """The topics that have any summary, in order of code."""
    peers = defaultdict(list)
    for peer in systems.peers(tx, language, **where):
        peers[peer.item.topic_id].append(peer)
    return [
        TopicSummaries(
            topic,
            language,
            [peer for peer in peers[topic.id] if peer.is_model],
            [peer for peer in peers[topic.id] if not peer.is_model],
        )
        for topic in tx.all(Topic, "code", id=list(peers))
    ]


def texts(peers: Sequence[Peer]) -> list[str]:
    return [peer.item.text for peer in peers]


def sources(project: Project, topic_id: str, language: str) -> list[Reading]:
    """A topic's documents in date order, or none while any of them is not fully translated."""
    with project.read() as tx:
        found = documents.readings(tx, documents.of_topic(tx, topic_id), language)
    ready = all(reading.complete for reading in found) and any(r.body.strip() for r in found)
    return found if ready else []
