"""An unexpected error saves what is being typed, writes a log and offers to copy it."""

import platform
import sys
import traceback
from contextlib import suppress
from types import TracebackType

from PySide6.QtWidgets import QApplication

from annotator import __version__
from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.folders import data_folder
from annotator.domain.interface import _
from annotator.domain.work import now
from annotator.gui.platform import messages
from annotator.gui.window import Window


def watch(window: Window) -> None:
    showing = False

    def hook(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        nonlocal showing
        if isinstance(error, KeyboardInterrupt):
            window.close()
        elif not showing and not isinstance(error, Cancelled):
            showing = True  # an error in painting would otherwise repeat without end
            try:
                report(window, error)
            finally:
                showing = False

    sys.excepthook = hook


def report(window: Window, error: BaseException) -> None:
    if isinstance(error, AnnotatorError):
        messages.complain(window, str(error))
        return
    saved = True
    if session := window.session:
        session.sealing.emit()
        saved = session.saver.flush()
    details = f"{now()} version {__version__}, {platform.platform()}\n"
    details += "".join(traceback.format_exception(error))
    log = data_folder() / "errors.log"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="backslashreplace") as stream:
            stream.write(details + "\n")
    work = _("Your work is saved.") if saved else _("Your latest work is not saved yet.")
    where = _("The details are in {path}.", path=log)
    what = _("Something went wrong in the app.")
    text = f"{what} {work}\n\n{where}"
    if messages.choose(
        window, text, _("Copy the details"), cancel=_("Go on"), icon=messages.TROUBLE
    ):
        QApplication.clipboard().setText(details)
