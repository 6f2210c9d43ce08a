"""Glossaries."""

from collections.abc import Mapping

from annotator.domain.catalogue import Term
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.columns import Column, headers, read_table
from annotator.formats.tables.language_names import is_alike, language_headers, row_language

GLOSSARY_COLUMNS = (
    Column("source", ("term", "source term")),
    Column("target", ("translation", "target term")),
    Column("note", ("notes", "comment", "comments", "definition"), required=False),
    Column("language", ("target language",), required=False),
)


def read_glossary(
    source: InputFile, language: str, source_language: str, mapping: Mapping[str, str] | None = None
) -> list[Term]:
    """The terms that are translated into the language. Columns may bear their language's name."""
    term, translation, *others = GLOSSARY_COLUMNS
    found = headers(source, (term, Column(language, language_headers(language))))
    columns = (
        Column(term.name, (*language_headers(source_language, found), *term.aliases)),
        Column(translation.name, (*language_headers(language, found), *translation.aliases)),
        *others,
    )
    return [
        Term(language, row.needed("source"), row["target"], row["note"])
        for row in read_table(source, columns, mapping)
        if row["target"] and is_alike(row_language(row, row["language"] or language), language)
    ]
