"""The commands that verify, salvage and restore a file."""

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


def restore(
    file: console.File,
    out: Annotated[
        Path | None, typer.Option(metavar="NEW", help="Make a backup into this new file.")
    ] = None,
    backup: Annotated[int, typer.Option(min=1, help="Which one, by its number in the list.")] = 1,
) -> None:
    """List a file's backups on this computer, or make one of them into a new file."""
    from annotator.project.records import backups
    from annotator.project.recovery import restoring

    if not (found := backups.of_file(file)):
        raise AnnotatorError(f"This computer has no backup of {file.name} yet.")
    if not out:
        console.print_table(backups.table(file, found))
    elif backup > len(found):
        raise AnnotatorError(f"{file.name} has no backup {backup}. The oldest is {len(found)}.")
    else:
        restoring.restore(found[backup - 1], out, console.progress)
        console.tell(f"The backup of {found[backup - 1].when} is now {out}.")
