"""Commands that share work out, send it, take it back and say where it stands."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from annotator.cli import console
from annotator.cli.people import roles_named
from annotator.domain.bodies import Kind
from annotator.domain.errors import AnnotatorError
from annotator.domain.tables import Table
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.domain.wording import counted

Preview = Annotated[bool, typer.Option("--preview", help="Say what would happen; change nothing.")]


def assign(
    file: console.File,
    roles: Annotated[str, typer.Option(help="Only these roles' work: translator,reviewer.")] = "",
    topics: Annotated[str, typer.Option(help="Only these topics: M001,M002.")] = "",
    release: Annotated[
        bool, typer.Option("--release", help="Start grading before the model summaries are in.")
    ] = False,
    controls: Annotated[
        int | None, typer.Option(min=0, max=99, help="Corrupted summaries for each grader.")
    ] = None,
    preview: Preview = False,
) -> None:
    """Share out the work that is ready, and say what cannot be shared."""
    from annotator.project.campaign import assignments, extras
    from annotator.project.records.handle import Project
    from annotator.project.topics.topics import named

    chosen = roles_named(roles)
    kinds = [kind for kind, own in TASK_TYPES.items() if own.role in chosen or not chosen]
    with Project.open(file, untouched=preview) as project:
        before, ids = project.settings, [it.id for it in named(project, console.names(topics))]
        share = assignments.preview if preview else assignments.assign
        quota = before.quota if controls is None else replace(before.quota, controls=controls)
        plan = share(project, kinds, topics=ids, quota=quota, release=release)
        if quota.controls:
            console.tell(extras.controls_in_words(quota.controls))
        changes = assignments.changes(project, plan)
        if any(share.task.kind is Kind.GRADE for share in plan.given):
            from annotator.project.campaign import study_size

            console.tell(study_size.finding(project))
    if changes.rows:
        console.print_table(changes)
    else:
        console.tell("There is no new work to give out.")
    if assignments.lacks_questions(before, plan):
        console.warn(assignments.NO_QUESTIONS)
    for line in (*plan.shortages, *plan.cautions):
        console.warn(str(line))
    for gap in plan.waiting:
        console.tell(str(gap))


def reassign(
    file: console.File,
    giver: Annotated[str, typer.Option("--from", help="Who has the work now.")],
    taker: Annotated[str, typer.Option("--to", help="Who is to have it.")],
    topic: Annotated[str, typer.Option(help="Only this topic's work: M003.")] = "",
) -> None:
    """Move one person's unfinished work to another, as far as the rules allow."""
    from annotator.project.campaign import assignments
    from annotator.project.records import people
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        pair = people.named(project, giver), people.named(project, taker)
        moved, left = assignments.hand_over(project, *pair, topic)
    console.tell(f"Moved {counted(moved, 'task')}. Send both people a new packet.")
    if left:
        console.warn(f"{pair[1].name} cannot take {counted(left, 'other task')}.")


def send(
    file: console.File,
    out: Annotated[Path, typer.Option(help="The packet to write or, with --all, a folder.")],
    to: Annotated[str, typer.Option(help="The person's name.")] = "",
    everyone: Annotated[bool, typer.Option("--all", help="Everyone who has work.")] = False,
    overwrite: console.Overwrite = False,
) -> None:
    """Write one person's packet, or everyone's."""
    from annotator.project.packets import sending
    from annotator.project.records import people
    from annotator.project.records.handle import Project

    if bool(to) == everyone:
        raise AnnotatorError("Give either --to NAME or --all.")
    with Project.open(file) as project:
        project.require_organizer()
        chosen = sending.recipients(project) if everyone else [people.named(project, to)]
        if notice := sending.old_app_notice(project, chosen):
            console.warn(notice)
        if everyone:
            written = sending.send_all(project, out, overwrite, console.progress)
        else:
            sending.send(project, chosen[0], out, overwrite)
            written = [out]
    print(*written, sep="\n")


def merge(
    file: console.File,
    paths: Annotated[list[Path], typer.Argument(metavar="PACKET...", help="Returns or packets.")],
    preview: Preview = False,
) -> None:
    """Take returns into the project, or a newer packet into a working file."""
    from annotator.project.packets import merging
    from annotator.project.records.handle import Project

    with Project.open(file, untouched=preview) as project:
        reports = (merging.preview if preview else merging.merge)(project, paths, console.progress)
    for report in reports:
        if not report.refusal:
            print(report)
        if report.damaged or report.foreign:
            console.warn(f"Part of {report.path.name} was set aside. Ask for it to be sent again.")
        if report.waiting:
            console.warn(f"Some of {report.person}'s work does not count yet: see annotator adopt.")
    if refusals := [report.refusal for report in reports if report.refusal]:
        raise AnnotatorError("\n".join(refusals))


def adopt(
    file: console.File,
    sender: Annotated[str, typer.Option("--from", help="Only this person's work.")] = "",
) -> None:
    """Count the merged work that this file did not ask for, as after restoring a backup."""
    from annotator.project.packets import merging
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        reports = merging.adopt(project, sender, console.progress)
    for report in reports:
        print(report.adoption)
    if not reports:
        console.tell("No work is waiting to be adopted.")


def status(file: console.File, as_json: console.Json = False) -> None:
    """Print counts, progress, blockers and warnings."""
    from annotator.project.campaign import effort, overview, warnings
    from annotator.project.records.handle import Project

    with Project.open(file) as project:
        counts, progress = asdict(overview.status(project)), overview.by_language(project)
        costs, blockers, alerts = effort.Effort([], 0), [], []
        if not project.is_packet:
            costs, blockers = effort.measure(project), overview.campaign(project).blockers
            alerts = [alert.text for alert in warnings.find(project) if not alert.dismissed]
    if as_json:
        hours = costs.hours_left if costs.is_timed else None
        more = {"progress": progress, "blockers": blockers, "warnings": alerts, "hours_left": hours}
        console.print_json(counts | more)
        return
    for name, number in counts.items():
        print(f"{name.replace('_', ' ').capitalize():<17}{number:>9,}")
    print()
    if overview.stages_in(progress):
        console.print_table(overview.progress_table(progress))
    if costs.is_timed:
        console.print_table(costs.table())
    for title, lines in (("Waiting", blockers), ("Warnings", alerts)):
        if lines:
            print(title, *(f"  {line}" for line in lines), "", sep="\n")


def list_questions(
    file: console.File,
    number: Annotated[str, typer.Option("--reply-to", help="A question's id.")] = "",
    text: Annotated[str, typer.Option(help="The reply, which goes out in the next packet.")] = "",
) -> None:
    """List volunteers' questions, or reply to one."""
    from annotator.project.campaign import questions
    from annotator.project.records.handle import Project

    if bool(number) != bool(text):
        raise AnnotatorError("Give --reply-to and --text together.")
    with Project.open(file) as project:
        if number:
            asked = [e.id for e in questions.exchanges(project) if e.id.startswith(number)]
            if len(asked) != 1:
                raise AnnotatorError(f'{file.name} has no single question "{number}".')
            questions.reply(project, asked[0], text)
        rows = tuple(
            (e.id[:8], e.asker, place, e.question, e.reply)
            for e, place in questions.listing(project)
        )
    console.print_table(Table("Questions", ("Id", "From", "About", "Question", "Reply"), rows))
