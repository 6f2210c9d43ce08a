"""Shows what returns or a newer packet hold, and merges them once that is accepted."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import N_, _, ngettext
from annotator.domain.progress import Progress
from annotator.gui.platform import file_dialogs, messages, preferences
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.lines import Lines
from annotator.gui.widgets.parts import label
from annotator.project.packets import merging, sending
from annotator.project.packets.merge_report import MergeReport
from annotator.project.records.handle import Project, project_and_owner

if TYPE_CHECKING:
    from annotator.gui.window import Window

_MERGE, _RECEIVE, _SEPARATELY = N_("Merge"), "Receive…", N_("Open it separately")


def choose_files(parent: QWidget, session: Session) -> None:
    title = _("A newer packet") if session.project.is_packet else "Returns from volunteers"
    if paths := file_dialogs.pick_many(parent, title, file_dialogs.PROJECTS):
        receive_files(parent, session, paths)


def receive_files(parent: QWidget, session: Session, paths: Sequence[Path]) -> None:
    reports = session.run(
        _("Checking"), lambda project, tell: merging.preview(project, paths, tell)
    )
    sound = [report for report in reports if not report.refusal]
    if len(reports) == 1 and not sound:
        raise AnnotatorError(reports[0].refusal)

    def accept() -> None:
        taken = [report.path for report in sound]
        merged = session.run(
            _("Merging"), lambda project, tell: merging.merge(project, taken, tell)
        )
        # A file may have been moved or changed since the preview.
        if refusals := [report.refusal for report in merged if report.refusal]:
            raise AnnotatorError("\n".join(refusals))
        session.told.emit(ngettext("Merged {n} file.", "Merged {n} files.", len(merged)))

    changes = any(report.changed for report in sound)
    summary = (
        _("Nothing changes until you merge.") if changes else _("There is nothing new to merge.")
    )
    lines = Lines(_("What the files hold"))
    lines.show_lines(_line(report) for report in sorted(reports, key=lambda r: not r.refusal))
    dialog = Dialog(parent, _("Receive"), (90, min(10 + 4 * len(reports), 32)))
    primary = _(_MERGE) if changes else ""
    dialog.fill(label(summary, "strong"), (lines, 1), primary=primary, on_accept=accept)
    dialog.ask()


def _line(report: MergeReport) -> tuple[str, str, str]:
    if report.refusal:
        return _("Refused: {refusal}", refusal=report.refusal), "warning", "bad"
    said = (f"{part[0].upper()}{part[1:]}." for part in (report.outcome, *report.remarks))
    text = "\n".join((f"{report.person} ({report.path.name})", *said))
    if report.remarks:
        return text, "flag", "warn"
    return text, "done", "good" if report.changed else "muted"


def merged_instead(window: Window, path: Path) -> bool:
    """Offers to merge a packet into the file that it belongs to. False if it is to be opened."""
    session, (project_id, owner) = window.session, project_and_owner(path) or ("", "")
    if not (session and owner) or session.project.is_packet or project_id != session.project.id:
        return _merged_into_working_file(window, path)
    question = (
        f"{path.name} is a volunteer's file of this project.\n\n"
        f"Receive its work into {session.project.path.name}? You see what it holds first."
    )
    choice = messages.choose(window, question, _RECEIVE, _SEPARATELY, harmless=True)
    if choice == _RECEIVE:
        receive_files(window, session, [path])
    return choice != _SEPARATELY


def _merged_into_working_file(window: Window, path: Path) -> bool:
    """Keeps a volunteer from ending up with two working files."""
    if not (working := sending.working_file(path, preferences.recent())):
        return False
    question = _(
        "You already work on this project in {name}.\n\nMerge {packet} into it? You keep "
        "all your work and get whatever is new.",
        name=working.name,
        packet=path.name,
    )
    choice = messages.choose(window, question, _(_MERGE), _(_SEPARATELY), harmless=True)
    if choice != _(_MERGE):
        return choice is None

    # Through a handle of its own, since another window may have the working file open.
    def merge(progress: Progress) -> MergeReport:
        with Project.open(working) as project:
            return merging.merge(project, [path], progress)[0]

    if window.session:
        window.session.settle()
    report = jobs.wait_for(_("Merging"), merge)
    if window.session:
        window.session.announce()
    news = _("Merged. New for you: {news}.", news=report.news)
    news = news if report.news else _("Merged. It holds nothing new.")
    remarks = (f"{remark}." for remark in report.remarks)
    messages.inform(window, report.refusal or "\n".join((news, *remarks)))
    window.open(working)
    return True
