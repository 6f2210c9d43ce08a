"""Languages as tables name them, in headers and in cells."""

from collections.abc import Sequence

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import base_language, language_code, language_name
from annotator.domain.wording import shortened
from annotator.formats.tables.columns import TableRow


def known_language(spelling: str) -> str:
    """The code for a code or an English name, or "" if it is neither."""
    try:
        return language_code(spelling)
    except AnnotatorError:
        return ""


def language_label(code: str) -> str:
    """The English name if it is one plain word that leads back to the code, else the code."""
    name = language_name(code)
    return name if name.isascii() and name.isalpha() and known_language(name) == code else code


def language_headers(code: str, found: Sequence[str] = ()) -> tuple[str, ...]:
    """What the column of a language may be called, given the headers that a table has."""
    base = base_language(code)
    regional = (header for header in found if is_alike(known_language(header[:60]), code))
    return (code, language_name(code), base, language_name(base), *regional)


def is_alike(one: str, other: str) -> bool:
    """fr-FR is French, but pt-BR is not pt-PT."""
    return one in (other, base_language(other)) or other == base_language(one)


def row_language(row: TableRow, spelling: str) -> str:
    try:
        return language_code(shortened(spelling))
    except AnnotatorError as error:
        raise row.error(str(error)) from error
