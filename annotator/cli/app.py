"""The list of commands."""

from typing import Annotated

import typer

from annotator import __version__
from annotator.cli import (
    campaign,
    checking,
    exporting,
    importing,
    people,
    planning,
    practice,
    probing,
    projects,
    scoring,
    settings,
    study,
    vectors,
    window,
)

# Command modules import what they need when they run, so that every command starts quickly.
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command("new")(projects.new)
app.command("open")(projects.open_file)
app.command("demo")(projects.demo)
app.command("self-test", hidden=True)(projects.self_test)
app.command("settings")(settings.settings)
app.command("topics")(settings.topics)
app.command("import")(importing.import_files)
app.add_typer(study.app, name="study")
app.command("status")(campaign.status)
app.add_typer(people.app, name="people")
app.command("assign")(campaign.assign)
app.command("practice")(practice.practice)
app.command("reassign")(campaign.reassign)
app.command("send")(campaign.send)
app.command("merge")(campaign.merge)
app.command("adopt")(campaign.adopt)
app.command("questions")(campaign.list_questions)
app.command("score")(scoring.score)
app.command("results")(scoring.results)
app.command("plan")(planning.plan)
app.command("leave-out")(planning.leave_out)
app.command("compare")(scoring.compare)
app.command("probe")(probing.probe)
app.command("baselines")(scoring.baselines)
app.command("export")(exporting.export)
app.command("report")(scoring.report)
app.command("datasheet")(scoring.datasheet)
app.add_typer(vectors.app, name="vectors")
app.command("check")(checking.check)
app.command("restore")(checking.restore)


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
        window.show(None)
