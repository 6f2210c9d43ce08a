"""Shows what returns or a newer packet hold, and merges them once that is accepted."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from annotator.domain.errors import AnnotatorError
from annotator.domain.progress import Progress
from annotator.domain.tables import Table
from annotator.domain.wording import counted
from annotator.gui import files, jobs, messages, preferences
from annotator.gui.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.lines import Lines
from annotator.gui.widgets.parts import Part, label
from annotator.gui.widgets.table import TableView
from annotator.project import merging, packets
from annotator.project.handle import Project
from annotator.project.receipts import Receipt

if TYPE_CHECKING:
    from annotator.gui.window import Window

_MERGE = "Merge"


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
    parts: list[Part] = [label(summary, "strong")]
    if sound:
        table = TableView("What the files hold")
        table.show_table(_table(sound), stretch=1)
        parts.append((table, 3))
    if remarks := _remarks(receipts):
        lines = Lines("Worth a look")
        lines.show_lines(remarks)
        parts.append((lines, 2))
    dialog = Dialog(parent, "Receive", (110, min(12 + 2 * (len(sound) + len(remarks)), 32)))
    dialog.fill(*parts, primary=_MERGE if changes else "", on_accept=accept)
    dialog.ask()


def _table(receipts: Sequence[Receipt]) -> Table:
    rows = tuple((r.person, r.news or "Nothing", r.known, r.stale, r.forked) for r in receipts)
    return Table("Received", ("Person", "New", "Already there", "Stale", "Two versions"), rows)


def _remarks(receipts: Sequence[Receipt]) -> list[tuple[str, str, str]]:
    refused = [(f"Refused: {r.refusal}", "warning", "bad") for r in receipts if r.refusal]
    odd = (r for r in receipts if r.remarks)
    return refused + [(f"{r.path.name}: {'; '.join(r.remarks)}.", "flag", "warn") for r in odd]


def merged_instead(window: Window, path: Path) -> bool:
    """Keeps a volunteer from ending up with two working files. False if `path` is to be opened."""
    if not (working := packets.working_file(path, preferences.recent())):
        return False
    question = (
        f"You already work on this project in {working.name}.\n\n"
        f"Merge {path.name} into it? You keep all your work and get whatever is new."
    )
    choice = messages.choose(window, question, _MERGE, "Open it separately", harmless=True)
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
