import gzip
import json
from datetime import date, datetime
from statistics import mean

import pytest
from docx.oxml import OxmlElement

from annotator.domain.errors import AnnotatorError
from annotator.formats.articles.reading import ArticleRecord
from annotator.formats.files.reading import InputFile, collect
from tests.formats.articles.stories import measured
from tests.formats.made_files import (
    articles_and_notes,
    saved,
    text_file,
    word_document,
    workbook,
    zip_bytes,
)

DAY = date(2005, 1, 8)
TEXT = "Storm hits\nSaturday, January 8, 2005\nThe café fell.\nNobody was hurt.\n"
PARAGRAPHS = "<p>The <b>café</b>\n fell.<script>alert(1)</script></p><p>Nobody was hurt.</p>"
SAME_ARTICLE = {
    "txt": text_file("a.TXT", TEXT.replace("\n", "\r\n"), "utf-16"),
    "corpus": text_file("M0001.english", TEXT),
    "docx": InputFile.of("a.docx", saved(word_document("", *TEXT.split("\n")))),
    "csv": text_file(
        "a.csv", 'Headline;Date;Body\nStorm hits;8 Jan 2005;"The café fell. \n\nNobody was hurt."'
    ),
    "csv with the head in the text": text_file("a.csv", f'title,date,text\nStorm hits,,"{TEXT}"'),
    "csv with a day count": text_file("a.csv", f'title,date,text\nStorm hits,38360,"{TEXT[37:]}"'),
    "xlsx": workbook(
        A=[["title", "date", "text"], ["Storm hits", datetime(2005, 1, 8, 9), TEXT[37:]]]
    ),
    "html with a stated date": text_file(
        "a.html",
        '<title>Storm hits | News</title><meta property="article:published_time" '
        'content="2005-01-08T10:00Z"><nav><p>Home, World, Sport and a long menu of others</p></nav>'
        f"<article><h1>Storm hits</h1>{PARAGRAPHS}<figure>A roof</figure></article><p>© us</p>",
    ),
    "html with a date line": text_file(
        "a.htm",
        '<meta charset="windows-1252"><div>Menu</div><h1>Storm hits</h1><div>8 January 2005</div>'
        f"<div>{PARAGRAPHS}</div>",
        "cp1252",
    ),
}


@pytest.mark.parametrize("kind", SAME_ARTICLE)
def test_every_format_gives_the_same_document(kind):
    (article,), notes = articles_and_notes(SAME_ARTICLE[kind])
    assert (article.title, article.date, article.text, notes) == ("Storm hits", DAY, TEXT, [])


def test_a_short_last_paragraph_of_a_page_is_kept():
    page = f"<h1>T</h1><div><div><p>{'Long text. ' * 30}</p></div><div><p>The end.</p></div></div>"
    (article,), _ = articles_and_notes(text_file("a.html", page))
    assert article.text.endswith("Long text.\nThe end.\n")


def test_a_page_without_paragraph_tags():
    page = f"<h1>T</h1><div>{'Long text. ' * 30}<br>The end.</div><div><p>© us</p></div>"
    (article,), _ = articles_and_notes(text_file("a.html", page))
    assert "Long text.\nThe end.\n" in article.text


def test_a_table_keeps_what_the_export_needs():
    text = 'title,date,text,link,tags,source,license\nT,2005-01-08,B,u,"Rome, Italy; Art",Post,CC0'
    (article,), _ = articles_and_notes(text_file("a.csv", text), languages=["fr"])
    document = "T\nsamedi 8 janvier 2005\nB\n"
    assert article == ArticleRecord("T", DAY, document, ("Rome, Italy", "Art"), "u", "Post", "CC0")


def test_an_ambiguous_date_is_reported_unless_the_user_or_the_column_settles_it():
    text = "title,date,text\nA,08/01/2005,a\n"
    (article,), (note,) = articles_and_notes(text_file("a.csv", text))
    assert (article.date, article.text) == (None, "A\na\n")
    assert note.startswith('a.csv, row 2: "A" is undated, since "08/01/2005" is ambiguous')
    assert articles_and_notes(text_file("a.csv", text), order="DMY")[0][0].date == DAY
    assert articles_and_notes(text_file("a.csv", text + "B,26/03/2005,b"))[0][0].date == DAY


def test_tracked_changes_count_as_accepted():
    document = word_document("Title", "The ")
    paragraph = document.paragraphs[1]
    for tag, text in (("w:del", "old"), ("w:ins", "new")):
        change = OxmlElement(tag)
        change.append(paragraph.add_run(text)._r)
        paragraph._p.append(change)
    (article,), _ = articles_and_notes(InputFile.of("a.docx", saved(document)))
    assert article.text == "Title\nThe new\n"


def test_what_is_left_out_is_told():
    files = {
        "a.html": "<h1>T</h1><p>B",
        "a_files/ad.html": "<p>Buy<p>now",
        "b.pdf": "",
        "c.txt": " ",
    }
    articles, notes = articles_and_notes(*(text_file(*file) for file in files.items()))
    assert [article.text for article in articles] == ["T\nB\n"]
    assert notes == [
        "Not articles, so left out (1 file): b.pdf.",
        'a.html: "T" is undated, since it has no date line.',
        "c.txt is left out, since it holds no text.",
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.pdf", "", "no article files among a.pdf"),
        ("a.docx", "text", "not a Word document"),
        ("a.html", "<div>" * 5000 + "text", "nest too deeply"),
        ("a.csv", "title,date,text\n#REF!,2005-01-08,a", "row 2: the title cell holds"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(name, text, cause):
    with pytest.raises(AnnotatorError, match=cause):
        articles_and_notes(text_file(name, text))


def test_the_wikinews_tables(outside):
    articles, notes = articles_and_notes(*collect((outside / "wikinews-plain").glob("*.csv")))
    assert (len(articles), notes) == (295, [])
    assert {article.licence for article in articles} == {"CC BY 2.5"}
    for article in articles:
        line = f"{article.date:%A, %B} {article.date.day}, {article.date.year}"
        assert article.text.split("\n").count(line) == 1


def test_saved_news_pages_give_their_stories(outside):
    found = [measured(path) for path in sorted((outside / "web-pages").glob("*.expected.html"))]
    precisions, recalls, leads, _ = zip(*found, strict=True)
    assert min(mean(precisions), mean(recalls)) >= 0.95
    assert leads == (True,) * 20


def test_a_page_is_dated_only_where_it_states_a_date():
    page = f"<h1>T</h1><p>{'Long text. ' * 30}</p><footer>© 2019-03-04</footer>"
    for meta, day in [("", None), ('<meta name="publishdate" content="2005-01-08">', DAY)]:
        assert articles_and_notes(text_file("a.html", meta + page))[0][0].date == day


@pytest.mark.parametrize(
    "space",
    ["schemas.openxmlformats.org/wordprocessingml/2006", "purl.oclc.org/ooxml/wordprocessingml"],
)
def test_a_word_document_reads_as_it_prints(space):
    body = (
        "<p><r><t>Title</t></r></p><p><pPr><rPr><del/></rPr></pPr><r><t>It was 5</t>"
        '<sym w:font="Symbol" w:char="F0B0"/></r><r><rPr><vanish/></rPr><t>CHECK</t></r></p>'
        '<p><r><t>C.</t><br w:type="page"/><t>Next.</t></r></p>'
    )
    names = f'xmlns="http://{space}/main" xmlns:w="http://{space}/main"'
    parts = {
        "_rels/.rels": b'<R><R Type="x/officeDocument" Target="word/document.xml"/></R>',
        "word/document.xml": f"<document {names}><body>{body}</body></document>".encode(),
    }
    (article,), _ = articles_and_notes(InputFile.of("a.docx", zip_bytes(parts)))
    assert article.text == "Title\nIt was 5°C.\nNext.\n"


@pytest.mark.parametrize(
    ("line", "texts", "day"),
    [
        ({"article": "No title here."}, ["No title here."], None),
        ({"document": "One. ||||| Two."}, ["One.", "Two."], None),
        ({"articles": [{"title": "T", "text": "One.", "time": "2005-01-08"}]}, ["One."], DAY),
        ({"title": "T", "text": "<p>A &amp; B.</p>", "date": 1105185600}, ["A & B."], DAY),
    ],
)
def test_shapes_of_data_sets(line, texts, day, tmp_path):
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(json.dumps(line).encode()))
    articles, _ = articles_and_notes(*collect([tmp_path / "a.jsonl.gz"]))
    assert [(it.text.splitlines()[-1], it.date) for it in articles] == [(it, day) for it in texts]
