"""Checking, salvaging and restoring a file, and what to do with work that cannot be saved."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from annotator.domain.errors import AnnotatorError, Cancelled, StorageError
from annotator.domain.folders import SUFFIX
from annotator.formats.files.output import write_file
from annotator.gui.platform import file_dialogs, messages, preferences
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import label
from annotator.gui.widgets.table import TableView
from annotator.project.records import backups
from annotator.project.recovery import checking, restoring, salvaging, unsaved_edits

if TYPE_CHECKING:
    from annotator.gui.window import Window

_PROJECT = {SUFFIX: "MultiLing project or packet"}
_SALVAGE, _RESTORE, _ANOTHER = "Salvage…", "Restore a backup…", "Check another file…"
_ELSEWHERE, _TEXT = "Save elsewhere…", ".txt"
_ask = partial(messages.choose, icon=messages.TROUBLE)


def check_file(window: Window, path: Path | None = None) -> None:
    """Checks the open file, or asks for one."""
    if window.session and not path:
        window.session.sealing.emit()
        window.session.saver.flush()
        path = window.session.project.path
    if not (path := path or _pick(window)):
        return
    report = jobs.wait_for("Checking", partial(checking.check, path))
    if report.faults:
        _offer_repair(window, path, report)
        return
    again = messages.choose(window, report.verdict, _ANOTHER, cancel="Close", icon=messages.NEWS)
    if again and (other := _pick(window)):
        check_file(window, other)


def _pick(window: Window) -> Path | None:
    return file_dialogs.pick_one(window, "Check a project or a packet", file_dialogs.PROJECTS)


def would_not_open(window: Window, path: Path, error: AnnotatorError) -> None:
    """Offers a way on if there is one, and otherwise raises the error."""
    if checking.is_damage(path, error):
        check_file(window, path)
    elif not os.path.lexists(path) and backups.of_file(path):
        text = f"{error} If it is on a drive, connect that. This computer also has a backup of it."
        if _ask(window, text, _RESTORE, cancel="Close"):
            restore_backup(window, path)
    else:
        raise error


def _offer_repair(window: Window, path: Path, report: checking.CheckReport) -> None:
    advice = "Salvage copies all that can still be read into a new file"
    choices = [_SALVAGE]
    if newest := backups.closest(path, backups.of_file(path))[:1]:
        advice += f", and fills gaps from the backup of {newest[0].when}"
        choices.append(_RESTORE)
    text = "\n\n".join((report.verdict, "\n".join(report.faults), f"{advice}."))
    choice = _ask(window, f"{text} The damaged file stays as it is.", *choices)
    if choice == _RESTORE:
        restore_backup(window, path)
    elif choice and (target := _new_file(window, "Salvage into a new file", path, "salvaged")):
        outcome = jobs.wait_for("Salvaging", partial(salvaging.salvage, path, target))
        _go_on_in(window, target)
        lines = outcome.lines
        shown = lines if len(lines) <= 12 else [*lines[:11], f"And {len(lines) - 11} more."]
        messages.inform(window, "\n".join((f"You now work in {target.name}.\n", *shown)))


def _new_file(window: Window, title: str, path: Path, mark: str) -> Path | None:
    return file_dialogs.pick_target(window, title, f"{path.stem} ({mark})", _PROJECT)


def _go_on_in(window: Window, target: Path) -> None:
    """Unsaved work that is kept on this computer is offered again in the new file."""
    if session := window.session:
        session.sealing.emit()
        if not (session.saver.flush() or session.saver.rescued or may_close(window)):
            return
    window.open(target, successor=True)


def restore_backup(window: Window, path: Path | None = None) -> None:
    if not (path := path or (window.session and window.session.project.path) or _pick(window)):
        return
    if not (found := backups.of_file(path)):
        raise AnnotatorError(f"This computer has no backup of {path.name} yet.")
    view, restored = TableView("Backups"), list[Path]()
    view.setSelectionMode(TableView.SelectionMode.SingleSelection)
    view.show_table(backups.table(path, found), stretch=2)
    view.setColumnWidth(1, view.columnWidth(1) + 2 * view.fontMetrics().height())
    view.select_row(0)

    def restore() -> None:
        backup = found[view.current_row() or 0]
        if not (target := _new_file(window, "Restore into a new file", path, "restored")):
            raise Cancelled
        jobs.wait_for("Restoring", partial(restoring.restore, backup, target))
        restored.append(target)

    dialog = Dialog(window, "Restore a backup", (64, 22))
    advice = f"The backup becomes a new file, which then opens. {path.name} stays as it is."
    dialog.fill(label(advice, wrap=True), (view, 1), primary="Restore…", on_accept=restore)
    view.doubleClicked.connect(dialog.accept)
    if dialog.ask():
        _go_on_in(window, restored[0])


def save_elsewhere(window: Window) -> None:
    """Saves a copy, and goes on in it if saving was failing."""
    session = window.session
    if not (session and (target := _save_copy(window, session))):
        return
    if target.suffix != _TEXT and (session.saver.problem or session.missing):
        window.open(target, successor=True)
        window.status.tell(f"You now work in {target}.")
    else:
        window.status.tell(f"A copy is in {target}.")


def _save_copy(window: Window, session: Session) -> Path | None:
    """The file that now holds the work: a project, or plain text if no project can be made."""
    if not (target := _new_file(window, "Save a copy", session.project.path, "copy")):
        return None
    session.sealing.emit()
    session.saver.flush()
    job = partial(unsaved_edits.save_copy, session.project, session.saver.everything, target)
    try:
        backup, notice = jobs.wait_for("Saving a copy", job)
    except StorageError as error:
        if not session.saver.waiting:
            raise
        return _save_text(window, session, error)
    if backup:
        notice = (
            f"{session.project.path.name} cannot be read, so {target.name} was made from the "
            f"backup of {backup.when} and all your answers since you opened the file. {notice}"
        )
    if notice:
        messages.inform(window, notice.strip())
    return target


def _save_text(window: Window, session: Session, error: StorageError) -> Path | None:
    text = f"No copy of the project could be made. {error}\n\nWhat you typed can still be kept."
    choice = _ask(window, text, "Save it as text…", "Copy it")
    words = unsaved_edits.as_text(session.saver.waiting)
    if choice == "Copy it":
        QApplication.clipboard().setText(words)
        window.status.tell("What you typed is on the clipboard.")
    elif choice:
        stem = f"{session.project.path.stem} (unsaved work)"
        if target := file_dialogs.pick_target(window, "Save as text", stem, {_TEXT: "Plain text"}):
            write_file(target, words.encode(), overwrite=True)
            return target
    return None


def may_close(window: Window) -> bool:
    """Asked when work could not be saved. Returns whether to close all the same."""
    while (session := window.session) and not session.saver.flush():
        saver = session.saver
        if saver.rescued:
            close = "Close anyway"
            fate = "It is kept on this computer, and is saved when you next open the file here."
        else:
            close, fate = "Close and lose it", "If you close now, it is lost."
        text = f"Your latest work is not saved. {saver.problem}\n\n{fate}"
        choice = _ask(window, text, _ELSEWHERE, close, cancel="Keep working")
        if choice != _ELSEWHERE:
            return choice == close
        with messages.explained():
            if target := _save_copy(window, session):
                if target.suffix != _TEXT:
                    preferences.add_recent(target)
                return True
    return True
