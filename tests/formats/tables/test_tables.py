import io

import pytest
import xlwt

from annotator.domain.errors import AnnotatorError
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.columns import Column, MissingColumn, headers, read_table
from tests.formats.made_files import text_file, workbook, zip_bytes

COLUMNS = (Column("topic"), Column("text", ("summary",)), Column("note", required=False))
CLEAN = 'topic,text\nM1,"Un été, déjà; ""très"" chaud."\nM2,"two\nlines"\n'
ROWS = [("M1", 'Un été, déjà; "très" chaud.'), ("M2", "two\nlines")]
SAVED = {
    "clean": text_file("a.csv", CLEAN),
    "crlf": text_file("a.csv", CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
    "cr": text_file("a.csv", CLEAN.replace("\n", "\r")),
    "unicode text": text_file("a.txt", CLEAN.replace(',"', '\t"').replace("c,", "c\t"), "utf-16"),
    "semicolons": text_file("a.CSV", "sep=;\n" + CLEAN.replace(',"', ';"').replace("c,", "c;")),
    "spaces": text_file(
        "a.csv", CLEAN.replace(',"', ' , "').replace("topic,text", "TOPIC, Summary:")
    ),
    "title": text_file("a.csv", "Text\nMade on 8 January, by us\n\n,\n" + CLEAN + ",\n \n"),
    "totals": text_file("a.csv", CLEAN + 'Total:,7\nAverage,"3,5"\n'),
    "joined": text_file("a.csv", CLEAN.replace("M2", "topic,text\nM2")),
    "json lines": text_file(
        "a.jsonl",
        '{"Topic":"M1","text":"Un été, déjà; \\"très\\" chaud."}\n\n'
        '{"text":["two","lines"],"Topic":"M2"}',
    ),
    "workbook": workbook(
        About=[["Read me"]],
        One=[["Title"], [], [None, "Topic", "Text"], [None, *ROWS[0]]],
        Two=[["text", "topic"], ROWS[1][::-1]],
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_every_way_of_saving_gives_the_same_rows(how):
    assert [(row["topic"], row["text"]) for row in read_table(SAVED[how], COLUMNS)] == ROWS


def test_rows_know_their_place_as_a_spreadsheet_shows_it():
    assert read_table(SAVED["title"], COLUMNS).rows[1].place == "a.csv, row 7"
    assert read_table(SAVED["json lines"], COLUMNS).rows[1].place == "a.jsonl, line 3"
    assert read_table(SAVED["workbook"], COLUMNS).rows[0].place == 'table.xlsx, sheet "One", row 4'


def test_unquoted_tab_separated_text_keeps_its_quotation_marks():
    sheet = read_table(text_file("a.tsv", 'topic\ttext\nM1\t"No," he said.\n'), COLUMNS)
    assert sheet.rows[0]["text"] == '"No," he said.'


def test_unknown_headers_can_be_mapped():
    source = text_file("a.csv", "Export\nThème;Résumé;note\nM1;Oui, bien;x\n")
    with pytest.raises(MissingColumn, match='no column "topic" and "text"') as raised:
        read_table(source, COLUMNS)
    assert raised.value.headers == headers(source) == ("Thème", "Résumé", "note")
    sheet = read_table(source, COLUMNS, {"topic": "Thème", "text": "Résumé", "note": ""})
    assert sheet.mapping == {"topic": "Thème", "text": "Résumé"}
    assert sheet.rows[0].values == {"topic": "M1", "text": "Oui, bien", "note": ""}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "", "a.csv is empty"),
        ("a.csv", "topic,text\n", "no rows"),
        (
            "a.csv",
            "topic,text\nM1,Yes, sir\n",
            "row 2: the header has 2 columns, but this row has 3",
        ),
        ("a.csv", "topic,text\nM1,two\nlines\n", "row 3: the header has 2 columns"),
        ("a.csv", 'topic,text\nM1,"open\nM2,b\n', "row 2: a quotation mark is not closed"),
        ("a.csv", "topic,text,Text\nM1,a,b\n", 'two columns are named "text"'),
        ("a.csv", "topic,text\nM1," + "a" * 200_001, "row 2: a text has 200,001 characters"),
        ("a.csv", "a," * 501, "at most 1,048,576 rows, 500 columns"),
        ("a.csv", "topic,text" + "," * 498 + "\na,b" * 20_000, "10,000,000 cells"),
        ("a.jsonl", '{"topic": "M1"}\n[1]', "line 2: each line must be one whole JSON object"),
        ("a.jsonl", '{"topic":' + "[" * 100_000, "line 1: .* nests too deeply"),
        ("a.xlsx", "topic,text", "not an XLSX workbook"),
        ("a.xls", "topic,text", "not an XLS workbook"),
        ("a.numbers", "topic,text", "Save it as XLSX"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(name, text, cause):
    with pytest.raises(AnnotatorError, match=cause):
        read_table(text_file(name, text), COLUMNS)


def test_an_ods_sheet_with_a_merged_cell():
    def cell(text, more=""):
        start = f'<table:table-cell office:value-type="string" {more}>'
        return f"{start}<text:p>{text}</text:p></table:table-cell>"

    rows = (
        cell("topic") + cell("text"),
        cell("M1", 'table:number-rows-spanned="2"') + cell("One"),
        "<table:covered-table-cell/>" + cell("Two"),
    )
    names = " ".join(
        f'xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{it}:1.0"'
        for it in ("office", "table", "text")
    )
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    content = (
        f"<office:document-content {names}><office:body><office:spreadsheet>"
        f'<table:table table:name="A">{table}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    parts = {
        "mimetype": b"application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": b"<manifest/>",
        "content.xml": content.encode(),
    }
    sheet = read_table(InputFile.of("a.ods", zip_bytes(parts)), COLUMNS)
    assert [(row["topic"], row["text"]) for row in sheet] == [("M1", "One"), ("M1", "Two")]


@pytest.mark.parametrize(
    "text",
    [
        "AssignmentStatus,Input.topic,Answer.text\nApproved,M1,One\nRejected,M1,Two",
        'StartDate,topic,text\nStart Date,topic,Why?\n"{""ImportId"":""a""}",b,c\n2024,M1,One',
    ],
)
def test_a_platforms_further_headers_and_rejected_rows_do_not_count(text):
    assert [row["text"] for row in read_table(text_file("a.csv", text), COLUMNS)] == ["One"]


def test_an_xls_sheet_with_a_title_a_number_and_a_merged_cell():
    book = xlwt.Workbook()
    sheet = book.add_sheet("One")
    sheet.write(0, 0, "Our summaries")
    for column, cells in enumerate([["Topic"], ["Text", "Un été.", "שלום"]]):
        for row, cell in enumerate(cells, start=2):
            sheet.write(row, column, cell)
    sheet.write_merge(3, 4, 0, 0, 7)
    book.save(data := io.BytesIO())

    found = read_table(InputFile.of("a.xls", data.getvalue()), COLUMNS)
    assert [(row["topic"], row["text"]) for row in found] == [("7", "Un été."), ("7", "שלום")]


def test_a_row_of_totals_is_reported_and_a_system_called_mean_stays():
    source = text_file("a.csv", "topic,text\nlead,1\nmean,2\nmean,3\nSum,6\n")
    assert [row["topic"] for row in read_table(source, COLUMNS)] == ["lead", "mean", "mean"]
    assert source.remarks == ["Left out as a total or a mean: row 5"]
