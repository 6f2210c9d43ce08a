"""A spreadsheet with the source beside the translation, each under its language's name."""

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import is_right_to_left, language_name
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.columns import Column, TableRow, headers, read_table
from annotator.formats.tables.language_names import known_language, language_headers, language_label
from annotator.formats.tables.workbook import add_sheet, new_workbook, workbook_bytes
from annotator.formats.translations.record import TranslationUnit, UnitFile

_TARGET = Column("translation")
_ID = Column("Segment id", ("id",), required=False)
_NOTE = Column("Note", ("notes", "comment"), required=False)
# Headers that are also the codes of Norwegian, South Ndebele, Sardinian and others.
_NOT_LANGUAGES = {"no", "nr", "src", "tag", "doc", "new", "ok"}


def write_two_column(unit_file: UnitFile) -> bytes:
    from openpyxl.styles import Alignment

    languages = (unit_file.source_language, unit_file.language)
    rows = [(unit.source, unit.target, unit.note, unit.id) for unit in unit_file.units]
    book = new_workbook()
    header = (*map(language_label, languages), _NOTE.name, _ID.name)
    sheet = add_sheet(book, "Translation", [header, *rows])
    for letter, language, width in zip("ABC", (*languages, "en"), (70, 70, 30), strict=True):
        sheet.column_dimensions[letter].width = width
        order = 2 if is_right_to_left(language) else 1
        alignment = Alignment(wrap_text=True, vertical="top", readingOrder=order)
        for cell in sheet[letter]:
            cell.alignment = alignment
    sheet.column_dimensions["D"].hidden = True
    # With a filter over all four columns, sorting the rows takes the hidden ids along.
    sheet.auto_filter.ref = sheet.dimensions
    return workbook_bytes(book)


def read_two_column(source: InputFile, source_language: str) -> list[UnitFile]:
    """One UnitFile for each further column that is headed by a language."""
    name = language_name(source_language)
    found = headers(source, [Column(name, language_headers(source_language))])
    columns = (Column(name, language_headers(source_language, found)), _ID, _NOTE)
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
        return TranslationUnit(
            row.values[source], row.values[_TARGET.name], row[_ID.name], row[_NOTE.name]
        )
    return TranslationUnit(row[source], row[_TARGET.name], note=row[_NOTE.name])
