"""Files that could pass for something that they are not."""

import os
import unicodedata
from datetime import date

import pytest

from annotator.domain.errors import AnnotatorError
from annotator.formats.charts import style
from annotator.formats.charts.shapes import PRINT, Ranking
from annotator.formats.files.output import write_file
from annotator.formats.files.reading import InputFile, collect
from annotator.formats.tables import records
from annotator.formats.tables.glossary import read_glossary
from annotator.formats.translations.reading import read_units
from tests.formats.made_files import articles_and_notes, study, text_file, workbook, zip_bytes

SUMMARIES = "topic,language,system,text\n"
CZECH = "M0,cs,A,Příliš žluťoučký kůň úpěl ďábelské ódy\n"


@pytest.mark.parametrize("rest", [b"M1,cs,A,\x84ano\x93\n", (CZECH * 3).encode("cp1250")])
def test_utf_8_joined_to_a_code_page_is_refused(rest):
    with pytest.raises(AnnotatorError, match="not all in UTF-8: see line 3"):
        study(InputFile.of("a.csv", (SUMMARIES + CZECH).encode() + rest))


def test_joined_files_may_each_have_a_byte_order_mark():
    found = study(text_file("a.csv", f"\ufeff{SUMMARIES}{CZECH}" * 2)).summaries
    assert [record.topic for record in found] == ["M0", "M0"]


def test_an_open_quotation_in_unquoted_tsv_swallows_no_row():
    text = (SUMMARIES + 'M0,en,A,"We won\nM1,en,A,He said "no more"\nM2,en,A,It is 5"\n').replace(
        ",", "\t"
    )
    for kept in (text, text.replace('"no more"', "no more")):
        found = study(text_file("a.tsv", kept)).summaries
        assert (len(found), found[0].text, found[2].text) == (3, '"We won', 'It is 5"')


@pytest.mark.parametrize("name", ["CO\0", "C\u200bO", "C\u200eO"])
def test_a_name_loses_what_cannot_be_seen(name):
    source = text_file("a.csv", f"method,order\n{name},2 1\n" + "Another method,1 2\n" * 9)
    assert records.read_orders(source)[0].method == "CO"


def test_a_control_character_inside_a_name_is_refused():
    source = text_file("a.jsonl", '{"method": "\\u001b[32mCO", "order": [2, 1]}')
    with pytest.raises(AnnotatorError, match=r"line 1: the method holds .* U\+001B"):
        records.read_orders(source)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["English", "French"], ["- a ship", "#NAME?"]], "row 2: the translation cell holds"),
        ([["English", "French", "French"], ["a", "b", "c"]], 'two columns are named "French"'),
    ],
)
def test_a_sheet_with_no_clear_translation_is_refused(rows, cause):
    with pytest.raises(AnnotatorError, match=cause):
        read_units(workbook(Sheet=rows), "en")


def test_languages_with_a_region():
    headed = text_file("a.csv", "en-US,fr-FR\nship,navire\n")
    [file] = read_units(headed, "en")
    assert [(unit.source, unit.target) for unit in file.units] == [("ship", "navire")]
    assert [term.target for term in read_glossary(headed, "fr", "en")] == ["navire"]
    rows = text_file("a.csv", "source,target,language\nbus,ônibus,pt-BR\nbus,autocarro,pt-PT\n")
    assert len(read_glossary(rows, "pt", "en")) == 2
    assert [term.target for term in read_glossary(rows, "pt-PT", "en")] == ["autocarro"]


@pytest.mark.parametrize("cell", ["en to fr", "English or French", "en and fr"])
def test_small_words_are_not_tongan_and_odia(cell):
    [person] = records.read_people(text_file("a.csv", f"name,languages,roles\nA,{cell},judge\n"))
    assert person.languages == ("en", "fr")


def test_articles_as_pandas_writes_them():
    row = """A,1105142400000,Text,"['Politics', 'Washington, D.C.']"\n"""
    [article], _ = articles_and_notes(text_file("a.csv", f"title,date,text,categories\n{row}"))
    assert article.date == date(2005, 1, 8)
    assert article.categories == ("Politics", "Washington, D.C.")


@pytest.mark.parametrize("cell", ["8-9 January 2005", "8 and 9 May 2005", "1426/01/08", "1/1/0001"])
def test_a_range_or_another_calendar_is_reported(cell):
    [article], [note] = articles_and_notes(text_file("a.csv", f"title,date,text\nA,{cell},Text\n"))
    assert article.date is None
    assert cell in note


def test_names_in_a_zip_from_macos(tmp_path):
    name = unicodedata.normalize("NFD", "Systém").encode()
    data = zip_bytes({"x" * len(name): b""}).replace(b"x" * len(name), name)
    (tmp_path / "a.zip").write_bytes(data)
    assert [source.parts for source in collect([tmp_path / "a.zip"])] == [("Systém",)]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="There are no named pipes here.")
def test_a_pipe_is_never_replaced_by_a_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(AnnotatorError, match="a device or a pipe"):
        write_file(tmp_path / "pipe", b"a", overwrite=True)


def test_the_font_of_boxes_never_hides_a_real_one():
    chart = Ranking("\u0870 \u0e01 एक", "", [])
    assert style.style(chart, PRINT)["font.family"][-1] == "Last Resort High-Efficiency"
