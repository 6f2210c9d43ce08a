"""Checking, salvaging and restoring a file, and what to do with work that cannot be saved."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication

from annotator.domain.errors import AnnotatorError, Cancelled, StorageError
from annotator.domain.folders import SUFFIX
from annotator.domain.interface import N_, _, ngettext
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

_SALVAGE, _RESTORE, _ANOTHER = N_("Salvage…"), N_("Restore a backup…"), N_("Check another file…")
_ELSEWHERE, _TEXT = N_("Save elsewhere…"), ".txt"
_ask = partial(messages.choose, icon=messages.TROUBLE)


def check_file(window: Window, path: Path | None = None) -> None:
    """Checks the open file, or asks for one."""
    if window.session and not path:
        window.session.sealing.emit()
        window.session.saver.flush()
        path = window.session.project.path
    if not (path := path or _pick(window)):
        return
    report = jobs.wait_for(_("Checking"), partial(checking.check, path))
    if report.faults:
        _offer_repair(window, path, report)
        return
    again = messages.choose(
        window, report.verdict, _(_ANOTHER), cancel=_("Close"), icon=messages.NEWS
    )
    if again and (other := _pick(window)):
        check_file(window, other)


def _pick(window: Window) -> Path | None:
    return file_dialogs.pick_one(window, _("Check a project or a packet"), file_dialogs.PROJECTS)


def would_not_open(window: Window, path: Path, error: AnnotatorError) -> None:
    """Offers a way on if there is one, and otherwise raises the error."""
    if checking.is_damage(path, error):
        check_file(window, path)
    elif not os.path.lexists(path) and backups.of_file(path):
        text = _(
            "{error} If it is on a drive, connect that. This computer also has a backup of it.",
            error=error,
        )
        if _ask(window, text, _(_RESTORE), cancel=_("Close")):
            restore_backup(window, path)
    else:
        raise error


def _offer_repair(window: Window, path: Path, report: checking.CheckReport) -> None:
    advice = _("Salvage copies all that can still be read into a new file.")
    choices = [_(_SALVAGE)]
    if newest := backups.closest(path, backups.of_file(path))[:1]:
        advice += " " + _("It fills gaps from the backup of {when}.", when=newest[0].when)
        choices.append(_(_RESTORE))
    advice += " " + _("The damaged file stays as it is.")
    choice = _ask(window, "\n\n".join((report.verdict, "\n".join(report.faults), advice)), *choices)
    if choice == _(_RESTORE):
        restore_backup(window, path)
    elif choice and (
        target := _new_file(window, _("Salvage into a new file"), path, _("salvaged"))
    ):
        outcome = jobs.wait_for(_("Salvaging"), partial(salvaging.salvage, path, target))
        _go_on_in(window, target)
        lines = outcome.lines
        more = ngettext("{n} more", "{n} more", len(lines) - 11)
        shown = lines if len(lines) <= 12 else [*lines[:11], f"… {more}"]
        where = _("You now work in {target}.", target=target.name)
        messages.inform(window, "\n".join((where, "", *shown)))


def _new_file(window: Window, title: str, path: Path, mark: str) -> Path | None:
    kinds = {SUFFIX: _("MultiLing project or packet")}
    return file_dialogs.pick_target(window, title, f"{path.stem} ({mark})", kinds)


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
        raise AnnotatorError(_("This computer has no backup of {name} yet.", name=path.name))
    view, restored = TableView(_("Backups")), list[Path]()
    view.setSelectionMode(TableView.SelectionMode.SingleSelection)
    view.show_table(backups.table(path, found), stretch=2)
    view.setColumnWidth(1, view.columnWidth(1) + 2 * view.fontMetrics().height())
    view.select_row(0)

    def restore() -> None:
        backup = found[view.current_row() or 0]
        if not (target := _new_file(window, _("Restore into a new file"), path, _("restored"))):
            raise Cancelled
        jobs.wait_for(_("Restoring"), partial(restoring.restore, backup, target))
        restored.append(target)

    dialog = Dialog(window, _("Restore a backup"), (64, 22))
    advice = _(
        "The backup becomes a new file, which then opens. {name} stays as it is.", name=path.name
    )
    dialog.fill(label(advice, wrap=True), (view, 1), primary=_("Restore…"), on_accept=restore)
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
        window.status.tell(_("You now work in {target}.", target=target))
    else:
        window.status.tell(_("A copy is in {target}.", target=target))


def _save_copy(window: Window, session: Session) -> Path | None:
    """The file that now holds the work: a project, or plain text if no project can be made."""
    if not (target := _new_file(window, _("Save a copy"), session.project.path, _("copy"))):
        return None
    session.sealing.emit()
    session.saver.flush()
    job = partial(unsaved_edits.save_copy, session.project, session.saver.everything, target)
    try:
        backup, notice = jobs.wait_for(_("Saving a copy"), job)
    except StorageError as error:
        if not session.saver.waiting:
            raise
        return _save_text(window, session, error)
    if backup:
        notice = _(
            "{name} cannot be read, so {copy} was made from the backup of {when} and all "
            "your answers since you opened the file. {notice}",
            name=session.project.path.name,
            copy=target.name,
            when=backup.when,
            notice=notice,
        )
    if notice:
        messages.inform(window, notice.strip())
    return target


def _save_text(window: Window, session: Session, error: StorageError) -> Path | None:
    text = _(
        "No copy of the project could be made. {error}\n\nWhat you typed can still be kept.",
        error=error,
    )
    choice = _ask(window, text, _("Save it as text…"), _("Copy it"))
    words = unsaved_edits.as_text(session.saver.waiting)
    if choice == _("Copy it"):
        QApplication.clipboard().setText(words)
        window.status.tell(_("What you typed is on the clipboard."))
    elif choice:
        stem = f"{session.project.path.stem} ({_('unsaved work')})"
        if target := file_dialogs.pick_target(
            window, _("Save as text"), stem, {_TEXT: _("Plain text")}
        ):
            write_file(target, words.encode(), overwrite=True)
            return target
    return None


def may_close(window: Window) -> bool:
    """Asked when work could not be saved. Returns whether to close all the same."""
    while (session := window.session) and not session.saver.flush():
        saver = session.saver
        if saver.rescued:
            close = _("Close anyway")
            fate = _("It is kept on this computer, and is saved when you next open the file here.")
        else:
            close, fate = _("Close and lose it"), _("If you close now, it is lost.")
        text = _(
            "Your latest work is not saved. {problem}\n\n{fate}", problem=saver.problem, fate=fate
        )
        choice = _ask(window, text, _(_ELSEWHERE), close, cancel=_("Keep working"))
        if choice != _(_ELSEWHERE):
            return choice == close
        with messages.explained():
            if target := _save_copy(window, session):
                if target.suffix != _TEXT:
                    preferences.add_recent(target)
                return True
    return True
