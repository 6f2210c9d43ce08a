"""Importing articles into the pool. They wait in a temporary file, so any number fits."""

import pickle
import re
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial

from annotator.domain.catalogue import Article
from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress
from annotator.domain.wording import counted, shortened
from annotator.formats.articles.reading import ARTICLE_COLUMNS, is_article_file, read_articles
from annotator.formats.files.reading import InputFile
from annotator.project.importing import table_files
from annotator.project.importing.plan import (
    PREVIEW_ROWS,
    ImportKind,
    ImportPlan,
    ImportReport,
    Options,
    preview,
)
from annotator.project.records.handle import Project
from annotator.project.topics import article_pool
from annotator.store.transaction import Transaction

_BATCH = 200
_MOST_NOTES = 100
_ABOUT = re.compile(r"(?i:read ?me|licen[cs]e)(\.\w+)?|SOURCE\.txt")
_EXPECTS = (
    "A WikiNews dump (XML or bz2), a table with the columns title, date and text, or TXT, DOCX "
    "and saved HTML files, loose or in folders or zips."
)


class _Spool:
    def __init__(self) -> None:
        self.size = 0
        self.first: list[Article] = []
        with _disk():
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
        # A plan that was read but never shown has nobody to close it.
        self.close = weakref.finalize(self, self._file.close)

    def add(self, entry: article_pool.PreparedArticle) -> None:
        with _disk():
            pickle.dump(entry, self._file)
        self.size += 1
        if len(self.first) < PREVIEW_ROWS:
            self.first.append(entry.article)

    def batches(self, progress: Progress) -> Iterator[list[article_pool.PreparedArticle]]:
        with _disk():
            self._file.seek(0)
        for start in range(0, self.size, _BATCH):
            progress("Storing articles", start / self.size)
            yield [pickle.load(self._file) for _ in range(min(_BATCH, self.size - start))]


@contextmanager
def _disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AnnotatorError(
            f"The articles cannot be kept in the temporary folder: {error.strerror or error}."
        ) from error


def _read(
    project: Project, sources: Sequence[InputFile], options: Options, progress: Progress
) -> ImportPlan:
    about = [each for each in sources if len(sources) > 1 and _ABOUT.fullmatch(each.parts[-1])]
    sources, notes = [each for each in sources if each not in about], table_files.left_out(about)
    campaign = project.settings
    languages = [campaign.source_language, *campaign.targets]
    records = read_articles(
        table_files.as_tables(sources, ARTICLE_COLUMNS, options),
        languages,
        mapping=options.mapping,
        order=options.order,
        note=notes.append,
        progress=progress,
    )
    with ExitStack() as on_error:
        spool = _Spool()
        on_error.callback(spool.close)
        for record in records:
            spool.add(article_pool.entry(record, campaign.source_language, options.licence))
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [f"And {len(notes) - _MOST_NOTES:,} more such notes."]
        if not spool.size:
            raise AnnotatorError(" ".join([f"{table_files.subject(sources)} no articles.", *notes]))
        on_error.pop_all()
    rows = (
        (each.title, str(each.date or "undated"), each.words, ", ".join(each.categories))
        for each in spool.first
    )
    shown = preview(("Title", "Date", "Words", "Categories"), rows)
    write = partial(_write, spool, notes)
    return ImportPlan(counted(spool.size, "article"), shown, write, notes, spool.close)


def _write(
    spool: _Spool, notes: Sequence[str], tx: Transaction, progress: Progress
) -> ImportReport:
    report, new, dated = ImportReport(notes=list(notes)), set[str](), 0
    for batch in spool.batches(progress):
        dated += article_pool.fill_dates(tx, [entry.article for entry in batch])
        new.update(article_pool.put(tx, batch))
    report.added["article"] = len(new)
    if dated:
        report.outcome.append(f"Gave a date to {counted(dated, 'article')} that had none.")
    if known := spool.size - len(new):
        report.notes.append(f"Already in the pool, or given twice: {counted(known, 'article')}.")
    if new:
        progress("Looking for duplicates", None)
        copies = new.intersection(article_pool.flag_duplicates(tx))
        titles = sorted(f'"{shortened(title)}"' for title in tx.values(Article, "title", id=copies))
        report.note("Flagged as duplicates of other articles", "article", titles)
    return report


def _recognises(sources: Sequence[InputFile]) -> bool:
    return any(map(is_article_file, sources))


KIND = ImportKind(
    "articles",
    "Articles for the pool",
    _EXPECTS,
    _recognises,
    _read,
    partial(table_files.named_columns, ARTICLE_COLUMNS),
    has_articles=True,
)
