"""Spelling marks and suggestions in an editor, where a dictionary is at hand."""

from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QWidget

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.gui.platform import file_dialogs, preferences
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.parts import Choice, action, label, mnemonic_free
from annotator.gui.widgets.text import Span, TextEditor, from_qt
from annotator.text.spelling import Speller, speller

_PAUSE_MS = 500
_MOST_MARKS = 200


@cache
def _speller(language: str, dictionary: str) -> Speller | None:
    return speller(language, Path(dictionary) if dictionary else None)


class Spelling(QObject):
    def __init__(self, editor: TextEditor) -> None:
        super().__init__(editor)
        self._editor = editor
        self._speller: Speller | None = None
        self._wrong: list[Span] = []
        self._job = jobs.Background(self)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._check)
        editor.textChanged.connect(self._timer.start)
        editor.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        editor.customContextMenuRequested.connect(self._show_menu)

    def _check(self) -> None:
        text, language = self._editor.text(), self._editor.language
        dictionary = preferences.get(f"dictionary/{language}")
        known = preferences.get(f"words/{language}").split()

        def find(_: object) -> tuple[Speller | None, list[Span]]:
            found = _speller(language, dictionary)
            spans = found.misspelled(text) if found else []
            return found, [(a, b) for a, b in spans if text[a:b] not in known][:_MOST_MARKS]

        def show(result: tuple[Speller | None, list[Span]]) -> None:
            if self._editor.text() == text:
                self._speller, self._wrong = result
                self._editor.mark("misspelled", self._wrong)

        if text and language:
            self._job.start(find, show)

    def _show_menu(self, point: QPoint) -> None:
        editor, menu = self._editor, self._editor.createStandardContextMenu()
        text = editor.text()
        at = from_qt(text, editor.cursorForPosition(point).position())
        span = next(((a, b) for a, b in self._wrong if a <= at <= b), None)
        if span and self._speller and not self._job.running:
            word, first = text[span[0] : span[1]], menu.actions()[0]
            for better in self._speller.suggest(word)[:6]:
                menu.insertAction(
                    first, action(menu, mnemonic_free(better), partial(self._use, span, better))
                )
            menu.insertAction(first, action(menu, "This word is right", partial(self._learn, word)))
            menu.insertSeparator(first)
        menu.exec(editor.viewport().mapToGlobal(point))
        menu.deleteLater()

    def _use(self, span: Span, word: str) -> None:
        self._editor.select(span)
        self._editor.insertPlainText(word)

    def _learn(self, word: str) -> None:
        name = f"words/{self._editor.language}"
        preferences.put(name, f"{preferences.get(name)} {word}")
        self._check()


def choose_dictionary(parent: QWidget, session: Session) -> None:
    dialog = Dialog(parent, "Spelling dictionary")
    languages = Choice("Language", {c: language_name(c) for c in session.settings.languages})

    def choose() -> None:
        path = file_dialogs.pick_one(dialog, "Choose a Hunspell dictionary", "Dictionaries (*.dic)")
        if path and not _speller(languages.value, str(path)):
            raise AnnotatorError("Spelling is not installed here. The manual says how to add it.")
        if path:
            preferences.put(f"dictionary/{languages.value}", str(path))

    advice = (
        "Spelling uses your system's dictionary where there is one. Otherwise choose a Hunspell "
        "dictionary: a .dic file with its .aff file beside it, as LibreOffice uses."
    )
    parts = (label(advice, wrap=True), form(("Language", languages)))
    dialog.fill(*parts, primary="Choose a file…", on_accept=choose)
    dialog.ask()
