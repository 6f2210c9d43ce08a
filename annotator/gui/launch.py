"""Starts the application."""

import gc
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from annotator.gui import crashes
from annotator.gui.platform import messages, theme
from annotator.gui.platform.keys import LayoutProof
from annotator.gui.start import app_icon
from annotator.gui.window import APP_NAME, Window


class _MacApplication(QApplication):
    """macOS hands a double-clicked file over as an event."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            for window in self.topLevelWidgets():
                if isinstance(window, Window):
                    messages.guarded(partial(window.open, Path(event.file())))()
        return super().event(event)


def application() -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = (_MacApplication if sys.platform == "darwin" else QApplication)(["annotator"])
    if app.applicationName() != APP_NAME:
        app.setApplicationName(APP_NAME)
        app.setDesktopFileName("multiling-annotator")
        app.setStyle("Fusion")
        app.setWindowIcon(app_icon())
        app.styleHints().colorSchemeChanged.connect(lambda: theme.apply())
        LayoutProof(app)
        theme.apply()
        # Background jobs must hand the interpreter back well within a frame.
        sys.setswitchinterval(0.001)
    return app


def run(path: Path | None) -> int:
    app, window = application(), Window()
    crashes.watch(window)
    window.opened.connect(lambda workspace: workspace.prepare_panes())
    if path:
        with messages.explained():
            window.open(path)
    window.show_as_last_time()
    gc.freeze()  # what start-up made stays, so later collections need not walk it
    gc.enable()
    return app.exec()
