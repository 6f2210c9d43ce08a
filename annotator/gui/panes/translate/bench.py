"""One document's rows with their aids: matches, checks, terms, and find and replace."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from annotator.domain.bodies import Review
from annotator.domain.languages import is_unspaced
from annotator.gui.dialogs.versions import choose_version, show_change
from annotator.gui.panes.translate.finder import Finder
from annotator.gui.panes.translate.grid import STATE, Grid
from annotator.gui.panes.translate.matches import Concordance, Matches, Recall
from annotator.gui.panes.translate.remarks import Remarks
from annotator.gui.panes.translate.sheet import Sheet
from annotator.gui.session import Session
from annotator.gui.spelling import Spelling
from annotator.gui.widgets.notices import Banner
from annotator.gui.widgets.parts import column, panel, side_by_side
from annotator.project import translation, work
from annotator.project.translation import Row, Status
from annotator.text.glossary import find_terms

_CHECK_MS = 400


class Bench(QWidget):
    opened = Signal()  # another row, or the same in a new state

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.language = session, ""
        self.grid, self.notice = Grid(), Banner()
        self.editor = self.grid.editor
        self.sheet = Sheet(session, self.editor, self)
        self.recall = Recall(session, self)
        self.matches, self.concordance = Matches(self.recall), Concordance(self.recall)
        self.remarks = Remarks(session, self.recall)
        self.finder = Finder(self.sheet, self.grid, self.open_row)
        self.grid.warned, self.grid.content.look = self.remarks.warnings, self.sheet.look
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
        self.sheet.changed.connect(self._row_changed)
        self.sheet.desk.drafted.connect(self._drafted)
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
        self.sheet.load(rows)
        self.grid.show_rows(self.sheet.rows, *self._languages)
        self.remarks.check_all(self.sheet.rows)
        if rows:
            self.open_row(at)

    def open_row(self, number: int) -> None:
        self.sheet.open(number)
        self.grid.open_row(number)
        terms = find_terms(self.sheet.row.source, self.remarks.terms)
        self.grid.source.mark("warn_tint", [(start, end) for start, end, _ in terms])
        self.matches.look_up(self.sheet.row, self._languages)
        self._check()
        self._explain()

    def edit_row(self, number: int) -> None:
        self.open_row(number)
        self.editor.setFocus()

    def shown_after(self, step: int) -> list[int]:
        """The rows after or before the current one that the filter lets through."""
        numbers = range(self.sheet.at + step, len(self.sheet.rows) if step > 0 else -1, step)
        return [number for number in numbers if not self.grid.isRowHidden(number)]

    def step(self, step: int) -> None:
        for number in self.shown_after(step)[:1]:
            self.edit_row(number)

    def undo(self) -> None:
        if (number := self.sheet.undo()) is not None:
            self.edit_row(number)

    def _check(self) -> None:
        if self.sheet.rows:
            self.remarks.show_row(self.sheet.at, self.editor.text())

    def _recalled(self) -> None:
        if self.sheet.rows:
            self.matches.look_up(self.sheet.row, self._languages)
            self.remarks.check_all(self.sheet.rows)
            self._check()

    def _row_changed(self, number: int, before: Row) -> None:
        self.recall.note(before, self.sheet.rows[number])
        self.remarks.check_row(number, self.sheet.rows[number].text)
        self.grid.row_changed(number)
        if number == self.sheet.at:
            self._explain()

    def _drafted(self) -> None:
        self.grid.update(self.grid.content.index(self.sheet.at, STATE))
        self.opened.emit()

    def _count(self, tab: int, title: str, number: int) -> None:
        self._aids.setTabText(tab, f"{title} ({number})" if number else title)

    def _count_warnings(self) -> None:
        self._count(2, "Warnings", self.remarks.everything.count())
        self.grid.viewport().update()

    def _explain(self) -> None:
        row = self.sheet.row
        review = row.review.read(Review)
        if row.status is Status.STALE:
            text = "The source has changed since this was translated. Check it, then confirm it."
            self.notice.say(text, ("Show the change", self._show_source_change))
        elif row.status is Status.FORKED:
            text = "This row has two versions, made in different copies. Confirm the one to keep."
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
        former = work.former_basis(self.session.project, self.sheet.row.translation)
        show_change(self, former, self.sheet.row.source, self._languages[0])

    def _show_edit(self) -> None:
        show_change(
            self, self.sheet.row.review.read(Review).seen, self.sheet.row.text, self.language
        )

    def show_versions(self) -> None:
        text = choose_version(self, self.session, self.sheet.row.translation, self.language)
        if text is not None:
            self._overwrite(text)

    def preview(self) -> str:
        self.sheet.desk.seal()
        return translation.preview(self.sheet.rows, self.language)

    def _overwrite(self, text: str) -> None:
        self.editor.replace_text(text)
        self.editor.setFocus()

    def _insert(self, text: str) -> None:
        before = self.editor.text()[: self.editor.selection()[0]]
        apart = text and before[-1:].isalnum() and not is_unspaced(self.language)
        self.editor.insertPlainText(f" {text}" if apart else text)
        self.editor.setFocus()

    def copy_source(self) -> None:
        self._overwrite(self.sheet.row.source)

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
