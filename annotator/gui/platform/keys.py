"""Makes shortcuts work under every keyboard layout.

On X11, Ctrl+letter is dead where the layout has no Latin letters, and French and Czech layouts
put other signs on the digit keys. Such a press is sent again as the key at that place in QWERTY.
On a Mac, editors claim Cmd+Up and Cmd+Down. They get them only where no shortcut wants them.
"""

import sys

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QWindow
from PySide6.QtWidgets import QApplication

_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM"}
_OFFSET = 8 if sys.platform == "linux" else 0
_BY_SCAN_CODE = {
    first + n + _OFFSET: key for first, row in _ROWS.items() for n, key in enumerate(row)
}
_PRESSES = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
_MAC_DIGITS = dict(zip((18, 19, 20, 21, 23, 22, 26, 28, 25, 29), "1234567890", strict=True))


def _meant(event: QKeyEvent, typing: bool) -> str | None:
    if sys.platform == "darwin":
        key = _MAC_DIGITS.get(event.nativeVirtualKey())
    else:
        key = _BY_SCAN_CODE.get(event.nativeScanCode())
    modifiers = event.modifiers()
    control = bool(modifiers & Qt.KeyboardModifier.ControlModifier)
    if key is None:
        return None
    if modifiers & Qt.KeyboardModifier.AltModifier:
        # Alt and a letter opens a menu. AltGr, which types signs, arrives on Windows as Ctrl+Alt.
        return key if key.isalpha() and event.key() > 0xFF and not control else None
    shifted = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
    if key.isdigit():
        other_sign = event.key() != ord(key) and not shifted
        return key if other_sign and (control or not typing) else None
    if ord("A") <= event.key() <= ord("Z"):
        # A Latin layout keeps its own places: Ctrl+Z is wherever Z is. Hebrew has Latin capitals
        # under Shift, and Qt would take Shift for part of the letter.
        return chr(event.key()) if control and shifted else None
    return key if control else None


def _changes_row(event: QKeyEvent) -> bool:
    held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier  # a Mac's arrows have it
    arrow = event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down)
    return arrow and held == Qt.KeyboardModifier.ControlModifier


class LayoutProof(QObject):
    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        app.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        # A filter on the whole application would slow every event down.
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _PRESSES or not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride and _changes_row(event):
            event.ignore()
            return True
        target = QApplication.focusWidget() or QApplication.activeWindow()
        if target is None:
            return False
        typing = target.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        if (key := _meant(event, typing)) is None:
            return False
        # Accepting the override keeps Qt from matching a shortcut by its own reading of the key.
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            again = QKeyEvent(event.type(), ord(key), event.modifiers(), "", event.isAutoRepeat())
            QApplication.sendEvent(target, again)
        return True
