"""Keeps a bouncing finger or a held key from answering what has only just appeared."""

import time

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QShortcutEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

_REPEAT_SECONDS = 0.15  # longer than the gaps between a held key's presses
_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class Guard(QObject):
    """While it is up, a pane takes no click on a button, no Enter and no bare letter or digit.

    Typing a text and moving about go on.
    """

    refused = Signal()

    def __init__(self, pane: QWidget) -> None:
        super().__init__(pane)
        self._pane, self._until = pane, 0.0

    def put_up(self, seconds: float) -> None:
        self._until = time.monotonic() + seconds
        pane = self._pane
        watched = (*pane.findChildren(QAction), *pane.findChildren(QAbstractButton))
        for each in (*watched, pane.focusWidget() or pane):
            each.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (now := time.monotonic()) >= self._until:
            watched.removeEventFilter(self)
        elif _answers(watched, event):
            # Some keyboards and remote desktops do not say that a press is a repeat.
            self._until = max(self._until, now + _REPEAT_SECONDS)
            self.refused.emit()
            return True
        return False


def _answers(watched: QObject, event: QEvent) -> bool:
    if event.type() in _CLICKS:
        return isinstance(watched, QAbstractButton)
    if isinstance(event, QShortcutEvent):
        pressed, typing = event.key()[0], False  # type: ignore[index]
    elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
        pressed = event.keyCombination()
        takes_text = Qt.WidgetAttribute.WA_InputMethodEnabled
        typing = isinstance(watched, QWidget) and watched.testAttribute(takes_text)
    else:
        return False
    bare = pressed.key() < Qt.Key.Key_Escape and not pressed.keyboardModifiers() & _COMMANDING
    return pressed.key() in _ENTER or (bare and not typing)
