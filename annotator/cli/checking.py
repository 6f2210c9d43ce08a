"""The command that verifies and salvages a file."""

from pathlib import Path
from typing import Annotated

import typer

from annotator.cli import console
from annotator.domain.errors import AnnotatorError


def check(
    file: console.File,
    salvage: Annotated[
        Path | None, typer.Option(metavar="NEW", help="Write what can be saved to this new file.")
    ] = None,
) -> None:
    """Verify a project or a packet, without changing it. Exits with 1 if it is damaged."""
    from annotator.project.recovery import checking, salvaging

    report = checking.check(file, console.progress)
    for fault in report.faults:
        print(fault)
    if salvage:
        print(*salvaging.salvage(file, salvage, console.progress).lines, sep="\n")
    if report.faults:
        advice = "Add --salvage NEW to write what can be saved to a new file."
        done = f"What could be saved is in {salvage}."
        raise AnnotatorError(f"{report.verdict} {done if salvage else advice}")
    print(report.verdict)
