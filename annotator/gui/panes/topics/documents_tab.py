"""A topic's documents in date order, and what can be done to each."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QStackedWidget, QWidget

from annotator.domain.catalogue import Document
from annotator.domain.languages import language_name
from annotator.domain.wording import counted, shortened
from annotator.gui.panes.topics.listing import Listing, correct_date
from annotator.gui.panes.topics.timeline import Timeline
from annotator.gui.platform import file_dialogs, messages
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.dialog import Dialog, form
from annotator.gui.widgets.encodings import decoded
from annotator.gui.widgets.notices import Empty
from annotator.gui.widgets.parts import (
    Choice,
    action,
    button,
    column,
    label,
    menu_button,
    panel,
    row,
)
from annotator.gui.widgets.text import TextEditor
from annotator.gui.workbench.meaning import means_the_same
from annotator.project.topics import corrections, topics
from annotator.project.topics.checklist import Readiness

_TEXTS = "Texts (*.txt *.docx *.html *.htm);;All files (*)"


class DocumentsTab(QStackedWidget):
    def __init__(
        self, session: Session, browse: Callable[[], object], more_like: Callable[[], object]
    ) -> None:
        super().__init__()
        self._session, self._browse = session, browse
        self.listing: Listing[Document] = Listing("Documents", session.settings.source_language)
        self._timeline, self._empty = Timeline(), Empty()
        self._timeline.picked.connect(self.listing.go)
        self.listing.changed.connect(self._follow)
        self._clean = action(self, "Clean the text…", self._clean_text)
        self._translation = action(self, "Add a translation from a file…", self._add_translation)
        date = action(self, "Correct the date…", self._correct_date)
        remove = action(self, "Remove from the topic", self._remove, "Del")
        remove.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        commands = [self._clean, date, self._translation, remove]
        self.listing.insertActions(self.listing.actions()[0], commands)
        self._menu = menu_button("Document", commands)
        self._like = button("More like these", more_like, tip="Ranks the pool against this topic.")
        self._full = panel(
            column(self._timeline, (self.listing, 1), row(self._like, ..., self._menu))
        )
        self.addWidget(self._full)
        self.addWidget(self._empty)

    def show_topic(self, readiness: Readiness | None, new: bool) -> None:
        found = readiness.documents if readiness else ()
        copies = readiness.copies if readiness else frozenset()
        opened = bool(readiness and readiness.topic.opened)
        settings = self._session.settings
        self.listing.language = readiness.topic.language if readiness else settings.source_language
        self._timeline.setVisible(settings.news_topics)
        self._like.setVisible(settings.news_topics)
        self._clean.setEnabled(not opened)
        self._translation.setEnabled(opened and bool(self._session.settings.targets))
        self._timeline.show_entries(found)
        self.listing.show_entries(found, lambda each: "Duplicate" * (each.id in copies), new)
        self._empty.say(
            "No documents yet" if readiness else "No topics yet",
            f"A topic is {counted(settings.quota.documents, 'article')} about one "
            "event as it unfolds. Add one from the pool, then ask for more like it."
            if settings.news_topics
            else "Import articles, and add them to the topic from the pool.",
            ("Browse the pool", self._browse),
        )
        self.setCurrentWidget(self._full if found else self._empty)

    def _follow(self) -> None:
        self._timeline.highlight(self.listing.current_row())
        self._menu.setEnabled(self.listing.current is not None)

    def _correct_date(self) -> None:
        if document := self.listing.current:
            correct_date(self, self._session, document)

    def _clean_text(self) -> None:
        if (first := self.listing.current_row()) is None:
            return
        # Cleaning may change a date, and with it the order of the list.
        waiting = list(self.listing.entries[first:])
        while waiting:
            document = waiting.pop(0)
            self.listing.go([each.id for each in self.listing.entries].index(document.id))
            dialog = _Cleaning(self, self._session, document, self.listing.language, bool(waiting))
            if not (dialog.ask() and dialog.goes_on):
                return

    def _remove(self) -> None:
        project, chosen = self._session.project, self.listing.chosen
        if not chosen:
            return
        what = f'"{shortened(chosen[0].title)}"' if len(chosen) == 1 else f"{len(chosen)} documents"
        if any(topics.has_work(project, document.id) for document in chosen):
            question = (
                f"People have worked on {what}. Removing deletes none of that: translations come "
                "back if you add the article again, and the topic's model summaries will need "
                "confirming."
            )
        elif any(topics.is_cleaned(project, document) for document in chosen):
            question = f"Remove {what}? The pool keeps the article as it was before your cleaning."
        else:
            question = ""
        if not question or messages.confirm(self, question, "Remove"):
            same = not corrections.is_judged(project, chosen[0].topic_id) or means_the_same(self)
            self._session.do(topics.remove_documents, [document.id for document in chosen], same)
            self._session.told.emit(f"Removed {what} from the topic.")

    def _add_translation(self) -> None:
        from annotator.project.importing.translations import add_translation

        session, document = self._session, self.listing.current
        if not document or not (
            path := file_dialogs.pick_one(self, "A translated document", _TEXTS)
        ):
            return
        dialog, said = Dialog(self, "Add a translation"), []
        language = Choice(
            "Language",
            {c: language_name(c) for c in session.settings.targets if c != self.listing.language},
        )
        language.setCurrentIndex(max(language.findText(path.suffix[1:].capitalize()), 0))

        def add() -> None:
            code = language.value

            def align(encoding: str) -> str:
                return session.run(
                    "Aligning", lambda p, _: add_translation(p, document, code, path, encoding)
                )

            said.append((code, decoded(dialog, align)))

        about = f'{path.name} is a whole translation of "{shortened(document.title, 100)}".'
        dialog.fill(
            label(about, wrap=True), form(("Language", language)), primary="Add", on_accept=add
        )
        if dialog.ask():
            [(code, outcome)] = said
            if messages.confirm(self, outcome, "Show in Translate", cancel="Close"):
                session.go(Place("translate", code, document.topic_id, document.id))


class _Cleaning(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, document: Document, language: str, has_next: bool
    ) -> None:
        super().__init__(parent, "Clean the text", (95, 34))
        self._before = topics.source_text(session.project, document)
        self._editor = TextEditor("Text")
        self._editor.set_text(self._before, language)
        advice = (
            "Take out captions, credits and whatever else should not be translated. Keep the title "
            "on the first line, the date on the next, then a paragraph a line."
        )
        self.fill(
            label(advice, "muted", wrap=True),
            (self._editor, 1),
            primary="Keep",
            on_accept=lambda: session.do(topics.clean_document, document, self._editor.typed()),
        )
        self.goes_on = False
        if has_next:
            onward = button("Keep, and next document", self._go_on)
            self.buttons.addButton(onward, QDialogButtonBox.ButtonRole.ActionRole)

    def _go_on(self) -> None:
        self.accept()
        self.goes_on = self.result() == self.DialogCode.Accepted

    def reject(self) -> None:
        unchanged = self._editor.typed() == self._before
        if unchanged or messages.confirm(self, "Discard your changes?", "Discard", "Go on editing"):
            super().reject()
