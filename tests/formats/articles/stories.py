"""How much of each saved page's story is found."""

from collections import Counter

import regex
from lxml import html

from annotator.formats.articles.reading import read_articles
from annotator.formats.files.reading import collect

_WORD = regex.compile(r"\p{Han}|[\p{L}\p{N}--\p{Han}]+", regex.V1)


def words(text):
    return _WORD.findall(text.casefold())


def measured(expected_file):
    """The precision and the recall in words, whether the lead is there, and the article."""
    page = expected_file.with_name(expected_file.name.replace(".expected", ""))
    (article,) = read_articles(collect([page]), ["en"], note=lambda _: None)
    story = html.fromstring(expected_file.read_text("utf-8"))
    wanted = Counter(words(" ".join(story.itertext())))
    body = article.text.split("\n", 2 if article.date else 1)[-1]
    found = Counter(words(body))
    shared = (wanted & found).total()
    texts = (words(it.text_content()) for it in story.xpath("//p[not(ancestor::figure)]"))
    lead = next(text for text in texts if len(text) > 14)
    has_lead = "".join(lead[:12]) in "".join(words(article.text))
    return shared / found.total(), shared / wanted.total(), has_lead, article
