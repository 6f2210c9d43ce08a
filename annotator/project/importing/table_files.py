"""Sorts the files of an import: which are tables, and of what."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from annotator.domain.errors import AnnotatorError
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.columns import (
    UNREAD_SUFFIXES,
    Column,
    headers,
    is_table,
    matched,
    read_frames,
)
from annotator.formats.tables.language_names import known_language
from annotator.project.importing.plan import NO_USE, Columns, ColumnUse, ImportReport, Options
from annotator.project.records.handle import Project
from annotator.text.decoding import UnknownEncoding

_MOST_TRIED = 10


def _headers(source: InputFile, columns: Sequence[Column]) -> Sequence[str]:
    """For recognising only: reading the file will say what is wrong with it."""
    try:
        return headers(source, columns)
    except UnknownEncoding:
        raise
    except AnnotatorError:
        return ()


def _named(source: InputFile, columns: Sequence[Column], mapping: Mapping[str, str]) -> set[str]:
    return set(matched(_headers(source, columns), columns, mapping))


def _is_text_table(source: InputFile, columns: Sequence[Column], options: Options) -> bool:
    """Excel saves its "Unicode text" as .txt."""
    if source.suffix != ".txt":
        return False
    required = {column.name for column in columns if column.required}
    named = _named(source, columns, options.mapping)
    return len(named) > 1 and (not required or 2 * len(required & named) > len(required))


def tables(
    sources: Sequence[InputFile], columns: Sequence[Column], options: Options
) -> list[InputFile]:
    few = len(sources) <= _MOST_TRIED
    return [
        source
        for source in sources
        if not source.hidden
        if is_table(source)
        or source.suffix in UNREAD_SUFFIXES  # the reader says how to save these
        or (few and _is_text_table(source, columns, options))
    ]


def divide(
    sources: Sequence[InputFile], columns: Sequence[Column], options: Options
) -> tuple[list[InputFile], list[InputFile]]:
    """The tables to read, and the other files. A table about something else is among those."""
    found = tables(sources, columns, options)
    if len(found) > 1:
        required = {column.name for column in columns if column.required}
        found = [each for each in found if _may_hold(each, required, columns, options)] or found
    chosen = set(found)
    return found, [source for source in sources if source not in chosen]


def named_columns(
    wanted: Sequence[Column], project: Project, sources: Sequence[InputFile], options: Options
) -> Columns:
    """For a kind whose tables have at most one column of each name."""
    labels = {it.name: it.name.capitalize().replace("Url", "URL") for it in wanted}
    found = []
    for table in divide(sources, wanted, options)[0][:1]:
        frame = read_frames(table, wanted)[0]
        named = matched([header for header, _ in frame.columns], wanted, options.mapping)
        uses = {header: name for name, header in named.items()}
        found = [
            ColumnUse("", header, next(filter(None, cells), ""), uses.get(header, NO_USE))
            for header, cells in frame.columns
        ]
    return Columns({NO_USE: "Leave out"} | labels, found, single=True)


def as_tables(
    sources: Sequence[InputFile], columns: Sequence[Column], options: Options
) -> list[InputFile]:
    """The files, with those that are tables in all but their suffix named as such."""
    if len(sources) > _MOST_TRIED:
        return list(sources)
    return [
        replace(source, parts=(*source.parts[:-1], f"{source.parts[-1]}.tsv"))
        if _is_text_table(source, columns, options)
        else source
        for source in sources
    ]


def _may_hold(
    source: InputFile, required: set[str], columns: Sequence[Column], options: Options
) -> bool:
    # Beside a table, a JSON file is as often a description or a list of settings.
    read = _headers if source.suffix == ".json" else headers
    named = matched(read(source, columns), columns, options.mapping)
    return 2 * len(required & named.keys()) > len(required)


def tried(sources: Sequence[InputFile]) -> Sequence[InputFile]:
    if len(sources) == 1 and sources[0].suffix == ".txt":
        return sources
    return [each for each in sources if is_table(each) and not each.hidden][:_MOST_TRIED]


def has_columns(sources: Sequence[InputFile], columns: Sequence[Column], names: set[str]) -> bool:
    return any(names <= _named(table, columns, {}) for table in tried(sources) if is_table(table))


def has_language_columns(sources: Sequence[InputFile]) -> bool:
    """Whether a table has a source beside its translation, each under its language's name."""
    return any(
        sum(len(header) > 3 and _is_language(header[:60]) for header in _headers(table, ())) > 1
        for table in tried(sources)
        if is_table(table)
    )


def _is_language(spelling: str) -> bool:
    """Three letters are more often a word or a suffix ("new", "txt") than a language's code."""
    return len(spelling) not in (0, 3) and bool(known_language(spelling))


def in_language_folder(source: InputFile) -> bool:
    return _is_language(("", *source.above, *source.parts)[-2])


def written_in(source: InputFile) -> str:
    """The language in a name like M0001.greek or M0001.greek.txt, or ""."""
    stem, _, ending = source.parts[-1].lower().removesuffix(".txt").rpartition(".")
    expected = "SourceTexts" in (*source.above, *source.parts)[-2:-1]
    named = stem[-1:].isdigit() and (expected or len(ending) > 3)
    return known_language(ending) if named else ""


def has_layout(sources: Sequence[InputFile]) -> bool:
    """Whether any file is named as a corpus's documents or summaries are."""
    return any(written_in(source) or _is_summary(source) for source in sources)


def _is_summary(source: InputFile) -> bool:
    return in_language_folder(source) and (not source.suffix or source.suffix[1:].isdigit())


def left_out(sources: Sequence[InputFile]) -> list[str]:
    report = ImportReport()
    report.note("Left out", "file", ["/".join(source.parts[-3:]) for source in sources], 5)
    return report.notes


def subject(sources: Sequence[InputFile]) -> str:
    """The start of a sentence about what the files hold."""
    return f"{sources[0].name} holds" if len(sources) == 1 else "These files hold"
