"""One document's rows with their aids: matches, checks, terms, and find and replace."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from annotator.domain.languages import is_unspaced
from annotator.domain.tasks.review import Review
from annotator.gui.panes.translate.find_bar import FindBar
from annotator.gui.panes.translate.grid import STATE, RowGrid
from annotator.gui.panes.translate.matches import Concordance, Matches, Recall
from annotator.gui.panes.translate.open_document import OpenDocument
from annotator.gui.panes.translate.row_checks import RowChecks
from annotator.gui.session.session import Session
from annotator.gui.widgets.notices import Banner
from annotator.gui.widgets.parts import column, panel, side_by_side
from annotator.gui.workbench.spelling import Spelling
from annotator.gui.workbench.versions import choose_version, settle_fork, show_change
from annotator.project.records import work
from annotator.project.translation import translation
from annotator.project.translation.translation import Row, Status
from annotator.text.translation.glossary import find_terms

_CHECK_MS = 400


class RowEditor(QWidget):
    opened = Signal()  # another row, or the same in a new state

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.language = session, ""
        self.grid, self.notice = RowGrid(), Banner()
        self.editor = self.grid.editor
        self.open_document = OpenDocument(session, self.editor, self)
        self.recall = Recall(session, self)
        self.matches, self.concordance = Matches(self.recall), Concordance(self.recall)
        self.remarks = RowChecks(session, self.recall)
        self.finder = FindBar(self.open_document, self.grid, self.open_row)
        self.grid.warned, self.grid.content.look = self.remarks.warnings, self.open_document.look
        self._pause = QTimer(self, singleShot=True, interval=_CHECK_MS)
        self._aids = QTabWidget()
        self._aids.addTab(self.matches, "Matches")
        self._aids.addTab(self.concordance, "Concordance")
        self._aids.addTab(self.remarks.everything, "Warnings")
        below = side_by_side((self._aids, 2), (self.remarks, 1))
        both = side_by_side((panel(column(self.grid, self.notice, spacing=6)), 5), (below, 2))
        both.setOrientation(Qt.Orientation.Vertical)
        both.setHandleWidth(6)
        self.setLayout(column(self.finder, (both, 1)))
        Spelling(self.editor)
        self._connect()

    def _connect(self) -> None:
        self.finder.closed.connect(self.back_to_row)
        self.grid.picked.connect(self.edit_row)
        self.remarks.row_picked.connect(self.edit_row)
        self.remarks.term_picked.connect(self._insert)
        self.remarks.changed.connect(self._count_warnings)
        self.matches.used.connect(self._overwrite)
        self.matches.counted.connect(partial(self._count, 0, "Matches"))
        self.recall.loaded.connect(self._recalled)
        self.open_document.changed.connect(self._row_changed)
        self.open_document.draft_keeper.drafted.connect(self._drafted)
        self.editor.stepped.connect(self.step)
        self.editor.undone.connect(self.undo)
        self.editor.edited.connect(self._pause.start)
        self._pause.timeout.connect(self._check)

    def load_language(self, language: str) -> None:
        self.language = language
        self.concordance.languages = self._languages
        self.remarks.load(language)
        self.recall.load(language)

    @property
    def _languages(self) -> tuple[str, str]:
        return self.session.settings.source_language, self.language

    def show_rows(self, rows: list[Row], at: int) -> None:
        self.open_document.load(rows)
        self.grid.show_rows(self.open_document.rows, *self._languages)
        self.remarks.check_all(self.open_document.rows)
        if rows:
            self.open_row(at)

    def open_row(self, number: int) -> None:
        self.open_document.open(number)
        self.grid.open_row(number)
        terms = find_terms(self.open_document.row.source, self.remarks.terms)
        self.grid.source.mark("warn_tint", [(start, end) for start, end, _ in terms])
        self.matches.look_up(self.open_document.row, self._languages)
        self._check()
        self._explain()

    def edit_row(self, number: int) -> None:
        self.open_row(number)
        self.editor.setFocus()

    def shown_after(self, step: int) -> list[int]:
        """The rows after or before the current one that the filter lets through."""
        numbers = range(
            self.open_document.at + step, len(self.open_document.rows) if step > 0 else -1, step
        )
        return [number for number in numbers if not self.grid.isRowHidden(number)]

    def step(self, step: int) -> None:
        for number in self.shown_after(step)[:1]:
            self.edit_row(number)

    def undo(self) -> None:
        if (number := self.open_document.undo()) is not None:
            self.edit_row(number)

    def _check(self) -> None:
        if self.open_document.rows:
            self.remarks.show_row(self.open_document.at, self.editor.text())

    def _recalled(self) -> None:
        if self.open_document.rows:
            self.matches.look_up(self.open_document.row, self._languages)
            self.remarks.check_all(self.open_document.rows)
            self._check()

    def _row_changed(self, number: int, before: Row) -> None:
        self.recall.note(before, self.open_document.rows[number])
        self.remarks.check_row(number, self.open_document.rows[number].text)
        self.grid.row_changed(number)
        if number == self.open_document.at:
            self._explain()

    def _drafted(self) -> None:
        self.grid.update(self.grid.content.index(self.open_document.at, STATE))
        self.opened.emit()

    def _count(self, tab: int, title: str, number: int) -> None:
        self._aids.setTabText(tab, f"{title} ({number})" if number else title)

    def _count_warnings(self) -> None:
        self._count(2, "Warnings", self.remarks.everything.count())
        self.grid.viewport().update()

    def _explain(self) -> None:
        row = self.open_document.row
        review = row.review.read(Review)
        if row.status is Status.STALE:
            text = "The source has changed since this was translated. Check it, then confirm it."
            self.notice.say(text, ("Show the change", self._show_source_change))
        elif row.status is Status.FORKED:
            text = (
                "This row has two versions, made in different copies. Compare them, and keep one."
            )
            self.notice.say(text, ("Compare", self.show_versions))
        elif review.verdict == "returned" and row.status is not Status.VERIFIED:
            lead = "Was returned" if row.status is Status.TRANSLATED else "Returned"
            offers = [("Show the change", self._show_edit)] * (review.seen != row.text)
            self.notice.say(f"{lead}: \u2068{review.comment}\u2069", *offers)
        elif review.verdict == "edited" and row.status is Status.VERIFIED:
            offer = ("Show the change", self._show_edit)
            self.notice.say("The reviewer has edited this row.", offer, role="info")
        elif row.status is Status.DRAFT and row.body.by_reviewer:
            text = "The reviewer has changed this row, and has not accepted it yet."
            self.notice.say(text, ("Versions", self.show_versions), role="info")
        else:
            self.notice.say("")
        self.opened.emit()

    def _show_source_change(self) -> None:
        former = work.former_basis(self.session.project, self.open_document.row.translation)
        show_change(self, former, self.open_document.row.source, self._languages[0])

    def _show_edit(self) -> None:
        show_change(
            self,
            self.open_document.row.review.read(Review).seen,
            self.open_document.row.text,
            self.language,
        )

    def show_versions(self) -> None:
        if fork := self.open_document.fork:
            settle_fork(self, self.session, fork)
            return
        text = choose_version(self, self.session, self.open_document.row.translation, self.language)
        if text is not None:
            self._overwrite(text)

    def preview(self) -> str:
        self.open_document.draft_keeper.seal()
        return translation.preview(self.open_document.rows, self.language)

    def _overwrite(self, text: str) -> None:
        self.editor.replace_text(text)
        self.editor.setFocus()

    def _insert(self, text: str) -> None:
        before = self.editor.text()[: self.editor.selection()[0]]
        apart = text and before[-1:].isalnum() and not is_unspaced(self.language)
        self.editor.insertPlainText(f" {text}" if apart else text)
        self.editor.setFocus()

    def copy_source(self) -> None:
        self._overwrite(self.open_document.row.source)

    def insert_term(self) -> None:
        self._insert(self.remarks.missing_term(self.editor.text()))

    def search_concordance(self) -> None:
        self._aids.setCurrentWidget(self.concordance)
        if selection := self.grid.source.selected_text() or self.editor.selected_text():
            self.concordance.query.setText(selection)
        self.concordance.query.setFocus()
        self.concordance.query.selectAll()

    def back_to_row(self) -> None:
        self.finder.hide()
        self._aids.setCurrentWidget(self.matches)
        self.editor.setFocus()
