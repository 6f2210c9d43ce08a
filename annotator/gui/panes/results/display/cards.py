"""A table or a chart in a card, with its explanation and its ways out: copy and export."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from annotator.domain.tables import Table
from annotator.gui.panes.results.display.chart_view import ChartView
from annotator.gui.panes.results.display.fitted_table import FittedTable
from annotator.gui.widgets.parts import ElidedLabel, button, column, label, row
from annotator.project.results.summaries import ResultChart, Results, ResultTable, Selection

Content = Table | ResultChart | str | None
_SIDE = 10
_START = Qt.AlignmentFlag.AlignLeft


def _in_english(text: str) -> str:
    """A name in Arabic at its start would turn the whole sentence round."""
    return text if text[:1].isascii() else f"\u200e{text}"


class ResultCard(QFrame):
    picked = Signal(Selection)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.heading, self.note = ElidedLabel(role="strong"), label(role="muted", wrap=True)

    def _arrange(self, view: FittedTable | ChartView) -> None:
        self._ways_out = [
            button("Copy", view.copy, "quiet"),
            button("Export…", view.export, "quiet"),
        ]
        top = row((self.heading, 1), *self._ways_out, spacing=0)
        self._layout = column(top, (view, 1), self.note, spacing=4)
        self._layout.setContentsMargins(_SIDE, 4, _SIDE, 8)
        self.setLayout(self._layout)

    def _describe(self, title: str, note: str, filled: bool) -> None:
        self.heading.setText(_in_english(title))
        self.note.setText(_in_english(note))
        self.note.setVisible(bool(note))
        for way in self._ways_out:
            way.setEnabled(filled)

    def show_content(self, content: Content, results: Results | None = None) -> None:
        """`results` say who the people are."""
        raise NotImplementedError


class TableCard(ResultCard):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.view = FittedTable(name)
        self.view.setProperty("role", "in_card")
        self.view.picked.connect(self._pick)
        self._table: Table | None = None
        self._arrange(self.view)

    @property
    def wanted_width(self) -> int:
        return self.view.wanted_width + 2 * (_SIDE + self.frameWidth())

    def show_content(self, content: Content, results: Results | None = None) -> None:
        assert not isinstance(content, ResultChart | str)
        table = content or Table("", (), ())
        named = results.with_names(table) if results else table
        if named != self._table:
            self._table = named
            self.view.show_table(table, named=named)
            self._describe(table.title, table.note, bool(table.rows))
            # A table without rows gives its room to the note that says why.
            self.view.setVisible(bool(table.rows))
            self.note.setAlignment(_START if table.rows else Qt.AlignmentFlag.AlignCenter)
            self._layout.setStretchFactor(self.note, int(not table.rows))

    def _pick(self, row: int, column: int) -> None:
        if isinstance(self._table, ResultTable):
            self.picked.emit(self._table.behind(row, column))


class ChartCard(ResultCard):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.view = ChartView(name)
        self.view.picked.connect(self._pick)
        self._content: ResultChart | None = None
        self._arrange(self.view)

    def show_content(self, content: Content, results: Results | None = None) -> None:
        assert not isinstance(content, Table | str)
        self._content = content
        self.view.show_chart(content.chart if content else None)
        title, note = (content.chart.title, content.note) if content else ("", "")
        self._describe(title, note, content is not None)

    def _pick(self, index: int) -> None:
        if self._content and self._content.behind:
            self.picked.emit(self._content.behind[index])


class SentenceCard(ResultCard):
    """What the numbers below it come to."""

    def __init__(self) -> None:
        super().__init__()
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(column(self.text, margin=_SIDE))
        self.hide()

    def show_content(self, content: Content, results: Results | None = None) -> None:
        assert not isinstance(content, Table | ResultChart)
        self.text.setText(_in_english(content or ""))
        self.setVisible(bool(content))
