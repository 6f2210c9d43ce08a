import bz2
from datetime import date

import pytest

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.formats.articles.reading import ArticleRecord, read_articles
from annotator.formats.files.reading import InputFile, collect
from tests.formats.made_files import articles_and_notes, text_file
from tests.wikinews_dump import HEAD, TAIL, page, write_dump

STORY = """{{date|March 26, 2007}}{{Weather infobox|size={{w|big}}}}
[[File:Sea.jpg|thumb|The [[w:Sea|sea]] at {{w|Lyon}}]]
A '''storm''' hit {{w|Lyon}} and {{w|Paris, France|Paris}}<ref>Cited</ref>,
said [[w:Mayor|the mayor]] of [[France]]&nbsp;in [http://news.example a note].<!-- unsure -->

== Damage ==
* Roofs
* Trees
It is over.
{| class="wikitable"
| A cell
|}
{{haveyoursay}}
== Sources ==
*{{source|date=March 20, 2007}}
{{Publish}}[[Category:Weather|Storm]] [[category: Natural_disasters]][[Category:March 27, 2007]]
[[fr:Tempête]]"""


def read(*pages):
    return articles_and_notes(text_file("dump.xml", HEAD + "".join(pages) + TAIL))


def test_an_article():
    text = (
        "Storm & flood?\nMonday, March 26, 2007\n"
        "A storm hit Lyon and Paris, said the mayor of France\u00a0in a note.\n"
        "Damage\nRoofs\nTrees\nIt is over.\n"
    )
    article = ArticleRecord(
        "Storm & flood?",
        date(2007, 3, 26),
        text,
        ("Weather", "Natural disasters"),
        "https://en.wikinews.org/wiki/Storm_%26_flood%3F",
        "Wikinews",
        "CC BY 2.5",
    )
    assert read(page(article.title, STORY)) == ([article], [])


@pytest.mark.parametrize(
    "markup",
    [
        "{{byline|date=January 8, 2005|location=Lyon}}Text.\n==Related news==\nMore{{published}}",
        "{{Dateline|January 8, 2005|Lyon}}Text.[[Category:Published]]",
        "Text.\n=== External links ===\nMore{{publish}}[[Category:January 8, 2005]]",
    ],
)
def test_other_conventions(markup):
    (article,), _ = read(page("T", markup))
    assert (article.text, article.categories) == ("T\nSaturday, January 8, 2005\nText.\n", ())
    assert article.licence == "Public domain"


@pytest.mark.parametrize(
    ("day", "licence"),
    [
        ("September 25, 2005", "Public domain"),
        ("September 26, 2005", "CC BY 2.5"),
        ("December 15, 2024", "CC BY 2.5"),
        ("December 16, 2024", "CC BY 4.0"),  # Wikimedia's task T381421
    ],
)
def test_the_licence_follows_the_date(day, licence):
    (article,), _ = read(page("T", "{{date|" + day + "}}Text.{{publish}}"))
    assert article.licence == licence


def test_tags():
    markup = '<ref name="a"/>1 < 2<br/><i>and</i> <nowiki>[[3]]</nowiki><gallery>\nA.jpg</gallery>'
    (article,), _ = read(page("T", markup + "{{publish}}"))
    assert article.text == "T\n1 < 2\nand [[3]]\n"


def test_the_latest_revision_counts():
    older = "<revision><timestamp>2001-01-01T00:00:00Z</timestamp><text>Old</text></revision>"
    (article,), _ = read(page("T", "New{{publish}}").replace("</page>", f"{older}</page>"))
    assert article.text == "T\nNew\n"


@pytest.mark.parametrize(
    ("left_out", "reason"),
    [
        (page("Talk:T", STORY, namespace=1), "not articles"),
        (page("T", "#redirect [[U]]{{publish}}"), "redirects"),
        (page("T", "Text.<!-- {{publish}} -->"), "not published"),
        (page("T", "{{publish}}"), "no text"),
        (page("T", "{{publish}}" + "{{a|" * 1000), "too tangled"),
        (page("T", "{{publish}}\n" + "=a" * 90_000), "too tangled"),
        (page("T", "{{publish}}\n" + "*" * 90_000), "too tangled"),
        (page("T", "{{publish}}" + "a" * 200_000), "longer than 200,000"),
    ],
    ids=lambda value: value[:15],
)
def test_why_pages_are_left_out(left_out, reason):
    articles, (note,) = read(left_out, left_out)
    assert not articles
    assert reason in note
    assert "(2 pages)" in note


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("article-pear-0.10.xml", "not published"),
        ("article-pear.xml", "not published"),
        ("article-pyrus-utf16.xml", "redirects"),
        ("article-pyrus.xml", "redirects"),
        ("article-pyrus.xml.bz2", "redirects"),
        ("pair-0.10.xml", '(1 page): "Talk:Çullu, Agdam"'),
    ],
)
def test_real_exports_of_wikipedia(outside, name, reason):
    articles, notes = articles_and_notes(*collect([outside / "mediawiki-export" / name]))
    assert not articles
    assert reason in notes[-1]


def test_a_generated_dump_is_streamed_and_can_be_cancelled(tmp_path):
    write_dump(tmp_path / "dump.xml.bz2", 60)
    sources = collect([tmp_path])
    articles, _ = articles_and_notes(*sources)
    assert len(articles) == 60
    assert all(it.date and not set("[]{}|") & set(it.text) for it in articles)
    seen = []

    def cancel(step, share):
        if seen:
            raise Cancelled

    with pytest.raises(Cancelled):
        for article in read_articles(sources, ["en"], note=print, progress=cancel):
            seen.append(article)
    assert 0 < len(seen) < 60


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.xml", b"<rss><page/></rss>", "not a MediaWiki XML export"),
        ("a.xml", HEAD.encode(), "not well-formed XML"),
        ("a.xml.bz2", bz2.compress(HEAD.encode())[:-9], "damaged or incomplete"),
        ("a.xml.bz2", bz2.compress(HEAD.encode() + b" " * 9_000), "once unpacked"),
    ],
    ids=["other", "cut", "cut bz2", "large"],
)
def test_faults_are_named(monkeypatch, name, data, cause):
    monkeypatch.setattr(limits, "MAX_DUMP_BYTES", 5_000)
    with pytest.raises(AnnotatorError, match=cause):
        articles_and_notes(InputFile.of(name, data))
