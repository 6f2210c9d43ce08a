"""One document's rows with their aids: matches, checks, terms, and find and replace."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from annotator.domain.interface import _, ngettext
from annotator.domain.languages import is_unspaced
from annotator.domain.tasks.review import Review
from annotator.gui.panes.translate.all_rows import AllRows
from annotator.gui.panes.translate.find_bar import FindBar
from annotator.gui.panes.translate.grid import STATE, RowGrid
from annotator.gui.panes.translate.matches import Concordance, Matches, Recall
from annotator.gui.panes.translate.open_document import OpenDocument
from annotator.gui.panes.translate.row_checks import EditList, RowChecks, WarningList
from annotator.gui.session.session import Session
from annotator.gui.widgets.notices import Banner, Offer
from annotator.gui.widgets.parts import column, key_name, panel, side_by_side
from annotator.gui.workbench.spelling import Spelling
from annotator.gui.workbench.versions import choose_version, settle_fork, show_change
from annotator.project.records import work
from annotator.project.translation import translation
from annotator.project.translation.document_queue import QueuedDocument
from annotator.project.translation.translation import Row, Status
from annotator.text.translation.glossary import find_terms

_CHECK_MS = 400


class RowEditor(QWidget):
    opened = Signal()  # another row, or the same in a new state
    wanted = Signal(str)  # another document, which the pane opens at once
    answering = Signal()  # the translator wants to answer the reviewer

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.language, self.source_language = session, "", ""
        self.grid, self.notice = RowGrid(), Banner()
        self.editor = self.grid.editor
        self.open_document = document = OpenDocument(session, self.editor, self)
        self.recall, self.all_rows = Recall(session, self), AllRows(session, self)
        self.matches, self.concordance = Matches(self.recall), Concordance(self.recall)
        self.remarks = RowChecks(self.all_rows, document)
        self.warning_list = WarningList(_("Warnings"), self.all_rows, document)
        self.warning_list.setPlaceholderText(_("No confirmed row has a warning."))
        self.edit_list = EditList(_("Reviewer's edits"), self.all_rows, document)
        self.edit_list.setPlaceholderText(_("The reviewer has not edited any row."))
        self.finder = FindBar(self.all_rows, document, self.grid, self.go_to_row)
        self.grid.content.look = document.look
        self._unlocked = ""  # the reviewed row that may be changed
        self._pause = QTimer(self, singleShot=True, interval=_CHECK_MS)
        self.aids = QTabWidget()
        self.aids.addTab(self.matches, _("Matches"))
        self.aids.addTab(self.concordance, _("Concordance"))
        self.aids.addTab(self.warning_list, _("Warnings"))
        self.aids.addTab(self.edit_list, _("Reviewer's edits"))
        below = side_by_side((self.aids, 2), (self.remarks, 1))
        above = panel(column(self.grid, self.notice, spacing=6))
        self._halves = side_by_side((above, 5), (below, 2), vertical=True)
        self.setLayout(column(self.finder, (self._halves, 1)))
        Spelling(self.editor)
        self._connect()

    def _connect(self) -> None:
        self.finder.closed.connect(self.back_to_row)
        self.grid.picked.connect(self.edit_row)
        for rows in (self.warning_list, self.edit_list):
            rows.row_picked.connect(self.go_to_row)
            rows.row_picked.connect(lambda: self.editor.setFocus())
        self.remarks.term_picked.connect(self._insert)
        self.all_rows.warned.connect(self._count_warnings)
        self.aids.currentChanged.connect(self._share_room)
        self.matches.used.connect(self._overwrite)
        self.matches.counted.connect(partial(self._count, 0, _("Matches")))
        self.recall.loaded.connect(self._recalled)
        self.open_document.changed.connect(self._row_changed)
        self.open_document.draft_keeper.drafted.connect(self._drafted)
        self.editor.stepped.connect(self.step)
        self.editor.undone.connect(self.undo)
        self.editor.refused.connect(self._may_change)
        self.editor.edited.connect(self._pause.start)
        self.editor.edited.connect(self.all_rows.politely.give_way)
        self._pause.timeout.connect(self._check)

    def _share_room(self) -> None:
        """A list gets half of the height, and the concordance the whole width too."""
        shown = self.aids.currentWidget()
        self._halves.setSizes([5000, 2000] if shown is self.matches else [1000, 1000])
        self.remarks.setVisible(shown is not self.concordance)

    def load_queue(self, tasks: Sequence[QueuedDocument], language: str) -> None:
        self.language = language
        self.all_rows.load(tasks, language)
        self.recall.load(language)

    @property
    def _languages(self) -> tuple[str, str]:
        return self.source_language, self.language

    def show_document(self, task: QueuedDocument | None) -> None:
        """The caller then opens a row."""
        self.all_rows.politely.give_way()
        self.all_rows.first = id = task.document.id if task else ""
        self.source_language = task.topic.language if task else ""
        self.concordance.languages = self._languages
        self.open_document.load(id, self.language)
        self.grid.warned = self.all_rows.of(id)
        self.grid.show_rows(self.open_document.rows, *self._languages)

    def open_row(self, number: int) -> None:
        self.open_document.open(number)
        row = self.open_document.row
        self.grid.open_row(number)
        terms = find_terms(row.source, self.all_rows.proofreader.terms)
        self.grid.source.mark("warn_tint", [found[:2] for found in terms])
        self.matches.look_up(row, self._languages)
        self.all_rows.note(row, number)
        self._explain()

    def go_to_row(self, document_id: str, number: int) -> None:
        if document_id != self.open_document.id:
            self.wanted.emit(document_id)
        self.open_row(min(number, len(self.open_document.rows) - 1))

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
        if not (rows := self.open_document.undo()):
            self.session.told.emit(_("There is nothing to undo."))
            return
        here = [each for each in rows if each[1].segment.document_id == self.open_document.id]
        number, row = (here or rows)[0]
        self.go_to_row(row.segment.document_id, number)
        self.editor.setFocus()
        self.session.told.emit(
            ngettext("{n} row is as it was.", "{n} rows are as they were.", len(rows))
        )

    def _check(self) -> None:
        if self.open_document.rows and self.open_document.at >= 0:
            self.remarks.show_row(self.editor.text())

    def _recalled(self) -> None:
        if self.open_document.rows:
            self.matches.look_up(self.open_document.row, self._languages)

    def _row_changed(self, number: int, before: Row, now: Row) -> None:
        self.recall.note(before, now)
        if now.segment.document_id in self.all_rows.tasks:
            self.all_rows.note(now, number)
        if now.segment.document_id == self.open_document.id:
            self.grid.row_changed(number)
            if number == self.open_document.at:
                self._explain()

    def _drafted(self) -> None:
        self.grid.update(self.grid.content.index(self.open_document.at, STATE))
        self.opened.emit()

    def _count(self, tab: int, title: str, number: int) -> None:
        self.aids.setTabText(tab, f"{title} ({number})" if number else title)

    def _count_warnings(self, document_ids: list[str]) -> None:
        self._count(2, _("Warnings"), sum(map(len, self.all_rows.warnings.values())))
        if self.open_document.id in document_ids:
            self._check()
            self.grid.viewport().update()

    def _explain(self) -> None:
        row, reviewing = self.open_document.row, self.open_document.reviewing
        review, change = row.review.read(Review), (_("Show the change"), self._show_edit)
        locked = (
            row.status is Status.REVIEWED and not reviewing and row.segment.id != self._unlocked
        )
        self.editor.lock(locked)
        if row.status is Status.STALE:
            text = _("The source has changed since this was translated. Check it, then confirm it.")
            self.notice.say(text, (_("Show the change"), self._show_source_change))
        elif row.status is Status.FORKED:
            text = _("This has two versions, made in different copies. Compare them, and keep one.")
            self.notice.say(text, (_("Compare"), self.show_versions))
        elif review.verdict == "returned" and row.status is not Status.REVIEWED:
            lines = [_("Returned: {comment}", comment=f"\u2068{review.comment}\u2069")]
            if row.reply:
                lines.append(_("The translator answers: {reply}", reply=f"\u2068{row.reply}\u2069"))
            offers: list[Offer] = [change] if review.seen != row.text else []
            if not reviewing:
                offers.append((_("Answer…"), self.answering.emit))
            self.notice.say("\n".join(lines), *offers)
        elif locked or row.before_edit is not None:
            edited = row.before_edit is not None
            offers = [change] if edited else []
            if locked:
                offers.append((_("Change it"), self.unlock))
            text = _("The reviewer has edited this row.") if edited else _("This row is reviewed.")
            self.notice.say(text, *offers, role="info")
        elif row.status is Status.DRAFT and row.body.by_reviewer:
            text = _("The reviewer has changed this row, and has not accepted it yet.")
            self.notice.say(text, (_("Versions"), self.show_versions), role="info")
        else:
            self.notice.say("")
        self.opened.emit()

    def unlock(self) -> None:
        if self.editor.isReadOnly():
            self._unlocked = self.open_document.row.segment.id
            self._explain()
            self.editor.setFocus()
            self.session.told.emit(_("If you change this row, it has to be reviewed again."))

    def _may_change(self) -> bool:
        if self.editor.isReadOnly():
            self.session.told.emit(
                _("This row is reviewed. {key} lets you change it.", key=key_name("Ctrl+E"))
            )
        return not self.editor.isReadOnly()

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
        if self._may_change():
            self.editor.replace_text(text)
        self.editor.setFocus()

    def _insert(self, text: str) -> None:
        before = self.editor.text()[: self.editor.selection()[0]]
        apart = text and before[-1:].isalnum() and not is_unspaced(self.language)
        if self._may_change():
            self.editor.insertPlainText(f" {text}" if apart else text)
        self.editor.setFocus()

    def copy_source(self) -> None:
        self._overwrite(self.open_document.row.source)

    def insert_term(self) -> None:
        self._insert(self.remarks.missing_term(self.editor.text()))

    def search_concordance(self) -> None:
        self.aids.setCurrentWidget(self.concordance)
        if selection := self.grid.source.selected_text() or self.editor.selected_text():
            self.concordance.query.setText(selection)
        self.concordance.query.setFocus()
        self.concordance.query.selectAll()

    def back_to_row(self) -> None:
        self.finder.hide()
        self.aids.setCurrentWidget(self.matches)
        self.editor.setFocus()
