"""Articles as the rows of a table."""

import datetime
import html
import re
from collections.abc import Iterator
from dataclasses import replace

from annotator.domain.wording import counted, shortened
from annotator.formats.articles.record import (
    ArticleImport,
    ArticleRecord,
    known_licence,
    one_line,
    paragraphs,
)
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.cells import items, trimmed
from annotator.formats.tables.columns import (
    Column,
    TableRow,
    headers,
    matched,
    own_name,
    read_table,
)
from annotator.text.dates import DateError, date_order, read_date

_DATE = ("published", "published at", "publication date", "date published", "publish date")
ARTICLE_COLUMNS = (
    Column("title", ("headline", "heading"), required=False, vital=True),
    Column("date", (*_DATE, "pubdate", "timestamp", "time"), required=False),
    Column(
        "text",
        (
            "body",
            "content",
            "article",
            "article text",
            "full text",
            "document",
            "maintext",
            "story",
            "articles",
            "documents",
        ),
    ),
    Column("url", ("link", "address"), required=False),
    Column("categories", ("category", "tags", "section"), required=False),
    Column("origin", ("source", "publisher", "source.name"), required=False),
    Column("licence", ("license",), required=False),
)
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_UNIX_EPOCH = datetime.date(1970, 1, 1)
_DAY_IN_SECONDS = 86_400
_HTML = re.compile(r"(?i)</(?:p|div|span|a|b|i|em|strong|li|h\d)>|<(?:br|p) ?/?>")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,6}|#x[0-9a-fA-F]{2,5});")
_BLOCKS = ("p", "div", "br", "li", "tr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
_LONGEST_TITLE = 80


def read_article_table(source: InputFile, job: ArticleImport) -> Iterator[ArticleRecord]:
    sheet = read_table(source, ARTICLE_COLUMNS, _own_dates(source) | dict(job.mapping or {}))
    job = replace(job, order=job.order or date_order(row["date"] for row in sheet))
    undated = 0
    for done, row in enumerate(sheet):
        job.advance(done / len(sheet.rows))
        # Beside a title, a list holds an article's paragraphs. Alone, it holds articles.
        whole = row["title"] and "|||||" not in row["text"]
        texts = items(row.values["text"])
        texts = [
            text for it in (["\n".join(texts)] if whole else texts) if (text := plain_text(it))
        ]
        if not texts:
            job.note(f"{row.place} is left out, since it holds no text.")
        for text in texts:
            quiet = job if "date" in sheet.mapping else replace(job, note=lambda _: None)
            yield (article := _article(row, text, quiet, source.parts[-1]))
            undated += quiet is not job and not article.date
    if undated:
        job.note(f"{source.name} has no column of dates: {counted(undated, 'article')} undated.")


def plain_text(cell: str) -> str:
    """Without the HTML that feeds and scrapers leave in a text."""
    if not _HTML.search(cell):
        return trimmed(_ENTITY.sub(lambda found: html.unescape(found[0]), cell))
    from lxml import etree

    page = etree.fromstring(f"<div>{one_line(cell)}".encode(), etree.HTMLParser(encoding="utf-8"))
    etree.strip_elements(page, "script", "style", "figure", with_tail=False)
    for block in page.iter(*_BLOCKS):
        block.text, block.tail = f"\n{block.text or ''}", f"\n{block.tail or ''}"
    return "\n".join(paragraphs(etree.tostring(page, method="text", encoding=str)))


def _own_dates(source: InputFile) -> dict[str, str]:
    """An article in a list has its own date, which goes before that of the list."""
    found = headers(source, ARTICLE_COLUMNS)
    text = matched(found, ARTICLE_COLUMNS, {}).get("text", "")
    inside = text.removesuffix(own_name(text))
    own = [header for header in found if inside and header.startswith(inside)]
    return matched(own, ARTICLE_COLUMNS[:2], {})


def _article(row: TableRow, body: str, job: ArticleImport, file: str) -> ArticleRecord:
    title = one_line(plain_text(row["title"]))
    try:
        day, problem = _date(row["date"], job), ""
    except DateError as error:
        day, problem = None, str(error)
    day, text = job.composed(title, day, body)
    title = title or shortened(body, _LONGEST_TITLE)
    if not day:
        job.undated(row.place, title, problem)
    url, licence = row["url"], row["licence"] or known_licence(row["url"], day)
    categories = _categories(row.values["categories"])
    return ArticleRecord(title, day, text, categories, url, row["origin"] or file, licence)


def _date(cell: str, job: ArticleImport) -> datetime.date:
    """A spreadsheet may give a count of days (38360), and a script Unix time, taken as UTC."""
    stamp = re.fullmatch(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d(?:\d\d){1,3}", cell)
    if not stamp and (found := re.fullmatch(r"([0-9]{9,10})(?:[0-9]{3}){0,3}(?:\.[0-9]+)?", cell)):
        return _UNIX_EPOCH + datetime.timedelta(int(found[1]) // _DAY_IN_SECONDS)
    if re.fullmatch(r"[2-5][0-9]{4}([.,][0-9]+)?", cell):
        return _SPREADSHEET_EPOCH + datetime.timedelta(int(cell[:5]))
    return read_date(cell[:8] if stamp else cell, job.languages, job.order)


def _categories(cell: str) -> tuple[str, ...]:
    """Commas separate only if nothing else does: "Washington, D.C.; Politics"."""
    cell = "".join(f"{item}\n" for item in found) if (found := items(cell)) != [cell] else cell
    separator = next((mark for mark in "\n|;" if mark in cell), ",")
    return tuple(dict.fromkeys(paragraphs(cell.replace(separator, "\n"))))
