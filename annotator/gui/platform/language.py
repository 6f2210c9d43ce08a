"""Chooses the language of the window, with Qt's own texts and the window's direction."""

import os
from functools import cache

from PySide6.QtCore import QLibraryInfo, QLocale, Qt, QTranslator
from PySide6.QtWidgets import QApplication

from annotator.domain import interface
from annotator.domain.interface import N_
from annotator.domain.languages import base_language
from annotator.gui.platform import preferences

CREDIT = N_(
    "This translation was made by a language model, and no native speaker has checked it. "
    "The manual says how to correct it."
)


def chosen() -> str:
    """The language that the user picked, or nothing to follow the system."""
    code = os.environ.get("ANNOTATOR_LANGUAGE") or preferences.get("language")
    return code if code in (*interface.LANGUAGES, interface.PSEUDO) else ""


def choose(code: str) -> None:
    os.environ.pop("ANNOTATOR_LANGUAGE", None)
    preferences.put("language", code)


def preferred() -> str:
    known = map(base_language, QLocale.system().uiLanguages())
    return chosen() or next((code for code in known if code in interface.LANGUAGES), "en")


@cache
def _qt_texts(code: str) -> QTranslator:
    translator = QTranslator()
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    translator.load(QLocale(code), "qtbase", "_", folder)
    return translator


def use(code: str) -> bool:
    """Whether it changed. Widgets that exist keep their words, and have to be made again."""
    before = interface.spoken()
    if code == before:
        return False
    interface.speak(code)
    if before != "en":
        QApplication.removeTranslator(_qt_texts(before))
    if code != "en":
        QApplication.installTranslator(_qt_texts(code))
    mirrored = code in interface.MIRRORED
    QApplication.setLayoutDirection(
        Qt.LayoutDirection.RightToLeft if mirrored else Qt.LayoutDirection.LeftToRight
    )
    return True
