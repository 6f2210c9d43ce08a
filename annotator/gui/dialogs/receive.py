"""Shows what returns or a newer packet hold, and merges them once that is accepted."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress
from annotator.domain.wording import counted
from annotator.gui import files, jobs, messages, preferences
from annotator.gui.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.lines import Lines
from annotator.gui.widgets.parts import label
from annotator.project import merging, packets
from annotator.project.handle import Project, whose
from annotator.project.receipts import Receipt

if TYPE_CHECKING:
    from annotator.gui.window import Window

_MERGE, _RECEIVE, _SEPARATELY = "Merge", "Receive…", "Open it separately"


def choose_files(parent: QWidget, session: Session) -> None:
    title = "A newer packet" if session.project.is_packet else "Returns from volunteers"
    if paths := files.pick_many(parent, title, files.PROJECTS):
        receive_files(parent, session, paths)


def receive_files(parent: QWidget, session: Session, paths: Sequence[Path]) -> None:
    receipts = session.run(
        "Checking", lambda project, tell: merging.preview(project, paths, tell), changes=False
    )
    sound = [receipt for receipt in receipts if not receipt.refusal]
    if len(receipts) == 1 and not sound:
        raise AnnotatorError(receipts[0].refusal)

    def accept() -> None:
        taken = [receipt.path for receipt in sound]
        merged = session.run("Merging", lambda project, tell: merging.merge(project, taken, tell))
        # A file may have been moved or changed since the preview.
        if refusals := [receipt.refusal for receipt in merged if receipt.refusal]:
            raise AnnotatorError("\n".join(refusals))
        session.told.emit(f"Merged {counted(len(merged), 'file')}.")

    changes = any(receipt.changed for receipt in sound)
    summary = "Nothing changes until you merge." if changes else "There is nothing new to merge."
    lines = Lines("What the files hold")
    lines.show_lines(_line(receipt) for receipt in sorted(receipts, key=lambda r: not r.refusal))
    dialog = Dialog(parent, "Receive", (90, min(10 + 4 * len(receipts), 32)))
    primary = _MERGE if changes else ""
    dialog.fill(label(summary, "strong"), (lines, 1), primary=primary, on_accept=accept)
    dialog.ask()


def _line(receipt: Receipt) -> tuple[str, str, str]:
    if receipt.refusal:
        return f"Refused: {receipt.refusal}", "warning", "bad"
    said = (f"{part[0].upper()}{part[1:]}." for part in (receipt.outcome, *receipt.remarks))
    text = "\n".join((f"{receipt.person} ({receipt.path.name})", *said))
    if receipt.remarks:
        return text, "flag", "warn"
    return text, "done", "good" if receipt.changed else "muted"


def merged_instead(window: Window, path: Path) -> bool:
    """Offers to merge a packet into the file that it belongs to. False if it is to be opened."""
    session, (project_id, owner) = window.session, whose(path) or ("", "")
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
    if not (working := packets.working_file(path, preferences.recent())):
        return False
    question = (
        f"You already work on this project in {working.name}.\n\n"
        f"Merge {path.name} into it? You keep all your work and get whatever is new."
    )
    choice = messages.choose(window, question, _MERGE, _SEPARATELY, harmless=True)
    if choice != _MERGE:
        return choice is None

    # Through a handle of its own, since another window may have the working file open.
    def merge(progress: Progress) -> Receipt:
        with Project.open(working) as project:
            return merging.merge(project, [path], progress)[0]

    if window.session:
        window.session.settle()
    receipt = jobs.wait_for("Merging", merge)
    if window.session:
        window.session.announce()
    news = f"New for you: {receipt.news}." if receipt.news else "It holds nothing new."
    remarks = (f"{remark}." for remark in receipt.remarks)
    messages.inform(window, receipt.refusal or "\n".join((f"Merged. {news}", *remarks)))
    window.open(working)
    return True
