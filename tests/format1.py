"""Comparing a file of the first release with what an upgrade makes of it, by SQL alone."""

from pathlib import Path

from tests.mishaps import sql

FIXTURES = Path(__file__).parent / "data" / "format1"
# What an upgrade may work out again. Everything else must stay as it was.
_DERIVED = {"about", "scores", "slots.words", "documents.words", "articles.words", "letters.letter"}


def _tables(path):
    names = sql(path, "SELECT name FROM sqlite_schema WHERE type = 'table'")
    return [name for [name] in names if not name.startswith("article_search")]


def schema(path):
    """Columns, links and indexes. An added column has a default, and may come in another place."""
    found = {}
    for table in _tables(path):
        columns = sql(path, f"SELECT name, type, [notnull], pk FROM pragma_table_info('{table}')")
        links = sql(path, f"SELECT [table], [from], [to] FROM pragma_foreign_key_list('{table}')")
        indexes = sql(
            path,
            "SELECT own.name, own.[unique], part.seqno, part.name FROM"
            f" pragma_index_list('{table}') AS own, pragma_index_info(own.name) AS part",
        )
        found[table] = set(columns), set(links), set(indexes)
    return found


def rows_of(path):
    found = {}
    for table in set(_tables(path)) - _DERIVED:
        names = sql(path, f"SELECT name FROM pragma_table_info('{table}')")
        kept = ", ".join(f"[{name}]" for [name] in names if f"{table}.{name}" not in _DERIVED)
        found[query] = set(sql(path, query := f"SELECT {kept} FROM {table}"))
    return found


def assert_kept(before, path):
    for query, rows in before.items():
        lost = rows - set(sql(path, query))
        assert not lost, (query, lost)
