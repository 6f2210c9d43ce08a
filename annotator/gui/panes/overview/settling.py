"""Work with two versions or a changed source, side by side with what changed."""

from functools import partial

from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from annotator.domain.interface import _
from annotator.domain.work import State
from annotator.gui.panes.overview.parts import OverviewTab
from annotator.gui.platform import icons, messages
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import ask_text
from annotator.gui.widgets.lines import Lines
from annotator.gui.widgets.parts import button, column, label, panel, row, side_by_side
from annotator.gui.widgets.text import TextView
from annotator.gui.workbench.versions import made_by, marked, versions_side_by_side
from annotator.project.campaign import conflicts
from annotator.project.campaign.conflicts import Comparison, Conflict, Version

_MOST_LISTED = 500


class SettleTab(OverviewTab):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._found: list[Conflict] = []
        self._list, self._detail = Lines(_("Work with two versions or a changed source")), QWidget()
        self._holder = column(self._detail)
        self._list.currentRowChanged.connect(messages.guarded(self._show))
        self.fill(column(side_by_side((self._list, 1), (panel(self._holder), 3))))

    def show_conflicts(self, found: list[Conflict]) -> None:
        self._found = found[:_MOST_LISTED]
        lines = []
        for conflict in self._found:
            word, colour = icons.STATES[conflict.slot.state]
            word = _(word)
            lines.append((f"{word}: {conflict.place}", conflict.slot.state.value, colour))
        self._list.show_lines(lines, self._list.currentRow())
        self.explain(
            not found,
            _("Nothing to settle"),
            _(
                "Work appears here when it has two versions, or when its source has changed. "
                "Until it is settled, it does not count."
            ),
        )
        self._show()

    def _show(self) -> None:
        if not self._found:
            return
        conflict = self._found[self._list.currentRow()]
        shown = conflicts.compare(self._session.project, conflict.slot)
        body = self._fork(shown) if shown.answer.state is State.FORKED else self._stale(shown)
        # The old panel may hold the button whose click is being handled.
        self._detail.hide()
        self._detail.deleteLater()
        self._detail = panel(column(label(conflict.place, "strong", wrap=True), (body, 1)))
        self._holder.addWidget(self._detail)

    def _fork(self, shown: Comparison) -> QLayout:
        return versions_side_by_side(shown, partial(self._buttons, shown, _("Keep this one")))

    def _buttons(self, shown: Comparison, keep: str, version: Version) -> list[QPushButton]:
        buttons = [button(keep, partial(self._keep, shown, version))]
        if shown.editable:
            buttons.append(button(_("Edit…"), partial(self._edit, shown, version)))
        return buttons

    def _stale(self, shown: Comparison) -> QLayout:
        before = shown.basis if shown.former_basis is None else shown.former_basis
        was = marked(_("Before"), before, shown.basis, shown.basis_language, "removed")
        now = marked(_("Now"), shown.basis, before, shown.basis_language)
        if shown.former_basis is None:
            was.set_text(_("This file does not hold the earlier text."), "en")
        change = row(
            column(label(_("Before"), "muted"), was),
            column(label(_("Now"), "muted"), now),
            spacing=12,
        )
        version, view = shown.versions[0], TextView(_("The work"))
        view.set_text(version.text, version.language)
        advice = _("What this work depends on has changed. Confirm it, or leave it to be redone.")
        work = column(
            label(made_by(version), "muted", wrap=True),
            (view, 1),
            row(*self._buttons(shown, _("It still holds"), version), ...),
        )
        return column(label(advice, "muted", wrap=True), (change, 1), (work, 1))

    def _keep(self, shown: Comparison, version: Version, text: str | None = None) -> None:
        self._session.do(conflicts.settle, shown, version, self._session.person_id, text)
        # Until the list is read again, so that a second click cannot settle it twice.
        self._detail.setEnabled(False)

    def _edit(self, shown: Comparison, version: Version) -> None:
        prompt = _("This text replaces what is there now.")
        text = ask_text(self, _("Edit and keep"), prompt, _("Keep"), version.text, version.language)
        if text:
            self._keep(shown, version, text)
