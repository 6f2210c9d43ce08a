"""The one door to article files."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress, quietly
from annotator.domain.wording import counted, listed
from annotator.formats.articles.mediawiki import read_dump
from annotator.formats.articles.record import ArticleImport, ArticleRecord
from annotator.formats.articles.table import ARTICLE_COLUMNS, read_article_table
from annotator.formats.articles.web_page import read_web_page
from annotator.formats.articles.word_document import read_word_document
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.columns import TABLE_SUFFIXES
from annotator.formats.tables.language_names import known_language
from annotator.text.dates import Order

__all__ = [
    "ARTICLE_COLUMNS",
    "ArticleRecord",
    "is_article_file",
    "read_articles",
]


def read_plain_text(source: InputFile, job: ArticleImport) -> Iterator[ArticleRecord]:
    """A title line, a date line, then a paragraph a line."""
    if article := job.as_given(source.prose(), source.name, source.parts[-1]):
        yield article


_Reader = Callable[[InputFile, ArticleImport], Iterator[ArticleRecord]]
_READERS: dict[str, _Reader] = {
    **dict.fromkeys((".txt", ".text"), read_plain_text),
    **dict.fromkeys((".xml", ".bz2"), read_dump),
    **dict.fromkeys((".html", ".htm", ".xhtml"), read_web_page),
    **dict.fromkeys(TABLE_SUFFIXES, read_article_table),
    ".docx": read_word_document,
}


def is_article_file(source: InputFile) -> bool:
    return _reader(source) is not None


def read_articles(
    sources: Sequence[InputFile],
    languages: Sequence[str],
    *,
    mapping: Mapping[str, str] | None = None,
    order: Order | None = None,
    note: Callable[[str], None],
    progress: Progress = quietly,
) -> Iterator[ArticleRecord]:
    """`languages` are those that dates may be written in, the articles' own first. `note` is told
    of missing or ambiguous dates, and of what was left out."""
    pages = {source.name.rpartition(".")[0] for source in sources if ".htm" in source.suffix}
    # A browser saves the pictures and frames of "story.html" in "story_files".
    sources = [it for it in sources if it.name.rpartition("_files")[0] not in pages]
    readable = [(source, reader) for source in sources if (reader := _reader(source))]
    others = [source.name for source in sources if not _reader(source)]
    if not readable:
        raise AnnotatorError(
            f"There are no article files{f' among {listed(others, 3)}' if others else ''}. "
            "Articles are read from TXT, DOCX, HTML, MediaWiki XML and tables."
        )
    if others:
        note(f"Not articles, so left out ({counted(len(others), 'file')}): {listed(others, 4)}.")
    done, total = 0, sum(source.size for source, _ in readable) or 1
    for source, reader in readable:

        def advance(share: float, start: int = done, size: int = source.size) -> None:
            progress("Reading articles", (start + share * size) / total)

        advance(0)
        yield from reader(source, ArticleImport(languages, mapping, order, note, advance))
        done += source.size


def _reader(source: InputFile) -> _Reader | None:
    """A corpus names its text files by language: M0001.english."""
    if source.hidden:
        return None
    by_language = len(source.suffix) > 4 and known_language(source.suffix[1:])
    return _READERS.get(source.suffix) or (read_plain_text if by_language else None)
