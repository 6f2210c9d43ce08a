"""What the Overview's tabs share."""

from PySide6.QtWidgets import QGridLayout, QLayout, QProgressBar, QStackedLayout, QWidget

from annotator.domain.work import Slot
from annotator.gui.pane_list import pane_for
from annotator.gui.session.session import Place
from annotator.gui.widgets.notices import Empty, Offer
from annotator.gui.widgets.parts import column, label, panel
from annotator.project.campaign.tallies import Tally


def place_of(slot: Slot) -> Place:
    return Place(pane_for(slot.kind).id, slot.language, slot.topic_id, slot.subject, slot.id)


def meter(tally: Tally, name: str, text: str = "") -> QLayout:
    """A bar under its figure, so that nothing is told by the bar alone."""
    bar = QProgressBar(textVisible=False, maximum=max(tally.total, 1))
    bar.setAccessibleName(name)
    bar.setValue(tally.done)
    bar.setMinimumWidth(1)
    return column(label(text or str(tally), "" if tally.left else "good"), bar, spacing=3)


def card(grid: QGridLayout) -> QWidget:
    grid.setContentsMargins(14, 10, 14, 14)
    grid.setHorizontalSpacing(22)
    grid.setVerticalSpacing(7)
    grid.setRowStretch(grid.rowCount(), 1)
    return panel(grid, "card")


class OverviewTab(QWidget):
    """Shows its content or, while there is none, what will appear and why."""

    def fill(self, content: QLayout) -> None:
        content.setContentsMargins(0, 10, 0, 0)
        self._empty = Empty()
        self._empty.say("", "Reading…")
        self._pages = QStackedLayout(self)
        self._pages.addWidget(self._empty)
        self._pages.addWidget(panel(content))

    def explain(self, is_empty: bool, title: str, advice: str, offer: Offer | None = None) -> None:
        self._empty.say(title, advice, offer)
        self._pages.setCurrentIndex(0 if is_empty else 1)
