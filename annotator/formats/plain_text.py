"""An article as a text file: a title line, a date line, then a paragraph a line."""

from collections.abc import Iterator

from annotator.formats.article import ArticleImport, ArticleRecord
from annotator.formats.sources import Source


def read_plain_text(source: Source, job: ArticleImport) -> Iterator[ArticleRecord]:
    if article := job.as_given(source.prose(), source.name, source.parts[-1]):
        yield article
