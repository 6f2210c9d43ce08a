import threading

import pytest
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog

from annotator.gui import launch
from annotator.gui.window import Window
from tests.gui import driving


@pytest.fixture
def known_owner(monkeypatch):
    """Whoever opens a packet has said before that it is theirs."""
    monkeypatch.setattr("annotator.gui.dialogs.campaign.welcome.is_owner", lambda *_: True)


@pytest.fixture
def window(qapp, qtbot, known_owner):
    """The real window. A thread, widget or unanswered dialog that is left over fails the test."""
    launch.application()
    threads, widgets = set(threading.enumerate()), set(QApplication.topLevelWidgets())
    unexpected = []
    watchdog = QTimer(interval=15)
    watchdog.timeout.connect(lambda: driving.answer_dialog(unexpected))
    watchdog.start()
    made = Window()
    made.resize(1366, 768)
    made.show()
    made.activateWindow()
    qtbot.waitUntil(made.isActiveWindow)
    yield made
    made.close()
    watchdog.stop()
    made.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    unused, driving.expected[:] = list(driving.expected), []
    assert not unexpected
    assert not unused, "an expected dialog never came"
    qtbot.waitUntil(lambda: set(threading.enumerate()) <= threads)
    left = set(QApplication.topLevelWidgets()) - widgets
    assert not [widget for widget in left if widget.isVisible() or isinstance(widget, QDialog)]


@pytest.fixture
def pick(monkeypatch):
    """`pick(path, ...)` is what the system's file dialogs will answer."""

    def answer(*paths):
        names = list(map(str, paths))
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (names[0], ""))
        monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (names, ""))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (names[0], ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: names[0])

    return answer
