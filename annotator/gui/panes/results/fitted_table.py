"""A table whose columns share the width that it has."""

from PySide6.QtGui import QFont, QFontMetrics, QResizeEvent

from annotator.domain.tables import Table
from annotator.gui.widgets.table import TableView

_HEADER_PADDING = 20
_CELL_PADDING = 12


class FittedTable(TableView):
    """Qt keeps room for a sort arrow in every column, which pushes the last ones out of view."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._needs: list[int] = []
        self.horizontalHeader().sortIndicatorChanged.connect(self._fit)

    def show_table(self, table: Table, stretch: int | None = None) -> None:
        super().show_table(table)
        bold = QFont(self.font())
        bold.setBold(True)
        self._needs = [
            max(
                QFontMetrics(bold).horizontalAdvance(title) + _HEADER_PADDING,
                self.sizeHintForColumn(column) + _CELL_PADDING,
            )
            for column, title in enumerate(table.columns)
        ]
        self._fit()

    def _fit(self) -> None:
        arrow, sorted_by = (
            self.fontMetrics().height(),
            self.horizontalHeader().sortIndicatorSection(),
        )
        needs = [need + arrow * (column == sorted_by) for column, need in enumerate(self._needs)]
        spare = max(self.viewport().width() - sum(needs), 0)
        for column, need in enumerate(needs):
            self.setColumnWidth(column, need + spare * need // sum(needs))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
