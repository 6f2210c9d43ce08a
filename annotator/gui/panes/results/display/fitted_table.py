"""A table whose columns share the width that it has, and that never shows part of a number."""

from dataclasses import replace

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from annotator.domain.tables import Table
from annotator.gui.widgets.table import Index, TableView

_PADDING = 20
_MOST_COLUMNS_WITH_PLAIN_TITLES = 5


class _WholeNumbers(QStyledItemDelegate):
    """At the edge of a table that scrolls, 58 would read as 5."""

    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self._view = view

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        cell = self._view.visualRect(index)
        cut = cell.left() < 0 or cell.right() >= self._view.viewport().width()
        if cut and option.text.lstrip("<-")[:1].isdigit():
            option.text = "…"


class FittedTable(TableView):
    """Qt keeps room for a sort arrow in every column, which pushes the last ones out of view."""

    measured = Signal()

    def __init__(self, name: str) -> None:
        self._needs: list[int] = []
        self._given = self._shown = Table("", (), ())
        super().__init__(name)
        self.setItemDelegate(_WholeNumbers(self))
        self.horizontalHeader().setResizeContentsPrecision(1)  # `_measure` does that work
        self.horizontalHeader().setMinimumSectionSize(_PADDING)
        self.horizontalHeader().sortIndicatorChanged.connect(self._fit)
        self.horizontalScrollBar().valueChanged.connect(lambda: self.viewport().update())

    @property
    def table(self) -> Table:
        """What is copied and exported: the table that was given, as it is sorted now."""
        return replace(self._given, rows=tuple(self._given.rows[n] for n in self._model.order))

    @property
    def wanted_width(self) -> int:
        return (
            sum(self._needs) + self.verticalScrollBar().sizeHint().width() + 2 * self.frameWidth()
        )

    def show_table(
        self, table: Table, stretch: int | None = None, named: Table | None = None
    ) -> None:
        """`named` is the same table with people's names. It is shown, but never exported."""
        titles = table.columns
        if len(titles) > _MOST_COLUMNS_WITH_PLAIN_TITLES:
            titles = tuple("\n".join(title.rsplit(" ", 1)) for title in titles)
        self._given, self._shown = table, replace(named or table, columns=titles)
        super().show_table(self._shown)
        self._measure()

    def _measure(self) -> None:
        table, bold = self._shown, QFont(self.font())
        bold.setBold(True)
        heading, body = QFontMetrics(bold), self.fontMetrics()
        self._needs = [
            _PADDING
            + max(
                [
                    heading.size(0, title).width(),
                    *map(body.horizontalAdvance, {table.shown(row[n]) for row in table.rows}),
                ]
            )
            for n, title in enumerate(table.columns)
        ]
        self.verticalHeader().setDefaultSectionSize(round(body.height() * 1.6))
        self._fit()
        self.measured.emit()

    def _fit(self) -> None:
        arrow = self.fontMetrics().height()
        sorted_by = self.horizontalHeader().sortIndicatorSection()
        needs = [need + arrow * (column == sorted_by) for column, need in enumerate(self._needs)]
        spare = max(self.viewport().width() - sum(needs), 0)
        for column, need in enumerate(needs):
            self.setColumnWidth(column, need + spare * need // sum(needs))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if self._needs and event.type() is QEvent.Type.FontChange:
            self._measure()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
