"""A list of articles or documents, and the reader beside it."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QItemSelectionModel, QSignalBlocker, Signal
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from annotator.domain.catalogue import Article, Document
from annotator.domain.tables import Table
from annotator.domain.wording import counted, listed, shortened
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import ElidedLabel, column, label
from annotator.gui.widgets.table import Index, TableView
from annotator.gui.widgets.text import TextView, direction
from annotator.project.topics import article_pool, topics
from annotator.text.search import find_spans

E = TypeVar("E", Article, Document)

_COLUMNS = ("Date", "Title", "Words", "Note")
_TITLE, _NOTE = 1, 3
_MOST_MARKS = 300


class _Titles(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.direction = direction(getattr(self.parent(), "language", ""))


class Listing(TableView, Generic[E]):
    """It keeps its selection when it is filled again."""

    changed = Signal()  # the entries, or which of them are chosen

    def __init__(self, name: str, language: str) -> None:
        super().__init__(name)
        self.entries: Sequence[E] = ()
        self.language = language
        self.setItemDelegateForColumn(_TITLE, _Titles(self))
        self.selectionModel().selectionChanged.connect(self.changed)
        self.moved.connect(self.changed)
        self.horizontalHeader().sectionClicked.connect(self.changed)

    def show_entries(
        self, entries: Sequence[E], remark: Callable[[E], str], top: bool = False
    ) -> None:
        """`top` starts a new list at its first entry, in its own order."""
        held, at = self.current, self.current_row() or 0
        scrolled, self.entries = self.verticalScrollBar().value(), entries
        remarks = [remark(entry) for entry in entries]
        rows = tuple(
            (str(entry.date) if entry.date else "Undated", entry.title, entry.words, said)
            for entry, said in zip(entries, remarks, strict=True)
        )
        with QSignalBlocker(self):
            if top:
                self.horizontalHeader().setSortIndicator(
                    -1, self.horizontalHeader().sortIndicatorOrder()
                )
            self.show_table(Table(self.accessibleName(), _COLUMNS, rows), _TITLE)
            self.setColumnHidden(_NOTE, not any(remarks))
            if entries:
                same = (n for n, entry in enumerate(entries) if held and entry.id == held.id)
                self.verticalScrollBar().setValue(0 if top else scrolled)
                self.go(0 if top else next(same, min(at, len(entries) - 1)))
        self.changed.emit()

    def go(self, position: int) -> None:
        """Unlike `selectRow`, it does not heed a Ctrl or Shift key that is down."""
        flags = QItemSelectionModel.SelectionFlag
        index = self.model().index(self._model.order.index(position), _TITLE)
        self.selectionModel().setCurrentIndex(index, flags.ClearAndSelect | flags.Rows)

    @property
    def current(self) -> E | None:
        position = self.current_row()
        return None if position is None else self.entries[position]

    @property
    def chosen(self) -> list[E]:
        return [self.entries[position] for position in self.selected_rows()]


class Reader(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown: object = None
        self._text = TextView("Article")
        self._text.setPlaceholderText("Choose an article to read it here.")
        self._facts, self._credit = ElidedLabel(role="muted"), ElidedLabel(role="muted")
        self.setLayout(column((self._text, 1), self._facts, self._credit, spacing=3))

    def read(self, entry: Article | Document | None, language: str, words: Sequence[str]) -> None:
        project = self._session.project
        id = entry.article_id if isinstance(entry, Document) else entry.id if entry else ""
        article = next(iter(article_pool.by_ids(project, [id])), None)
        if isinstance(entry, Document):
            text = topics.source_text(project, entry)
        else:
            text = article_pool.text_of(project, id) if article else ""
        self._describe(entry if text else None, article)
        if self._shown != (shown := (text, tuple(words), self.palette(), self.font())):
            self._shown = shown
            title, *lines = [line for line in text.split("\n") if line.strip()] or [""]
            is_headline = bool(lines) and entry is not None and title.strip() == entry.title
            pieces = [("bold" * is_headline, title), ("", "".join(f"\n{line}" for line in lines))]
            self._text.set_pieces(pieces, language)
            spans = [span for word in words for span in find_spans(self._text.text(), word)]
            self._text.mark("warn_tint", sorted(spans)[:_MOST_MARKS])

    def _describe(self, entry: Article | Document | None, article: Article | None) -> None:
        facts, credit = [counted(entry.words, "word")] if entry else [], []
        if article:
            originals = article_pool.by_ids(self._session.project, [article.duplicate_of])
            facts += [f'Duplicate of "{original.title}"' for original in originals]
            facts.append(listed(article.categories))
            credit = [article.licence or "Licence not stated", article.origin, article.url]
        self._facts.setText(" · ".join(filter(None, facts)))
        self._credit.setText(" · ".join(filter(None, credit)))


def correct_date(parent: QWidget, session: Session, entry: Article | Document) -> None:
    article_id = entry.article_id if isinstance(entry, Document) else entry.id
    dialog = Dialog(parent, "Correct the date")
    field = QLineEdit(str(entry.date or ""), placeholderText="2005-01-08")
    field.setAccessibleName("Date")

    def store() -> None:
        date = article_pool.typed_date(field.text(), list(session.settings.languages))
        session.do(article_pool.correct_date, article_id, date)

    prompt = label(f'When was "{shortened(entry.title, 100)}" published?', wrap=True)
    dialog.fill(prompt, field, primary="Set date", on_accept=store)
    dialog.ask()
