"""The whole document as rows that wrap and grow. Only the rows in view are measured."""

from collections.abc import Callable, Container, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from annotator.domain.interface import _
from annotator.domain.languages import language_name
from annotator.gui.panes.translate import cells
from annotator.gui.platform import theme
from annotator.gui.widgets.table import Index
from annotator.gui.widgets.text import TextView
from annotator.project.translation.translation import Row

STATE, SOURCE, TARGET = range(3)
_ROOT = QModelIndex()


class _Model(QAbstractTableModel):
    rows: Sequence[Row] = ()
    languages = ("", "")
    look: Callable[[int], tuple[str, str, str]]  # of a row's state, by its number

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 3

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        row = self.rows[index.row()]
        state = _("Row {n}: {state}", n=index.row() + 1, state=self.look(index.row())[0])
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return (state, row.source, row.text)[index.column()]
        return state if role == Qt.ItemDataRole.ToolTipRole and index.column() == STATE else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role == Qt.ItemDataRole.DisplayRole and orientation is Qt.Orientation.Horizontal:
            return language_name(self.languages[section - 1]) if section else ""
        return None


class _Painter(QStyledItemDelegate):
    def __init__(self, grid: "RowGrid") -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        grid, cell, number, column = self._grid, option.rect, index.row(), index.column()
        row = grid.content.rows[number]
        painter.save()
        painter.setClipRect(cell)
        if number == grid.at:
            painter.fillRect(cell, theme.colour("accent_tint"))
        if column == STATE:
            cells.paint_state(
                painter, cell, grid.content.look(number), number in grid.warned, grid.icon_size
            )
        elif number != grid.at:
            text = row.source if column == SOURCE else row.text
            cells.paint_text(
                painter, cell, text, grid.content.languages[column - 1], grid.editor.font()
            )
        # A firm line ends a paragraph, and a dotted one a sentence within it.
        pen = painter.pen()
        pen.setColor(theme.colour("faint" if row.ends_paragraph else "line"))
        pen.setStyle(Qt.PenStyle.SolidLine if row.ends_paragraph else Qt.PenStyle.DotLine)
        painter.setPen(pen)
        painter.drawLine(cell.bottomLeft(), cell.bottomRight())
        painter.restore()


class RowGrid(QTableView):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__(showGrid=False)
        self.setAccessibleName(_("Rows"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.at = -1
        self.warned: Container[int] = ()
        self.icon_size = 16
        self._measured: set[int] = set()
        self._measuring = self._clicking = False
        self.content = _Model(self)
        self.source, self.editor = TextView(_("Source")), cells.RowEditor(_("Translation"))
        self.source.setObjectName("source")
        self.source.spaced = self.editor.spaced = False
        self.setModel(self.content)
        self.setItemDelegate(_Painter(self))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        # Qt's own least width follows the font's widest letter, and can push the last column out.
        self.horizontalHeader().setMinimumSectionSize(1)
        for view in (self.source, self.editor):
            view.setParent(self.viewport())
            cells.fit_cell(view)
            view.document().documentLayout().documentSizeChanged.connect(self._place)

    def show_rows(self, rows: Sequence[Row], source_language: str, language: str) -> None:
        """The list stays the caller's, who calls `row_changed` after changing it."""
        self.content.beginResetModel()
        self.content.rows, self.content.languages, self.at = rows, (source_language, language), -1
        self.content.endResetModel()
        self.editor.ensurePolished()
        self.icon_size = self.fontMetrics().height()
        self.verticalHeader().setDefaultSectionSize(self.editor.fontMetrics().height() * 3)
        self.verticalScrollBar().setSingleStep(self.icon_size)
        self._size_columns()

    def show_only(self, shown: Container[int] | None) -> None:
        for number in range(len(self.content.rows)):
            self.setRowHidden(number, shown is not None and number not in shown)
        self._measure()

    def open_row(self, number: int) -> None:
        left, self.at = self.at, number
        row, (source_language, language) = self.content.rows[number], self.content.languages
        self.setRowHidden(number, False)
        self.source.set_text(row.source, source_language)
        if left != number or self.editor.text() != row.text:
            self.editor.set_text(row.text, language)
            self.editor.move_to_end()
        self.row_changed(left)
        self._place()
        if not self._clicking:
            self.reveal()

    def reveal(self, neighbours: bool = True) -> None:
        """Keeps the current row in view with some of its neighbours."""
        for _time in range(2):  # rows that come into view get their true heights, and move this one
            self.updateGeometries()
            top, height = self.rowViewportPosition(self.at), self.rowHeight(self.at)
            room, bar = self.viewport().height(), self.verticalScrollBar()
            context = min(max((room - height) // 2, 0), room // 4) * neighbours
            if top < context or (neighbours and top + height > room - context):
                bar.setValue(bar.value() + top - context)
            elif top + height > room:
                bar.setValue(bar.value() + min(top + height - room, top))
            self._measure()

    def row_changed(self, number: int) -> None:
        self._measured.discard(number)
        self._measure()
        self.viewport().update()

    def _size_columns(self) -> None:
        state = 2 * self.icon_size + 8
        half = (self.viewport().width() - state) // 2
        for column, width in enumerate((state, half, half)):
            self.setColumnWidth(column, width)
        self._measured.clear()
        self._measure()

    def _measure(self) -> None:
        if self._measuring:
            return
        self._measuring = True
        number, rows = max(self.rowAt(0), 0), self.content.rows
        while number < len(rows) and self.rowViewportPosition(number) < self.viewport().height():
            if number not in self._measured and number != self.at and not self.isRowHidden(number):
                self._measured.add(number)
                self.setRowHeight(number, self._height(rows[number]))
            number += 1
        self._measuring = False
        self._place()

    def _height(self, row: Row) -> int:
        sides = zip((row.source, row.text), self.content.languages, strict=True)
        font, width = self.editor.font(), self.columnWidth(SOURCE)
        return max(cells.laid_out(text, language, font, width)[1] for text, language in sides)

    def _place(self) -> None:
        """Lays the source and the editor over the current row, which grows to fit them."""
        views = {SOURCE: self.source, TARGET: self.editor}
        for view in views.values():
            view.setVisible(self.at >= 0 or view.hasFocus())
        if self.at < 0 or self._measuring:
            return
        needed = max(round(view.document().size().height()) for view in views.values()) + 4
        self._measuring = True
        # A row taller than the view scrolls within itself, so that the cursor stays in sight.
        height = min(needed, max(self.viewport().height(), self.icon_size * 3))
        grown = height > self.rowHeight(self.at)
        self.setRowHeight(self.at, height)
        for column, view in views.items():
            view.setGeometry(
                self.visualRect(self.content.index(self.at, column)).adjusted(0, 0, 0, -1)
            )
        self._measuring = False
        if (
            grown
            and self.editor.hasFocus()
            and self.editor.geometry().bottom() > self.viewport().height()
        ):
            self.reveal()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._measure()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()
        if self.at >= 0:
            self.reveal(neighbours=event.size().width() != event.oldSize().width())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The row stays under the pointer, and the cursor goes where it points."""
        point = event.position().toPoint()
        if (number := self.rowAt(point.y())) < 0:
            return
        top, self._clicking = self.rowViewportPosition(number), True
        self.picked.emit(number)
        self._clicking, bar = False, self.verticalScrollBar()
        bar.setValue(bar.value() + self.rowViewportPosition(number) - top)
        for view in (self.source, self.editor):
            if view.geometry().contains(point):
                view.setTextCursor(view.cursorForPosition(point - view.pos()))
