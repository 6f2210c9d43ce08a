"""A table of values that sorts, copies and exports."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from annotator.domain.interface import N_, _
from annotator.domain.tables import Cell, Table
from annotator.gui.platform import file_dialogs
from annotator.gui.widgets.parts import action, tooltip
from annotator.text.ordering import natural_order

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_KINDS = {".xlsx": N_("Excel workbook"), ".csv": N_("CSV table"), ".tex": N_("LaTeX table")}


def _sort_key(cell: Cell) -> tuple[bool, float, str]:
    return (True, 0, natural_order(cell)) if isinstance(cell, str) else (False, cell or 0, "")


class _Model(QAbstractTableModel):
    table = Table("", (), ())
    order: tuple[int, ...] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.table.columns)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        words = any(isinstance(row[column], str) for row in self.table.rows[:1])
        side = Qt.AlignmentFlag.AlignLeft if words else Qt.AlignmentFlag.AlignRight
        return side | Qt.AlignmentFlag.AlignVCenter

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        cell = self.table.rows[self.order[index.row()]][index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            return self.table.shown(cell)
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return self._alignment(index.column())
        if role == Qt.ItemDataRole.ToolTipRole and isinstance(cell, str) and len(cell) > 30:
            return tooltip(cell)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation is not Qt.Orientation.Horizontal or section >= len(self.table.columns):
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return self._alignment(section)
        return self.table.columns[section] if role == Qt.ItemDataRole.DisplayRole else None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        """Missing values come last either way."""
        self.beginResetModel()
        rows = self.table.rows
        ordered = list(range(len(rows)))
        if 0 <= column < len(self.table.columns):
            descending = order is Qt.SortOrder.DescendingOrder
            ordered.sort(key=lambda n: _sort_key(rows[n][column]), reverse=descending)
            ordered.sort(key=lambda n: rows[n][column] is None)
        self.order = tuple(ordered)
        self.endResetModel()


class TableView(QTableView):
    # Rows are counted as in the table that was given, however the view is sorted.
    picked = Signal(int, int)  # a cell was clicked, or Enter was pressed on it
    moved = Signal()  # the current row changed

    def __init__(self, name: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setAlternatingRowColors(True)
        self.setAccessibleName(name)
        self._model = _Model(self)
        self.setModel(self._model)
        self.verticalHeader().hide()
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setResizeContentsPrecision(40)
        header.setHighlightSections(False)
        self.setSortingEnabled(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        action(self, _("Copy table"), self.copy)
        action(self, _("Export table…"), self.export)
        self.clicked.connect(self._pick)
        self.selectionModel().currentRowChanged.connect(self.moved)

    @property
    def table(self) -> Table:
        """As it is sorted now."""
        table = self._model.table
        rows = tuple(table.rows[n] for n in self._model.order)
        return Table(table.title, table.columns, rows, table.note, table.decimals)

    def show_table(self, table: Table, stretch: int | None = None) -> None:
        """`stretch` is the column that takes the spare room."""
        header = self.horizontalHeader()
        if table.columns != self._model.table.columns:
            header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._model.table = table
        self._model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        self.verticalHeader().setDefaultSectionSize(round(self.fontMetrics().height() * 1.6))
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.resizeColumnsToContents()
        if stretch is not None:
            header.setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)

    def current_row(self) -> int | None:
        index = self.currentIndex()
        return self._model.order[index.row()] if index.isValid() else None

    def selected_rows(self) -> list[int]:
        shown = sorted({index.row() for index in self.selectedIndexes()})
        return [self._model.order[n] for n in shown]

    def select_row(self, row: int) -> None:
        self.selectRow(self._model.order.index(row))

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(self._model.order[index.row()], index.column())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def copy(self) -> None:
        from annotator.formats.tables.spreadsheets import to_clipboard_text

        QApplication.clipboard().setText(to_clipboard_text(self.table))

    def export(self) -> None:
        from annotator.formats.files.output import write_file
        from annotator.formats.tables import spreadsheets

        kinds = {suffix: _(name) for suffix, name in _KINDS.items()}
        if path := file_dialogs.pick_target(self, _("Export table"), self.table.title, kinds):
            write = {
                ".xlsx": lambda table: spreadsheets.to_xlsx([table]),
                ".csv": spreadsheets.to_csv,
                ".tex": spreadsheets.to_latex,
            }[path.suffix.lower()]
            write_file(path, write(self.table), overwrite=True)
