"""Characters that most keyboards lack."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from annotator.domain.interface import N_, _
from annotator.gui.widgets.parts import action, menu_button
from annotator.gui.widgets.text import TextEditor

_CHARACTERS = (
    (N_("No-break space"), "\u00a0", "Ctrl+Shift+Space"),
    (N_("Narrow no-break space"), "\u202f", ""),
    (N_("Left-to-right mark"), "\u200e", "Ctrl+Shift+L"),
    (N_("Right-to-left mark"), "\u200f", "Ctrl+Shift+R"),
    (N_("Zero-width non-joiner"), "\u200c", ""),
    (N_("Zero-width joiner"), "\u200d", ""),
)


def insert_menu(pane: QWidget, editor: TextEditor) -> QPushButton:
    def insert(character: str) -> None:
        if editor.isVisible() and not editor.isReadOnly():
            editor.insertPlainText(character)
            editor.setFocus()

    entries = (action(pane, _(name), partial(insert, it), keys) for name, it, keys in _CHARACTERS)
    return menu_button(_("Insert"), entries, "quiet")
