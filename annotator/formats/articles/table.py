"""Articles as the rows of a table."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace

from annotator.formats.articles.record import (
    ArticleImport,
    ArticleRecord,
    known_licence,
    one_line,
    paragraphs,
)
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.columns import Column, TableRow, read_table
from annotator.text.dates import DateError, date_order, read_date

ARTICLE_COLUMNS = (
    Column("title", ("headline", "heading")),
    Column("date", ("published", "publication date", "date published", "pubdate"), required=False),
    Column("text", ("body", "content", "article", "article text", "full text")),
    Column("url", ("link", "address"), required=False),
    Column("categories", ("category", "tags", "section"), required=False),
    Column("origin", ("source", "publisher"), required=False),
    Column("licence", ("license",), required=False),
)
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_UNIX_EPOCH = datetime.date(1970, 1, 1)
_DAY_IN_MILLISECONDS = 86_400_000
_QUOTED = re.compile(r"""(['"])(.*?)\1""")


def read_article_table(source: InputFile, job: ArticleImport) -> Iterator[ArticleRecord]:
    sheet = read_table(source, ARTICLE_COLUMNS, job.mapping)
    job = replace(job, order=job.order or date_order(row["date"] for row in sheet))
    for done, row in enumerate(sheet):
        job.advance(done / len(sheet.rows))
        if row["text"]:
            yield _article(row, job, source.parts[-1])
        else:
            job.note(f"{row.place} is left out, since it holds no text.")


def _article(row: TableRow, job: ArticleImport, file: str) -> ArticleRecord:
    title = one_line(row.needed("title"))
    try:
        day, problem = _date(row["date"], job), ""
    except DateError as error:
        day, problem = None, str(error)
    day, text = job.composed(title, day, row["text"])
    if not day:
        job.undated(row.place, title, problem)
    url, licence = row["url"], row["licence"] or known_licence(row["url"], day)
    categories = _categories(row["categories"])
    return ArticleRecord(title, day, text, categories, url, row["origin"] or file, licence)


def _date(cell: str, job: ArticleImport) -> datetime.date:
    """A spreadsheet may give a count of days (38360), and pandas one of milliseconds."""
    if re.fullmatch(r"[0-9]{12,13}", cell) and int(cell) % _DAY_IN_MILLISECONDS == 0:
        return _UNIX_EPOCH + datetime.timedelta(milliseconds=int(cell))
    if re.fullmatch(r"[2-5][0-9]{4}([.,][0-9]+)?", cell):
        return _SPREADSHEET_EPOCH + datetime.timedelta(int(cell[:5]))
    return read_date(cell, job.languages, job.order)


def _categories(cell: str) -> tuple[str, ...]:
    """Commas separate only if nothing else does: "Washington, D.C.; Politics"."""
    if cell.startswith("[") and not _QUOTED.sub("", cell).strip("[], "):  # a script's list
        cell = "".join(f"{found[2]}\n" for found in _QUOTED.finditer(cell))
    separator = next((mark for mark in "\n|;" if mark in cell), ",")
    return tuple(dict.fromkeys(paragraphs(cell.replace(separator, "\n"))))
