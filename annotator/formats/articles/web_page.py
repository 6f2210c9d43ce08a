"""An article as a page saved from a browser."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError
from annotator.formats.articles.record import (
    ArticleImport,
    ArticleRecord,
    known_licence,
    paragraphs,
)
from annotator.formats.files.reading import InputFile
from annotator.text.dates import DateError, article_head, read_date

_BLOCKS = (
    *("p", "div", "br", "li", "tr", "dt", "dd", "blockquote", "pre", "section", "header"),
    *("h1", "h2", "h3", "h4", "h5", "h6"),
)
_FURNITURE = (
    "//title | //script | //style | //noscript | //template | //svg | //iframe | //nav"
    " | //aside | //footer | //figure | //button | //select | //textarea | //*[@hidden]"
    " | //*[@role='navigation' or @id='comments']"
    " | //*[contains(@class, 'noprint') or contains(@class, 'mw-editsection')]"
)
_TITLE = ("(//article//h1)[1]", "//meta[@property='og:title']/@content", "//h1", "//title")
_URL = ("//link[@rel='canonical']/@href", "//meta[@property='og:url']/@content")
_DATE = (
    "//meta[@property='article:published_time' or @name='date' or @name='DC.date']/@content",
    "//*[@itemprop='datePublished']/@content | //*[@itemprop='datePublished']/@datetime",
)
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{8,60})"')
_TIME = "(//article//time | //main//time)[not(ancestor::aside or ancestor::p)]/@datetime"
_CATEGORIES = "//meta[@property='article:section' or @property='article:tag']/@content"
_SPACES = re.compile(r"[ \t\n\f]+")


def read_web_page(source: InputFile, job: ArticleImport) -> Iterator[ArticleRecord]:
    page = _parsed(source)
    title, url = _first(page, *_TITLE), _first(page, *_URL)
    licence = _first(page, "//*[@rel='license']/@href")
    categories = tuple(dict.fromkeys(map(str, page.xpath(_CATEGORIES))))
    day = _stated_date(page, job)
    body, everything = _texts(page)
    title = title or next(iter(paragraphs(body)), "")
    # The date line often stands between the title and the block that holds the paragraphs.
    head = article_head(everything[max(everything.find(title), 0) :], job.languages, job.order)
    day, text = job.composed(title, day or head.date, body)
    if len(paragraphs(text)) < (3 if day else 2):
        job.note(f"{source.name} is left out, since it holds no article text.")
        return
    if not day:
        job.undated(source.name, title, head.problem)
    text, licence = limits.checked_text(text, source.name), known_licence(url, day) or licence
    yield ArticleRecord(title, day, text, categories, url, source.parts[-1], licence)


def _parsed(source: InputFile) -> Any:
    from lxml import etree, html

    text = source.text(limits.MAX_PAGE_BYTES)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        page = html.document_fromstring(text.encode() or b"<p>", parser)
    except etree.LxmlError as error:
        raise AnnotatorError(f"{source.name} is not a web page.") from error
    if parser.error_log.filter_from_fatals():
        raise AnnotatorError(f"{source.name} is damaged, or its elements nest too deeply.")
    return page


def _first(page: Any, *paths: str) -> str:
    found = (_SPACES.sub(" ", page.xpath(f"string({path})")).strip() for path in paths)
    return next(filter(None, found), "")


def _stated_date(page: Any, job: ArticleImport) -> datetime.date | None:
    scripts = " ".join(page.xpath("//script[@type='application/ld+json']/text()"))
    for stated in (_first(page, *_DATE), *_LINKED_DATE.findall(scripts)[:1], _first(page, _TIME)):
        with suppress(DateError):
            return read_date(stated, job.languages, job.order)
    return None


def _texts(page: Any) -> tuple[str, str]:
    """The text of the article and of the whole page, a block a line."""
    furniture = set(page.xpath(_FURNITURE)) - {page}
    body, everything = _text(_body(page, furniture), furniture), _text(page, furniture)
    # A page that does without <p> for its story may still have one in its small print.
    return body if 5 * len(body.split()) > len(everything.split()) else everything, everything


def _body(page: Any, furniture: set[Any]) -> Any:
    """The smallest element that holds most of the text in paragraphs, or its <article>."""
    weights: Counter[Any] = Counter()
    for paragraph in page.iter("p"):
        ancestors = list(paragraph.iterancestors())
        if furniture.isdisjoint(ancestors):
            weights.update(dict.fromkeys(ancestors, len(paragraph.text_content())))
    holders = [element for element, weight in weights.items() if weight > 0.75 * weights[page]]
    articles = [element for element in holders if element.tag == "article"]
    body = max(articles or holders, key=lambda it: len(list(it.iterancestors())), default=page)
    while not articles and any(weights[it] for it in _likes(body)):
        body = body.getparent()
    return body


def _likes(element: Any) -> list[Any]:
    """A story may be cut into several blocks of one kind."""
    siblings = (*element.itersiblings(), *element.itersiblings(preceding=True))
    return [
        it for it in siblings if (it.tag, it.get("class")) == (element.tag, element.get("class"))
    ]


def _text(root: Any, furniture: set[Any]) -> str:
    def pieces(element: Any) -> Iterator[str]:
        edge = "\n" if element.tag in _BLOCKS else " " if element.tag in ("td", "th") else ""
        yield edge + _SPACES.sub(" ", element.text or "")
        for child in element:
            if child not in furniture:
                yield from pieces(child)
            yield _SPACES.sub(" ", child.tail or "")
        yield edge

    return re.sub(" {2,}", " ", "".join(pieces(root)))
