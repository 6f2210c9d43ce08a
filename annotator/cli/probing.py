"""The `probe` command."""

import typer

from annotator.cli import console
from annotator.cli import scoring_options as options
from annotator.domain.errors import AnnotatorError


def probe(
    context: typer.Context,
    file: console.File,
    metrics: options.Metrics = None,
    json: console.Json = False,
    profile: options.Profile = None,
    stem: options.Stem = None,
    stop_words: options.StopWords = None,
) -> None:
    """Damage good summaries in seven ways, and print how often each metric misses it."""
    from annotator.project.probing import misses
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        settings = options.chosen(project.settings.scoring, context)
        found = misses.probe(project, metrics, settings, console.progress)
    if not found.measures:
        raise AnnotatorError(f"{file.name}: {misses.NOTHING_TO_PROBE}")
    if json:
        console.print_json(found.as_data())
    else:
        console.print_table(found.table())
