from datetime import date, datetime

import pytest
import regex

from annotator.domain.languages import MULTILING_LANGUAGES
from annotator.text.dates import DateError, article_head, date_line, date_order, read_date

DAY = date(2005, 1, 8)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        *(
            (text, "en")
            for text in (
                "2005-01-08",
                "2005/1/8",
                "20050108",
                "2005-01-08T23:30:00-05:00",
                "Saturday, January 8, 2005 ",
                "January\u00a08th, 2005",
                "8th of JANUARY 2005",
                "Jan. 8, 2005",
                "08-Jan-05",
                "Sat, 08 Jan 2005 10:00:00 GMT",
            )
        ),
        ("January 8, 2005", "el"),
        ("samedi 8 janvier 2005", "fr"),
        ("Sobota, 8. ledna 2005", "cs"),
        ("8. 1. 2005", "cs"),
        ("8 ΙΑΝΟΥΑΡΙΟΥ 2005", "el"),
        ("שבת, ה-8 בינואר, 2005", "he"),
        ("السبت ٨ يناير ٢٠٠٥", "ar"),
        ("8 كانون الثاني 2005", "ar"),
        ("शनिवार, जनवरी ८, २००५", "hi"),
        ("2005年1月8日", "zh"),
        ("8 de enero de 2005", "es"),
        ("8 ianuarie 2005", "ro"),
        ("2005. január 8.", "hu"),
    ],
)
def test_spellings(text, language):
    assert read_date(text, [language]) == DAY


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "missing"),
        ("08/01/2005", "ambiguous"),
        ("08.01.2005", "ambiguous"),
        ("January 2005", "not a whole date"),
        ("January 8", "not a whole date"),
        ("yesterday", "not a whole date"),
        ("3 days ago 2005", "not a whole date"),
        ("2005-02-30", "not a day of the calendar"),
        ("2005-01-08 to 2005-01-09", "more than one"),
    ],
)
def test_nothing_is_guessed(text, cause):
    with pytest.raises(DateError, match=cause):
        read_date(text, ["en"])


def test_the_order_of_day_and_month():
    assert read_date("08/01/2005", ["en"], "DMY") == read_date("1/8/05", ["en"], "MDY") == DAY
    assert read_date("26/03/2005", ["en"]) == read_date("3/26/2005", ["en"]) == date(2005, 3, 26)
    assert date_order(["08/01/2005", "26/03/2005"]) == "DMY"
    assert date_order(["08/01/2005", "03/26/2005"]) == "MDY"
    assert date_order(["26/03/2005", "03/26/2005"]) is date_order(["08/01/2005"]) is None


@pytest.mark.parametrize(
    ("text", "day", "body"),
    [
        ("Storm\nJanuary 8, 2005\nIt hit.", DAY, "It hit."),
        ("\n Storm \n\nPublished: 8 January 2005, 14:30 GMT\n\nIt hit.", DAY, "It hit."),
        ("January 8, 2005\nStorm\nIt hit.", DAY, "It hit."),
        ("Storm\nA caption\nSaturday, January 8, 2005It hit.", DAY, "It hit."),
        ("Storm\nOn January 8, 2005 Erwin hit.", None, "On January 8, 2005 Erwin hit."),
        ("Storm\nJanuary 8, 2005 was wet.", None, "January 8, 2005 was wet."),
        ("Storm\nIt hit January 8, 2005.", None, "It hit January 8, 2005."),
        ("Storm\n08/01/2005\nIt hit.", None, "It hit."),
    ],
)
def test_heads(text, day, body):
    head = article_head(text, ["en"])
    assert (head.title, head.date, text[head.body_start :]) == ("Storm", day, body)
    assert bool(head.problem) == (day is None)


def test_spaces_after_a_date_do_not_stall_the_search():
    assert article_head(f"Storm\nJanuary 8, 2005{' ' * 190_000}x", ["en"]).date is None


def test_a_title_may_hold_a_date():
    head = article_head("Obituaries, January 7, 2005\nJanuary 8, 2005\nText.", ["en"])
    assert (head.title, head.date) == ("Obituaries, January 7, 2005", DAY)


@pytest.mark.parametrize("language", MULTILING_LANGUAGES)
def test_a_date_line_is_in_words_and_is_read_back(language):
    for day in (date(2005, month, month + 3) for month in range(1, 13)):
        line = date_line(day, language)
        assert line != day.isoformat()
        assert article_head(f"Title\n{line}\nText.", [language]).date == day


def test_every_english_document_of_2011(outside):
    files = sorted((outside / "multiling2011/SourceTexts").glob("*.english"))
    assert len(files) == 100
    for file in files:
        text = file.read_text("utf-8")
        stated = regex.search(r"\n(?:\w+day, )?(\w+ \d+, \d{4})", text)
        head = article_head(text, ["en"])
        assert head.date == datetime.strptime(stated[1], "%B %d, %Y").date(), file.name
        assert text[head.body_start :] == text[stated.end() :].lstrip(), file.name
