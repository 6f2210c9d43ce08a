"""A topic's documents, as summarizers and graders read them."""

from collections import Counter
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLineEdit,
    QStackedWidget,
    QWidget,
)

from annotator.domain.bodies import Kind, Note
from annotator.domain.catalogue import Document, Reading
from annotator.domain.interface import _, ngettext
from annotator.gui.platform import icons
from annotator.gui.session.draft_keeper import DraftKeeper
from annotator.gui.session.session import Session
from annotator.gui.widgets.lines import Lines
from annotator.gui.widgets.notices import Banner
from annotator.gui.widgets.parts import (
    action,
    button,
    check_box,
    column,
    key_name,
    label,
    named,
    panel,
    row,
    side_by_side,
)
from annotator.gui.widgets.passages import Passages
from annotator.gui.widgets.text import Span, TextEditor, TextView
from annotator.gui.workbench.evidence import Evidence, dated, headline
from annotator.project.records import documents, notes, slots
from annotator.text.search import find_spans

Spot = tuple[int, Span]  # a document's number, and a place in it


class SourceReader(QWidget):
    """For evidence, a pane calls `evidence.follow(view)` once and shows `evidence` when allowed."""

    used = Signal()  # a sign of life: reading is work too
    released = Signal()  # the keyboard can go back to the work

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.documents: list[tuple[Document, Reading]] = []
        self.at = 0  # the document in view
        self.note = Note()
        self._topic: tuple[str, str] | None = None
        self._hits: list[Spot] = []
        self._hit = -1
        self._draft_keeper = DraftKeeper(
            session, lambda: replace(self.note, text=self.notes.typed()), self
        )
        self._build()
        self._bind_keys()

    def _build(self) -> None:
        self.chooser = named(QComboBox(maxVisibleItems=20), _("Documents, by date"))
        self.chooser.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chooser.activated.connect(self.turn_to)
        self.contents = Lines(_("Documents, by date"))
        self.contents.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.contents.currentRowChanged.connect(self.turn_to, Qt.ConnectionType.QueuedConnection)
        self.search = QLineEdit(placeholderText=_("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(_("Search all documents"))
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._next_hit)
        self.found, self._untranslated = label(role="muted"), Banner()
        self.view, self.notes = TextView(_("Document")), TextEditor(_("Private notes"))
        self.view.verticalScrollBar().valueChanged.connect(self.used)
        self.gathered = Passages(_("Your highlights"))
        self.gathered.setPlaceholderText(
            _(
                "Select some words in a document, and press {key} to highlight them.",
                key=key_name("F7"),
            )
        )
        self.gathered.picked.connect(lambda number: self.show_spot(*self._highlights()[number]))
        self._pages = QStackedWidget()
        self._pages.addWidget(self.view)
        self._pages.addWidget(self.gathered)
        self.notes.setPlaceholderText(_("Your notes on this topic. Nobody else is shown them."))
        self.notes.edited.connect(self._draft_keeper.touch)
        self.notes.edited.connect(self.used)
        self.notes.hide()
        self.evidence = Evidence()
        self.evidence.picked.connect(lambda it: self.show_spot(it.document, (it.start, it.end)))
        self.read = check_box(_("Have read"))
        self.read.clicked.connect(self._set_read)
        onward = button(_("Read on"), self.read_on, "quiet", key_name("F6"))
        tools = row(
            self.read,
            button(_("Highlight"), self.highlight, "quiet", key_name("F7")),
            button(_("Notes"), self._toggle_notes, "quiet", key_name("F8")),
            (self.search, 1),
            self.found,
            spacing=4,
        )
        head = row((self.chooser, 1), onward, spacing=4)
        page = column(head, self._untranslated, (self._pages, 3), (self.notes, 1), tools, spacing=4)
        both = side_by_side((panel(page), 2), (self.evidence, 1), vertical=True)
        self.setLayout(column(side_by_side((self.contents, 1), (both, 2))))
        self.contents.hide()

    def _bind_keys(self) -> None:
        scroll, step = self.view.verticalScrollBar().triggerAction, QAbstractSlider.SliderAction
        action(self, _("Next document"), partial(self._turn, 1), "Ctrl+PgDown")
        action(self, _("Previous document"), partial(self._turn, -1), "Ctrl+PgUp")
        action(
            self,
            _("Scroll the document down"),
            partial(scroll, step.SliderPageStepAdd),
            "Alt+PgDown",
        )
        action(
            self, _("Scroll the document up"), partial(scroll, step.SliderPageStepSub), "Alt+PgUp"
        )
        action(self, _("Read on, through all the documents"), self.read_on, "F6")
        action(self, _("Highlight the selection, or clear a highlight"), self.highlight, "F7")
        action(self, _("Show or hide all your highlights"), self._toggle_gathered, "Shift+F7")
        action(self, _("Show or hide your notes"), self._toggle_notes, "F8")
        action(self, _("Back to the summary"), self.released.emit, "Esc")
        action(self, _("Search all documents"), self._start_search, "Ctrl+F")

    def set_wide(self, wide: bool) -> None:
        """With room to spare, the list of documents stands open beside the text."""
        self.contents.setVisible(wide and len(self.documents) > 1)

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
            self.at = next((n for n, it in enumerate(found) if it[0].id not in self.note.read), 0)
            self.evidence.show_documents(found)
            self.search.clear()
            self._show_document()
        self._show_marks()

    @property
    def unread(self) -> int:
        return sum(document.id not in self.note.read for document, _reading in self.documents)

    @property
    def _gathering(self) -> bool:
        return self._pages.currentWidget() is self.gathered

    def turn_to(self, number: int) -> None:
        """The page after the last document gathers the highlights."""
        if number == len(self.documents):
            self._pages.setCurrentWidget(self.gathered)
        elif 0 <= number < len(self.documents) and number != self.at:
            self.at = number
            self._show_document()
        else:
            self._pages.setCurrentWidget(self.view)
        self._show_marks()
        self.used.emit()

    def show_spot(self, number: int, span: Span) -> None:
        self.turn_to(number)
        self.view.select((span[0], span[0]))  # so that its start comes into view too
        self.view.select(span)

    def _show_document(self) -> None:
        self._pages.setCurrentWidget(self.view)
        if not self.documents:
            self.view.set_text("", "")
            return
        reading = self.documents[self.at][1]
        title, line_end, rest = reading.text.partition("\n")
        style = "bold" if reading.body != reading.text else ""
        self.view.set_pieces([(style, title), ("", line_end + rest)], reading.language)
        translated = self._topic is None or reading.language == self._topic[1]
        self._untranslated.say(
            "" if translated else _("Not fully translated yet. This is the source.")
        )

    def _highlights(self) -> list[Spot]:
        return [
            (number, span)
            for number, (document, reading) in enumerate(self.documents)
            for span in sorted(notes.highlight_spans(self.note, document.id, reading.text))
        ]

    def _show_marks(self) -> None:
        marks = self._highlights()
        self._list_documents(marks)
        self.read.setEnabled(not self._gathering)
        if self.documents:
            self.read.setChecked(self.documents[self.at][0].id in self.note.read)
            for tint, spots in (("warn_tint", marks), ("accent_tint", self._hits)):
                self.view.mark(tint, [span for number, span in spots if number == self.at])
        if self._gathering:
            entries, last = [], -1
            for number, (start, end) in marks:
                document, reading = self.documents[number]
                head = (
                    "muted",
                    f"{number + 1} · {dated(document, headline(document, reading))}",
                    "",
                )
                entries.append(
                    [head] * (number != last) + [("", reading.text[start:end], reading.language)]
                )
                last = number
            self.gathered.show_entries(entries)

    def _list_documents(self, marks: list[Spot]) -> None:
        marked, hit = Counter(spot[0] for spot in marks), Counter(spot[0] for spot in self._hits)
        lines = []
        for n, (document, reading) in enumerate(self.documents):
            parts = [f"{n + 1}/{len(self.documents)}", dated(document, headline(document, reading))]
            if marked[n]:
                parts.append(ngettext("{n} highlight", "{n} highlights", marked[n]))
            if hit[n]:
                parts.append(ngettext("{n} found", "{n} found", hit[n]))
            look = ("done", "good") if document.id in self.note.read else ("empty", "faint")
            lines.append((" · ".join(parts), *look))
        lines.append((_("Your highlights ({n})", n=len(marks)), "summarize", "warn"))
        current = len(self.documents) if self._gathering else self.at
        two_lines = ((it[0].replace(" · \u2068", "\n\u2068", 1), it[1], it[2]) for it in lines)
        self.contents.show_lines(two_lines, current)
        self.chooser.clear()
        for text, name, colour in lines:
            self.chooser.addItem(icons.icon(name, colour), text)
        self.chooser.setCurrentIndex(current)
        self.chooser.view().setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 100)

    def change_note(self, note: Note) -> None:
        self.note = note
        self._draft_keeper.touch()
        self._show_marks()
        self.used.emit()

    def _set_read(self, read: bool) -> None:
        if self.documents:
            id = self.documents[self.at][0].id
            others = tuple(other for other in self.note.read if other != id)
            self.change_note(replace(self.note, read=(*others, id) if read else others))

    def read_on(self) -> None:
        """Down a page or, at a document's end, on to the next with this one ticked."""
        bar = self.view.verticalScrollBar()
        if self._gathering:
            self.turn_to(self.at)
        elif bar.value() < bar.maximum():
            line = self.view.fontMetrics().height()
            bar.setValue(bar.value() + max(bar.pageStep() - 2 * line, line))
        else:
            self._set_read(True)
            self._turn(1)

    def _turn(self, step: int) -> None:
        self.turn_to(min(max(self.at + step, 0), len(self.documents) - 1))

    def _toggle_gathered(self) -> None:
        self.turn_to(self.at if self._gathering else len(self.documents))

    def highlight(self) -> None:
        """Only what the user is pointing at in the document, never where its cursor was left."""
        focused, span, marks = (
            QApplication.focusWidget(),
            self.view.selection(),
            self.note.highlights,
        )
        elsewhere = isinstance(focused, TextView) and focused.selected_text()
        meant = focused is self.view or (span[0] < span[1] and not elsewhere)
        if meant and self.documents and not self._gathering:
            id = self.documents[self.at][0].id
            marks = notes.toggled_highlight(self.note, id, self.view.text(), span)
        if marks == self.note.highlights:
            self.session.told.emit(_("Select some words in the document first."))
        else:
            self.view.select((span[1], span[1]))
            self.change_note(replace(self.note, highlights=marks))

    def _toggle_notes(self) -> None:
        self.notes.setVisible(self.notes.isHidden())
        if self.notes.isVisible():
            self.notes.setFocus()
        else:
            self.released.emit()

    def _start_search(self) -> None:
        focused = QApplication.focusWidget()
        if isinstance(focused, TextView) and (words := focused.selected_text().split()):
            self.search.setText(" ".join(words))
        self.search.setFocus()
        self.search.selectAll()

    def _find(self) -> None:
        query = self.search.text()
        self._hits = [
            (number, span)
            for number, (_document, reading) in enumerate(self.documents if query.strip() else ())
            for span in find_spans(reading.text, query)
        ]
        self._hit = sum(spot[0] < self.at for spot in self._hits) - 1
        self.found.setText(_("Not found") if query.strip() else "")
        self._next_hit() if self._hits else self._show_marks()

    def _next_hit(self) -> None:
        if self._hits:
            self._hit = (self._hit + 1) % len(self._hits)
            self.show_spot(*self._hits[self._hit])
            self.found.setText(_("{n} of {total}", n=self._hit + 1, total=len(self._hits)))
