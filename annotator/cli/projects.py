"""Commands that make and open projects."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from annotator.cli import console
from annotator.cli.settings import Questions
from annotator.cli.window import open_checked, show
from annotator.domain.languages import language_code
from annotator.domain.study import designs
from annotator.domain.study.designs import Design
from annotator.domain.study.length import LengthRule, read_limits

DesignOption = Annotated[Design, typer.Option(help="The kind of study.", case_sensitive=False)]


def new(
    file: console.File,
    design: DesignOption = Design.MULTILING,
    source_language: Annotated[str, typer.Option(help="The language of the articles.")] = "",
    languages: Annotated[str, typer.Option(help="Further languages: ar,cs.")] = "",
    length: Annotated[str, typer.Option(help="A summary's words. MultiLing's is 240-250.")] = "",
    questions: Questions = "",
    encoding: console.Encoding = "",
) -> None:
    """Create a project. It never overwrites a file."""
    from annotator.project.records import questionnaires
    from annotator.project.records.handle import Project

    codes = console.language_codes(languages)
    source = source_language and language_code(source_language)
    if design is Design.GRADING:
        settings = designs.grading(file.stem, [source, *codes] if source else codes)
    else:
        settings = designs.multiling(file.stem, source or "en", codes)
    if length:
        settings = settings.with_length(LengthRule(*read_limits(length)))
    if questions:
        settings = replace(settings, questions=questionnaires.load(questions, encoding))
    Project.create(file, settings).close()
    console.tell(f"Created {file}.")


def open_file(file: console.File) -> None:
    """Open a project or a packet in the window."""
    open_checked(file)


def demo(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Where to build it.")
    ] = None,
    design: DesignOption = Design.MULTILING,
    window: Annotated[bool, typer.Option(help="Open it in the window.")] = True,
) -> None:
    """Build the sample project and open it. Without FILE, it is kept in your data folder."""
    from annotator.project import sample

    if file:
        sample.build(file, console.progress, design)
    path = file or sample.usual(console.progress, design)
    console.tell(f"The sample project is {path}.")
    if window:
        show(path)


def self_test(folder: Path) -> None:
    """Tries an installation: opens the sample in the window, types, scores and exports."""
    from annotator.gui.linux_check import check_qt

    check_qt()
    from annotator.gui.self_test import run

    run(folder)
    console.tell("The self-test passed.")
