"""Find and replace in all the documents of the queue."""

import re
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from annotator.domain.interface import _, ngettext
from annotator.gui.panes.translate.all_rows import AllRows
from annotator.gui.panes.translate.grid import RowGrid
from annotator.gui.panes.translate.open_document import Numbered, OpenDocument
from annotator.gui.platform import messages
from annotator.gui.widgets.parts import (
    Choice,
    ElidedLabel,
    button,
    column,
    key_name,
    named,
    panel,
    row,
)
from annotator.gui.widgets.text import Span
from annotator.project.translation.proofreading import RowText
from annotator.project.translation.translation import Status
from annotator.text.search import find_spans, fold

Hit = tuple[int, int, bool, Span]  # the document, the row, whether in the translation, the place


class FindBar(QWidget):
    """Finding overlooks case and accents. Replacing takes only the exact text, to spare "où"."""

    closed = Signal()

    def __init__(
        self,
        all_rows: AllRows,
        open_document: OpenDocument,
        grid: RowGrid,
        open_row: Callable[[str, int], None],
    ) -> None:
        super().__init__()
        self._all, self._document, self._grid = all_rows, open_document, grid
        self._open_row = open_row
        self._hit: Hit | None = None
        self.query = named(QLineEdit(), _("Find"))
        self.replacement = named(QLineEdit(placeholderText=_("Replace with")), _("Replace with"))
        self.scope = Choice(_("Where"), {"all": _("All documents"), "open": _("This document")})
        self.query.textChanged.connect(self._start_over)
        self.scope.activated.connect(self._start_over)
        self.query.returnPressed.connect(self.find_next)
        self.replacement.returnPressed.connect(self.replace)
        self.told = ElidedLabel(role="muted")
        replacing = (button(_("Replace"), self.replace), button(_("Replace all"), self.replace_all))
        self._replacing = panel(row(self.replacement, *replacing))
        close = button(_("Close"), self.closed.emit, "quiet", key_name("Esc"))
        parts = (self.query, button(_("Next"), self.find_next), self._replacing, self.scope, close)
        self.setLayout(column(row(*parts), self.told, spacing=2))
        self.hide()

    def start(self, replacing: bool) -> None:
        self._replacing.setVisible(replacing)
        self.query.setPlaceholderText(
            _("Exact text in the translation") if replacing else _("Find")
        )
        if selection := self._grid.editor.selected_text() or self._grid.source.selected_text():
            self.query.setText(selection)
        self.show()
        self.query.setFocus()
        self.query.selectAll()
        self._start_over()

    def _start_over(self) -> None:
        self._hit, found = None, len(self._rows())
        told = ngettext("Found in {n} row", "Found in {n} rows", found)
        self.told.setText(told if self.query.text() else "")

    def _rows(self) -> list[RowText]:
        self._document.draft_keeper.seal()
        query, exact = self.query.text(), not self._replacing.isHidden()
        if not (wanted := query if exact else fold(query)):
            return []
        everywhere = self.scope.value == "all"
        rows = (r for r in self._all.rows() if everywhere or r.document_id == self._document.id)
        return [each for each in rows if wanted in (each.text if exact else each.folded)]

    def _hits(self, each: RowText, document: int) -> list[Hit]:
        query = self.query.text()
        if not self._replacing.isHidden():
            return [
                (document, each.number, True, m.span())
                for m in re.finditer(re.escape(query), each.text)
            ]
        sides = ((False, each.source), (True, each.text))
        return [
            (document, each.number, side, at)
            for side, text in sides
            for at in find_spans(text, query)
        ]

    def find_next(self) -> None:
        rows, places = self._rows(), {id: n for n, id in enumerate(self._all.tasks)}
        here = places[self._document.id], self._document.at
        after = self._hit if self._hit and self._hit[:2] == here else (*here, False, (-1, -1))
        later = (r for r in rows if (places[r.document_id], r.number) >= here)
        onward = ((r, h) for r in later for h in self._hits(r, places[r.document_id]) if h > after)
        from_start = ((r, h) for r in rows for h in self._hits(r, places[r.document_id]))
        if not (found := next(onward, None) or next(from_start, None)):
            self.told.setText(_("Not found"))
            return
        each, self._hit = found
        self._open_row(each.document_id, each.number)
        (self._grid.editor if self._hit[2] else self._grid.source).select(self._hit[3])
        self.told.setText(_("{n} of {total}", n=rows.index(each) + 1, total=len(rows)))

    def replace(self) -> None:
        editor, text, document = self._grid.editor, self.replacement.text(), self._document
        if self.query.text() and editor.selected_text() == self.query.text():
            document.draft_keeper.seal()
            (start, end), old = editor.selection(), editor.text()
            if rows := self._allowed([(document.at, document.row)]):
                document.rewrite([(rows[0], old[:start] + text + old[end:])])
                self._open_row(document.id, document.at)
                place = list(self._all.tasks).index(document.id), document.at
                self._hit = (*place, True, (start + len(text) - 1, len(old) + len(text)))
        self.find_next()

    def _allowed(self, rows: list[Numbered]) -> list[Numbered]:
        """Replacing settles no two versions, and undoes no review unasked."""
        rows = [each for each in rows if each[1].status is not Status.FORKED]
        others = [each for each in rows if each[1].status is not Status.REVIEWED]
        if len(others) == len(rows):
            return rows
        text = ngettext(
            "{n} of these rows is reviewed. If it changes, it has to be reviewed again.",
            "{n} of these rows are reviewed. If they change, they have to be reviewed again.",
            len(rows) - len(others),
        )
        choices = {_("Leave reviewed rows"): others, _("Replace there too"): rows}
        return choices.get(messages.choose(self, text, *choices, cancel=_("Cancel")) or "", [])

    def replace_all(self) -> None:
        old, new, document = self.query.text(), self.replacement.text(), self._document
        ids = dict.fromkeys(each.document_id for each in self._rows())
        held = (each for id in ids for each in enumerate(document.rows_of(id)))
        if not (rows := self._allowed([each for each in held if old in each[1].text])):
            self.told.setText(_("Nothing was replaced."))
            return
        document.rewrite([(each, each[1].text.replace(old, new)) for each in rows])
        self._open_row(document.id, document.at)
        self._grid.editor.setFocus()
        self.told.setText(
            ngettext(
                "Replaced in {n} row. {key} undoes it.",
                "Replaced in {n} rows. {key} undoes it.",
                len(rows),
                key=key_name("Ctrl+Z"),
            )
        )
