"""Using the window as a person does: by its words, its keys and the mouse."""

import time

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAction, QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from annotator.gui.session import jobs

expected = []


def expect(*steps):
    """How to answer the next dialogs: a button's text, or a function of the dialog.

    Returns a list that receives what each dialog said.
    """
    said = []
    expected.extend((step, said) for step in steps)
    return said


def answer_dialog(unexpected):
    dialog = QApplication.activeModalWidget()
    if dialog is None or dialog.property("answered") or isinstance(dialog, jobs._Waiting):
        return
    dialog.setProperty("answered", True)
    if not expected:
        unexpected.append(words(dialog))
        dialog.reject()
        return
    step, said = expected.pop(0)
    said.append(words(dialog))

    def answer():
        try:
            step(dialog) if callable(step) else click(dialog, step)
        finally:
            if dialog.isVisible():
                dialog.reject()

    # On a timer of its own, so that a dialog which this one opens is answered too.
    QTimer.singleShot(0, answer)


def words(widget):
    """Every visible label."""
    labels = (label for label in widget.findChildren(QLabel) if label.isVisible())
    return "\n".join(getattr(label, "whole", label.text()) for label in labels)


def named(widget, name):
    """The visible control with this accessible name."""
    [found] = [
        w for w in widget.findChildren(QWidget) if w.accessibleName() == name and w.isVisible()
    ]
    return found


def click(widget, text):
    """Clicks the visible button whose text starts so."""
    buttons = [b for b in widget.findChildren(QAbstractButton) if b.isVisible()]
    found = [b for b in buttons if b.text().replace("&", "").startswith(text)]
    assert found, f"no button {text!r} among {[b.text() for b in buttons]}"
    assert found[0].isEnabled(), f"{text!r} is disabled"
    found[0].click()


def choose(choice, text):
    assert choice.findText(text) >= 0, f"no choice {text!r}"
    choice.setCurrentIndex(choice.findText(text))
    choice.activated.emit(choice.currentIndex())


def fill(name, text, button):
    """An answer to a dialog with one field."""

    def answer(dialog):
        named(dialog, name).setText(text)
        click(dialog, button)

    return answer


def command(widget, text):
    """Uses the menu command with this text."""
    [found] = [a for a in widget.findChildren(QAction) if a.text() == text and _in_use(a)]
    assert found.isEnabled()
    found.trigger()


def _in_use(action):
    menu = action.parent()
    return not hasattr(menu, "menuAction") or menu.menuAction().associatedObjects()


def focus(window):
    """The widget that has the keyboard, once the window is active again after a dialog."""
    top = QApplication.activeModalWidget() or window.window()
    if not top.isActiveWindow():
        top.activateWindow()
        assert QTest.qWaitForWindowActive(top)
    return QApplication.focusWidget() or top


def look(window):
    """Stands for the moment that a person takes to see what a confirmation has brought up."""
    workspace = getattr(window.window(), "workspace", None)
    if guard := workspace and getattr(workspace.pane, "guard", None):
        guard.put_up(0)


def press(window, *keys):
    for key in keys:
        look(window)
        tap(window, key)


def tap(window, *keys):
    """Presses keys without looking in between."""
    for key in keys:
        combination = QKeySequence(key)[0]
        QTest.keyClick(focus(window), combination.key(), combination.keyboardModifiers())


def hold(window, key):
    """One of the presses that a held key repeats."""
    combination = QKeySequence(key)[0]
    parts = combination.key(), combination.keyboardModifiers()
    QApplication.sendEvent(focus(window), QKeyEvent(QEvent.Type.KeyPress, *parts, "", True))


def write(window, text):
    """Types in any script, as an input method delivers it."""
    event = QInputMethodEvent()
    event.setCommitString(text)
    target = focus(window)
    assert target.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled), f"{target} takes no text"
    QApplication.sendEvent(target, event)


def wait_until(condition, seconds=60):
    """Unlike `QTest.qWait`, it lets background threads run."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        QApplication.processEvents()
        time.sleep(0.003)


def settle(window):
    """Waits until everything is saved and every background job has delivered."""

    def quiet():
        QApplication.processEvents()
        running = any(job.running for job in window.findChildren(jobs.Background))
        return not (running or jobs.busy() or (window.session and window.session.saver.waiting))

    wait_until(quiet)
    wait_until(quiet)


def open_pane(window, path, title):
    window.open(path)
    pane = window.workspace.show_pane(title.lower().split()[0])
    settle(window)
    return pane
