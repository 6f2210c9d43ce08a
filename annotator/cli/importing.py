"""The `import` command."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

import typer

from annotator.cli import console
from annotator.domain.errors import AnnotatorError

_ORDERS: dict[str, Literal["DMY", "MDY"] | None] = {"": None, "dmy": "DMY", "mdy": "MDY"}


def import_files(
    file: console.File,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, folders or zips.")],
    kind: Annotated[
        str,
        typer.Option(
            help="study, summaries, grades, scores, articles, translations, corpus or bundle. "
            "Without it, a corpus in the MultiLing layout or a bundle."
        ),
    ] = "",
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--map",
            metavar="COLUMN=HEADER",
            help="Which header holds a column, as in --map source=Story. rating=HEADER adds a "
            "question, and none=HEADER leaves a column out. May be repeated.",
        ),
    ] = None,
    date_order: Annotated[
        str, typer.Option(metavar="dmy|mdy", help="Whether 03/04/2005 has its day or month first.")
    ] = "",
    licence: Annotated[str, typer.Option(help="The licence of articles that state none.")] = "",
    language: Annotated[
        str, typer.Option(metavar="CODE", help="The language, where a file states none.")
    ] = "",
    scale: Annotated[
        str, typer.Option(metavar="LOW-HIGH", help="The scale of new questions: 1-5 unless told.")
    ] = "",
    encoding: console.Encoding = "",
) -> None:
    """Import files, folders or zips: everything or nothing. Importing twice adds nothing."""
    from annotator.domain.languages import language_code
    from annotator.formats.study.answers import read_scale
    from annotator.project.importing import imports
    from annotator.project.importing.plan import Options
    from annotator.project.records.handle import Project
    from annotator.text.decoding import known_encoding

    if date_order.lower() not in _ORDERS:
        raise AnnotatorError(f'--date-order takes dmy or mdy, not "{date_order}".')
    pairs = [_pair(option) for option in columns or ()]
    options = Options(
        dict(pairs),
        _ORDERS[date_order.lower()],
        licence.strip(),
        encoding and known_encoding(encoding),
        language and language_code(language),
        read_scale(scale) if scale else None,
        {("", header): name for name, header in pairs if header},
    )
    with Project.open(file) as project, _collecting_rarely():
        report = imports.import_files(project, paths, kind, options, console.progress)
    for note in report.notes:
        console.warn(note)
    print(report.headline)


def _pair(option: str) -> tuple[str, str]:
    column, equals, header = option.partition("=")
    if not equals:
        raise AnnotatorError(
            f'--map takes a column and its header, as in text=Story, not "{option}".'
        )
    return column.strip(), header.strip()


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """Rows are many and hold no cycles, so looking for garbage among them is wasted time."""
    usual = gc.get_threshold()
    gc.set_threshold(500_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
