"""The source sentences that are closest to the sentence under the cursor."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from annotator.domain.catalogue import Document, Reading
from annotator.domain.interface import _
from annotator.domain.wording import day, shortened
from annotator.gui.session import jobs
from annotator.gui.widgets.parts import ElidedLabel, action, button, column, key_name, row
from annotator.gui.widgets.passages import Passages
from annotator.gui.widgets.text import TextView
from annotator.text.evidence import Passage, Sources, prepared, sentence_at
from annotator.text.sentences import sentence_spans

_PAUSE_MS = 20  # a key is painted first


def headline(document: Document, reading: Reading) -> str:
    """In the language in which it is read."""
    first_line = reading.text.strip().partition("\n")[0]
    return shortened(
        first_line if reading.body != reading.text else document.title or first_line, 90
    )


def dated(document: Document, text: str) -> str:
    return (f"{day(document.date)} · " if document.date else "") + f"\u2068{text}\u2069"


class Evidence(QWidget):
    """It shows no score and marks no shared words, which would tell an extract from an abstract."""

    picked = Signal(object)  # a Passage
    asked = Signal(str)  # the sentence that it has just looked up

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Passage] = []
        self._documents: Sequence[tuple[Document, Reading]] = ()
        self._sources: Sources | None = None
        self._view: TextView | None = None
        self._sentence: str | None = None
        self._next, self._resting = 0, False
        self._job = jobs.Background(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.setTimerType(Qt.TimerType.PreciseTimer)
        self._pause.timeout.connect(self._look_up)
        self.list = Passages(_("Closest source sentences"))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.picked.connect(self._pick)
        go = button(
            key_name("Ctrl+E"), self.go, "quiet", _("Show the source sentence in its document")
        )
        head = row((ElidedLabel(_("Closest source sentences"), "muted"), 1), go)
        self.setLayout(column(head, (self.list, 1), spacing=0))
        action(self, _("Show the source sentence in its document"), self.go, "Ctrl+E")
        self.hide()

    def follow(self, *views: TextView) -> None:
        """Of several views, the one whose cursor has moved last counts."""
        self._view = views[0]
        for view in views:
            view.cursorPositionChanged.connect(partial(self._moved, view))
            view.textChanged.connect(self._pause.start)

    def rest(self) -> None:
        """Until a cursor moves, so that nothing draws the eye to one of two summaries."""
        self._resting, self._sentence = True, None
        self._show([])
        self.list.setPlaceholderText(_("Put the cursor in a sentence of the summary."))

    def show_documents(self, documents: Sequence[tuple[Document, Reading]]) -> None:
        self._documents, self._sources, self._sentence = documents, None, None
        self._show([])
        if self.isVisible():
            self._prepare()

    def showEvent(self, event: object) -> None:
        self._pause.start() if self._sources else self._prepare()

    def hideEvent(self, event: object) -> None:
        if self._view:
            self._view.mark("cursor_tint", [])

    def _prepare(self) -> None:
        texts = tuple(reading.text for _document, reading in self._documents)
        language = self._documents[0][1].language if texts else ""
        self._job.start(lambda _progress: prepared(texts, language), self._take)

    def _take(self, sources: Sources) -> None:
        if sources.texts == tuple(reading.text for _document, reading in self._documents):
            self._sources = sources
            self._look_up()

    def _moved(self, view: TextView) -> None:
        if self._view and view is not self._view:
            self._view.mark("cursor_tint", [])
        self._view, self._resting = view, False
        self._pause.start()

    def _look_up(self) -> None:
        view = self._view
        if self._resting or not (view and self._sources and self.isVisible()):
            return
        text = view.text()
        start, end = sentence_at(text, view.selection()[0], view.language)
        if view.isReadOnly():
            view.mark("cursor_tint", [(start, end)])
        if self._sentence != (sentence := text[start:end]):
            self._sentence, self._next = sentence, 0
            if (found := self._sources.closest(sentence)) != self.found:
                self._show(found)
            self.list.setPlaceholderText(
                _("No source sentence is like this one.")
                if sentence
                else _("Put the cursor in a sentence of the summary.")
            )
            self.asked.emit(sentence)

    def _show(self, found: list[Passage]) -> None:
        self.found, entries = found, []
        for passage in found:
            document, reading = self._documents[passage.document]
            title = shortened(headline(document, reading), 28)
            place = f"{passage.document + 1} · {dated(document, title)}"
            caption = [("muted", place, "")] * (len(self._documents) > 1)
            entries.append([*caption, ("", passage.text, reading.language)])
        self.list.show_entries(entries)

    def _pick(self, number: int) -> None:
        self._next = (number + 1) % len(self.found)
        self.picked.emit(self.found[number])

    def go(self) -> None:
        """To the closest sentence and, used again, to the next."""
        self._resting = False
        self._look_up()
        if self.found:
            self._pick(self._next)

    def step(self, step: int) -> None:
        """Moves the cursor to the next or the previous sentence."""
        if view := self._view:
            starts = [start for start, _end in sentence_spans(view.text(), view.language)]
            at = max(sum(start <= view.selection()[0] for start in starts) - 1, 0) + step
            if 0 <= at < len(starts):
                view.select((starts[at], starts[at]))
