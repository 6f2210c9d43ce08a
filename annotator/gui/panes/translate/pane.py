"""The documents to translate or verify, and the commands that move through them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QAction

from annotator.domain.bodies import ROW_WORK
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import language_name
from annotator.domain.settings import Role
from annotator.domain.wording import counted, shortened
from annotator.domain.work import Slot, State
from annotator.gui import actions, messages
from annotator.gui.panes.translate import mending
from annotator.gui.panes.translate.bench import Bench
from annotator.gui.panes.translate.cells import LOOKS
from annotator.gui.session import Place, Session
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
from annotator.gui.work_pane import WorkPane
from annotator.project import queues, translation
from annotator.project.queues import DocumentTask
from annotator.project.translation import Row, Status

_FILTERS = {"": "All rows", "open": "Unfinished", "warned": "With warnings"}
_MODES = {Role.TRANSLATOR: "Translating", Role.REVIEWER: "Verifying"}


class TranslatePane(WorkPane):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Translate", Role.TRANSLATOR, ROW_WORK)
        self.documents: dict[str, DocumentTask] = {}
        self.bench = Bench(session)
        self.sheet = self.bench.sheet
        self.sheet.changed.connect(self._recount)
        self.bench.opened.connect(self._show_status)
        self.bench.editor.confirmed.connect(messages.guarded(self.finish))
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
        self.lay_out(panel(column((self.bench, 1), foot)))

    def _add_menus(self) -> None:
        bench, add = self.bench, self._command
        editing = [
            add("Next row", partial(bench.step, 1), "Ctrl+Down"),
            add("Previous row", partial(bench.step, -1), "Ctrl+Up"),
            add("Next unfinished row", self.next_unfinished, "Ctrl+U"),
            None,
            add("Copy the source", bench.copy_source, "Ctrl+Shift+I"),
            add("Use the match", bench.matches.use, "Ctrl+I"),
            add("Next match", bench.matches.next, "Ctrl+M"),
            add("Insert a glossary term", bench.insert_term, "Ctrl+G"),
            add("Dismiss the warning", bench.remarks.dismiss, "Ctrl+D"),
            add("Undo the last change to a row", bench.undo),
            add("Versions of this row…", bench.show_versions, "F3"),
        ]
        if not self.session.project.is_packet:
            parts = (self, self.session, self.sheet, bench.grid)
            editing += [None, *(add(t, partial(f, *parts)) for t, f in mending.REPAIRS.items())]
        whole = [
            add("Find…", partial(bench.finder.start, False), "Ctrl+F"),
            add("Replace…", partial(bench.finder.start, True), "Ctrl+K"),
            add("Search the concordance", bench.search_concordance, "Ctrl+Shift+F"),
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
        add("Back to the row", bench.back_to_row, "Esc")
        self._menus = [
            menu_button("Row", editing, "quiet"),
            menu_button("Document", whole, "quiet"),
        ]
        for menu in self._menus:
            self.tools.addWidget(menu)

    def _command(self, text: str, use: Callable[[], object], keys: str = "") -> QAction:
        return action(self, text, lambda: self.sheet.rows and use(), keys)

    def _tool(self, name: str, *arguments: object) -> None:
        """Imported when used, since file formats are slow to load."""
        actions.resolve(f"panes.translate.other_tools:{name}")(self, self.session, *arguments)

    def offered_languages(self) -> list[str]:
        return self.session.settings.targets

    def advice(self) -> tuple[str, str, Offer | None]:
        if not self.session.settings.targets:
            settings = partial(
                actions.resolve("dialogs.settings:edit_settings"), self, self.session
            )
            text = "Add the languages that the articles should be translated into."
            return "This project has one language", text, ("Open the settings", settings)
        text = "Documents come here once their topic is opened for work."
        return "Nothing to translate yet", text, self.offer_pane("Topics")

    def lines(self) -> list[Line]:
        found = queues.documents(self.session.project, self.session.person_id, self.language)
        self.documents = {task.document.id: task for task in found}
        if found:
            self.bench.load_language(self.language)
        self._show_controls(bool(found))
        return [self._line(task) for task in found]

    def _show_controls(self, shown: bool) -> None:
        for control in (self.mode, *self._menus):
            control.setVisible(shown)

    def _reviews(self, task: DocumentTask) -> bool:
        return task.review and (self.role is Role.REVIEWER or not task.translate)

    def _line(self, task: DocumentTask) -> Line:
        reviewing = self._reviews(task)
        done = task.verified + task.returned if reviewing else task.translated - task.returned
        state = State.DONE if done >= task.rows else State.DRAFT if done else State.EMPTY
        detail = f"{done} of {task.rows} {'checked' if reviewing else 'rows'}"
        if task.returned and not reviewing:
            state, detail = State.RETURNED, f"{task.returned} returned"
        return Line(task.document.id, task.document.title, state, detail, task.topic.label)

    def show_line(self, key: str) -> None:
        session, task, sheet = self.session, self.documents[key], self.sheet
        rows = translation.rows(session.project, key, self.language, session.saver.waiting)
        roles = [Role.TRANSLATOR] * task.translate + [Role.REVIEWER] * task.review
        sheet.reviewing = self._reviews(task)
        self.set_role(Role.REVIEWER if sheet.reviewing else Role.TRANSLATOR)
        self.mode.offer({role: _MODES[role] for role in roles}, self.role)
        self.primary.setText("Accept and next" if sheet.reviewing else "Confirm and next")
        self._return.setVisible(sheet.reviewing)
        unfinished = (n for n, each in enumerate(rows) if not each.is_finished(sheet.reviewing))
        at = min(sheet.at, len(rows) - 1) if key == self.key else next(unfinished, 0)
        self.key = key
        self.bench.show_rows(rows, max(at, 0))
        self._apply_filter()

    def show_nothing(self) -> None:
        self.bench.show_rows([], 0)
        self._show_controls(False)

    def current_slot(self) -> Slot | None:
        return self.sheet.row.translation.slot if self.sheet.rows else None

    def item_name(self) -> str:
        return f"“{shortened(self.sheet.row.source, 120)}”"

    def entered(self) -> None:
        self.bench.editor.setFocus()

    def left(self) -> None:
        self.sheet.desk.clock.pause()

    def _change_mode(self) -> None:
        self.set_role(Role(self.mode.value))
        self.queue.show_lines([self._line(task) for task in self.documents.values()])
        key, self.key = self.key, ""
        self.open(key)
        self.entered()

    def _passes(self, number: int, each: Row) -> bool:
        if self.filter.value == "open":
            return not each.is_finished(self.sheet.reviewing)
        if self.filter.value == "warned":
            return number in self.bench.remarks.warnings
        return each.status == self.filter.value

    def _apply_filter(self) -> None:
        """The current row stays in view, unless another one can take its place."""
        self.sheet.desk.seal()
        if not self.filter.value:
            self.bench.grid.show_only(None)
            return
        shown = [n for n, each in enumerate(self.sheet.rows) if self._passes(n, each)]
        if not shown:
            self.session.told.emit("No row of this document is in that state.")
        elif self.sheet.at not in shown:
            self.bench.open_row(shown[0])
        self.bench.grid.show_only({*shown, self.sheet.at})

    def _next_filter(self) -> None:
        self.filter.setCurrentIndex((self.filter.currentIndex() + 1) % self.filter.count())
        self._apply_filter()

    def _show_status(self) -> None:
        state = self.sheet.look(self.sheet.at)[0]
        self.status.setText(f"Row {self.sheet.at + 1:,} of {len(self.sheet.rows):,} · {state}")

    def _recount(self) -> None:
        if task := self.documents.get(self.key):
            counts = Counter(each.status for each in self.sheet.rows)
            verified, returned = counts[Status.VERIFIED], counts[Status.RETURNED]
            translated = counts[Status.TRANSLATED] + verified + returned
            task = replace(task, translated=translated, verified=verified, returned=returned)
            self.documents[self.key] = task
            self.queue.update_line(self._line(task))

    def finish(self) -> None:
        if not self.sheet.row.takes(self.bench.editor.typed()):
            self.session.told.emit(
                f"Type the translation first. {key_name('Ctrl+Down')} skips a row."
            )
            return
        self.sheet.review() if self.sheet.reviewing else self.sheet.confirm()
        self._advance()

    def send_back(self) -> None:
        if self.sheet.reviewing:
            self.sheet.row.check_reviewable(self.session.person_id)
            prompt = f"{self.item_name()}\n\u2068{shortened(self.bench.editor.text(), 160)}\u2069"
            prompt += "\n\nWhat should the translator look at?"
            comment = ask_text(self, "Return this row", prompt, "Return")
            if comment == "":
                raise AnnotatorError("A returned row needs a comment for the translator.")
            if comment:
                self.sheet.review(comment)
                self._advance()

    def _advance(self) -> None:
        self.bench.step(1) if self.bench.shown_after(1) else self.next_unfinished()

    def next_unfinished(self) -> None:
        self.sheet.desk.seal()
        rows, at = self.sheet.rows, self.sheet.at
        for number in (*range(at + 1, len(rows)), *range(at)):
            if not rows[number].is_finished(self.sheet.reviewing):
                self.bench.edit_row(number)
                return
        title, warned = self.documents[self.key].document.title, len(self.bench.remarks.warnings)
        self.go_on()
        if warned:
            self.session.told.emit(f"“{title}” is done, with warnings in {counted(warned, 'row')}.")

    def _preview(self) -> None:
        dialog, view = (
            Dialog(self, f"Preview in {language_name(self.language)}", (90, 34)),
            TextView("Preview"),
        )
        view.set_text(self.bench.preview(), self.language)
        dialog.fill(view)
        dialog.ask()

    def go_to(self, place: Place) -> None:
        self.choose_language(place.language)
        in_topic = (key for key, task in self.documents.items() if task.topic.id == place.topic_id)
        if key := place.subject if place.subject in self.documents else next(in_topic, ""):
            self.open(key)
        for number, each in enumerate(self.sheet.rows):
            if place.slot_id in (each.segment.id, each.segment.review_id):
                self.bench.edit_row(number)
