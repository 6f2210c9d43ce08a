import csv
import io

import openpyxl
import pytest

from annotator.domain.errors import AnnotatorError
from annotator.domain.tables import Table
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.columns import Column, read_table
from annotator.formats.tables.spreadsheets import to_clipboard_text, to_csv, to_latex, to_xlsx

HEBREW = 'שלום, "עולם"\nשורה'
TABLE = Table(
    "Results: a/b",
    ("System", "CMP", "n"),
    ((HEBREW, -0.126, 3), ("=1+1", float("nan"), None), ("'@a\x05_x0005_", 1.0, 0)),
)


def test_csv_opens_intact_in_excel_and_runs_nothing():
    data = to_csv(TABLE)
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert rows[1:3] == [[HEBREW, "-0.126", "3"], ["'=1+1", "", ""]]


def test_a_workbook_has_numbers_and_no_formulas():
    book = openpyxl.load_workbook(io.BytesIO(to_xlsx([TABLE, TABLE])))
    assert book.sheetnames == ["Results  a b", "Results  a b 2"]
    sheet = book.worksheets[0]
    assert (sheet["A3"].value, sheet["A3"].data_type, sheet["B3"].value) == ("=1+1", "s", None)
    assert (sheet["B2"].value, sheet["B2"].number_format) == (-0.126, "0.00")
    assert book.properties.modified.year == 1980


@pytest.mark.parametrize(
    ("name", "data"), [("a.csv", to_csv(TABLE)), ("a.xlsx", to_xlsx([TABLE]))], ids=["csv", "xlsx"]
)
def test_text_comes_back(name, data):
    sheet = read_table(InputFile.of(name, data), [Column("system")])
    assert [row["system"] for row in sheet] == [row[0] for row in TABLE.rows]


def test_a_text_too_long_for_a_cell_is_not_cut():
    with pytest.raises(AnnotatorError, match="32,767 characters"):
        to_xlsx([Table("A", ("a",), (("a" * 32_768,),))])


def test_the_clipboard_has_numbers_as_shown():
    table = Table("A", ("System", "CMP"), (("=1+1", -0.126), ("b\tc", None)))
    assert to_clipboard_text(table) == 'System\tCMP\n\'=1+1\t-0.13\n"b\tc"\t\n'


def test_latex_keeps_text_as_text():
    table = Table("50% & more", ("System", "τ"), (("[a]_\\input{x}", -0.5), ("τρία", None)))
    lines = [line.strip() for line in to_latex(table).decode().splitlines()]
    assert r"\caption{50\% \& more}" in lines
    assert r"\begin{tabular}{lr}" in lines
    assert r"System & $\tau$ \\" in lines
    assert r"{[}a{]}\_\textbackslash{}input\{x\} & $-$0.50 \\" in lines
    assert r"τρία & -- \\" in lines
