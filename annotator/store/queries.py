"""Questions that join tables or add them up, answered in SQL so that big projects stay quick."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import Any

import sqlalchemy as sa

from annotator.domain.bodies import Kind
from annotator.domain.catalogue import Article, Assignment
from annotator.domain.study.settings import Role
from annotator.domain.work import Revision, Slot, State
from annotator.store.tables import TABLES, article_search
from annotator.store.transaction import Transaction, conditions

_COMMON = 3_000  # articles, past which a scan soon has enough hits

_slots, _revisions = TABLES[Slot], TABLES[Revision]
_assignments, _articles = TABLES[Assignment], TABLES[Article]


@dataclass(frozen=True)
class AssignedSlots:
    """How many slots of one subject, in one state, a person is assigned."""

    person_id: str
    role: Role
    kind: Kind
    language: str
    topic_id: str
    subject: str
    state: State
    slots: int


def holdings(tx: Transaction, **assignment: Any) -> list[AssignedSlots]:
    groups: list[sa.ColumnElement[Any]] = [
        *_assignments.c["person_id", "role"],
        *_slots.c["kind", "language", "topic_id", "subject", "state"],
    ]
    query = (
        sa.select(*groups, sa.func.count())
        .join_from(_assignments, _slots)
        .where(_assignments.c.active, ~_slots.c.retired, *conditions(_assignments, assignment))
        .group_by(*groups)
    )
    return list(starmap(AssignedSlots, tx.connection.execute(query).all()))


def assigned_slots(tx: Transaction, person_id: str, role: Role, **slot: Any) -> list[Slot]:
    given = {"person_id": person_id, "role": role, "active": True}
    query = (
        sa.select(_slots)
        .join_from(_assignments, _slots)
        .where(~_slots.c.retired, *conditions(_assignments, given), *conditions(_slots, slot))
    )
    return list(starmap(Slot, tx.connection.execute(query).all()))


def words_by_state(tx: Transaction, kind: Kind, language: str) -> dict[State, int]:
    query = (
        sa.select(_slots.c.state, sa.func.sum(_slots.c.words))
        .where(*conditions(_slots, {"kind": kind, "language": language, "retired": False}))
        .group_by(_slots.c.state)
    )
    return {row[0]: row[1] for row in tx.connection.execute(query)}


def current_work(tx: Transaction, **slot: Any) -> list[tuple[Slot, Revision]]:
    """Slots that have an answer, each with its best revision."""
    query = (
        sa.select(_slots, _revisions)
        .join_from(_slots, _revisions, _slots.c.head == _revisions.c.id)
        .where(*conditions(_slots, slot))
    )
    split = len(_slots.c)
    rows = tx.connection.execute(query).all()
    return [(Slot(*row[:split]), Revision(*row[split:])) for row in rows]


def current_bodies(tx: Transaction, holding: str = "", **slot: Any) -> list[tuple[str, str, str]]:
    """The subject, owner and body of each answer, or of those whose body matches a GLOB."""
    query = (
        sa.select(_slots.c.subject, _slots.c.owner, _revisions.c.body)
        .join_from(_slots, _revisions, _slots.c.head == _revisions.c.id)
        .where(*conditions(_slots, slot))
    )
    if holding:
        query = query.where(_revisions.c.body.bool_op("GLOB")(holding))
    return list(map(tuple, tx.connection.execute(query).all()))


def authors(tx: Transaction, **slot: Any) -> set[tuple[str, str]]:
    """Who has written on each subject, reviewers' edits aside."""
    query = (
        sa.select(_slots.c.subject, _revisions.c.author)
        .distinct()
        .join_from(_slots, _revisions)
        .where(*conditions(_slots, slot), _revisions.c.author != "")
        .where(sa.func.json_extract(_revisions.c.body, "$.by_reviewer").is_not(1))
    )
    return {(subject, author) for subject, author in tx.connection.execute(query)}


def timed_work(tx: Transaction, kind: Kind, language: str) -> list[tuple[str, int, int]]:
    """The owner, source words and active seconds of each finished slot that was timed."""
    seconds = sa.func.sum(_revisions.c.seconds)
    where = {"kind": kind, "language": language, "retired": False, "state": State.DONE}
    query = (
        sa.select(_slots.c.owner, _slots.c.words, seconds)
        .join_from(_slots, _revisions)
        .where(*conditions(_slots, where), _revisions.c.time != "")
        .group_by(_slots.c.id)
    )
    return [(owner, words, spent) for owner, words, spent in tx.connection.execute(query)]


def awaited_summaries(tx: Transaction, language: str) -> list[str]:
    """The topic of each model summary that somebody is assigned and that does not count yet."""
    where = {"kind": Kind.SUMMARY, "language": language, "retired": False}
    assigned = sa.exists().where(_assignments.c.slot_id == _slots.c.id, _assignments.c.active)
    query = sa.select(_slots.c.topic_id).where(
        *conditions(_slots, where), _slots.c.state != State.DONE, assigned
    )
    return list(tx.connection.scalars(query))


def index_articles(tx: Transaction, folded: Iterable[tuple[str, str]]) -> None:
    for article_id, text in folded:
        tx.connection.exec_driver_sql(
            "INSERT INTO article_search (article_id, folded) VALUES (?, ?)",
            (article_id, f"{text}  "),  # so that the last character starts a run of three too
        )


def unindex_articles(tx: Transaction, ids: Sequence[str]) -> None:
    tx.connection.execute(sa.delete(article_search).where(article_search.c.article_id.in_(ids)))


def search_articles(
    tx: Transaction,
    words: Sequence[str],
    category: str,
    dates: tuple[datetime.date | None, datetime.date | None],
    limit: int,
    flagged: str = "",
) -> list[Article]:
    """Articles that hold all the words, which are letters and digits only."""
    query = _articles.select()
    if words:
        query = query.join_from(
            article_search, _articles, article_search.c.article_id == _articles.c.id
        ).where(*(_holds(tx, word) for word in words))
    else:
        query = query.order_by(_articles.c.date.desc())
    if category:
        names = sa.func.json_each(_articles.c.categories).table_valued("value")
        query = query.where(sa.exists().where(names.c.value == category))
    if flagged:
        flags = {"undated": _articles.c.date.is_(None), "duplicate": _articles.c.duplicate_of != ""}
        query = query.where(flags[flagged])
    if dates[0]:
        query = query.where(_articles.c.date >= dates[0])
    if dates[1]:
        query = query.where(_articles.c.date <= dates[1])
    return [Article(*row) for row in tx.connection.execute(query.limit(limit))]


def _holds(tx: Transaction, word: str) -> sa.ColumnElement[bool]:
    """The index knows runs of three characters. A shorter word is the start of some of them."""
    folded = article_search.c.folded
    if len(word) > 2:
        return folded.bool_op("GLOB")(f"*{word}*")
    tx.connection.exec_driver_sql(
        "CREATE VIRTUAL TABLE IF NOT EXISTS temp.runs USING fts5vocab(main, article_search, row)"
    )
    runs, hits = [], 0
    with tx.connection.exec_driver_sql(
        "SELECT term, doc FROM temp.runs WHERE term >= ? AND term <= ?", (word, word + "\U0010ffff")
    ) as rows:
        for run, articles in rows:
            runs.append('"{}"'.format(run.replace('"', '""')))
            if (hits := hits + articles) > _COMMON:
                return sa.func.instr(folded, word) > 0
    return sa.column("article_search").bool_op("MATCH")(" OR ".join(runs)) if runs else sa.false()


def categories(tx: Transaction, limit: int) -> list[tuple[str, int]]:
    """The commonest categories, with their numbers of articles."""
    rows = tx.connection.exec_driver_sql(
        "SELECT value, count(*) FROM articles, json_each(categories) "
        "GROUP BY value ORDER BY 2 DESC, 1 LIMIT ?",
        (limit,),
    )
    return [(name, count) for name, count in rows]
