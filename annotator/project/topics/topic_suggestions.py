"""Finding topics in the pool: articles like the ones in hand, and likely event sequences."""

import threading
from collections.abc import Iterator, Sequence

from annotator.domain.catalogue import Article, ArticleText, Topic
from annotator.domain.ids import digest
from annotator.domain.progress import Progress, quietly
from annotator.project.records.handle import Project
from annotator.project.topics import article_pool, topics
from annotator.text.pool.events import Suggestion, suggest_topics
from annotator.text.pool.similarity import PoolArticle, PoolIndex

_BATCH = 200
_LIKE = 50
_TITLE_TERMS = 3


class TopicFinder:
    """Keeps the pool's index, which is slow to build, until the pool changes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._built: tuple[str, PoolIndex] | None = None

    def more_like(
        self,
        project: Project,
        ids: Sequence[str],
        within: article_pool.Query | None = None,
        progress: Progress = quietly,
    ) -> list[tuple[Article, float]]:
        """The pool's other articles, the closest first, each with its cosine."""
        index = self._index(project, progress)
        ranked = index.more_like(ids, len(index.ids))
        if within and within != article_pool.Query():
            allowed = {each.id for each in article_pool.search(project, within, len(index.ids))}
            ranked = [(id, cosine) for id, cosine in ranked if id in allowed]
        scores = dict(ranked[:_LIKE])
        return [(each, scores[each.id]) for each in article_pool.by_ids(project, list(scores))]

    def suggest(self, project: Project, progress: Progress = quietly) -> list[Suggestion]:
        size = project.settings.quota.documents
        return suggest_topics(self._index(project, progress), size, progress)

    def _index(self, project: Project, progress: Progress) -> PoolIndex:
        with self._lock:
            with project.read() as tx:
                state = sorted(tx.rows(Article, "id date"), key=lambda row: row[0])
            if not self._built or self._built[0] != digest(state):
                texts = _texts(project, [id for id, _ in state], progress)
                self._built = digest(state), PoolIndex(texts, project.settings.source_language)
            return self._built[1]


def _texts(project: Project, ids: Sequence[str], progress: Progress) -> Iterator[PoolArticle]:
    """In batches, so that neither the file nor much memory is held for long."""
    for start in range(0, len(ids), _BATCH):
        progress("Reading the articles", start / len(ids))
        batch = ids[start : start + _BATCH]
        with project.read() as tx:
            found = tx.all(Article, "id", id=batch)
            texts = dict(tx.rows(ArticleText, "id text", id=batch))
        for each in found:
            yield PoolArticle(each.id, each.title, texts[each.id], each.date, each.categories)


def unused(project: Project, groups: Sequence[Suggestion]) -> list[Suggestion]:
    """Without the groups that are half in topics already."""
    used = set(article_pool.topics_of(project))
    return [each for each in groups if 2 * len(used & set(each.articles)) < len(each.articles)]


def suggested_title(terms: Sequence[str]) -> str:
    title = ", ".join(terms[:_TITLE_TERMS])
    return title[:1].upper() + title[1:]


def make_topic(project: Project, title: str, article_ids: Sequence[str]) -> Topic:
    with project.organize():
        topic = topics.create(project, title)
        topics.add_documents(project, topic.id, article_ids)
    return topic
