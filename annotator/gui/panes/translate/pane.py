"""The documents to translate or verify, and the commands that move through them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QAction

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.settings import Role
from annotator.domain.wording import counted, shortened
from annotator.domain.work import Slot, State
from annotator.gui import commands
from annotator.gui.panes.translate import source_edits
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
from annotator.project.translation import document_queue, translation
from annotator.project.translation.document_queue import QueuedDocument
from annotator.project.translation.translation import Row, Status

_FILTERS = {"": "All rows", "open": "Unfinished", "warned": "With warnings"}
_MODES = {Role.TRANSLATOR: "Translating", Role.REVIEWER: "Verifying"}


class TranslatePane(QueuePane):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "translate")
        self.documents: dict[str, QueuedDocument] = {}
        self.row_editor = RowEditor(session)
        self.open_document = self.row_editor.open_document
        self.open_document.changed.connect(self._recount)
        self.row_editor.opened.connect(self._show_status)
        self.row_editor.editor.confirmed.connect(messages.guarded(self.finish))
        self.mode = Choice("Task")
        self.filter = Choice("Show", _FILTERS | {s.value: look[0] for s, look in LOOKS.items()})
        self.mode.activated.connect(self._change_mode)
        self.filter.activated.connect(self._apply_filter)
        self.status = ElidedLabel(role="muted")
        self._return = button(
            "Return…", self.send_back, tip=f"To the translator ({key_name('F9')})"
        )
        self.tools.addWidget(self.mode)
        self._add_menus()
        foot = row(self.filter, (self.status, 1), self._return, self.primary)
        self.lay_out(panel(column((self.row_editor, 1), foot)))

    def _add_menus(self) -> None:
        row_editor, add = self.row_editor, self._command
        editing = [
            add("Next row", partial(row_editor.step, 1), "Ctrl+Down"),
            add("Previous row", partial(row_editor.step, -1), "Ctrl+Up"),
            add("Next unfinished row", self.next_unfinished, "Ctrl+U"),
            None,
            add("Copy the source", row_editor.copy_source, "Ctrl+Shift+I"),
            add("Use the match", row_editor.matches.use, "Ctrl+I"),
            add("Next match", row_editor.matches.next, "Ctrl+M"),
            add("Insert a glossary term", row_editor.insert_term, "Ctrl+G"),
            add("Dismiss the warning", row_editor.remarks.dismiss, "Ctrl+D"),
            add("Undo the last change to a row", row_editor.undo),
            add("Versions of this row…", row_editor.show_versions, "F3"),
        ]
        if not self.session.project.is_packet:
            parts = (self, self.session, self.open_document, row_editor.grid)
            editing += [
                None,
                *(add(t, partial(f, *parts)) for t, f in source_edits.REPAIRS.items()),
            ]
        whole = [
            add("Find…", partial(row_editor.finder.start, False), "Ctrl+F"),
            add("Replace…", partial(row_editor.finder.start, True), "Ctrl+K"),
            add("Search the concordance", row_editor.search_concordance, "Ctrl+Shift+F"),
            add("Next filter", self._next_filter, "F7"),
            add("Preview as running text…", self._preview, "F5"),
            None,
            add("Glossary…", lambda: self._tool("edit_glossary", self.language)),
            add(
                "Export this document…",
                lambda: self._tool("export_rows", self.language, [self.key]),
            ),
            add(
                "Export all in the queue…",
                lambda: self._tool("export_rows", self.language, list(self.documents)),
            ),
            add("Import translations or a memory…", lambda: self._tool("import_rows")),
        ]
        add("Return the row to the translator", self.send_back, "F9")
        add("Back to the row", row_editor.back_to_row, "Esc")
        self._menus = [
            menu_button("Row", editing, "quiet"),
            menu_button("Document", whole, "quiet"),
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
        self.documents = {task.document.id: task for task in found}
        if found:
            self.row_editor.load_language(self.language)
        self._show_controls(bool(found))
        return [self._line(task) for task in found]

    def _show_controls(self, shown: bool) -> None:
        for control in (self.mode, *self._menus):
            control.setVisible(shown)

    def _reviews(self, task: QueuedDocument) -> bool:
        return task.review and (self.role is Role.REVIEWER or not task.translate)

    def _line(self, task: QueuedDocument) -> Line:
        reviewing = self._reviews(task)
        done = task.verified + task.returned if reviewing else task.translated - task.returned
        state = State.DONE if done >= task.rows else State.DRAFT if done else State.EMPTY
        detail = f"{done} of {task.rows} {'checked' if reviewing else 'rows'}"
        if task.returned and not reviewing:
            state, detail = State.RETURNED, f"{task.returned} returned"
        return Line(task.document.id, task.document.title, state, detail, task.topic.label)

    def show_line(self, key: str) -> None:
        session, task, open_document = self.session, self.documents[key], self.open_document
        rows = translation.rows(session.project, key, self.language, session.saver.waiting)
        roles = [Role.TRANSLATOR] * task.translate + [Role.REVIEWER] * task.review
        open_document.reviewing = self._reviews(task)
        self.set_role(Role.REVIEWER if open_document.reviewing else Role.TRANSLATOR)
        self.mode.offer({role: _MODES[role] for role in roles}, self.role)
        self.primary.setText("Accept and next" if open_document.reviewing else "Confirm and next")
        self._return.setVisible(open_document.reviewing)
        unfinished = (
            n for n, each in enumerate(rows) if not each.is_finished(open_document.reviewing)
        )
        at = min(open_document.at, len(rows) - 1) if key == self.key else next(unfinished, 0)
        self.key = key
        self.row_editor.show_rows(rows, max(at, 0))
        self._apply_filter()

    def show_nothing(self) -> None:
        self.row_editor.show_rows([], 0)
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
        return each.status == self.filter.value

    def _apply_filter(self) -> None:
        """The current row stays in view, unless another one can take its place."""
        self.open_document.draft_keeper.seal()
        if not self.filter.value:
            self.row_editor.grid.show_only(None)
            return
        shown = [n for n, each in enumerate(self.open_document.rows) if self._passes(n, each)]
        if not shown:
            self.session.told.emit("No row of this document is in that state.")
        elif self.open_document.at not in shown:
            self.row_editor.open_row(shown[0])
        self.row_editor.grid.show_only({*shown, self.open_document.at})

    def _next_filter(self) -> None:
        self.filter.setCurrentIndex((self.filter.currentIndex() + 1) % self.filter.count())
        self._apply_filter()

    def _show_status(self) -> None:
        state = self.open_document.look(self.open_document.at)[0]
        self.status.setText(
            f"Row {self.open_document.at + 1:,} of {len(self.open_document.rows):,} · {state}"
        )

    def _recount(self) -> None:
        if task := self.documents.get(self.key):
            counts = Counter(each.status for each in self.open_document.rows)
            verified, returned = counts[Status.VERIFIED], counts[Status.RETURNED]
            translated = counts[Status.TRANSLATED] + verified + returned
            task = replace(task, translated=translated, verified=verified, returned=returned)
            self.documents[self.key] = task
            self.queue.update_line(self._line(task))

    def finish(self) -> None:
        if self.open_document.fork:
            self.row_editor.show_versions()
            return
        if not self.open_document.row.takes(self.row_editor.editor.typed()):
            self.session.told.emit(
                f"Type the translation first. {key_name('Ctrl+Down')} skips a row."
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
            prompt += "\n\nWhat should the translator look at?"
            comment = ask_text(self, "Return this row", prompt, "Return")
            if comment == "":
                raise AnnotatorError("A returned row needs a comment for the translator.")
            if comment:
                self.open_document.review(comment)
                self._advance()

    def _advance(self) -> None:
        self.row_editor.step(1) if self.row_editor.shown_after(1) else self.next_unfinished()

    def next_unfinished(self) -> None:
        self.open_document.draft_keeper.seal()
        rows, at = self.open_document.rows, self.open_document.at
        for number in (*range(at + 1, len(rows)), *range(at)):
            if not rows[number].is_finished(self.open_document.reviewing):
                self.row_editor.edit_row(number)
                return
        title, warned = (
            self.documents[self.key].document.title,
            len(self.row_editor.remarks.warnings),
        )
        self.go_on()
        if warned:
            self.session.told.emit(f"“{title}” is done, with warnings in {counted(warned, 'row')}.")

    def _preview(self) -> None:
        dialog, view = (
            Dialog(self, f"Preview in {language_name(self.language)}", (90, 34)),
            TextView("Preview"),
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
