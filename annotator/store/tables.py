"""The schema. A table's columns are the fields of its record."""

import datetime
from collections.abc import Callable
from dataclasses import fields
from enum import StrEnum
from operator import attrgetter
from typing import Any

import msgspec
import sqlalchemy as sa

from annotator.domain import catalogue as c
from annotator.domain.work import Draft, FormerBasis, LateWork, Placement, Revision, Slot, Stray

APPLICATION_ID = int.from_bytes(b"MLng")
FORMAT = 2

metadata = sa.MetaData()
TABLES: dict[type, sa.Table] = {}

_PLAIN: dict[object, type[sa.types.TypeEngine[Any]]] = {
    str: sa.Text,
    int: sa.Integer,
    float: sa.Float,
    bool: sa.Boolean,
    bytes: sa.LargeBinary,
}


class _Json(sa.TypeDecorator[Any]):
    impl = sa.Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape
        self._decode = msgspec.json.Decoder(shape).decode

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> str:
        return msgspec.json.encode(value).decode()

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> Any:
        return self._decode(value)


def _column(name: str, shape: Any, parent: str | None) -> sa.Column[Any]:
    if shape == datetime.date | None:
        return sa.Column(name, sa.Date)
    stored: sa.types.TypeEngine[Any]
    if shape in _PLAIN:
        stored = _PLAIN[shape]()
    elif isinstance(shape, type) and issubclass(shape, StrEnum):
        stored = sa.Enum(shape, values_callable=lambda members: [m.value for m in members])
    else:
        stored = _Json(shape)
    links = [sa.ForeignKey(f"{parent}.id", deferrable=True, initially="DEFERRED")] if parent else []
    return sa.Column(name, stored, *links, nullable=False)


def _table(record: type, name: str, key: str = "id", *indexes: str, **parents: str) -> None:
    TABLES[record] = sa.Table(
        name,
        metadata,
        *(_column(field.name, field.type, parents.get(field.name)) for field in fields(record)),
        sa.PrimaryKeyConstraint(*key.split()),
        *(sa.Index(f"{name}_{number}", *index.split()) for number, index in enumerate(indexes)),
    )


def key_of(record: type) -> Callable[[Any], Any]:
    """Gives a record's primary key."""
    return attrgetter(*TABLES[record].primary_key.columns.keys())


_table(c.Person, "people")
_table(c.Letter, "letters", "language role person_id", person_id="people")
_table(c.Sending, "sendings", "person_id")
_table(c.Article, "articles", "id", "date")
_table(c.ArticleText, "article_texts", id="articles")
_table(c.Topic, "topics")
_table(c.Document, "documents", "id", "topic_id", topic_id="topics")
_table(c.Sentence, "sentences", "id", "document_id", document_id="documents")
_table(c.Segment, "segments", "id", "document_id language", document_id="documents")
_table(c.Reading, "readings", "document_id language", document_id="documents")
_table(c.Item, "items", "id", "language kind live topic_id id", topic_id="topics")
_table(c.System, "systems")
_table(c.SystemSummary, "system_summaries", "item_id", item_id="items", system_id="systems")
_table(c.OutsideScore, "outside_scores", "item_id metric")
_table(c.Pair, "pairs", "id", "language", "left_id", "right_id")
_table(c.Practice, "practice")
_table(c.Control, "controls")
_table(c.SentenceSet, "sentence_sets", topic_id="topics")
_table(c.Ordering, "orderings", "set_id method author", set_id="sentence_sets", item_id="items")
_table(c.Assignment, "assignments", "slot_id person_id role", "person_id role", slot_id="slots")
_table(c.Term, "glossary", "language source target")
_table(c.MemoryEntry, "memory", "id", "language")
_table(c.Reply, "replies", "question_id")
_table(c.Imported, "imported")
_table(c.CachedScore, "scores")
_table(
    Slot,
    "slots",
    "id",
    "kind language retired topic_id subject state words",
    "subject",
    "owner kind language",
)
_table(FormerBasis, "former_bases", "slot_id basis", slot_id="slots")
_table(Revision, "revisions", "id", "slot_id", slot_id="slots")
_table(LateWork, "late_work", "revision_id")
_table(Stray, "strays", "person_id slot_id")
_table(Placement, "placements", "person_id slot_id")
_table(Draft, "drafts", "slot_id author", slot_id="slots")

# The identity and the settings, each as JSON under its name.
about = sa.Table(
    "about",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

# Trigrams of a normalised copy find any part of a word in any script.
CREATE_SEARCH = (
    "CREATE VIRTUAL TABLE article_search USING fts5("
    "article_id UNINDEXED, folded, tokenize='trigram case_sensitive 1', detail=none, columnsize=0)"
)
article_search = sa.table("article_search", sa.column("article_id"), sa.column("folded"))
