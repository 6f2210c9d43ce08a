"""Small files as other programs write them."""

import io
import zipfile

import docx
import openpyxl

from annotator.formats.articles.reading import read_articles
from annotator.formats.files.reading import InputFile
from annotator.formats.study.reading import find_tables, read_study
from annotator.formats.study.record import Setting


def text_file(name, text, encoding="utf-8"):
    return InputFile.of(name, text.encode(encoding))


def zip_bytes(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return InputFile.of("table.xlsx", saved(book))


def word_document(*paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return document


def articles_and_notes(*sources, languages=("en",), **options):
    notes = []
    return list(read_articles(sources, languages, note=notes.append, **options)), notes


def study(*sources, **setting):
    """What the tables hold, for a project that has nothing yet unless told."""
    known = Setting(**setting)
    return read_study(find_tables(sources, known), known)
