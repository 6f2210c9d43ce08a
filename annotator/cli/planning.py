"""Commands that plan a study's size, and choose what counts in its results."""

from pathlib import Path
from typing import Annotated

import typer

from annotator.cli import console
from annotator.domain.languages import language_code
from annotator.domain.study.settings import Exclusion
from annotator.domain.tables import Table

_Size = int | None
_Names = Annotated[str, typer.Option(metavar="A,B")]


def plan(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Start from this project.")
    ] = None,
    topics: Annotated[_Size, typer.Option(help="In one language.")] = None,
    systems: Annotated[_Size, typer.Option(help="How many are compared.")] = None,
    people: Annotated[_Size, typer.Option(help="Graders in one language.")] = None,
    grades: Annotated[_Size, typer.Option(help="Of each summary.")] = None,
    question: Annotated[str, typer.Option(help="By default the project's first.")] = "",
    language: Annotated[str, typer.Option(help="By default the project's weakest.")] = "",
    as_json: console.Json = False,
) -> None:
    """Print the smallest difference that a study can find, its hours, and what would help."""
    from annotator.project.campaign import study_size
    from annotator.project.records.handle import Project

    planner = study_size.Planner()
    if file:
        with Project.open(file) as project:
            code = language and language_code(language)
            planner = study_size.planner(project, console.progress, question, code)
    design = planner.sized(topics=topics, systems=systems, people=people, grades=grades)
    if as_json:
        console.print_json(planner.as_data(design))
    else:
        print(planner.finding(design), planner.advice(design), "", sep="\n")
        console.print_table(planner.table(design))


def leave_out(
    file: console.File,
    topics: _Names = "",
    systems: _Names = "",
    graders: _Names = "",
    reason: Annotated[str, typer.Option(help="It is stated with the results.")] = "",
    undo: Annotated[bool, typer.Option("--undo", help="Take them back in.")] = False,
) -> None:
    """Leave topics, systems or graders out of the results, or list those that are."""
    from annotator.project.records.handle import Project
    from annotator.project.results import exclusions

    with Project.open(file) as project:
        among = exclusions.choices(project)
        asked: dict[exclusions.What, str] = {"topic": topics, "system": systems, "grader": graders}
        chosen = [
            Exclusion(what, one.id, reason)
            for what, names in asked.items()
            for name in console.names(names)
            for one in exclusions.find(among, name, what)
        ]
        if chosen:
            exclusions.change(project, () if undo else chosen, [one.id for one in chosen])
        reasons = {one.id: one.reason for one in project.settings.excluded}
    if rows := tuple((c.what.title(), c.private, reasons[c.id]) for c in among if c.id in reasons):
        console.print_table(Table("Left out of the results", ("What", "Which", "Reason"), rows))
    else:
        console.tell("Nothing is left out.")
