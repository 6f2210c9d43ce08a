"""How a row is measured and painted, and the editor that lies over the current one."""

from PySide6.QtCore import QPointF, QRect, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QKeySequence, QPainter, QTextCursor, QTextLayout
from PySide6.QtWidgets import QStyle, QTextEdit

from annotator.domain.interface import N_, _
from annotator.gui.platform import icons, theme
from annotator.gui.widgets.text import TextEditor, text_option
from annotator.project.translation.translation import Status

PADDING = 6
_CONTROL = Qt.KeyboardModifier.ControlModifier
_LONGEST_PAINTED = 4_000  # characters
# A word, an icon and a colour for each state of a row.
LOOKS = {
    Status.EMPTY: (N_("Empty"), "empty", "faint"),
    Status.DRAFT: (N_("Draft"), "draft", "accent"),
    Status.TRANSLATED: (N_("Translated"), "done", "good"),
    Status.RETURNED: (N_("Returned"), "returned", "bad"),
    Status.REVIEWED: (N_("Reviewed"), "reviewed", "good"),
    Status.STALE: (N_("Source changed"), "stale", "warn"),
    Status.FORKED: (N_("Two versions"), "forked", "bad"),
}
_UNCHECKED = (N_("To review"), "empty", "faint")


def look(status: Status, reviewing: bool) -> tuple[str, str, str]:
    word, icon, colour = _UNCHECKED if reviewing and status is Status.TRANSLATED else LOOKS[status]
    return _(word), icon, colour


def laid_out(text: str, language: str, font: QFont, width: int) -> tuple[QTextLayout, int]:
    """The wrapped text, and its height with the padding."""
    layout = QTextLayout(text[:_LONGEST_PAINTED].replace("\n", "\u2028"), font)
    option = text_option(language)
    # Unlike a document, a bare layout does not turn its alignment round by itself.
    option.setAlignment(QStyle.visualAlignment(option.textDirection(), option.alignment()))
    layout.setTextOption(option)
    layout.beginLayout()
    height = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(max(width - 2 * PADDING - 2, 10))
        line.setLeadingIncluded(True)
        line.setPosition(QPointF(0, height))
        height += line.height()
    layout.endLayout()
    return layout, round(height) + 2 * PADDING + 4


def paint_text(painter: QPainter, cell: QRect, text: str, language: str, font: QFont) -> None:
    painter.setPen(theme.colour("text"))
    corner = QPointF(cell.left() + PADDING + 1, cell.top() + PADDING + 1)
    laid_out(text, language, font, cell.width())[0].draw(painter, corner)


def paint_state(
    painter: QPainter, cell: QRect, shown: tuple[str, ...], warned: bool, size: int
) -> None:
    place = QRect(cell.left() + 4, cell.top() + PADDING + 2, size, size)
    icons.icon(*shown[1:]).paint(painter, place)
    if warned:
        icons.icon("warning", "warn").paint(painter, place.translated(size + 2, 0))


def fit_cell(view: QTextEdit) -> None:
    view.document().setDocumentMargin(PADDING)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


class RowEditor(TextEditor):
    confirmed = Signal()
    stepped = Signal(int)  # an arrow key went past the first or the last line
    refused = Signal()  # typing, while it is locked

    def lock(self, locked: bool) -> None:
        if locked != self.isReadOnly():
            self.setReadOnly(locked)
            self.setTextInteractionFlags(
                self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, moves = QKeySequence.StandardKey, QTextCursor.MoveOperation
        plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if self.composing:
            super().keyPressEvent(event)
        elif plain and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                self.confirmed.emit()
        elif event.matches(keys.MoveToNextLine) and not self.textCursor().movePosition(moves.Down):
            self.stepped.emit(1)
        elif event.matches(keys.MoveToPreviousLine) and not self.textCursor().movePosition(
            moves.Up
        ):
            self.stepped.emit(-1)
        elif self.isReadOnly() and event.text() and not event.modifiers() & _CONTROL:
            self.refused.emit()
        else:
            super().keyPressEvent(event)
