"""The `export` command."""

from pathlib import Path
from typing import Annotated

import typer

from annotator.cli import console


def export(
    file: console.File,
    out: Annotated[
        Path, typer.Argument(metavar="OUT", help="A folder, a .zip, or the format's own file.")
    ],
    format: Annotated[
        str,
        typer.Option(
            help="bundle, multiling, rouge, tmx, xliff or xlsx. The default is the bundle, "
            "unless OUT ends in .tmx, .xlf, .xliff or .xlsx."
        ),
    ] = "",
    languages: Annotated[str, typer.Option(help="Such as ar,cs. The default is all.")] = "",
    topics: Annotated[str, typer.Option(help="Such as M000,M001. The default is all.")] = "",
    participants: Annotated[
        bool, typer.Option("--participants", help="The documents only: no summary or grade.")
    ] = False,
    names: Annotated[bool, typer.Option("--names", help="Add people's names.")] = False,
    notes: Annotated[
        bool, typer.Option("--notes", help="Add private notes, flags and comments.")
    ] = False,
    negatives: Annotated[
        bool, typer.Option("--negatives", help="Add generated negative examples.")
    ] = False,
    overwrite: console.Overwrite = False,
) -> None:
    """Write the corpus for others to use. Unfinished work is a warning."""
    from annotator.project.exporting import export
    from annotator.project.records.handle import Project

    implied = (name for name, it in export.FORMATS.items() if out.suffix.lower() in it.suffixes)
    chosen = (console.language_codes(languages), console.names(topics))
    with Project.open(file) as project:
        export.export(
            project,
            out,
            format.strip().lower() or next(implied, "bundle"),
            export.Choices(*chosen, participants, names, notes, negatives),
            overwrite=overwrite,
            progress=console.progress,
            warn=lambda finding: console.warn(str(finding)),
        )
    console.tell(f"Wrote {out}.")
