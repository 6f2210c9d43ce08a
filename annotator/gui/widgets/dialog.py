"""The shape that dialogs share: content, then one primary button."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.interface import _
from annotator.gui.platform import messages
from annotator.gui.widgets.notices import Banner
from annotator.gui.widgets.parts import Part, action, button, column, label, named
from annotator.gui.widgets.text import TextEditor


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str, size: tuple[int, int] = (60, 0)) -> None:
        """`size` is in letters and lines, so that it follows the text size."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.problem = Banner()
        self.buttons = QDialogButtonBox()
        self.buttons.rejected.connect(self.reject)
        metrics, room = self.fontMetrics(), self.screen().availableSize() * 0.92
        width, height = size[0] * metrics.horizontalAdvance("0"), size[1] * metrics.height()
        self.resize(min(width, room.width()), min(height, room.height()))

    def fill(
        self, *parts: Part, primary: str = "", on_accept: Callable[[], object] | None = None
    ) -> None:
        """Without a primary button the dialog only closes.

        If `on_accept` raises an `AnnotatorError`, the dialog shows it and stays open.
        """
        self._on_accept = on_accept
        self.primary = button(primary, self.accept, "primary")
        if primary:
            self.buttons.addButton(self.primary, QDialogButtonBox.ButtonRole.AcceptRole)
            self.primary.setAutoDefault(True)  # or the button box gives Enter to Cancel
            self.primary.setDefault(True)
            self.primary.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # ends a cell's editing
            action(self, primary, self.primary.click, "Ctrl+Return")
        self.buttons.addButton(
            _("Cancel") if primary else _("Close"), QDialogButtonBox.ButtonRole.RejectRole
        )
        self.setLayout(column(*parts, self.problem, self.buttons, margin=16, spacing=12))
        # Qt's least height overlooks the lines that wrapped text needs.
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def accept(self) -> None:
        try:
            if self._on_accept:
                self._on_accept()
        except Cancelled:
            return
        except AnnotatorError as error:
            self.problem.say(str(error), role="error")
        else:
            super().accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Cancel) or self._may_discard():
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event) if self._may_discard() else event.ignore()

    def _may_discard(self) -> bool:
        """Escape is hit by habit, so unlike Cancel it asks before it drops a text."""
        typed = any(editor.document().isUndoAvailable() for editor in self.findChildren(TextEditor))
        return not typed or messages.confirm(
            self, _("Discard what you typed?"), _("Discard"), _("Go back")
        )

    def ask(self) -> bool:
        """Shows the dialog until it is closed, and returns whether it was accepted."""
        accepted = bool(self.exec())
        self.deleteLater()
        return accepted


def form(*rows: tuple[str, QWidget]) -> QFormLayout:
    """Labelled fields. The label is also the field's accessible name."""
    layout = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setSpacing(8)
    for text, field in rows:
        field.setAccessibleName(field.accessibleName() or text)
        layout.addRow(label(text), field)
    return layout


def ask_line(parent: QWidget, title: str, prompt: str, primary: str, text: str = "") -> str | None:
    dialog, field = Dialog(parent, title), named(QLineEdit(text), prompt)
    dialog.fill(label(prompt, wrap=True), field, primary=primary)
    return field.text().strip() if dialog.ask() else None


def ask_text(
    parent: QWidget, title: str, prompt: str, primary: str, text: str = "", language: str = ""
) -> str | None:
    dialog, field = Dialog(parent, title, (70, 15)), TextEditor(prompt)
    field.set_text(text, language)
    # A label has one direction, and a quoted sentence may run against the question below it.
    lines = [label(line, wrap=True) for line in prompt.splitlines() if line]
    dialog.fill(column(*lines, spacing=6), field, primary=primary)
    return field.text().strip() if dialog.ask() else None
