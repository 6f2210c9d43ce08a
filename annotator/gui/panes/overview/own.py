"""A volunteer's own progress, and where they stand with the organizer."""

import datetime
from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QStyle, QWidget

from annotator.domain.bodies import Kind
from annotator.domain.interface import _, ngettext
from annotator.domain.languages import language_name
from annotator.domain.tasks.registry import TASK_TYPES
from annotator.domain.wording import day
from annotator.gui.pane_list import pane_for
from annotator.gui.panes.overview.parts import OverviewTab, card, meter
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.notices import Banner
from annotator.gui.widgets.parts import button, column, label, panel, scrolling
from annotator.gui.workbench.versions import local_time
from annotator.project.campaign.own_work import Standing
from annotator.project.campaign.tallies import Tallies
from annotator.project.translation.proofreading import RowText


def time_left(hours: float) -> str:
    if hours < 1.5:
        minutes = max(round(hours * 12) * 5, 5)
        return ngettext("About {n} minute", "About {n} minutes", minutes) if hours else _("None")
    return ngettext("About {n} hour", "About {n} hours", round(hours))


def days_left(deadline: datetime.date) -> str:
    days = (deadline - datetime.date.today()).days
    if days < 0:
        return ngettext("{n} day ago", "{n} days ago", -days)
    return ngettext("in {n} day", "in {n} days", days) if days else _("today")


class OwnProgressTab(OverviewTab):
    def __init__(self, session: Session, send_back: Callable[[], object]) -> None:
        super().__init__()
        self._session, self._sending = session, (_("Send back…"), send_back)
        self._left = 0
        self._next, self._returned, self._warned = Banner(), Banner(), Banner()
        self._grid, self._facts = QWidget(), QWidget()
        self._cards = column(self._grid, self._facts, ..., spacing=10)
        banners = self._returned, self._warned, self._next
        self.fill(column(*banners, (scrolling(panel(self._cards)), 1), spacing=10))

    def _swap(self, old: QWidget, grid: QGridLayout) -> QWidget:
        grid.setColumnStretch(1, 1)
        self._cards.replaceWidget(old, new := card(grid))
        old.hide()
        old.deleteLater()
        return new

    def show_progress(self, progress: dict[str, Tallies]) -> None:
        grid, self._left = QGridLayout(), 0
        rows = [(k, code, own[k]) for k in TASK_TYPES for code, own in progress.items() if k in own]
        for line, (kind, code, tally) in enumerate(rows):
            self._left += tally.left
            name = f"{_(TASK_TYPES[kind].stage)} · {language_name(code)}"
            go = partial(self._session.go, Place(pane_for(kind).id, code))
            opener = button(_("Continue") if tally.left else _("Look again"), go)
            opener.setAccessibleName(_("Open {name}", name=name))
            text = _("{n} of {total} done", n=tally.done, total=tally.total)
            grid.addWidget(label(name, "strong"), line, 0)
            grid.addLayout(meter(tally, name, text), line, 1)
            grid.addWidget(opener, line, 2)
        self._grid = self._swap(self._grid, grid)
        self.explain(
            not rows,
            _("There is nothing for you to do now"),
            _(
                "Whatever you did earlier is kept in this file. Send it back if you have not yet. "
                "When a newer packet comes, drop it on this window."
            ),
            self._sending,
        )

    def show_standing(self, standing: Standing) -> None:
        settings, grid, due = self._session.settings, QGridLayout(), self._session.settings.deadline
        unsent = ngettext("{n} answer", "{n} answers", standing.unsent)
        facts = {
            _("Work left"): time_left(standing.hours_left),
            _("Deadline"): f"{day(due)} · {days_left(due)}" if due else "",
            _("Not sent yet"): unsent if standing.unsent else _("Nothing"),
            _("Last sent back"): local_time(standing.last_sent)
            if standing.last_sent
            else _("Never"),
            _("The organizer"): settings.contact,
        }
        for line, (name, fact) in enumerate(each for each in facts.items() if each[1]):
            shown = label(fact, wrap=True)
            shown.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            shown.setAlignment(QStyle.visualAlignment(self.layoutDirection(), shown.alignment()))
            grid.addWidget(label(name, "muted"), line, 0)
            grid.addWidget(shown, line, 1)
        self._facts = self._swap(self._facts, grid)
        if self._left:
            text = _("Your work is saved as you go. You can send it back at any time and carry on.")
        elif standing.unsent or not standing.last_sent:
            text = _("You have finished everything. Thank you! Send it back to the organizer.")
        else:
            text = _("You have finished everything, and sent it back. Thank you!")
        self._next.say(text, *[self._sending] * bool(standing.unsent), role="info")

    def _translating(self, language: str, *row: str) -> Callable[[], None]:
        return partial(self._session.go, Place(pane_for(Kind.TRANSLATION).id, language, "", *row))

    def show_returned(self, returned: Counter[str]) -> None:
        text = ngettext(
            "The reviewer has returned {n} row to you.",
            "The reviewer has returned {n} rows to you.",
            returned.total(),
        )
        go = self._translating(min(returned, default=""))
        self._returned.say(text if returned else "", (_("Go to Translate"), go))

    def show_warned(self, warned: list[tuple[str, RowText]]) -> None:
        self._warned.say("")
        for language, row in warned[:1]:
            text = ngettext(
                "{n} row has a warning that is neither mended nor accepted.",
                "{n} rows have warnings that are neither mended nor accepted.",
                len(warned),
            )
            go = self._translating(language, row.document_id, row.id)
            self._warned.say(text, (_("Show the warning"), go))
