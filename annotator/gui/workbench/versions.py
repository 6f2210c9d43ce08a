"""Earlier versions of a text, and what has changed."""

import datetime
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLayout, QListWidget, QPushButton, QWidget

from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import N_, _
from annotator.domain.tasks.summary import Summary
from annotator.domain.wording import day
from annotator.domain.work import Answer, Revision, Slot, State
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import (
    Choice,
    button,
    column,
    label,
    named,
    panel,
    row,
    side_by_side,
)
from annotator.gui.widgets.text import TextView
from annotator.project.campaign import conflicts
from annotator.project.campaign.conflicts import Comparison, Version
from annotator.project.records import work

LEGEND = N_("Struck-out words were removed; underlined words were added.")


def local_time(time: str) -> str:
    local = datetime.datetime.fromisoformat(time).astimezone()
    return f"{day(local.date())}, {local:%H:%M}"


def show_change(parent: QWidget, old: str | None, new: str, language: str) -> None:
    dialog, view = Dialog(parent, _("What has changed"), (80, 24)), TextView(_("Change"))
    view.set_diff(new if old is None else old, new, language)
    legend = (
        _("This file lacks the earlier text. This is the text now.") if old is None else _(LEGEND)
    )
    dialog.fill(label(legend, "muted", wrap=True), view)
    dialog.ask()


def marked(name: str, text: str, other: str, language: str, style: str = "added") -> TextView:
    """The text, with the words that the other one lacks marked."""
    from annotator.text.diff import word_diff  # slow to load, and rarely needed

    view, diff = TextView(name), word_diff(other, text)
    view.set_pieces(
        ((style * (op == "added"), own) for op, own in diff if op != "removed"), language
    )
    return view


def made_by(version: Version) -> str:
    revision = version.revision
    when = local_time(revision.time) if revision.time else ""
    facts = (version.author, when, "" if revision.submitted else _("not submitted"))
    return ", ".join(filter(None, facts))


def versions_side_by_side(
    shown: Comparison, buttons: Callable[[Version], Sequence[QPushButton]]
) -> QLayout:
    first, second = shown.versions[:2]
    sides = []
    for number, version in enumerate(shown.versions, 1):
        name, other = _("Version {n}", n=number), second if version is first else first
        view = marked(name, version.text, other.text, version.language)
        heading = row(label(name, "strong"), (label(made_by(version), "muted", wrap=True), 1))
        sides.append((column(heading, (view, 1), row(*buttons(version), ...)), 1))
    basis = TextView(_("What it is about"))
    basis.set_text(shown.basis, shown.basis_language)
    advice = _(
        "Keep one of these versions. The other stays in the history. Underlined words are those "
        "that the other lacks."
    )
    return column(label(advice, "muted", wrap=True), (basis, 1), (row(*sides, spacing=12), 2))


def settle_fork(parent: QWidget, session: Session, slot: Slot) -> None:
    """No button is the default, so Enter keeps neither version."""
    session.settle()
    shown = conflicts.compare(session.project, slot)
    if len(shown.versions) < 2:
        session.announce()
        return
    dialog = Dialog(parent, _("Two versions"), (120, 30))

    def keep(version: Version) -> None:
        session.do(conflicts.settle, shown, version, session.person_id)
        dialog.accept()

    def buttons(version: Version) -> list[QPushButton]:
        return [
            button(
                _("Keep version {n}", n=shown.versions.index(version) + 1), partial(keep, version)
            )
        ]

    dialog.fill((versions_side_by_side(shown, buttons), 1))
    dialog.ask()


def _caption(revision: Revision, author: str, answer: Answer) -> str:
    when = local_time(revision.time) if revision.time else _("Imported")
    status = _("submitted") if revision.submitted else _("draft")
    current = _("current") if revision in answer.heads else ""
    return f"{when}\n{', '.join(filter(None, (author, status, current)))}"


def choose_version(parent: QWidget, session: Session, answer: Answer, language: str) -> str | None:
    """The text of the summary or translation to restore, if the user picks one."""
    session.settle()
    answer, history = session.answer(answer.slot), work.history(session.project, answer.slot.id)
    if answer.state is State.FORKED:
        settle_fork(parent, session, answer.slot)
        return None
    if not history:
        raise AnnotatorError(_("There are no earlier versions yet."))
    texts = {revision.id: revision.read(Summary).text for revision, _author in history}
    dialog, view = Dialog(parent, _("Versions"), (110, 28)), TextView(_("Version"))
    versions = named(QListWidget(), _("Versions"))
    versions.addItems([_caption(revision, author, answer) for revision, author in history])
    ways = {"parent": _("What this version changed"), "now": _("What restoring it would change")}
    way = Choice(_("Show"), ways | {"plain": _("Its text alone")})

    def show() -> None:
        revision = history[versions.currentRow()][0]
        before = next((texts[id] for id in revision.parents if id in texts), texts[revision.id])
        old = {"parent": before, "now": texts[answer.head], "plain": texts[revision.id]}
        view.set_diff(old[way.value], texts[revision.id], language)
        dialog.primary.setEnabled(answer.heads != (revision,))

    versions.currentRowChanged.connect(show)
    way.currentIndexChanged.connect(show)
    right = panel(column(way, view, label(_(LEGEND), "muted", wrap=True)))
    dialog.fill((side_by_side((versions, 1), (right, 3)), 1), primary=_("Restore this version"))
    versions.setCurrentRow(0)
    return texts[history[versions.currentRow()][0].id] if dialog.ask() else None
