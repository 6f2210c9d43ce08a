"""An article as a page saved from a browser."""

import datetime
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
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

_TITLE = ("(//article//h1)[1]", "//meta[@property='og:title']/@content", "//h1", "//title")
_URL = ("//link[@rel='canonical']/@href", "//meta[@property='og:url']/@content")
_DATE_NAMES = (
    *("article:published_time", "og:published_time", "datepublished", "publishdate", "pubdate"),
    *("publish_date", "publish-date", "publication_date", "published", "dc.date.issued"),
    *("dcterms.issued", "dc.date", "dcterms.date", "parsely-pub-date", "sailthru.date", "date"),
)
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{8,60})"')
_TIME = (
    "(//article//time | //main//time | //h1/following::*[position() < 30]/self::time)"
    "[not(ancestor::aside or ancestor::p[string-length() > 120])]/@datetime"
)
_CATEGORIES = "//meta[@property='article:section' or @property='article:tag']/@content"
_FURNITURE = "//nav | //figure[not(.//table)] | //button | //*[@hidden]"
_BELOW_HEADLINE = (
    "((//article//h1)[1] | (//h1)[1][not(//article//h1)])/following::*"
    "[self::p or self::h2 or self::time or self::div][not(p or div or script or style)]"
    "[not(ancestor::figure or ancestor::aside or ancestor::nav)]"
)
_NEAR_THE_TOP = 60
_SHORTEST_STORY = 25  # characters; below it, all the page's text is taken
_DESCRIPTIONS = "//meta[@name='description' or @property='og:description']/@content"
_SPACES = re.compile(r"[ \t\n\f]+")


def read_web_page(source: InputFile, job: ArticleImport) -> Iterator[ArticleRecord]:
    page = _parsed(source)
    title, url = _title(page), _first(page, *_URL)
    licence = _first(page, "//*[@rel='license']/@href")
    categories = tuple(dict.fromkeys(map(str, page.xpath(_CATEGORIES))))
    day = _stated_date(page, job)
    story = _story(page)
    title = title or next(iter(story), "")
    above = _above(page, next((line for line in story if len(line) > len(title)), ""))
    leads = [line for line in above if _is_lead(line, page) and line not in story]
    head = article_head(
        "\n".join([title, *(it for it in above if it not in leads)]), job.languages, job.order
    )
    day, text = job.composed(
        title,
        day or head.date,
        "\n".join(leads + [it for it in story if it.split() != title.split()]),
    )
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
        page: Any = html.document_fromstring(text.encode() or b"<p>", parser)
    except etree.LxmlError as error:
        raise AnnotatorError(f"{source.name} is not a web page.") from error
    if parser.error_log.filter_from_fatals():
        raise AnnotatorError(f"{source.name} is damaged, or its elements nest too deeply.")
    # On a page that leaves out <body>, the parser takes <article> and its like for the head's.
    for body in page.iterfind("body"):
        body[:0] = page.xpath(
            "head/*[not(self::title or self::meta or self::link or self::script)]"
        )
    return page


def _first(page: Any, *paths: str) -> str:
    found = (_SPACES.sub(" ", page.xpath(f"string({path})")).strip() for path in paths)
    return next(filter(None, found), "")


def _title(page: Any) -> str:
    """The heading that the page's own title holds: another may name the site or the section."""
    stated = " ".join(_first(page, "//meta[@property='og:title']/@content", "//title").split())
    headings = (" ".join(heading.text_content().split()) for heading in page.xpath("//h1 | //h2"))
    own = [it for it in headings if it in stated and 2 * len(it) > len(stated)]
    return max(own, key=len, default="") or _first(page, *_TITLE)


def _stated_date(page: Any, job: ArticleImport) -> datetime.date | None:
    scripts = " ".join(page.xpath("//script[@type='application/ld+json']/text()"))
    named = {
        (tag.get("property") or tag.get("name") or tag.get("itemprop")).casefold(): value
        for tag in reversed(page.xpath("//meta[@property or @name] | //*[@itemprop]"))
        if (value := tag.get("content") or tag.get("datetime"))
        if tag.get("property") or tag.get("name") or tag.get("itemprop")
    }
    for stated in (
        *filter(None, map(named.get, _DATE_NAMES)),
        *_LINKED_DATE.findall(scripts)[:1],
        _first(page, _TIME),
    ):
        with suppress(DateError):
            return read_date(stated, job.languages, job.order)
    return None


def _story(page: Any) -> list[str]:
    with warnings.catch_warnings(action="ignore"):  # about proxies, though nothing is fetched
        from trafilatura import extract
        from trafilatura.settings import Extractor

    options = Extractor(comments=False)
    options.min_extracted_size = _SHORTEST_STORY
    found = extract(deepcopy(page), options=options, prune_xpath=_FURNITURE)
    return paragraphs(found or "")


def _above(page: Any, opening: str) -> list[str]:
    """The lines between the headline and the story's opening: its date, and perhaps a lead."""
    lines: list[str] = []
    for element in page.xpath(_BELOW_HEADLINE)[:_NEAR_THE_TOP]:
        line = _SPACES.sub(" ", element.text_content()).strip()
        if opening[:40] in line:
            break
        if line and not (lines and line in lines[-1]):
            lines.append(line)
    return lines


def _is_lead(line: str, page: Any) -> bool:
    """A lead that is set apart from the story is what the page describes itself with."""
    descriptions = (_SPACES.sub(" ", it).strip(" .…") for it in page.xpath(_DESCRIPTIONS))
    return any(len(it) > 40 and it[:80] in line[:200] for it in descriptions)
