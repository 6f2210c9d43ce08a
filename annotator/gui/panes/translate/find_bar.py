"""Find and replace within the open document."""

import re
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from annotator.gui.panes.translate.grid import RowGrid
from annotator.gui.panes.translate.open_document import OpenDocument
from annotator.gui.widgets.parts import button, key_name, label, named, panel, row
from annotator.gui.widgets.text import Span
from annotator.text.search import find_spans

Hit = tuple[int, bool, Span]  # the row, whether it is in the translation, and the place


class FindBar(QWidget):
    """Finding overlooks case and accents. Replacing takes only the exact text, to spare "où"."""

    closed = Signal()

    def __init__(
        self, open_document: OpenDocument, grid: RowGrid, open_row: Callable[[int], None]
    ) -> None:
        super().__init__()
        self._open_document, self._grid, self._open_row = open_document, grid, open_row
        self._hit: Hit | None = None
        self.query = named(QLineEdit(), "Find")
        self.replacement = named(QLineEdit(placeholderText="Replace with"), "Replace with")
        self.query.textChanged.connect(self._start_over)
        self.query.returnPressed.connect(self.find_next)
        self.replacement.returnPressed.connect(self.replace)
        self.told = label(role="muted")
        replacing = (button("Replace", self.replace), button("Replace all", self.replace_all))
        self._replacing = panel(row(self.replacement, *replacing))
        parts = (self.query, button("Next", self.find_next), self._replacing, self.told)
        self.setLayout(
            row(*parts, ..., button("Close", self.closed.emit, "quiet", key_name("Esc")))
        )
        self.hide()

    def start(self, replacing: bool) -> None:
        self._replacing.setVisible(replacing)
        self.query.setPlaceholderText("Exact text in the translation" if replacing else "Find")
        self.show()
        self.query.setFocus()
        self.query.selectAll()
        self._start_over()

    def _start_over(self) -> None:
        self._hit = None
        self.told.setText(f"{len(self._hits())} found" if self.query.text() else "")

    def _hits(self) -> list[Hit]:
        self._open_document.draft_keeper.seal()
        query, rows = self.query.text(), list(enumerate(self._open_document.rows))
        if not query:
            return []
        if not self._replacing.isHidden():
            return [
                (n, True, m.span()) for n, r in rows for m in re.finditer(re.escape(query), r.text)
            ]
        sides = (
            (n, target, r.text if target else r.source) for n, r in rows for target in (False, True)
        )
        return [(n, target, span) for n, target, text in sides for span in find_spans(text, query)]

    def find_next(self) -> None:
        hits, after = self._hits(), self._hit or (self._open_document.at, False, (-1, -1))
        self._hit = next((hit for hit in hits if hit > after), hits[0] if hits else None)
        self.told.setText(
            f"{hits.index(self._hit) + 1} of {len(hits)}" if self._hit else "Not in this document"
        )
        if self._hit:
            self._open_row(self._hit[0])
            (self._grid.editor if self._hit[1] else self._grid.source).select(self._hit[2])

    def replace(self) -> None:
        editor, text = self._grid.editor, self.replacement.text()
        if self.query.text() and editor.selected_text() == self.query.text():
            (start, end), old = editor.selection(), editor.text()
            self._open_document.rewrite({self._open_document.at: old[:start] + text + old[end:]})
            self._open_row(self._open_document.at)
            self._hit = (
                self._open_document.at,
                True,
                (start + len(text) - 1, len(old) + len(text)),
            )
        self.find_next()

    def replace_all(self) -> None:
        hits, rows = self._hits(), self._open_document.rows
        if hits:
            old, new = self.query.text(), self.replacement.text()
            self._open_document.rewrite({n: rows[n].text.replace(old, new) for n, _, _ in hits})
            self._open_row(self._open_document.at)
            self._grid.editor.setFocus()
        self.told.setText(
            f"Replaced {len(hits):,} in this document. {key_name('Ctrl+Z')} undoes it."
        )
