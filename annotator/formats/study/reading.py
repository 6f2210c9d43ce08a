"""Reads the tables of a study into records."""

from collections.abc import Callable, Iterator, Sequence

from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress, quietly
from annotator.domain.wording import counted, listed, shortened
from annotator.formats.files.reading import InputFile
from annotator.formats.study import headers
from annotator.formats.study.fields import Fields
from annotator.formats.study.record import (
    CONTENT,
    Field,
    Setting,
    Study,
    Use,
)
from annotator.formats.study.rows import Codes, Rows, missing_column
from annotator.formats.tables.cells import trimmed
from annotator.formats.tables.columns import header_key, read_frames
from annotator.formats.tables.records import grade_file_language
from annotator.text.decoding import UnknownEncoding


def find_tables(
    sources: Sequence[InputFile],
    setting: Setting,
    progress: Progress = quietly,
    glance: bool = False,
) -> list[tuple[InputFile, Fields]]:
    """Every sheet, with what its columns hold. A `glance` passes over faulty files."""
    found = []
    for done, source in enumerate(sources):
        progress(f"Reading {source.parts[-1]}", done / len(sources))
        try:
            frames = read_frames(source, headers.HINTS)
        except AnnotatorError as error:
            # Beside tables, a JSON file is as often a description or a list of settings.
            aside = glance or (source.suffix == ".json" and sources[1:])
            if not aside or isinstance(error, UnknownEncoding):
                raise
            source.remarks.append("Left out, since it could not be read as a table")
        else:
            found += [(source, Fields(frame, setting)) for frame in frames]
    tables = [table for _, table in found]
    plain = [
        table for table in tables if table.of(Use.SOURCE, Use.REFERENCE, Use.SUMMARY, Use.SYSTEM)
    ]
    topics = _names(plain or tables, Use.TOPIC) | {*setting.topics}
    systems = _names(tables, Use.SYSTEM) | {*setting.systems} | {table.system for table in tables}
    systems |= {headers.system_in(it.header) for table in tables for it in table.of(Use.OUTPUTS)}
    for table in tables:
        table.find_numbers(headers.Finder(systems - {""}), headers.Finder(topics))
        if _is_aside(table, tables, setting):
            table.is_aside = True
            for each in table.all:
                each.use = Use.NONE
    return found


def _names(tables: Sequence[Fields], use: Use) -> set[str]:
    return {trimmed(cell) for table in tables for it in table.of(use) for cell in set(it.cells)}


def _is_aside(table: Fields, tables: Sequence[Fields], setting: Setting) -> bool:
    """Among other tables, one that has only ids of its own and some prose, as a code book."""
    if not tables[1:] or any(each.chosen for each in table.all):
        return False
    if not (
        table.of(*CONTENT)
        and (table.of(Use.TOPIC, Use.SOURCE) or any(it.topic for it in table.all))
    ):
        return not table.of(Use.SUMMARY, Use.REFERENCE)
    known = _names([it for it in tables if it is not table], Use.TOPIC) | {*setting.topics}
    guessed = table.of(*CONTENT) == table.of(Use.OUTPUTS)
    return guessed and bool(known) and not known & _names([table], Use.TOPIC)


def read_study(
    tables: Sequence[tuple[InputFile, Fields]],
    setting: Setting,
    known_sources: Callable[[], dict[str, str]] = dict,
    progress: Progress = quietly,
) -> Study:
    """`known_sources` gives the topic of each text, for tables that have no ids."""
    study, used = Study(), [pair for pair in tables if pair[1].of(*CONTENT)]
    _check_choices([table for _, table in tables], setting)
    codes = Codes(study, setting, known_sources)
    # Tables that have ids go first, so that the others can find their topics by the sources.
    for done, (source, table) in enumerate(sorted(used, key=lambda it: not it[1].of(Use.TOPIC))):
        progress(f"Reading {source.parts[-1]}", done / len(used))
        Rows(table, study, setting, codes, grade_file_language(source)).read()
    for _, table in tables:
        study.notes += _left_out(table)
    return study


def _check_choices(tables: Sequence[Fields], setting: Setting) -> None:
    held = {header_key(each.header) for table in tables for each in table.all}
    for _, header in setting.chosen:
        if tables and header_key(header) not in held:
            raise missing_column(tables[0], header)


def _left_out(table: Fields) -> Iterator[str]:
    name = table.frame.name.replace("\\", "/").rpartition("/")[2]
    if not table.of(*CONTENT):
        doubtful = [each for each in table.all if each.why and not table.is_aside]
        names = listed(map(_explained, doubtful or table.all), 5)
        yield f"Left out, since it holds nothing to import: {name}, with the columns {names}."
    elif idle := table.of(Use.NONE):
        named = map(_explained, idle)
        yield f"Left out of {name} ({counted(len(idle), 'column')}): {listed(named, len(idle))}."


def _explained(column: Field) -> str:
    return f'"{shortened(column.header, 80)}"' + (f" ({column.why})" if column.why else "")
