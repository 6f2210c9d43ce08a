"""Whether a topic is ready to be opened for work, and what the topics add up to."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from annotator.domain.catalogue import Article, Document, Topic
from annotator.domain.study.settings import Settings
from annotator.domain.wording import counted, shortened
from annotator.project.records.handle import Project

NEWS_TYPES = (
    "Crime and law",
    "Culture and entertainment",
    "Disasters and accidents",
    "Economy and business",
    "Environment",
    "Health",
    "Politics and conflicts",
    "Science and technology",
    "Sports",
)


@dataclass(frozen=True)
class Check:
    passed: bool
    text: str


@dataclass(frozen=True)
class Readiness:
    """A topic with its documents, in date order, and its checklist."""

    topic: Topic
    documents: tuple[Document, ...]
    copies: frozenset[str]  # the documents that repeat another of this topic
    checks: tuple[Check, ...]

    @property
    def label(self) -> str:
        """The first headline stands in for a title that is missing."""
        headline = shortened(self.documents[0].title) if self.documents else ""
        return replace(self.topic, title=self.topic.title or headline).label

    @property
    def ready(self) -> bool:
        return all(check.passed for check in self.checks)

    @property
    def words(self) -> int:
        return sum(document.words for document in self.documents)


def of_topics(project: Project) -> list[Readiness]:
    with project.read() as tx:
        documents = sorted(tx.all(Document, removed=False), key=lambda each: each.chronology)
        used = [document.article_id for document in documents]
        originals = dict(tx.rows(Article, "id duplicate_of", id=used))
        topics, settings = tx.all(Topic, "code"), tx.settings
    by_topic = defaultdict(list)
    for document in documents:
        by_topic[document.topic_id].append(document)
    return [_readiness(topic, by_topic[topic.id], originals, settings) for topic in topics]


def _readiness(
    topic: Topic, documents: Sequence[Document], originals: Mapping[str, str], settings: Settings
) -> Readiness:
    firsts = {originals.get(d.article_id) or d.article_id: d.id for d in reversed(documents)}
    copies = frozenset(document.id for document in documents) - set(firsts.values())
    undated = sum(document.date is None for document in documents)
    wanted = settings.quota.documents if settings.news_topics else 1
    checks = (
        Check(len(documents) >= wanted, _enough(len(documents), wanted)),
        Check(not undated, f"{undated:,} without a date" if undated else "All dated"),
        Check(not copies, counted(len(copies), "duplicate") if copies else "No duplicates"),
        Check(topic.confirmed, f"Event sequence {'' if topic.confirmed else 'not '}confirmed"),
        Check(bool(topic.news_type), "News type set" if topic.news_type else "No news type"),
    )
    return Readiness(
        topic, tuple(documents), copies, checks if settings.news_topics else checks[:1]
    )


def _enough(held: int, wanted: int) -> str:
    if held < wanted:
        return f"{held} of {counted(wanted, 'document')}"
    return counted(held, "document")


def news_mix(topics: Sequence[Readiness]) -> list[tuple[str, int]]:
    """How many topics each news type has, the commonest first. "" stands for none."""
    return Counter(each.topic.news_type for each in topics).most_common()
