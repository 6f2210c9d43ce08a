"""Minutes per unit of work, the hours that remain, and the price of a larger campaign."""

from PySide6.QtWidgets import QSpinBox

from annotator.domain.wording import listed
from annotator.gui.panes.overview.parts import OverviewTab
from annotator.gui.widgets.parts import column, label, row
from annotator.gui.widgets.table import TableView
from annotator.project.campaign.effort import Effort


def _hours(hours: float) -> str:
    return f"{hours:,.1f} hours" if hours < 10 else f"{hours:,.0f} hours"


class EffortTab(OverviewTab):
    def __init__(self) -> None:
        super().__init__()
        self._effort = Effort([], 0)
        self._left, self._price = label(role="heading"), label(role="strong")
        self._cautions, self._note = label(role="warn", wrap=True), label(role="muted", wrap=True)
        self._topics = QSpinBox(minimum=1, maximum=999, value=10)
        self._topics.setAccessibleName("Topics to price")
        self._topics.valueChanged.connect(self._show_price)
        self._table = TableView("Effort")
        price = row(label("At this pace,"), self._topics, label("topics take"), self._price, ...)
        self.fill(column(self._left, price, self._cautions, (self._table, 1), self._note))

    def show_effort(self, effort: Effort) -> None:
        self._effort, table = effort, effort.table()
        self._left.setText(f"About {_hours(effort.hours_left)} of work remain")
        cautions = {
            "Only a rough guess, since little has been timed": effort.thinly_timed,
            "Not in these hours, since nobody has been timed yet": effort.untimed,
        }
        said = [f"{caution}: {listed(stages)}." for caution, stages in cautions.items() if stages]
        self._cautions.setText("\n".join(said))
        self._cautions.setVisible(bool(said))
        self._table.show_table(table)
        self._note.setText(table.note)
        self._show_price()
        self.explain(
            not effort.is_timed,
            "No work has been timed yet",
            "The app counts active time on every task; imported work has none. Run two topics as "
            "a mini-pilot, and this page will price the whole campaign.",
        )

    def _show_price(self) -> None:
        self._price.setText(f"{_hours(self._effort.hours_for(self._topics.value()))} in all.")
