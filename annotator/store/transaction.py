"""Reading and writing records within one transaction."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import count
from operator import attrgetter
from typing import Any, TypeVar

import msgspec
import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from annotator.domain.catalogue import Topic
from annotator.domain.ids import digest
from annotator.domain.study.settings import Identity, Settings
from annotator.store.tables import TABLES, about

R = TypeVar("R")


def conditions(table: sa.Table, where: dict[str, Any]) -> list[sa.ColumnElement[bool]]:
    """A plain value must be equal; any other collection lists the values allowed."""
    found = []
    for name, value in where.items():
        if isinstance(value, str) or not isinstance(value, Iterable):
            found.append(table.c[name] == value)
        else:
            # One JSON parameter has no limit on its number of values.
            values = sa.func.json_each(msgspec.json.encode(list(value)).decode())
            found.append(table.c[name].in_(sa.select(values.table_valued("value").c.value)))
    return found


@cache
def _insertion(table: sa.Table, on_conflict: str) -> str:
    return str(table.insert().prefix_with(on_conflict).compile(dialect=sqlite.dialect()))


class Transaction:
    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self.written: set[type] = set()

    @cached_property
    def identity(self) -> Identity:
        return self._about(Identity)

    @cached_property
    def settings(self) -> Settings:
        return self._about(Settings)

    @cached_property
    def corrected(self) -> dict[str, Topic]:
        """The few topics whose sources have changed in meaning, which every new slot asks for."""
        return self.by_id(Topic, id=[id for id, made in self.rows(Topic, "id corrections") if made])

    def _about(self, shape: type[R]) -> R:
        query = sa.select(about.c.value).where(about.c.name == shape.__name__.lower())
        return msgspec.json.decode(self.connection.execute(query).scalar_one(), type=shape)

    def describe(self, value: Identity | Settings) -> None:
        name = type(value).__name__.lower()
        row = {"name": name, "value": msgspec.json.encode(value).decode()}
        self.connection.execute(about.insert().prefix_with("OR REPLACE"), row)
        self.written.add(type(value))
        setattr(self, name, value)

    def key(self, *parts: object) -> str:
        """An opaque id that only the organizer's file can derive."""
        return digest(*parts, secret=self.identity.secret)

    def free_key(self, record: type, *parts: object) -> str:
        """An id for a new record. A step that is repeated in a restored copy gets the same one."""
        keys = (self.key(record.__name__, *parts, number) for number in count())
        return next(key for key in keys if not self.count(record, id=key))

    def all(self, record: type[R], by: str = "", /, **where: Any) -> list[R]:
        table = TABLES[record]
        query = table.select().where(*conditions(table, where)).order_by(*by.split())
        return [record(*row) for row in self.connection.execute(query).all()]

    def by_id(self, record: type[R], /, **where: Any) -> dict[str, R]:
        return {vars(row)["id"]: row for row in self.all(record, **where)}

    def find(self, record: type[R], /, **where: Any) -> R | None:
        return next(iter(self.all(record, **where)), None)

    def get(self, record: type[R], id: str) -> R:
        [row] = self.all(record, id=id)
        return row

    def values(self, record: type, name: str, /, **where: Any) -> list[Any]:
        table = TABLES[record]
        query = sa.select(table.c[name]).where(*conditions(table, where))
        return list(self.connection.scalars(query).all())

    def rows(self, record: type, names: str, /, **where: Any) -> list[tuple[Any, ...]]:
        table = TABLES[record]
        query = sa.select(*(table.c[name] for name in names.split()))
        return list(
            map(tuple, self.connection.execute(query.where(*conditions(table, where))).all())
        )

    def count(self, record: type, /, **where: Any) -> int:
        table = TABLES[record]
        query = sa.select(sa.func.count()).select_from(table).where(*conditions(table, where))
        return self.connection.execute(query).scalar_one()

    def tally(self, record: type, names: str, /, **where: Any) -> Counter[tuple[Any, ...]]:
        table = TABLES[record]
        groups = [table.c[name] for name in names.split()]
        query = sa.select(*groups, sa.func.count()).where(*conditions(table, where))
        rows = self.connection.execute(query.group_by(*groups)).all()
        return Counter({tuple(row[:-1]): row[-1] for row in rows})

    def put(self, records: Iterable[object]) -> None:
        """Writes records of one type, replacing those with the same key."""
        self._insert(list(records), "OR REPLACE")

    def add(self, records: Iterable[object]) -> None:
        """Writes records of one type, passing over those whose key is taken."""
        self._insert(list(records), "OR IGNORE")

    def add_like(self, record: object, **varied: Sequence[object]) -> None:
        """Adds many records without making them: each is this one but for the columns given."""
        [size] = set(map(len, varied.values()))
        self._store(type(record), "OR IGNORE", size, varied, record)

    def _insert(self, records: list[object], on_conflict: str) -> None:
        if records:
            kind = type(records[0])
            varied = {it.name: map(attrgetter(it.name), records) for it in TABLES[kind].columns}
            self._store(kind, on_conflict, len(records), varied)

    def _store(
        self,
        record: type,
        on_conflict: str,
        size: int,
        varied: Mapping[str, Iterable[object]],
        like: object = None,
    ) -> None:
        """Column by column, since SQLAlchemy's way with each row costs more than storing it."""
        table, dialect, columns = TABLES[record], self.connection.dialect, []
        for column in table.columns:
            stored = column.type.dialect_impl(dialect).bind_processor(dialect)
            values = varied[column.name] if column.name in varied else [getattr(like, column.name)]
            values = map(stored, values) if stored else values
            columns.append(values if column.name in varied else [*values] * size)
        if rows := list(zip(*columns, strict=True)):
            self._wrote(
                record, self.connection.exec_driver_sql(_insertion(table, on_conflict), rows)
            )

    def update(self, record: type, where: dict[str, Any], /, **values: Any) -> None:
        table = TABLES[record]
        self._write(record, table.update().where(*conditions(table, where)).values(values))

    def delete(self, record: type, /, **where: Any) -> None:
        table = TABLES[record]
        self._write(record, table.delete().where(*conditions(table, where)))

    def _write(self, record: type, statement: sa.Executable) -> None:
        self._wrote(record, self.connection.execute(statement))

    def _wrote(self, record: type, result: sa.CursorResult[Any]) -> None:
        if result.rowcount:
            self.written.add(record)
            if record is Topic:
                vars(self).pop("corrected", None)
