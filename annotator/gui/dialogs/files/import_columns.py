"""Shows what each column of the tables is taken for, and lets the user say otherwise."""

from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QScrollArea

from annotator.domain.wording import shortened
from annotator.gui.widgets.parts import Choice, ElidedLabel, set_role, tooltip
from annotator.project.importing.names import short_place
from annotator.project.importing.plan import NO_USE, Columns


class _Use(Choice):
    def __init__(self, header: str) -> None:
        super().__init__(f"Column {header}")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(17)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the list must not change what a column is taken for


class ColumnPicker(QScrollArea):
    chosen = Signal(int, str)  # a column's place among those found, and its use

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Columns")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._shown: list[tuple[str, str]] = []
        self._lines: list[tuple[ElidedLabel, _Use]] = []

    def show_columns(self, columns: Columns) -> None:
        if (names := [(it.table, it.header) for it in columns.found]) != self._shown:
            self._shown = names
            self._build(columns)
        offered = {use: shortened(text, 50) for use, text in columns.offered.items()}
        for column, (name, choice) in zip(columns.found, self._lines, strict=True):
            choice.offer(offered, column.use)
            set_role(name, "muted" if column.use == NO_USE else "")
        self.setVisible(bool(names))

    def _build(self, columns: Columns) -> None:
        card, self._lines = QFrame(), []
        card.setProperty("role", "card")
        grid = QGridLayout(card)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(0, 1)
        for table, own in groupby(columns.found, lambda column: column.table):
            heading = ElidedLabel(role="strong")
            heading.setText(f"Columns of {short_place(table)}" if table else "Columns")
            grid.addWidget(heading, grid.rowCount(), 0, 1, 2)
            for column in own:
                name, choice, line = ElidedLabel(), _Use(column.header), grid.rowCount()
                name.setText(column.header)
                choice.setToolTip(tooltip(f"For example: {shortened(column.example, 200)}"))
                choice.activated.connect(partial(self._tell, len(self._lines)))
                grid.addWidget(name, line, 0)
                grid.addWidget(choice, line, 1)
                self._lines.append((name, choice))
        grid.setRowStretch(grid.rowCount(), 1)
        self.setWidget(card)

    def _tell(self, number: int, _: int) -> None:
        self.chosen.emit(number, self._lines[number][1].value)
