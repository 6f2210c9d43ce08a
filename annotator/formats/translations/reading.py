"""The one door to translation files."""

from collections.abc import Callable
from dataclasses import replace

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import base_language, language_name
from annotator.domain.limits import checked_text
from annotator.domain.wording import listed
from annotator.formats.files.reading import InputFile
from annotator.formats.translations.record import UnitFile
from annotator.formats.translations.tmx import read_tmx
from annotator.formats.translations.two_column import read_two_column
from annotator.formats.translations.xliff import read_xliff

# A reader takes the file and the project's source language.
_READERS: dict[str, Callable[[InputFile, str], list[UnitFile]]] = {
    ".tmx": read_tmx,
    **dict.fromkeys((".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"), read_xliff),
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".csv", ".tsv"), read_two_column),
}
UNIT_SUFFIXES = tuple(_READERS)


def is_unit_file(source: InputFile) -> bool:
    return source.suffix in _READERS


def read_units(source: InputFile, source_language: str) -> list[UnitFile]:
    """The file's translations from the source language. Those into it are turned round."""
    if not is_unit_file(source):
        raise AnnotatorError(f"{source.name} is not a TMX, XLIFF or two-column XLSX file.")
    found = _READERS[source.suffix](source, source_language)
    wanted = base_language(source_language)
    files = [
        file if base_language(file.source_language) == wanted else _turned(file)
        for file in found
        if wanted in (base_language(file.source_language), base_language(file.language))
    ]
    if not files:
        others = sorted({code for it in found for code in (it.source_language, it.language)} - {""})
        has = f" Its languages are {listed(map(language_name, others))}." if others else ""
        raise AnnotatorError(
            f"{source.name} holds no translations from {language_name(source_language)}.{has}"
        )
    for file in files:
        for number, unit in enumerate(file.units, 1):
            checked_text(max(unit.source, unit.target, key=len), f"{source.name}, unit {number}")
    return files


def _turned(file: UnitFile) -> UnitFile:
    units = [replace(it, source=it.target, target=it.source) for it in file.units if it.target]
    return UnitFile(file.language, file.source_language, units)
