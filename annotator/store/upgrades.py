"""How a file of an earlier format becomes one of this format: a numbered step for each.

Opening, receiving, restoring and salvaging all come here. No step rewrites a revision, since its
id is a hash of its body.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

import msgspec
import sqlalchemy as sa

from annotator.domain.study.questionnaire import overall_and
from annotator.store.tables import FORMAT, TABLES, about, metadata


@dataclass(frozen=True)
class Step:
    """Salvage mixes rows of several formats, so `settings` and `rows` must bear being repeated."""

    added: tuple[str, ...] = ()  # a table, or table.column, which starts with its field's default
    settings: Callable[[dict[str, Any]], None] = lambda settings: None  # changes them in place
    rows: tuple[str, ...] = ()  # SQL
    derived: tuple[Callable[[sa.Connection], None], ...] = ()  # what SQL cannot work out


def _questions_from_criteria(settings: dict[str, Any]) -> None:
    if "questions" not in settings:
        named = ((it["name"], it["question"]) for it in settings.pop("criteria", ()))
        settings["questions"] = overall_and(named)


def _recount_and_reletter(connection: sa.Connection) -> None:
    # Imported late: these load the text tools, which would slow every start.
    from annotator.store.recounting import recount
    from annotator.store.relettering import letter_successors, reletter

    recount(connection)
    reletter(connection)
    letter_successors(connection)


STEPS = {
    2: Step(
        derived=(_recount_and_reletter,),
        added=(
            "sendings.app_format",
            "people.cap",
            "people.former_names",
            "systems.former_names",
            "topics.language",
            "topics.length",
            "topics.corrections",
            "systems.built_in",
            "outside_scores",
            "pairs",
            "practice",
            "controls",
            "strays",
            "placements",
        ),
        settings=_questions_from_criteria,
        rows=(
            "UPDATE topics SET language = (SELECT json_extract(value, '$.source_language') "
            "FROM about WHERE name = 'settings') WHERE language = ''",
            "UPDATE systems SET built_in = lower(name) IN ('centroid', 'topline', 'lede3', 'wets')",
        ),
    ),
}


def added_since(version: int) -> list[str]:
    return [name for number, step in STEPS.items() if number > version for name in step.added]


def upgrade(connection: sa.Connection) -> None:
    """Within the caller's transaction, so that all of it happens or none."""
    version = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
    created = set()
    for table, _, column in (name.partition(".") for name in added_since(version)):
        if not column:
            metadata.tables[table].create(connection)
            created.add(table)
        elif table not in created:
            _add_column(connection, metadata.tables[table].c[column])
    where = about.c.name == "settings"
    stored = connection.execute(sa.select(about.c.value).where(where)).scalar_one()
    connection.execute(about.update().where(where).values(value=upgraded_settings(stored, version)))
    upgrade_rows(connection, version)
    connection.exec_driver_sql(f"PRAGMA user_version={FORMAT}")


def upgraded_settings(stored: str, version: int = 1) -> str:
    settings = msgspec.json.decode(stored, type=dict[str, Any])
    for number in range(version + 1, FORMAT + 1):
        STEPS[number].settings(settings)
    return msgspec.json.encode(settings).decode()


def upgrade_rows(connection: sa.Connection, version: int = 1) -> None:
    for number in range(version + 1, FORMAT + 1):
        for statement in STEPS[number].rows:
            connection.exec_driver_sql(statement)
        for derive in STEPS[number].derived:
            derive(connection)


def _add_column(connection: sa.Connection, column: sa.Column[Any]) -> None:
    [record] = (record for record, table in TABLES.items() if table is column.table)
    [default] = (f.default for f in fields(record) if f.name == column.name)
    stored = column.type.bind_processor(connection.dialect)
    value = sa.literal(stored(default) if stored else default)
    connection.exec_driver_sql(
        f"ALTER TABLE {column.table.name} ADD COLUMN "
        f"{sa.schema.CreateColumn(column).compile(connection)} "
        f"DEFAULT {value.compile(connection, compile_kwargs={'literal_binds': True})}"
    )
