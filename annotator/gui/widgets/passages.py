"""A list of quoted sentences, each of which leads to its place."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QTextBlockFormat, QTextCursor

from annotator.gui.widgets.text import TextView, direction, insert_run

# A style, a text or its styled runs, and its language or "" for the interface's.
Paragraph = tuple[str, str | Sequence[tuple[str, str]], str]


class Passages(TextView):
    picked = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setProperty("role", "quoting")
        self.document().setDocumentMargin(6)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._owners: list[int] = []  # for each paragraph, its entry

    def show_entries(self, entries: Iterable[Sequence[Paragraph]]) -> None:
        self.set_text("", "")
        self._owners = []
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for number, entry in enumerate(entries):
            for place, (style, text, language) in enumerate(entry):
                if self._owners:
                    cursor.insertBlock()
                shape = QTextBlockFormat()
                shape.setLayoutDirection(
                    direction(language) if language else self.layoutDirection()
                )
                shape.setTopMargin(6 if number and not place else 0)
                cursor.setBlockFormat(shape)
                for own, run in [(style, text)] if isinstance(text, str) else text:
                    insert_run(cursor, own, run.replace("\n", " "))
                self._owners.append(number)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _pick(self) -> None:
        if (block := self.textCursor().blockNumber()) < len(self._owners):
            self.picked.emit(self._owners[block])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() is Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            self._pick()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick()
        else:
            super().keyPressEvent(event)
