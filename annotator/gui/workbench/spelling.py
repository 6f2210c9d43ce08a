"""Spelling marks and suggestions in an editor, where a dictionary is at hand."""

from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QWidget

from annotator.domain.interface import _
from annotator.domain.languages import language_name
from annotator.gui.platform import file_dialogs, messages, preferences
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.parts import Choice, action, button, label, mnemonic_free, row
from annotator.gui.widgets.text import Span, TextEditor, from_qt
from annotator.project.campaign import queues
from annotator.text.spelling import Speller, keep_dictionary, speller

_PAUSE_MS = 500
_MOST_MARKS = 200


@cache
def _speller(language: str, dictionary: str) -> Speller | None:
    return speller(language, Path(dictionary) if dictionary else None)


class Spelling(QObject):
    def __init__(self, editor: TextEditor) -> None:
        super().__init__(editor)
        self.editor = editor
        self._speller: Speller | None = None
        self._wrong: list[Span] = []
        self._job = jobs.Background(self)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self.check)
        editor.textChanged.connect(self._timer.start)
        editor.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        editor.customContextMenuRequested.connect(self._show_menu)

    def check(self) -> None:
        text, language = self.editor.text(), self.editor.language
        dictionary = preferences.get(f"dictionary/{language}")
        known = preferences.get(f"words/{language}").split()

        def find(_progress: object) -> tuple[Speller | None, list[Span]]:
            found = _speller(language, dictionary)
            spans = found.misspelled(text) if found else []
            return found, [(a, b) for a, b in spans if text[a:b] not in known][:_MOST_MARKS]

        def show(result: tuple[Speller | None, list[Span]]) -> None:
            if self.editor.text() == text:
                self._speller, self._wrong = result
                self.editor.mark("misspelled", self._wrong)

        if text and language:
            self._job.start(find, show)

    def _show_menu(self, point: QPoint) -> None:
        editor, menu = self.editor, self.editor.createStandardContextMenu()
        text = editor.text()
        at = from_qt(text, editor.cursorForPosition(point).position())
        span = next(((a, b) for a, b in self._wrong if a <= at <= b), None)
        if span and self._speller and not self._job.running:
            word, first = text[span[0] : span[1]], menu.actions()[0]
            for better in self._speller.suggest(word)[:6]:
                menu.insertAction(
                    first, action(menu, mnemonic_free(better), partial(self._use, span, better))
                )
            menu.insertAction(
                first, action(menu, _("This word is right"), partial(self._learn, word))
            )
            menu.insertSeparator(first)
        menu.exec(editor.viewport().mapToGlobal(point))
        menu.deleteLater()

    def _use(self, span: Span, word: str) -> None:
        self.editor.select(span)
        self.editor.insertPlainText(word)

    def _learn(self, word: str) -> None:
        name = f"words/{self.editor.language}"
        preferences.put(name, f"{preferences.get(name)} {word}")
        self.check()


def _current(language: str) -> Speller | None:
    return _speller(language, preferences.get(f"dictionary/{language}"))


def choose_dictionary(parent: QWidget, session: Session) -> None:
    """It opens on the language that is being written."""
    in_view = [each for each in parent.window().findChildren(Spelling) if each.editor.isVisible()]
    dialog, state = Dialog(parent, _("Spelling dictionary")), label(role="strong", wrap=True)
    languages = Choice(_("Language"), {c: language_name(c) for c in session.settings.languages})
    held = queues.open_work(session.project, session.person_id)
    written = [each.editor.language for each in in_view] + [c for own in held.values() for c in own]
    languages.choose(next(filter(None, written), ""))

    def show() -> None:
        code = languages.value
        on = jobs.wait_for(_("Spelling dictionary"), lambda _progress: _current(code))
        state.setText(
            _("Spelling is checked in this language.")
            if on
            else _("Spelling is not checked in this language, since there is no dictionary.")
        )

    def choose() -> None:
        kinds = _("Dictionaries") + " (*.dic *.oxt *.xpi)"
        if path := file_dialogs.pick_one(dialog, _("Spelling dictionary"), kinds):
            kept = keep_dictionary(path, languages.value)
            preferences.put(f"dictionary/{languages.value}", str(kept))
            _speller.cache_clear()
            show()
            for each in in_view:
                each.check()

    advice = _(
        "You can add a dictionary of LibreOffice (.oxt) or Firefox (.xpi), or a .dic file with "
        "its .aff file beside it."
    )
    languages.activated.connect(messages.guarded(show))
    show()
    adding = row(button(_("Choose a file…"), choose), ...)
    dialog.fill(form((_("Language"), languages)), state, label(advice, wrap=True), adding)
    dialog.ask()
