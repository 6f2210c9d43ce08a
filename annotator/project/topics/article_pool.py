"""The pool of articles that topics are made from."""

import datetime
from calendar import monthrange
from collections.abc import Sequence
from dataclasses import dataclass

import regex

from annotator.domain.catalogue import Article, ArticleText, Document, Topic
from annotator.domain.errors import AnnotatorError
from annotator.domain.ids import digest
from annotator.domain.wording import listed
from annotator.formats.articles.record import ArticleRecord
from annotator.project.records.handle import Project
from annotator.store import queries
from annotator.store.transaction import Transaction
from annotator.text.dates import DateError, article_head, read_date
from annotator.text.length import measure
from annotator.text.pool.duplicates import fingerprint, near_duplicates
from annotator.text.search import fold

MOST_RESULTS = 500

_YEAR_OR_MONTH = regex.compile(r"([1-9]\d{3})(?:[-/.](0?[1-9]|1[0-2]))?")
_SEARCH_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")


@dataclass(frozen=True)
class PreparedArticle:
    """An article with all that the pool stores of it, worked out before the write."""

    article: Article
    text: ArticleText
    folded: str


@dataclass(frozen=True)
class Query:
    words: str = ""
    category: str = ""
    since: datetime.date | None = None
    until: datetime.date | None = None
    flagged: str = ""  # "undated" or "duplicate"


def entry(
    record: ArticleRecord, language: str, licence: str = "", *, headed: bool = True
) -> PreparedArticle:
    """The same title and body are the same article, however they are spaced or dated."""
    title, date, text = record.title, record.date, record.text
    body = text[article_head(text, [language]).body_start :] if headed else text
    id = digest(" ".join(title.split()), " ".join(body.split()))
    credit = (record.url, record.origin, record.licence or licence)
    article = Article(id, title, date, record.categories, *credit, measure(text))
    return PreparedArticle(article, ArticleText(id, fingerprint(text), text), fold(text))


def fill_dates(tx: Transaction, again: Sequence[Article]) -> int:
    """Dates the undated articles that come in again with a date, and returns how many."""
    dates = {article.id: article.date for article in again if article.date}
    undated = [id for id, date in tx.rows(Article, "id date", id=list(dates)) if not date]
    for id in undated:
        _set_date(tx, id, dates[id])
    return len(undated)


def put(tx: Transaction, entries: Sequence[PreparedArticle]) -> list[str]:
    """Returns the ids of the articles that were new. The caller then calls `flag_duplicates`."""
    new = {each.article.id: each for each in reversed(entries)}
    for id in tx.values(Article, "id", id=list(new)):
        del new[id]
    fresh = list(reversed(new.values()))
    tx.add(each.article for each in fresh)
    tx.add(each.text for each in fresh)
    queries.index_articles(tx, ((each.article.id, each.folded) for each in fresh))
    return [each.article.id for each in fresh]


def flag_duplicates(tx: Transaction) -> dict[str, str]:
    """Marks each copy with the earlier article that it repeats, and returns them all."""
    copies = near_duplicates(dict(tx.rows(ArticleText, "id fingerprint")))
    for id, flagged in tx.rows(Article, "id duplicate_of"):
        if flagged != copies.get(id, ""):
            tx.update(Article, {"id": id}, duplicate_of=copies.get(id, ""))
    return copies


def count(project: Project) -> int:
    with project.read() as tx:
        return tx.count(Article)


def search_words(typed: str) -> list[str]:
    return _SEARCH_WORD.findall(fold(typed))


def search(project: Project, query: Query, limit: int = MOST_RESULTS) -> list[Article]:
    """Articles that hold every word or part of a word. Hits in the title lead, then the newest."""
    words, dates = search_words(query.words), (query.since, query.until)
    with project.read() as tx:
        found = queries.search_articles(tx, words, query.category, dates, limit, query.flagged)

    def rank(article: Article) -> tuple[int, datetime.date]:
        title = fold(article.title)
        return sum(word in title for word in words), article.date or datetime.date.min

    return sorted(found, key=rank, reverse=True)


def period(typed: str, languages: Sequence[str]) -> tuple[datetime.date, datetime.date]:
    """The first and last day of a year (2005), a month (2005-03) or a day as people write it."""
    found = _YEAR_OR_MONTH.fullmatch(typed.strip())
    if not found:
        day = typed_date(typed, languages)
        return day, day
    year, first, last = int(found[1]), int(found[2] or 1), int(found[2] or 12)
    return datetime.date(year, first, 1), datetime.date(year, last, monthrange(year, last)[1])


def typed_date(typed: str, languages: Sequence[str]) -> datetime.date:
    try:
        return read_date(typed, languages)
    except DateError as error:
        raise AnnotatorError(f"{str(error)[0].upper()}{str(error)[1:]}.") from error


def categories(project: Project, limit: int = 300) -> list[tuple[str, int]]:
    with project.read() as tx:
        return queries.categories(tx, limit)


def by_ids(project: Project, ids: Sequence[str]) -> list[Article]:
    """In the order given."""
    with project.read() as tx:
        found = tx.by_id(Article, id=ids)
    return [found[id] for id in ids if id in found]


def text_of(project: Project, article_id: str) -> str:
    with project.read() as tx:
        return tx.get(ArticleText, article_id).text


def topics_of(project: Project) -> dict[str, list[str]]:
    """The codes of the topics that hold each article."""
    held: dict[str, list[str]] = {}
    with project.read() as tx:
        codes = dict(tx.rows(Topic, "id code"))
        for article_id, topic_id in tx.rows(Document, "article_id topic_id", removed=False):
            held.setdefault(article_id, []).append(codes[topic_id])
    return held


def correct_date(project: Project, article_id: str, date: datetime.date) -> None:
    """The documents made from the article follow. No text changes, so no work goes stale."""
    with project.organize() as tx:
        _set_date(tx, article_id, date)


def _set_date(tx: Transaction, article_id: str, date: datetime.date) -> None:
    tx.update(Article, {"id": article_id}, date=date)
    tx.update(Document, {"article_id": article_id}, date=date)


def remove(project: Project, ids: Sequence[str]) -> None:
    """An article that a topic holds stays, since an export gives its origin and licence."""
    with project.organize() as tx:
        if used := tx.all(Document, article_id=ids):
            titles = listed((f'"{document.title}"' for document in used), 3)
            raise AnnotatorError(
                f"{titles} cannot leave the pool: a topic holds, or keeps work on, "
                f"{'them' if len(used) > 1 else 'it'}."
            )
        queries.unindex_articles(tx, ids)
        tx.delete(ArticleText, id=ids)
        tx.delete(Article, id=ids)
        flag_duplicates(tx)
