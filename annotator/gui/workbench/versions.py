"""Earlier versions of a text, and what has changed."""

import datetime

from PySide6.QtWidgets import QListWidget, QWidget

from annotator.domain.errors import AnnotatorError
from annotator.domain.tasks.summary import Summary
from annotator.domain.work import Answer, Revision
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import Choice, column, label, named, panel, side_by_side
from annotator.gui.widgets.text import TextView
from annotator.project.records import work

LEGEND = "Struck-out words were removed; underlined words were added."


def local_time(time: str) -> str:
    return f"{datetime.datetime.fromisoformat(time).astimezone():%d %b %Y, %H:%M}"


def show_change(parent: QWidget, old: str | None, new: str, language: str) -> None:
    dialog, view = Dialog(parent, "What has changed", (80, 24)), TextView("Change")
    view.set_diff(new if old is None else old, new, language)
    legend = "This file lacks the earlier text. This is the text now." if old is None else LEGEND
    dialog.fill(label(legend, "muted", wrap=True), view)
    dialog.ask()


def _caption(revision: Revision, author: str, answer: Answer) -> str:
    when = local_time(revision.time) if revision.time else "Imported"
    status = "submitted" if revision.submitted else "draft"
    current = "current" if revision in answer.heads else ""
    return f"{when}\n{', '.join(filter(None, (author, status, current)))}"


def choose_version(parent: QWidget, session: Session, answer: Answer, language: str) -> str | None:
    """The text of the summary or translation to restore, if the user picks one."""
    session.settle()
    answer, history = session.answer(answer.slot), work.history(session.project, answer.slot.id)
    if not history:
        raise AnnotatorError("There are no earlier versions yet.")
    texts = {revision.id: revision.read(Summary).text for revision, _ in history}
    dialog, view = Dialog(parent, "Versions", (110, 28)), TextView("Version")
    versions = named(QListWidget(), "Versions")
    versions.addItems([_caption(revision, author, answer) for revision, author in history])
    ways = {"parent": "What this version changed", "now": "What restoring it would change"}
    way = Choice("Show", ways | {"plain": "Its text alone"})

    def show() -> None:
        revision = history[versions.currentRow()][0]
        before = next((texts[id] for id in revision.parents if id in texts), texts[revision.id])
        old = {"parent": before, "now": texts[answer.head], "plain": texts[revision.id]}
        view.set_diff(old[way.value], texts[revision.id], language)
        dialog.primary.setEnabled(answer.heads != (revision,))

    versions.currentRowChanged.connect(show)
    way.currentIndexChanged.connect(show)
    right = panel(column(way, view, label(LEGEND, "muted", wrap=True)))
    dialog.fill((side_by_side((versions, 1), (right, 3)), 1), primary="Restore this version")
    versions.setCurrentRow(0)
    return texts[history[versions.currentRow()][0].id] if dialog.ask() else None
