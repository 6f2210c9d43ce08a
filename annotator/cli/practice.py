"""The command for the practice round."""

from typing import Annotated

import typer

from annotator.cli import console
from annotator.domain.bodies import Kind
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_code


def practice(
    file: console.File,
    topic: Annotated[str, typer.Argument(metavar="[TOPIC]")] = "",
    systems: Annotated[list[str] | None, typer.Argument(metavar="[SYSTEM]...")] = None,
    grade: Annotated[list[str] | None, typer.Option(metavar="QUESTION=VALUE")] = None,
    winner: Annotated[str, typer.Option(help="One of the two systems, or tie.")] = "",
    error: Annotated[list[str] | None, typer.Option(metavar="WORDS=CATEGORY:SEVERITY")] = None,
    clean: Annotated[bool, typer.Option("--no-errors", help="It has no error to mark.")] = False,
    why: Annotated[str, typer.Option(help="What graders read after their answer.")] = "",
    language: Annotated[str, typer.Option(help="Where the topic has several.")] = "",
    remove: Annotated[int | None, typer.Option(help="Put this one back in the study.")] = None,
) -> None:
    """List the practice round, or add a summary or a pair with its expected answer."""
    from annotator.project.campaign import practice as stored
    from annotator.project.importing.practice import pick_named
    from annotator.project.records.handle import Project

    ways: tuple[tuple[Kind, list[str] | None], ...] = (
        (Kind.GRADE, grade),
        (Kind.COMPARISON, [winner] if winner else None),
        (Kind.MARKING, error),
        (Kind.MARKING, [] if clean else None),
    )
    given = [(kind, answers) for kind, answers in ways if answers is not None]
    if len(given) != bool(topic):
        raise AnnotatorError(
            "Give a topic and a system, and one of --grade, --winner, --error and --no-errors."
        )
    with Project.open(file) as project:
        if remove is not None:
            if not 0 < remove <= len(known := stored.round_of(project)):
                raise AnnotatorError(f"The practice round of {file.name} has no number {remove}.")
            stored.drop(project, known[remove - 1][0])
        for kind, answers in given:
            pick_named(
                project,
                topic,
                language and language_code(language),
                systems or [],
                kind,
                answers,
                why,
            )
        if (table := stored.table(project)).rows:
            console.print_table(table)
        else:
            console.tell("There is no practice round.")
