"""Showing and editing text in any script. Offsets here are Python's, never Qt's."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import (
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QTextEdit

from annotator.domain.languages import is_right_to_left
from annotator.gui.platform import theme

Span = tuple[int, int]
_LINE_ENDS = {0x2029: "\n", 0x2028: "\n"}


def direction(language: str) -> Qt.LayoutDirection:
    if language and is_right_to_left(language):
        return Qt.LayoutDirection.RightToLeft
    return Qt.LayoutDirection.LeftToRight


def text_option(language: str) -> QTextOption:
    option = QTextOption()
    if language:  # a question or a comment may be in any, so there the first letter decides
        option.setTextDirection(direction(language))
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    return option


def to_qt(text: str, offset: int) -> int:
    """Qt counts UTF-16 units, of which an emoji takes two."""
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def from_qt(text: str, position: int) -> int:
    units = text.encode("utf-16-le", "surrogatepass")[: position * 2]
    return len(units.decode("utf-16-le", "surrogatepass"))


def look(style: str) -> QTextCharFormat:
    """A tint such as "warn_tint", or "added", "removed", "bold", "muted" or "misspelled"."""
    made = QTextCharFormat()
    if style == "misspelled":
        made.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        made.setUnderlineColor(theme.colour("bad"))
    elif style in ("added", "removed"):
        made.setBackground(theme.colour("good_tint" if style == "added" else "bad_tint"))
        made.setFontUnderline(style == "added")
        made.setFontStrikeOut(style == "removed")
    elif style == "underlined":
        made.setFontUnderline(True)
    elif style == "bold":
        made.setFontWeight(600)
    elif style == "muted":
        made.setForeground(theme.colour("muted"))
    elif style not in ("", "same"):
        made.setBackground(theme.colour(style))
    return made


def insert_run(cursor: QTextCursor, style: str, text: str) -> None:
    if style == "added" and cursor.charFormat().fontStrikeOut():
        cursor.insertText("\u2009", look(""))  # so that 2 and 13 do not read as 213
    cursor.insertText(text, look(style))


class TextView(QTextEdit):
    """Read-only text whose direction comes from its language, never from its first letter."""

    def __init__(self, name: str) -> None:
        super().__init__(acceptRichText=False, tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setProperty("role", "reading")
        self.setReadOnly(True)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse
            | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.document().setDocumentMargin(10)
        self.language = ""
        self.spaced = True  # whether read-only paragraphs stand apart
        self._filling = False
        self._marks: dict[str, list[QTextEdit.ExtraSelection]] = {}
        theme.current.changed.connect(self._recolour)

    def set_text(self, text: str, language: str) -> None:
        self.set_pieces([("", text)], language)

    def set_pieces(self, pieces: Iterable[tuple[str, str]], language: str) -> None:
        """Runs of (style, text), with the styles of `look`."""
        self._filling, self.language, self._marks = True, language, {}
        self.setExtraSelections([])
        self.clear()
        self.document().setDefaultTextOption(text_option(language))
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for style, text in pieces:
            insert_run(cursor, style, text)
        if self.isReadOnly() and self.spaced:
            self._space_paragraphs()
        cursor.endEditBlock()
        self.document().clearUndoRedoStacks()
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self._filling = False

    def _space_paragraphs(self) -> None:
        """Paragraphs stand equally far apart, with or without an empty line between them."""
        block, gap = self.document().begin(), self.fontMetrics().height() * 0.6
        while block.isValid():
            shape, empty = block.blockFormat(), not block.text().strip()
            shape.setBottomMargin(0 if empty else gap)
            if empty:
                shape.setLineHeight(1, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
            QTextCursor(block).setBlockFormat(shape)
            block = block.next()

    def set_diff(self, old: str, new: str, language: str) -> None:
        from annotator.text.diff import word_diff  # slow to load, and rarely needed

        self.set_pieces(word_diff(old, new), language)

    def text(self) -> str:
        """Unlike `toPlainText`, it keeps no-break spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def selection(self) -> Span:
        cursor, text = self.textCursor(), self.text()
        return from_qt(text, cursor.selectionStart()), from_qt(text, cursor.selectionEnd())

    def selected_text(self) -> str:
        return self.textCursor().selectedText().translate(_LINE_ENDS)

    def _cursor(self, text: str, span: Span) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(to_qt(text, span[0]))
        cursor.setPosition(to_qt(text, span[1]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def select(self, span: Span) -> None:
        self.setTextCursor(self._cursor(self.text(), span))
        self.ensureCursorVisible()

    def mark(self, style: str, spans: Sequence[Span]) -> None:
        """Lays one style over the text, in place of that style's earlier marks."""
        if not spans and not self._marks.get(style):
            return
        text, marks = self.text(), []
        for span in spans:
            mark = QTextEdit.ExtraSelection()
            mark.cursor = self._cursor(text, span)
            marks.append(mark)
        self._marks[style] = marks
        self._recolour()

    def _recolour(self) -> None:
        for style, marks in self._marks.items():
            shown = look(style)
            for mark in marks:
                mark.format = shown
        layers = sorted(self._marks, key=lambda style: style != "cursor_tint")  # it lies lowest
        self.setExtraSelections([mark for style in layers for mark in self._marks[style]])

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self.selected_text())
        return data


class TextEditor(TextView):
    edited = Signal()  # by the user, not by `set_text`
    undone = Signal()  # the key for Undo, when there is no typing left to undo

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setReadOnly(False)
        self.composing = ""  # an input method's word that is not committed yet
        self.document().contentsChange.connect(self._note_change)
        self.textChanged.connect(self._tell)
        self._changed = False

    def _note_change(self, position: int, removed: int, added: int) -> None:
        self._changed = not self._filling

    def _tell(self) -> None:
        if self._changed:
            self._changed = False
            self.edited.emit()

    def set_pieces(self, pieces: Iterable[tuple[str, str]], language: str) -> None:
        self.composing = ""
        super().set_pieces(pieces, language)

    def move_to_end(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)

    def typed(self) -> str:
        """The text with the word that is being composed, which is typing too."""
        text = self.text()
        at = from_qt(text, self.textCursor().position()) if self.composing else 0
        return text[:at] + self.composing + text[at:]

    def replace_text(self, text: str) -> None:
        """As one step that the user can undo."""
        cursor = self.textCursor()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        self.setTextCursor(cursor)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        changed = self.composing != event.preeditString()
        self.composing = event.preeditString()
        super().inputMethodEvent(event)
        if changed:
            self.edited.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Undo) and not self.document().isUndoAvailable():
            if not event.isAutoRepeat():
                self.undone.emit()
        # Enter that confirms a composed word belongs to the input method.
        elif not (self.composing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)
