"""Glossaries: tables with or without a header, OmegaT's lists and TBX."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from babel.localedata import exists

from annotator.domain.catalogue import Term
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import base_language, language_name, language_names
from annotator.domain.limits import checked_text
from annotator.domain.wording import shortened
from annotator.formats.files import xml
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.cells import trimmed
from annotator.formats.tables.columns import (
    FAILED_FORMULAS,
    Column,
    header_key,
    matched,
    read_cells,
)
from annotator.formats.tables.grid import HEADER_SEARCH_ROWS, Grid, filled
from annotator.formats.tables.language_names import is_alike, known_language, language_headers

GLOSSARY_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".utf8", ".xlsx", ".xls", ".ods", ".tbx")
_COLUMNS = (
    Column("source", ("term", "source term", "source text", "src", "original")),
    Column("target", ("translation", "target term", "target text", "tgt")),
    Column("note", ("notes", "comment", "comments", "definition", "description", "explanation")),
    Column("language", ("target language",)),
)
_OMEGAT = (".tsv", ".tab", ".txt", ".utf8")
_NO_HEADER = {"source": 0, "target": 1, "note": 2}


class UnknownColumns(AnnotatorError):
    """The user has to say which column is which."""

    def __init__(self, name: str, first_row: Sequence[str]) -> None:
        super().__init__(f"{name} does not say which of its columns hold the two languages.")
        self.first_row = tuple(first_row)


def read_glossary(
    source: InputFile,
    language: str,
    source_language: str,
    positions: Mapping[str, int] | None = None,
    headed: bool = True,
) -> list[Term]:
    """The terms that are translated into the language. Columns may bear their language's name.

    `positions` are the user's word on the columns source, target and note.
    """
    if source.suffix in (".tbx", ".xml"):
        terms = list(_read_tbx(source, language, source_language))
    else:
        columns = _columns(language, source_language, ())
        sheets = [_without_remarks(grid) for grid in read_cells(source, columns, {})]
        sheets = [grid for grid in sheets if grid.rows]
        known = [(grid, *at) for grid in sheets if (at := _header(grid, language, source_language))]
        if sheets and (positions or not known):
            known = [_unlabelled(source, sheets[0], positions, headed)]
        terms = [term for sheet in known for term in _terms(*sheet, language)]
    if not terms:
        raise AnnotatorError(
            f"{source.name} holds no terms from {language_name(source_language)} into "
            f"{language_name(language)}."
        )
    for term in terms:
        checked_text(max(term.source, term.target, term.note, key=len), source.name)
    return terms


def _columns(language: str, source_language: str, found: Sequence[str]) -> list[Column]:
    term, translation, *others = _COLUMNS
    return [
        Column(term.name, (*_names(source_language, found), *term.aliases)),
        Column(translation.name, (*_names(language, found), *translation.aliases)),
        *others,
    ]


def _names(code: str, found: Sequence[str]) -> tuple[str, ...]:
    """Also "English (United States)", "English_United_States" and "Term [en]"."""
    plain, base = language_headers(code, found), base_language(code)
    own_name = language_names(base).get(base, code) if exists(base) else code
    keys = {header_key(name) for name in (*plain, own_name)}
    wrapped = [it for it in found if keys & {*map(header_key, re.split(r"[\s_:\[\]()]+", it[:60]))}]
    about = re.compile(r"(?i)note|comment|defin|descr|example|context|info|status|speech")
    return (*plain, *(it for it in wrapped if len(it.split()) < 4 and not about.search(it)))


def _without_remarks(grid: Grid) -> Grid:
    """OmegaT starts its lists with a line such as "# Glossary in tab-separated format"."""
    rows = [row for row in grid.rows if not (row[1][0].startswith("#") and filled(row[1]) == 1)]
    return replace(grid, rows=rows)


def _header(grid: Grid, language: str, source_language: str) -> tuple[int, dict[str, int]] | None:
    """The first row of terms, and the place of each column."""
    for at, (_, cells) in enumerate(grid.rows[:HEADER_SEARCH_ROWS]):
        cells = list(map(trimmed, cells))
        named = matched(cells, _columns(language, source_language, cells), {})
        if {"source", "target"} <= named.keys():
            return at + 1, {name: cells.index(header) for name, header in named.items()}
        if filled(cells) > 1 and at > 4:
            break
    return None


def _unlabelled(
    source: InputFile, grid: Grid, positions: Mapping[str, int] | None, headed: bool
) -> tuple[Grid, int, dict[str, int]]:
    at, first = next(
        ((n, row[1]) for n, row in enumerate(grid.rows) if filled(row[1]) > 1), (0, [])
    )
    if positions:
        return grid, at + headed, dict(positions)
    names_languages = sum(bool(known_language(cell[:60])) for cell in first) > 1
    if source.suffix in _OMEGAT and not (names_languages or len(first) > 3):
        return grid, 0, _NO_HEADER
    raise UnknownColumns(source.name, first)


def _terms(grid: Grid, start: int, positions: Mapping[str, int], language: str) -> Iterator[Term]:
    header = grid.rows[start - 1][1] if start else []
    for number, cells in grid.rows[start:]:
        row = {name: trimmed(cells[at]) for name, at in positions.items() if at < len(cells)}
        term, translation = row.get("source", ""), row.get("target", "")
        stated = row.get("language") or language
        if not translation or cells == header:
            continue
        if not term or FAILED_FORMULAS & {term, translation}:
            cause = "a cell holds a spreadsheet's error" if term else "the source is missing"
            raise AnnotatorError(f"{grid.place} {number}: {cause}.")
        if not (own := known_language(stated[:60])):
            raise AnnotatorError(
                f'{grid.place} {number}: "{shortened(stated)}" is not a known language.'
            )
        if is_alike(own, language):
            yield Term(language, term, translation, row.get("note", ""))


def _read_tbx(source: InputFile, language: str, source_language: str) -> Iterator[Term]:
    """Of both versions. A concept's terms in one language each go with those in the other."""
    root = xml.parse(source, ("martif", "tbx"), "a TBX file")
    for concept in root.iter("{*}termEntry", "{*}conceptEntry"):
        notes = (
            "".join(map(str, it.itertext())).strip()
            for it in concept.iter("{*}descrip", "{*}note")
            if it.get("type", "definition") == "definition"
        )
        note = next(filter(None, notes), "")
        for term, translation in product(_in(concept, source_language), _in(concept, language)):
            yield Term(language, term, translation, note)


def _in(concept: xml.Element, language: str) -> Iterator[str]:
    for part in concept.iter("{*}langSet", "{*}langSec"):
        stated = part.get(f"{xml.XML}lang") or part.get("lang", "")
        for term in part.iter("{*}term") if is_alike(known_language(stated[:60]), language) else ():
            statuses = " ".join(it.text or "" for it in term.itersiblings("{*}termNote"))
            text = " ".join(xml.inline_text(term).split())
            if text and not re.search(
                "(?i)deprecated|superseded|notRecommended|forbidden", statuses
            ):
                yield text
