"""The documents to translate or review, and the commands that move through them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from annotator.domain.errors import AnnotatorError
from annotator.domain.interface import N_, _, ngettext
from annotator.domain.study.settings import Role
from annotator.domain.tasks.review import Review
from annotator.domain.wording import shortened
from annotator.domain.work import Slot, State
from annotator.gui import commands
from annotator.gui.panes.translate import source_edits, terms
from annotator.gui.panes.translate.cells import LOOKS
from annotator.gui.panes.translate.editor import RowEditor
from annotator.gui.platform import messages
from annotator.gui.session.session import Place, Session
from annotator.gui.widgets.dialog import Dialog, ask_text
from annotator.gui.widgets.notices import Offer
from annotator.gui.widgets.parts import (
    Choice,
    ElidedLabel,
    action,
    button,
    column,
    key_name,
    menu_button,
    panel,
    row,
)
from annotator.gui.widgets.queue import Line
from annotator.gui.widgets.text import TextView
from annotator.gui.workbench.queue_pane import QueuePane
from annotator.gui.workbench.special_characters import insert_menu
from annotator.project.translation import document_queue
from annotator.project.translation.document_queue import QueuedDocument
from annotator.project.translation.translation import Row, Status

_FILTERS = {
    "": N_("All rows"),
    "open": N_("Unfinished"),
    "warned": N_("With warnings"),
    "edited": N_("Edited by the reviewer"),
} | {status.value: look[0] for status, look in LOOKS.items()}
_MODES = {Role.TRANSLATOR: N_("Translating"), Role.REVIEWER: N_("Reviewing")}


class TranslatePane(QueuePane):
    GLANCE_SECONDS = 0.3  # a date line is taken in at once

    def __init__(self, session: Session) -> None:
        super().__init__(session, "translate")
        self.documents: dict[str, QueuedDocument] = {}
        self.row_editor = RowEditor(session)
        self.open_document = self.row_editor.open_document
        self.open_document.changed.connect(self._recount)
        self.row_editor.opened.connect(self._show_status)
        self.row_editor.opened.connect(self.moved)
        self.row_editor.editor.confirmed.connect(messages.guarded(self.finish))
        self.row_editor.wanted.connect(self.open)
        self.row_editor.answering.connect(messages.guarded(self.answer))
        self.row_editor.all_rows.warned.connect(self._show_warnings)
        self.mode = Choice(_("Task"))
        self.filter = Choice(_("Show"), {value: _(text) for value, text in _FILTERS.items()})
        self.mode.activated.connect(self._change_mode)
        self.filter.activated.connect(self._change_filter)
        self.status = ElidedLabel(role="muted")
        self._return = button(_("Return…"), self.send_back, tip=key_name("F9"))
        self.tools.addWidget(self.mode)
        self._add_menus()
        foot = row(self.filter, (self.status, 1), self._return, self.primary)
        self.lay_out(panel(column((self.row_editor, 1), foot)))

    def _add_menus(self) -> None:
        row_editor, add = self.row_editor, self._command
        editing = [
            add(_("Next row"), partial(row_editor.step, 1), "Ctrl+Down"),
            add(_("Previous row"), partial(row_editor.step, -1), "Ctrl+Up"),
            add(_("Next unfinished row"), self.next_unfinished, "Ctrl+U"),
            None,
            add(_("Copy the source"), row_editor.copy_source, "Ctrl+Shift+I"),
            add(_("Use the match"), row_editor.matches.use, "Ctrl+I"),
            add(_("Next match"), row_editor.matches.next, "Ctrl+M"),
            add(_("Insert a glossary term"), row_editor.insert_term, "Ctrl+G"),
            add(_("Accept the row despite its warning"), row_editor.remarks.dismiss, "Ctrl+D"),
            add(
                _("Add a glossary term…"),
                partial(terms.add_term, self, self.session, row_editor),
                "Ctrl+Shift+G",
            ),
            add(_("Change a reviewed row"), row_editor.unlock, "Ctrl+E"),
            add(_("Undo the last change to a row"), row_editor.undo),
            add(_("Versions of this row…"), row_editor.show_versions, "F3"),
        ]
        parts = (self, self.session, row_editor)
        repairs = source_edits.WISHES if self.session.project.is_packet else source_edits.REPAIRS
        editing += [None, *(add(_(text), partial(use, *parts)) for text, use in repairs.items())]
        whole = [
            add(_("Find…"), partial(row_editor.finder.start, False), "Ctrl+F"),
            add(_("Replace…"), partial(row_editor.finder.start, True), "Ctrl+K"),
            add(_("Search the concordance"), row_editor.search_concordance, "Ctrl+Shift+F"),
            add(_("Next filter"), self._next_filter, "F7"),
            add(_("Preview as running text…"), self._preview, "F5"),
            None,
            add(_("Glossary…"), lambda: self._tool("edit_glossary", self.language)),
            add(
                _("Export this document…"),
                lambda: self._tool("export_rows", self.language, [self.key]),
            ),
            add(
                _("Export all in the queue…"),
                lambda: self._tool("export_rows", self.language, list(self.documents)),
            ),
            add(_("Import translations or a memory…"), lambda: self._tool("import_rows")),
        ]
        add(_("Return the row, or answer a returned one"), self.send_back, "F9")
        add(_("Back to the row"), row_editor.back_to_row, "Esc")
        self._menus = [
            menu_button(_("Row"), editing, "quiet"),
            menu_button(_("Document"), whole, "quiet"),
            insert_menu(self, row_editor.editor),
        ]
        for menu in self._menus:
            self.tools.addWidget(menu)

    def _command(self, text: str, use: Callable[[], object], keys: str = "") -> QAction:
        return action(self, text, lambda: self.open_document.rows and use(), keys)

    def _tool(self, name: str, *arguments: object) -> None:
        """Imported when used, since file formats are slow to load."""
        commands.resolve(f"panes.translate.other_tools:{name}")(self, self.session, *arguments)

    def offered_languages(self) -> list[str]:
        return self.session.settings.targets

    def advice(self) -> tuple[str, str, Offer | None]:
        if not self.session.settings.targets:
            settings = partial(
                commands.resolve("dialogs.setup.settings:edit_settings"), self, self.session
            )
            text = "Add the languages that the articles should be translated into."
            return "This project has one language", text, ("Open the settings", settings)
        text = "Documents come here once their topic is opened for work."
        return "Nothing to translate yet", text, self.offer_pane("topics")

    def lines(self) -> list[Line]:
        found = document_queue.documents(
            self.session.project, self.session.person_id, self.language
        )
        before, self.documents = self.documents, {task.document.id: task for task in found}
        if found:
            self.row_editor.load_queue(found, self.language)
        self._show_controls(bool(found))
        return self.lines_of(before, self.documents, self._line)

    def _show_controls(self, shown: bool) -> None:
        for control in (self.mode, *self._menus):
            control.setVisible(shown)

    def _reviews(self, task: QueuedDocument) -> bool:
        return task.review and (self.role is Role.REVIEWER or not task.translate)

    def _line(self, task: QueuedDocument) -> Line:
        reviewing = self._reviews(task)
        done = task.reviewed + task.returned if reviewing else task.translated - task.returned
        state = State.DONE if done >= task.rows else State.DRAFT if done else State.EMPTY
        checked = _("{n} of {total} reviewed", n=done, total=task.rows)
        detail = checked if reviewing else _("{n} of {total} rows", n=done, total=task.rows)
        if task.returned and not reviewing:
            state, detail = State.RETURNED, ngettext("{n} returned", "{n} returned", task.returned)
        if warned := len(self.row_editor.all_rows.of(task.document.id)):
            detail += "\n" + ngettext("{n} with a warning", "{n} with warnings", warned)
        return Line(
            task.document.id, task.document.title, state, detail, task.topic.label, bool(warned)
        )

    def _show_warnings(self, document_ids: list[str]) -> None:
        for id in self.documents.keys() & document_ids:
            self.queue.update_line(self._line(self.documents[id]))
        if self.filter.value == "warned" and self.open_document.id in document_ids:
            for number in self.row_editor.remarks.warnings:
                self.row_editor.grid.setRowHidden(number, False)
            self.row_editor.grid.row_changed(-1)

    def show_line(self, key: str) -> None:
        task, open_document, was_at = self.documents[key], self.open_document, self.open_document.at
        self.row_editor.show_document(task)
        rows = open_document.rows
        roles = [Role.TRANSLATOR] * task.translate + [Role.REVIEWER] * task.review
        open_document.reviewing = self._reviews(task)
        self.set_role(Role.REVIEWER if open_document.reviewing else Role.TRANSLATOR)
        self.mode.offer({role: _(_MODES[role]) for role in roles}, self.role)
        self.primary.setText(
            _("Accept and next") if open_document.reviewing else _("Confirm and next")
        )
        self._return.setVisible(open_document.reviewing)
        unfinished = (
            n for n, each in enumerate(rows) if not each.is_finished(open_document.reviewing)
        )
        at = min(was_at, len(rows) - 1) if key == self.key else next(unfinished, 0)
        self.key = key
        if rows:
            self.row_editor.open_row(max(at, 0))
        self._apply_filter()

    def show_nothing(self) -> None:
        self.row_editor.show_document(None)
        self._show_controls(False)

    def current_slot(self) -> Slot | None:
        return self.open_document.row.translation.slot if self.open_document.rows else None

    def item_name(self) -> str:
        return f"“{shortened(self.open_document.row.source, 120)}”"

    def entered(self) -> None:
        self.row_editor.editor.setFocus()

    def left(self) -> None:
        self.open_document.draft_keeper.clock.pause()

    def _change_mode(self) -> None:
        self.set_role(Role(self.mode.value))
        self.queue.show_lines([self._line(task) for task in self.documents.values()])
        key, self.key = self.key, ""
        self.open(key)
        self.entered()

    def _passes(self, number: int, each: Row) -> bool:
        if self.filter.value == "open":
            return not each.is_finished(self.open_document.reviewing)
        if self.filter.value == "warned":
            return number in self.row_editor.remarks.warnings
        if self.filter.value == "edited":
            return each.before_edit is not None
        return each.status == self.filter.value

    def _apply_filter(self) -> None:
        """The current row stays in view, unless another one can take its place."""
        self.open_document.draft_keeper.seal()
        if not self.filter.value:
            self.row_editor.grid.show_only(None)
            return
        shown = [n for n, each in enumerate(self.open_document.rows) if self._passes(n, each)]
        if not shown:
            self.session.told.emit(_("No row of this document is in that state."))
        elif self.open_document.at not in shown:
            self.row_editor.open_row(shown[0])
        self.row_editor.grid.show_only({*shown, self.open_document.at})

    def _next_filter(self) -> None:
        self.filter.setCurrentIndex((self.filter.currentIndex() + 1) % self.filter.count())
        self._change_filter()

    def _change_filter(self) -> None:
        editor = self.row_editor
        lists: dict[str, QWidget] = {"warned": editor.warning_list, "edited": editor.edit_list}
        editor.aids.setCurrentWidget(lists.get(self.filter.value, editor.matches))
        self._apply_filter()

    def _show_status(self) -> None:
        at, total = self.open_document.at, len(self.open_document.rows)
        place = _("Row {n} of {total}", n=at + 1, total=total)
        self.status.setText(f"{place} · {self.open_document.look(at)[0]}")

    def _recount(self, number: int, before: Row, now: Row) -> None:
        def gain(*states: Status) -> int:
            return (now.status in states) - (before.status in states)

        if task := self.documents.get(now.segment.document_id):
            self.documents[task.document.id] = task = replace(
                task,
                translated=task.translated
                + gain(Status.TRANSLATED, Status.REVIEWED, Status.RETURNED),
                reviewed=task.reviewed + gain(Status.REVIEWED),
                returned=task.returned + gain(Status.RETURNED),
            )
            self.queue.update_line(self._line(task))

    def place(self) -> list[str]:
        return [self.key, str(self.open_document.at)]

    def resume(self, key: str, *within: str) -> None:
        """At the row where work stopped, or else the first unfinished one."""
        self.open(key)
        for number in map(int, filter(str.isdecimal, within)):
            if number < len(self.open_document.rows):
                self.row_editor.open_row(number)

    def finish(self) -> None:
        self.row_editor.all_rows.politely.give_way()
        self.row_editor.recall.politely.give_way()
        if self.open_document.fork:
            self.row_editor.show_versions()
            return
        if not self.open_document.row.takes(self.row_editor.editor.typed()):
            self.session.told.emit(
                _("Type the translation first. {key} skips a row.", key=key_name("Ctrl+Down"))
            )
            return
        document = self.open_document
        document.review() if document.reviewing else document.confirm()
        self._advance()

    def send_back(self) -> None:
        if self.open_document.reviewing:
            self.open_document.row.check_reviewable(self.session.person_id)
            prompt = (
                f"{self.item_name()}\n\u2068{shortened(self.row_editor.editor.text(), 160)}\u2069"
            )
            prompt += "\n\n" + _("What should the translator look at?")
            comment = ask_text(self, _("Return this row"), prompt, _("Return"))
            if comment == "":
                raise AnnotatorError(_("A returned row needs a comment for the translator."))
            if comment:
                self.open_document.review(comment)
                self._advance()
        elif self.open_document.row.review.read(Review).verdict == "returned":
            self.answer()

    def answer(self) -> None:
        """Sends the row to the reviewer again as it stands, with a few words."""
        current = self.open_document.row
        prompt = _("Returned: {comment}", comment=current.review.read(Review).comment)
        prompt += "\n\n" + _("Your answer goes to the reviewer, with the row as it is now.")
        reply = ask_text(self, _("Answer the reviewer"), prompt, _("Answer"), current.reply)
        if reply and current.takes(self.row_editor.editor.typed()):
            self.open_document.confirm(reply)
            self._advance()

    def _advance(self) -> None:
        at = self.open_document.at
        issues = self.row_editor.remarks.warnings.get(at)
        self.row_editor.step(1) if self.row_editor.shown_after(1) else self.next_unfinished()
        if self.row_editor.editor.text():  # which a second Enter would confirm unread
            self.guard.put_up(self.GLANCE_SECONDS)
        if issues:
            self.session.told.emit(
                _("Row {n} has a warning. {warning}", n=at + 1, warning=issues[0].message)
            )

    def next_unfinished(self) -> None:
        self.open_document.draft_keeper.seal()
        rows, at = self.open_document.rows, self.open_document.at
        for number in (*range(at + 1, len(rows)), *range(at)):
            if not rows[number].is_finished(self.open_document.reviewing):
                self.row_editor.edit_row(number)
                return
        self.go_on()

    def _preview(self) -> None:
        dialog, view = (
            Dialog(self, _("Preview"), (90, 34)),
            TextView(_("Preview")),
        )
        view.set_text(self.row_editor.preview(), self.language)
        dialog.fill(view)
        dialog.ask()

    def go_to(self, place: Place) -> None:
        self.choose_language(place.language)
        in_topic = (key for key, task in self.documents.items() if task.topic.id == place.topic_id)
        if key := place.subject if place.subject in self.documents else next(in_topic, ""):
            self.open(key)
        for number, each in enumerate(self.open_document.rows):
            if place.slot_id in (each.segment.id, each.segment.review_id):
                self.row_editor.edit_row(number)
