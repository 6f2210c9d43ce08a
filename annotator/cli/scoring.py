"""Commands that score summaries and show the results."""

import sys
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from annotator.cli import console
from annotator.cli import scoring_options as options
from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import quietly
from annotator.domain.study.scoring import ScoringSettings
from annotator.domain.wording import counted

_Topics = Annotated[str, typer.Option(metavar="A,B", help="Use only these topics.")]
_Without = Annotated[
    str, typer.Option(metavar="NAME,NAME", help="Leave out these systems or graders.")
]


def _warn(*messages: str) -> None:
    for message in filter(None, messages):
        console.warn(message)


def _spare_projects(out: Path | None) -> None:
    """A slip of the keyboard must not put a table in a project's place."""
    if out and out.suffix.lower() == ".multiling":
        raise AnnotatorError(f"{out} is a name for a project. Give the output another one.")


def score(
    context: typer.Context,
    file: console.File,
    metrics: options.Metrics = None,
    out: Annotated[
        Path | None, typer.Option(metavar="CSV", help="Write here, not to standard output.")
    ] = None,
    overwrite: console.Overwrite = False,
    profile: options.Profile = None,
    tokens: options.Tokens = None,
    graph_text: options.GraphText = None,
    memog_merge: options.Merge = None,
    stem: options.Stem = None,
    stop_words: options.StopWords = None,
    chrf_beta: options.Beta = None,
    alpha: options.Alpha = None,
    jackknife: options.Jackknife = False,
    automatic_reference: options.Automatic = None,
) -> None:
    """Score every system summary, by default with all the metrics but WEEM4TS."""
    from annotator.formats.files.output import replacing
    from annotator.project.records.handle import Project
    from annotator.project.results import judgements
    from annotator.project.scoring import score_file, scores

    _spare_projects(out)
    with Project.open(file) as project, ExitStack() as stack:
        campaign = project.settings
        settings = options.chosen(campaign.scoring, context)
        if automatic_reference is None:
            automatic_reference = campaign.automatic_reference
        kinds = scores.reference_kinds(automatic_reference, jackknife)
        stream = sys.stdout
        if out:
            temporary = stack.enter_context(
                replacing(out, overwrite or score_file.is_score_file(out))
            )
            stream = stack.enter_context(temporary.open("w", encoding="utf-8-sig", newline=""))
        writer, progress = (
            score_file.ScoreWriter(stream),
            quietly if stream.isatty() else console.progress,
        )
        warnings = scores.score_each(project, writer.add, metrics, settings, progress, kinds)
        writer.write()
        with project.read() as tx:
            models = replace(judgements.left_out(tx), grades=Counter(), scores=Counter())
    _warn(str(models), *warnings)
    scored = counted(len(writer.summaries), "summary")
    console.tell(f"Scored {scored}." + (f" Wrote {out}." if out else ""))


def results(
    context: typer.Context,
    file: console.File,
    json: console.Json = False,
    out: Annotated[
        Path | None, typer.Option(metavar="XLSX|TEX", help="Write the tables to one file.")
    ] = None,
    overwrite: console.Overwrite = False,
    topics: _Topics = "",
    without: _Without = "",
    metrics: options.Metrics = None,
    profile: options.Profile = None,
    tokens: options.Tokens = None,
    graph_text: options.GraphText = None,
    memog_merge: options.Merge = None,
    stem: options.Stem = None,
    stop_words: options.StopWords = None,
    chrf_beta: options.Beta = None,
    alpha: options.Alpha = None,
    jackknife: options.Jackknife = False,
    automatic_reference: options.Automatic = None,
) -> None:
    """Print the campaign's tables: leaderboard, scores, agreement and correlations."""
    from annotator.project.records.handle import Project
    from annotator.project.results import result_data, result_tables
    from annotator.project.results.exclusions import Choice
    from annotator.project.results.reading import load

    with Project.open(file) as project:
        settings = options.chosen(project.settings.scoring, context)
        found = load(
            project,
            metrics,
            settings,
            console.progress,
            jackknife=jackknife,
            automatic=automatic_reference,
            choice=Choice(console.names(topics), console.names(without)),
        )
    _warn(found.left_out, *found.warnings)
    if out:
        result_tables.export(found, out, overwrite)
        console.tell(f"Wrote {out}.")
    if json:
        console.print_json(result_data.as_data(found))
    elif not out:
        for table in (tables := result_tables.all_tables(found)):
            console.print_table(table)
        if not tables:
            console.tell(f"{file.name} has no system summaries and no grades yet.")


def compare(
    context: typer.Context,
    cases: Annotated[
        Path,
        typer.Argument(
            metavar="CASES.jsonl", help="Lines of {id, language, candidate, references, sources}."
        ),
    ],
    metrics: options.Metrics = None,
    profile: options.Profile = None,
    tokens: options.Tokens = None,
    graph_text: options.GraphText = None,
    memog_merge: options.Merge = None,
    stem: options.Stem = None,
    stop_words: options.StopWords = None,
    chrf_beta: options.Beta = None,
    alpha: options.Alpha = None,
    encoding: console.Encoding = "",
) -> None:
    """Score texts with no project, and print a line of JSON for each."""
    from annotator.project.scoring import comparing

    settings = options.chosen(ScoringSettings(), context)
    found, warnings = comparing.compare(
        comparing.read(cases, encoding), metrics, settings, console.progress
    )
    _warn(*warnings)
    for one in found:
        console.print_json(one)


def baselines(
    context: typer.Context,
    file: console.File,
    systems: Annotated[
        str, typer.Option(metavar="A,B", help="Of centroid, topline, lede3 and wets.")
    ],
    replace_graded: Annotated[
        bool, typer.Option("--replace-graded", help="Replace even summaries that have grades.")
    ] = False,
    profile: options.Profile = None,
    graph_text: options.GraphText = None,
    memog_merge: options.Merge = None,
) -> None:
    """Add built-in systems' summaries, under those names."""
    from annotator.project.records.handle import Project
    from annotator.project.scoring.baselines import add_systems

    with Project.open(file) as project:
        settings = options.chosen(project.settings.scoring, context)
        added = add_systems(
            project, systems, settings, console.progress, replace_graded=replace_graded
        )
    _warn(*added.warnings)
    console.tell(str(added))


def report(
    context: typer.Context,
    file: console.File,
    out: Annotated[Path, typer.Argument(metavar="OUT.html", help="The file to write.")],
    overwrite: console.Overwrite = False,
    topics: _Topics = "",
    without: _Without = "",
    profile: options.Profile = None,
) -> None:
    """Write the results as one HTML file that can be read offline and printed."""
    from annotator.project.exporting.report import write_report
    from annotator.project.records.handle import Project
    from annotator.project.results.exclusions import Choice

    _spare_projects(out)
    with Project.open(file) as project:
        settings = options.chosen(project.settings.scoring, context)
        choice = Choice(console.names(topics), console.names(without))
        _warn(*write_report(project, out, overwrite, console.progress, settings, choice))
    console.tell(f"Wrote {out}.")


def datasheet(
    file: console.File,
    out: Annotated[Path, typer.Argument(metavar="OUT.md", help="The file to write.")],
    overwrite: console.Overwrite = False,
    topics: _Topics = "",
    without: _Without = "",
) -> None:
    """Write a human evaluation datasheet, with all that the project knows filled in."""
    from annotator.project.exporting.datasheet import write_datasheet
    from annotator.project.records.handle import Project
    from annotator.project.results.exclusions import Choice

    _spare_projects(out)
    with Project.open(file) as project:
        choice = Choice(console.names(topics), console.names(without))
        left = write_datasheet(project, out, overwrite, console.progress, choice)
    console.tell(f'Wrote {out}. {counted(left, "question")} in it are marked "To answer".')
