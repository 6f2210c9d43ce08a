"""Keys as a Mac treats them. Qt calls the Command key Ctrl."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest

from annotator.gui.pane_list import PANES
from tests.gui.driving import focus, open_pane

# What Qt's editors claim there before any shortcut, by qplatformtheme.cpp, but for undo and redo,
# which the panes take over from them on every system.
EDITORS = {
    *(f"Ctrl+{key}" for key in ("A", "C", "V", "X", "Up", "Down", "Left", "Right")),
    *(f"Ctrl+Shift+{key}" for key in ("Up", "Down", "Left", "Right")),
    *(f"{held}+{key}" for held in ("Alt", "Alt+Shift") for key in ("Left", "Right")),
    *("Alt+Shift+Up", "Alt+Shift+Down", "Alt+Backspace", "Alt+Del"),
}
SYSTEM = {
    *(f"Ctrl+{key}" for key in ("H", "Space", "Tab", "`", "F5", "Alt+H", "Alt+D", "Alt+Space")),
    *(f"Ctrl+Shift+{key}" for key in ("Q", "3", "4", "5", "Tab", "/")),
    "F11",
}


class MacEditor(QObject):
    def eventFilter(self, _, event):
        if event.type() != QEvent.Type.ShortcutOverride:
            return False
        event.setAccepted(event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down))
        return event.isAccepted()


def test_command_and_an_arrow_changes_the_row_though_the_editor_claims_it(window, sample):
    rows = open_pane(window, sample, "Translate").row_editor
    rows.edit_row(0)
    focus(window).installEventFilter(MacEditor(window))
    held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.KeypadModifier
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Down, held)

    assert rows.open_document.row is rows.open_document.rows[1]


def test_no_other_shortcut_is_one_that_a_mac_keeps(window, sample):
    window.open(sample)
    for entry in PANES:
        window.workspace.show_pane(entry.id)
    used = {keys for action in window.findChildren(QAction) for keys in action.shortcuts()}
    kept = {keys.toString() for keys in used & set(map(QKeySequence, EDITORS | SYSTEM))}

    assert kept == {"Ctrl+Up", "Ctrl+Down"}
