"""A WikiNews dump: MediaWiki XML, plain or bz2, read as a stream."""

import bz2
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError
from annotator.domain.wording import counted, listed, shortened
from annotator.formats.articles import wikitext
from annotator.formats.articles.record import ArticleImport, ArticleRecord, known_licence, one_line
from annotator.formats.files import xml
from annotator.formats.files.reading import InputFile
from annotator.text.dates import DateError, read_date

_CHUNK_BYTES = 1 << 16
_TAGS = ("{*}mediawiki", "{*}siteinfo", "{*}page", "{*}revision")
_UNDATED = "Undated, since no date is stated in a known way"
_UNPUBLISHED = (
    "Left out as not published: a WikiNews article has {{publish}} or the category Published"
)


@dataclass(frozen=True)
class _Page:
    title: str
    is_article: bool
    is_redirect: bool
    markup: str
    url: str
    site: str


def read_dump(source: InputFile, job: ArticleImport) -> Iterator[ArticleRecord]:
    remarks = defaultdict(list)
    for page in _pages(source, job):
        article = _why_left_out(page) or _article(page, job)
        if isinstance(article, str):
            remarks[article].append(page.title)
            continue
        if not article.date:
            remarks[_UNDATED].append(page.title)
        yield article
    for remark, titles in remarks.items():
        examples = listed((f'"{shortened(title)}"' for title in titles), 4)
        job.note(f"{source.name}: {remark} ({counted(len(titles), 'page')}): {examples}.")


def _why_left_out(page: _Page) -> str:
    if not page.is_article:
        return "Left out as talk, user, template or other pages that are not articles"
    if page.is_redirect or page.markup[:100].lstrip().upper().startswith("#REDIRECT"):
        return "Left out as redirects"
    if len(page.markup) > limits.MAX_TEXT_CHARACTERS:
        return f"Left out as longer than {limits.MAX_TEXT_CHARACTERS:,} characters"
    return "" if wikitext.is_published(page.markup) else _UNPUBLISHED


def _article(page: _Page, job: ArticleImport) -> ArticleRecord | str:
    """The article, or why the page is left out."""
    story = wikitext.read_story(page.markup)
    if story is None:
        return "Left out for markup that is too tangled"
    if not story.body.strip():
        return "Left out for having no text"
    day, categories = None, []
    for at, spelling in enumerate((*story.dates, *story.categories)):
        try:
            found = read_date(spelling, job.languages, job.order)
            day = day or found
        except DateError:
            categories += [spelling] if at >= len(story.dates) else []
    day, text = job.composed(page.title, day, story.body)
    licence = known_licence(page.url, day)
    return ArticleRecord(page.title, day, text, tuple(categories), page.url, page.site, licence)


def _pages(source: InputFile, job: ArticleImport) -> Iterator[_Page]:
    """Each page with its latest revision. What has been read is dropped."""
    site, address, namespaces = source.parts[-1], "", set()
    latest = ("", "")
    for element in _elements(source, job):
        xml.refuse_entities(element, source)
        kind = xml.local_name(element)
        if kind == "siteinfo":
            site = element.findtext("{*}sitename") or site
            address = (element.findtext("{*}base") or "").rpartition("/")[0]
            namespaces = {namespace.text for namespace in element.iter("{*}namespace")}
        elif kind == "revision":
            time = element.findtext("{*}timestamp") or ""
            latest = (time, element.findtext("{*}text") or "") if time >= latest[0] else latest
        elif kind == "page":
            title = one_line(element.findtext("{*}title") or "")
            # Old exports have no <ns>, and tell a namespace by the title alone.
            prefixed = ":" in title and title.partition(":")[0] in namespaces
            is_article = (element.findtext("{*}ns") or "0").strip() == "0" and not prefixed
            url = address and f"{address}/{quote(title.replace(' ', '_'), safe=';@$!*(),/~:')}"
            is_redirect = element.find("{*}redirect") is not None
            yield _Page(title, is_article and bool(title), is_redirect, latest[1], url, site)
            latest = ("", "")
        element.clear()
        if element.getparent() is not None:
            element.getparent().remove(element)


def _elements(source: InputFile, job: ArticleImport) -> Iterator[Any]:
    from lxml import etree

    parser: Any = etree.XMLPullParser(("start", "end"), tag=_TAGS, **xml.PARSER_OPTIONS)
    is_dump, unused = False, 0
    try:
        for chunk in _chunks(source, job):
            parser.feed(chunk)
            unused += len(chunk)
            for event, element in parser.read_events():
                is_dump, unused = is_dump or xml.local_name(element) == "mediawiki", 0
                if event == "end" and is_dump:
                    yield element
            if not is_dump:
                break
            limits.check_size(unused, limits.MAX_PAGE_BYTES, f"A page of {source.name}")
        if not is_dump:
            raise AnnotatorError(f"{source.name} is not a MediaWiki XML export.")
        parser.close()
    except etree.XMLSyntaxError as error:
        raise xml.malformed(source, error) from error


def _chunks(source: InputFile, job: ArticleImport) -> Iterator[bytes]:
    limits.check_size(source.size, limits.MAX_DUMP_BYTES, source.name)
    unpacked = 0
    with source.open() as raw, bz2.open(raw) if source.suffix == ".bz2" else raw as stream:
        while chunk := stream.read(_CHUNK_BYTES):
            unpacked += len(chunk)
            limits.check_size(unpacked, limits.MAX_DUMP_BYTES, f"{source.name}, once unpacked,")
            job.advance(raw.tell() / source.size)
            yield chunk
