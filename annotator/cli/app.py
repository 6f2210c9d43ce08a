"""The list of commands, and the one place where errors become messages."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from annotator import __version__
from annotator.cli import (
    campaign,
    checking,
    console,
    exporting,
    importing,
    people,
    projects,
    scoring,
    study,
    vectors,
)
from annotator.domain.errors import AnnotatorError

# Command modules import what they need when they run, so that every command starts quickly.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command("new")(projects.new)
app.command("open")(projects.open_file)
app.command("demo")(projects.demo)
app.command("self-test", hidden=True)(projects.self_test)
app.command("import")(importing.import_files)
app.add_typer(study.app, name="study")
app.command("status")(campaign.status)
app.add_typer(people.app, name="people")
app.command("assign")(campaign.assign)
app.command("reassign")(campaign.reassign)
app.command("send")(campaign.send)
app.command("merge")(campaign.merge)
app.command("questions")(campaign.list_questions)
app.command("score")(scoring.score)
app.command("results")(scoring.results)
app.command("compare")(scoring.compare)
app.command("baselines")(scoring.baselines)
app.command("export")(exporting.export)
app.command("report")(scoring.report)
app.add_typer(vectors.app, name="vectors")
app.command("check")(checking.check)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Build and judge a multilingual summarization corpus. With no command, opens the window."""
    if version:
        print(__version__)
        raise typer.Exit
    if not context.invoked_subcommand:
        projects.open_window(None)


def main() -> None:
    if sys.getfilesystemencoding() == "ascii" and not getattr(sys, "frozen", False):
        # In this locale Python would garble every argument and file name that is not English.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # The matrices here are small: more threads only spin, and take the window's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    # A file manager passes the file alone.
    if len(arguments) == 1 and Path(arguments[0]).suffix.lower() == ".multiling":
        arguments.insert(0, "open")
    try:
        app(arguments, prog_name="annotator")
    except AnnotatorError as error:
        console.tell(f"Error: {error}{_advice(error, arguments[:1])}")
        sys.exit(1)
    except OSError as error:  # such as a full disk under redirected output
        console.tell(f"Error: {error}")
        sys.exit(1)


def _advice(error: AnnotatorError, command: list[str]) -> str:
    from annotator.formats.output import AlreadyExists

    replaces = command in (["export"], ["report"], ["results"], ["score"], ["send"])
    return (
        " To replace it, add --overwrite." if replaces and isinstance(error, AlreadyExists) else ""
    )
