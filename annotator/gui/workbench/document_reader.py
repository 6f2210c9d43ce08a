"""A topic's documents, as summarizers and graders read them."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractSlider, QLineEdit, QTabBar, QWidget

from annotator.domain.bodies import Kind, Note
from annotator.domain.catalogue import Document, Reading
from annotator.gui.session.draft_keeper import DraftKeeper
from annotator.gui.session.session import Session
from annotator.gui.widgets.notices import Banner
from annotator.gui.widgets.parts import (
    action,
    button,
    check_box,
    column,
    key_name,
    label,
    row,
    tooltip,
)
from annotator.gui.widgets.text import Span, TextEditor, TextView
from annotator.project.records import documents, notes, slots
from annotator.text.search import find_spans


class SourceReader(QWidget):
    used = Signal()  # a sign of life: reading is work too
    released = Signal()  # the keyboard can go back to the work

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.documents: list[tuple[Document, Reading]] = []
        self.note = Note()
        self._topic: tuple[str, str] | None = None
        self._hits: list[tuple[int, Span]] = []
        self._hit = -1
        self._draft_keeper = DraftKeeper(
            session, lambda: replace(self.note, text=self.notes.typed()), self
        )
        self._build()
        self._bind_keys()

    def _build(self) -> None:
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setObjectName("documents")
        self.tabs.setAccessibleName("Documents, by date")
        self.tabs.currentChanged.connect(self._show_document)
        self.search = QLineEdit(placeholderText="Search all documents", clearButtonEnabled=True)
        self.search.setAccessibleName("Search all documents")
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._next_hit)
        self.found, self._untranslated = label(role="muted"), Banner()
        self.view, self.notes = TextView("Document"), TextEditor("Private notes")
        self.view.verticalScrollBar().valueChanged.connect(self.used)
        self.notes.setPlaceholderText("Your notes on this topic. Nobody else is shown them.")
        self.notes.edited.connect(self._draft_keeper.touch)
        self.notes.edited.connect(self.used)
        self.notes.hide()
        self.read = check_box("Read", tip=f"{key_name('F6')} ticks this and turns the page")
        self.read.clicked.connect(self._set_read)
        tools = row(
            self.read,
            button("Highlight", self.highlight, "quiet", f"The selected words ({key_name('F7')})"),
            button("Notes", self._toggle_notes, "quiet", key_name("F8")),
            (self.search, 1),
            self.found,
            spacing=4,
        )
        self.setLayout(
            column(self.tabs, self._untranslated, (self.view, 3), (self.notes, 1), tools, spacing=6)
        )

    def _bind_keys(self) -> None:
        scroll, step = self.view.verticalScrollBar().triggerAction, QAbstractSlider.SliderAction
        action(self, "Next document", partial(self._turn, 1), "Ctrl+PgDown")
        action(self, "Previous document", partial(self._turn, -1), "Ctrl+PgUp")
        action(
            self, "Scroll the document down", partial(scroll, step.SliderPageStepAdd), "Alt+PgDown"
        )
        action(self, "Scroll the document up", partial(scroll, step.SliderPageStepSub), "Alt+PgUp")
        action(self, "Mark the document as read, and go to the next", self._read_on, "F6")
        action(self, "Highlight the selection, or clear a highlight", self.highlight, "F7")
        action(self, "Show or hide your notes", self._toggle_notes, "F8")
        action(self, "Back to the summary", self.released.emit, "Esc")
        action(self, "Search all documents", self._start_search, "Ctrl+F")

    def forget(self) -> None:
        """The file has changed, so the next `show_topic` reads it again."""
        self._topic = None

    def show_topic(self, topic_id: str, language: str) -> None:
        if self._topic == (topic_id, language):
            return
        self._draft_keeper.seal()
        found = documents.read_topic(self.session.project, topic_id, language)
        slot = slots.personal_slot(Kind.NOTE, self.session.person_id, language, topic_id)
        answer = self.session.answer(slot)
        self._draft_keeper.open(answer)
        self._topic, self.note = (topic_id, language), notes.combined(answer)
        if self.notes.text() != self.note.text or self.notes.language != language:
            self.notes.set_text(self.note.text, language)
            self.notes.move_to_end()
        if found != self.documents:
            self.documents = found
            self._fill_tabs()
        self._show_marks()

    def _fill_tabs(self) -> None:
        self.tabs.blockSignals(True)
        while self.tabs.count():
            self.tabs.removeTab(0)
        for number, (document, reading) in enumerate(self.documents):
            self.tabs.addTab(str(number + 1))
            title = reading.text.strip().partition("\n")[0] or document.title
            self.tabs.setTabToolTip(number, tooltip(f"{title}\n{document.date or 'Undated'}"))
        unread = (n for n, (d, _) in enumerate(self.documents) if d.id not in self.note.read)
        self.tabs.setCurrentIndex(next(unread, 0))
        self.tabs.blockSignals(False)
        self.search.clear()
        self._show_document()

    @property
    def unread(self) -> int:
        return sum(document.id not in self.note.read for document, _ in self.documents)

    def _show_document(self) -> None:
        if not self.documents:
            self.view.set_text("", "")
            return
        reading = self.documents[self.tabs.currentIndex()][1]
        title, line_end, rest = reading.text.partition("\n")
        style = "bold" if reading.body != reading.text else ""
        self.view.set_pieces([(style, title), ("", line_end + rest)], reading.language)
        translated = self._topic is None or reading.language == self._topic[1]
        self._untranslated.say(
            "" if translated else "Not fully translated yet. This is the source."
        )
        self._show_marks()
        self.used.emit()

    def _show_marks(self) -> None:
        for number, (document, _) in enumerate(self.documents):
            read = document.id in self.note.read
            self.tabs.setTabText(number, f"{number + 1}{'✓' * read}")
            self.tabs.setAccessibleTabName(number, f"Document {number + 1}{', read' * read}")
        self.tabs.updateGeometry()
        if self.documents:
            at = self.tabs.currentIndex()
            document_id = self.documents[at][0].id
            self.read.setChecked(document_id in self.note.read)
            self.view.mark(
                "warn_tint", notes.highlight_spans(self.note, document_id, self.view.text())
            )
            self.view.mark("accent_tint", [span for number, span in self._hits if number == at])

    def change_note(self, note: Note) -> None:
        self.note = note
        self._draft_keeper.touch()
        self._show_marks()
        self.used.emit()

    def _set_read(self, read: bool) -> None:
        if self.documents:
            id = self.documents[self.tabs.currentIndex()][0].id
            others = tuple(other for other in self.note.read if other != id)
            self.change_note(replace(self.note, read=(*others, id) if read else others))

    def _read_on(self) -> None:
        self._set_read(True)
        self._turn(1)

    def _turn(self, step: int) -> None:
        self.tabs.setCurrentIndex(
            min(max(self.tabs.currentIndex() + step, 0), self.tabs.count() - 1)
        )

    def highlight(self) -> None:
        if self.documents:
            id, span = self.documents[self.tabs.currentIndex()][0].id, self.view.selection()
            marks = notes.toggled_highlight(self.note, id, self.view.text(), span)
            if marks == self.note.highlights:
                self.session.told.emit("Select some words in the document first.")
            self.view.select((span[1], span[1]))
            self.change_note(replace(self.note, highlights=marks))

    def _toggle_notes(self) -> None:
        self.notes.setVisible(self.notes.isHidden())
        if self.notes.isVisible():
            self.notes.setFocus()
        else:
            self.released.emit()

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _find(self) -> None:
        query, here = self.search.text(), self.tabs.currentIndex()
        self._hits = [
            (number, span)
            for number, (_, reading) in enumerate(self.documents if len(query.strip()) else ())
            for span in find_spans(reading.text, query)
        ]
        self._hit = sum(number < here for number, _ in self._hits) - 1
        self.found.setText("Not found" if query.strip() else "")
        self._show_marks()
        self._next_hit()

    def _next_hit(self) -> None:
        if self._hits:
            self._hit = (self._hit + 1) % len(self._hits)
            number, span = self._hits[self._hit]
            self.tabs.setCurrentIndex(number)
            self.view.select(span)
            self.found.setText(f"{self._hit + 1} of {len(self._hits)}")
