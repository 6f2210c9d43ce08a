"""Format 1 knew words only by their spaces. This works out again what it stored of them."""

from collections import defaultdict

import regex
import sqlalchemy as sa

from annotator.domain.catalogue import Article, ArticleText, Document, Segment, Sentence
from annotator.domain.work import Slot
from annotator.store.tables import TABLES, article_search
from annotator.text.length import measure
from annotator.text.pool.duplicates import fingerprint
from annotator.text.search import fold

# A text without any of these is counted, folded and fingerprinted as it was.
_CHANGED = regex.compile(r"[\u0700-\u08ff\u0d00-\u1cff\u2d80-\U0001efff\U00020000-\U0003ffff]")
_FORMER_WORD = regex.compile(r"[\P{White_Space}\u00a0\u2007\u202f]+")
_VISIBLE = regex.compile(r"[^\p{White_Space}\p{Cf}\p{Cc}]")


def recount(connection: sa.Connection) -> None:
    _pool(connection)
    _documents(connection)


def _pool(connection: sa.Connection) -> None:
    texts, rowid = TABLES[ArticleText], sa.literal_column("rowid", sa.Integer)
    indexed = dict(connection.execute(sa.select(article_search.c.article_id, rowid)).all())
    rows = connection.execute(sa.select(texts.c.id, texts.c.text))
    for id in [id for id, text in rows if _CHANGED.search(text)]:
        text = connection.execute(sa.select(texts.c.text).where(texts.c.id == id)).scalar_one()
        _set(connection, Article, id, words=measure(text))
        _set(connection, ArticleText, id, fingerprint=fingerprint(text))
        if id in indexed:
            refold = sa.update(article_search).where(rowid == indexed[id])
            connection.execute(refold.values(folded=fold(text)))


def _documents(connection: sa.Connection) -> None:
    table, texts, bodies = TABLES[Sentence], {}, defaultdict[str, str](str)
    for row in connection.execute(table.select().where(~table.c.retired).order_by("position")):
        texts[row.id] = row.text + row.after
        bodies[row.document_id] += texts[row.id]
    changed = {id for id, body in bodies.items() if _CHANGED.search(body)}
    for row in connection.execute(TABLES[Document].select()).all():
        text = row.lead + bodies[row.id]
        # A count that did not fit before is a sign of damage, which checking must still find.
        if row.id in changed and row.words == _former_count(text):
            _set(connection, Document, row.id, words=measure(text))
    if not changed:
        return
    for row in connection.execute(TABLES[Segment].select()).all():
        if row.document_id in changed and not row.retired:
            words = measure("".join(texts.get(id, "") for id in row.sentence_ids))
            _set(connection, Slot, row.id, row.review_id, words=words)


def _former_count(text: str) -> int:
    return sum(1 for piece in _FORMER_WORD.findall(text) if _VISIBLE.search(piece))


def _set(connection: sa.Connection, record: type, *ids: str, **values: object) -> None:
    table = TABLES[record]
    connection.execute(table.update().where(table.c.id.in_(ids)).values(values))
