"""Commands that manage this computer's word vectors."""

from pathlib import Path
from typing import Annotated

import typer

from annotator.cli import console

app = typer.Typer(help="Word vectors, for WEEM4TS and WETS.", no_args_is_help=True)


@app.command()
def get(
    again: Annotated[bool, typer.Option("--again", help="Even if they are installed.")] = False,
) -> None:
    """Download the default multilingual vectors."""
    from annotator.project.vectors import installed_vectors

    if not again and any(
        v.name == installed_vectors.DEFAULT_NAME for v in installed_vectors.listing()
    ):
        console.tell("The default word vectors are already installed. --again fetches them anew.")
        return
    console.tell(
        f"Downloading {installed_vectors.DOWNLOAD_MEGABYTES} MB from the Hugging Face model hub."
    )
    installed = installed_vectors.download_default(console.progress)
    console.tell(f"Installed {installed.name} ({installed.megabytes} MB).")


@app.command()
def add(
    path: Annotated[
        Path,
        typer.Argument(
            metavar="PATH",
            help="A word2vec, GloVe or fastText file, or the default vectors' folder.",
        ),
    ],
    language: Annotated[str | None, typer.Option(help="The language of a vector file.")] = None,
) -> None:
    """Add vectors from this computer."""
    from annotator.project.vectors import installed_vectors

    installed = installed_vectors.add_vectors(path, language, console.progress)
    console.tell(f"Installed {installed.name} ({installed.megabytes} MB).")


@app.command("list")
def list_installed(json: console.Json = False) -> None:
    """List the installed vectors."""
    from annotator.project.vectors import installed_vectors
    from annotator.scoring.vectors import HOW_TO_GET

    installed = installed_vectors.listing()
    if json:
        console.print_json(installed)
    elif installed:
        console.print_table(installed_vectors.table(installed))
    else:
        console.tell(f"No word vectors are installed. {HOW_TO_GET}")


@app.command()
def remove(name: Annotated[str, typer.Argument(metavar="NAME", help="As listed.")]) -> None:
    """Remove vectors from this computer."""
    from annotator.project.vectors import installed_vectors

    installed_vectors.remove_vectors(name)
    console.tell(f"Removed {name}.")
