"""A spreadsheet with the source beside the translation, each under its language's name."""

from typing import TYPE_CHECKING

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import is_right_to_left, language_name
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.columns import Column, TableRow, headers, read_table
from annotator.formats.tables.language_names import known_language, language_headers, language_label
from annotator.formats.tables.workbook import add_sheet, new_workbook, workbook_bytes
from annotator.formats.translations.record import TranslationUnit, UnitFile

if TYPE_CHECKING:
    from openpyxl import Workbook

_TARGET = Column("translation")
_ID = Column("Segment id", ("id",), required=False)
_VERSION = Column("Segment version", required=False)
_NOTE = Column("Note", ("notes", "comment"), required=False)
# Headers that are also the codes of Norwegian, South Ndebele, Sardinian and others.
_NOT_LANGUAGES = {"no", "nr", "src", "tag", "doc", "new", "ok"}


def write_two_column(*unit_files: UnitFile) -> bytes:
    """A sheet for each source language."""
    book = new_workbook()
    for file in unit_files:
        title = f"From {language_label(file.source_language)}" if unit_files[1:] else "Translation"
        _add_units(book, title, file)
    return workbook_bytes(book)


def _add_units(book: "Workbook", title: str, file: UnitFile) -> None:
    from openpyxl.styles import Alignment

    languages = (file.source_language, file.language)
    rows = [(unit.source, unit.target, unit.note, unit.id, unit.version) for unit in file.units]
    header = (*map(language_label, languages), _NOTE.name, _ID.name, _VERSION.name)
    sheet = add_sheet(book, title, [header, *rows])
    for letter, language, width in zip("ABC", (*languages, "en"), (70, 70, 30), strict=True):
        sheet.column_dimensions[letter].width = width
        order = 2 if is_right_to_left(language) else 1
        alignment = Alignment(wrap_text=True, vertical="top", readingOrder=order)
        for cell in sheet[letter]:
            cell.alignment = alignment
    sheet.column_dimensions["D"].hidden = sheet.column_dimensions["E"].hidden = True
    # With a filter over all the columns, sorting the rows takes the hidden ones along.
    sheet.auto_filter.ref = sheet.dimensions


def read_two_column(source: InputFile, source_language: str) -> list[UnitFile]:
    """One UnitFile for each further column that is headed by a language."""
    name = language_name(source_language)
    found = headers(source, [Column(name, language_headers(source_language))])
    columns = (Column(name, language_headers(source_language, found)), _ID, _NOTE, _VERSION)
    sheet = read_table(source, columns)
    targets = {
        header: language
        for header in sheet.headers
        if header not in sheet.mapping.values() and header.casefold() not in _NOT_LANGUAGES
        if (language := known_language(header[:60]))
    }
    if not targets:
        raise AnnotatorError(
            f"{source.name}: head the column of translations with its language, such as French."
        )
    return [
        UnitFile(source_language, language, [_unit(row, name) for row in rows])
        for header, language in targets.items()
        for rows in [read_table(source, (*columns, _TARGET), {_TARGET.name: header})]
    ]


def _unit(row: TableRow, source: str) -> TranslationUnit:
    """A row of our own export comes back as it left. Others lose the spaces around their texts."""
    if row[_ID.name]:
        texts = row.values[source], row.values[_TARGET.name]
        return TranslationUnit(*texts, row[_ID.name], row[_NOTE.name], version=row[_VERSION.name])
    return TranslationUnit(row[source], row[_TARGET.name], note=row[_NOTE.name])
