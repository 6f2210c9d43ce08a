"""Summarize: the topic's documents beside the editor, with a live count."""

from PySide6.QtCore import QTimer

from annotator.domain import interface
from annotator.domain.bodies import Kind
from annotator.domain.interface import N_, _, ngettext
from annotator.domain.study.length import LengthRule, Unit
from annotator.domain.tasks.summary import Summary
from annotator.domain.wording import listed, shortened
from annotator.domain.work import Answer, State
from annotator.gui.platform import icons, messages, preferences
from annotator.gui.session import jobs
from annotator.gui.session.session import Session
from annotator.gui.widgets.notices import Offer
from annotator.gui.widgets.parts import (
    ElidedLabel,
    action,
    button,
    check_box,
    column,
    key_name,
    label,
    panel,
    row,
    set_role,
    side_by_side,
    tooltip,
)
from annotator.gui.widgets.queue import Line
from annotator.gui.widgets.text import TextEditor
from annotator.gui.workbench.document_reader import SourceReader
from annotator.gui.workbench.evidence import headline
from annotator.gui.workbench.item_pane import ItemPane
from annotator.gui.workbench.special_characters import insert_menu
from annotator.gui.workbench.spelling import Spelling
from annotator.gui.workbench.versions import choose_version
from annotator.project.campaign import queues
from annotator.project.campaign.queues import QueuedItem
from annotator.project.records import work
from annotator.text.evidence import sentence_at
from annotator.text.hints import Hint, checker
from annotator.text.length import cut, measure

_HINT_MS = 800
_COUNTED_AT_ONCE = 6_000  # characters; a longer text is counted in a pause


def amount(length: int, unit: Unit) -> str:
    if unit is Unit.BYTES:
        return ngettext("{n} byte", "{n} bytes", length)
    if unit is Unit.CHARACTERS:
        return ngettext("{n} character", "{n} characters", length)
    return ngettext("{n} word", "{n} words", length)


def counter_text(length: int, rule: LengthRule) -> str:
    miss, counted = rule.miss(length), amount(length, rule.unit)
    if not rule.limited:
        return counted
    limits = f"{rule.minimum}–{rule.maximum}" if rule.minimum else str(rule.maximum)
    if miss < 0:
        return f"{counted} · " + _("{n} under {limits}", n=-miss, limits=limits)
    if miss > 0:
        return f"{counted} · " + _("{n} over {limits}", n=miss, limits=limits)
    return f"{counted} · " + _("within {limits}", limits=limits)


class SummarizePane(ItemPane):
    STALE = N_("The topic's documents have changed since you wrote this. Check it, then submit it.")

    def __init__(self, session: Session) -> None:
        super().__init__(session, "summarize")
        self._lengths: dict[str, int] = {}
        self._hint_job = jobs.Background(self)
        self._pause = QTimer(self, singleShot=True, interval=_HINT_MS)
        self._pause.timeout.connect(self._paused)
        self.reader, self.editor = SourceReader(session), TextEditor(_("Your summary"))
        self.reader.used.connect(lambda: self.draft_keeper.clock.tick())
        self.reader.released.connect(self.entered)
        self.reader.evidence.follow(self.editor)
        self.reader.evidence.asked.connect(lambda: self._pause.start())
        self.editor.edited.connect(self._edited)
        self.editor.undone.connect(self.undo)
        self.editor.selectionChanged.connect(self._count_selection)
        Spelling(self.editor)
        self.heading, self.selected = ElidedLabel(role="heading"), label(role="muted")
        self.counter, self.hints = ElidedLabel(), label(role="muted", wrap=True)
        self.new_words = ElidedLabel(role="muted")
        self.counter.setAccessibleName(_("Length"))
        self.hinting = check_box(
            _("Hints"),
            preferences.get("hints") != "off",
            _("Marks copied passages, and names and numbers that the documents lack"),
        )
        self.hinting.toggled.connect(self._switch_hints)
        self.primary.setText(_("Submit"))
        rule = button(_("How it counts"), self._explain_count, "quiet")
        versions = button(_("Versions"), self.compare_versions, "quiet", key_name("F3"))
        # Under the editor, the evidence leaves the documents their whole height.
        checked = side_by_side((self.editor, 7), (self.reader.evidence, 3), vertical=True)
        writing = column(
            row((self.heading, 1), versions),
            self.notice,
            (checked, 1),
            self.new_words,
            self.hints,
            row((self.counter, 1), self.selected),
            row(self.hinting, rule, ..., self.primary),
            spacing=4,
        )
        self.tools.addWidget(insert_menu(self, self.editor))
        self.lay_out(side_by_side((self.reader, 1), (panel(writing), 1)))
        self.reader.evidence.show()
        action(self, _("Earlier versions"), self.compare_versions, "F3")

    def _rule(self, task: QueuedItem) -> LengthRule:
        return task.topic.rule(self.session.settings, task.slot.language)

    @property
    def rule(self) -> LengthRule:
        return self._rule(self.task)

    def advice(self) -> tuple[str, str, Offer | None]:
        text = "A topic can be summarized once it has documents and is opened for work."
        return "No topic to summarize yet", text, self.offer_pane("topics")

    def load_tasks(self) -> list[QueuedItem]:
        self.reader.forget()
        tasks = queues.items(
            self.session.project, self.session.person_id, Kind.SUMMARY, self.language
        )
        written = work.bodies(self.session.project, [task.slot for task in tasks], Summary)
        self._lengths = {
            task.slot.id: measure(written[task.slot.id].text, self._rule(task).unit)
            for task in tasks
            if task.slot.id in written
        }
        return tasks

    def line(self, task: QueuedItem, number: int) -> Line:
        state, length = task.slot.state, self._lengths.get(task.slot.id, 0)
        detail = _(icons.STATES[state][0])
        if state is State.DONE:
            detail = _("Out of range") if self._rule(task).miss(length) else _("Submitted")
        detail += f" · {interface.number(length)}" if length else ""
        return Line(task.slot.id, task.topic.title or task.topic.code, state, detail)

    def update_line(self, answer: Answer) -> None:
        if task := self.tasks.get(answer.slot.id):
            self._lengths[task.slot.id] = measure(answer.read(Summary).text, self._rule(task).unit)
            super().update_line(answer)

    def show_line(self, key: str) -> None:
        self.reader.show_topic(self.tasks[key].topic.id, self.language)
        self.heading.setText(self.tasks[key].topic.label)
        super().show_line(key)
        self._count()

    def show_answer(self, task: QueuedItem, answer: Answer) -> None:
        self.editor.set_text(answer.read(Summary).text, self.language)
        self.editor.move_to_end()
        self.editor.setPlaceholderText(_("Your summary"))
        self._show_hints([], [])
        self._pause.start()

    def body(self) -> Summary:
        return Summary(self.editor.typed())

    def basis_text(self, task: QueuedItem) -> str:
        return "\n".join(document.title for document, _reading in self.reader.documents)

    def entered(self) -> None:
        self.editor.setFocus()

    def undo_step(self) -> bool:
        """Undoing typing stops at its start, and does not run on into another summary."""
        typed = self.editor.document().isUndoAvailable() or self.editor.document().isRedoAvailable()
        self.editor.undo()
        return typed

    def _edited(self) -> None:
        self.draft_keeper.touch()
        self._pause.start()
        if self.key and self.editor.document().characterCount() < _COUNTED_AT_ONCE:
            self._count()

    def _count(self) -> None:
        text, rule = self.editor.text(), self.rule
        length = measure(text, rule.unit)
        miss = rule.miss(length)
        self.counter.setText(counter_text(length, rule))
        set_role(self.counter, "bad" if miss > 0 else "warn" if miss else "good")
        over = [(len(cut(text, rule.maximum, rule.unit)), len(text))] if miss > 0 else []
        self.editor.mark("bad_tint", over)

    def _count_selection(self) -> None:
        selection = self.editor.selected_text() if self.key in self.tasks else ""
        length = measure(selection, self.rule.unit) if selection else 0
        self.selected.setText(ngettext("{n} selected", "{n} selected", length) if selection else "")

    def _explain_count(self) -> None:
        shading = _("Text past the limit is shaded. A draft of any length is saved.")
        ending = shading if self.rule.limited else _("This summary may have any length.")
        messages.inform(self, f"{_(self.rule.unit.explanation)}\n\n{ending}")

    def _switch_hints(self, on: bool) -> None:
        preferences.put("hints", "on" if on else "off")
        self._paused()

    def _paused(self) -> None:
        if not self.key:
            return
        self._count()
        text, language, unit = self.editor.text(), self.language, self.rule.unit
        if not (self.hinting.isChecked() and text):
            self._hint_job.cancel()
            self._show_hints([], [])
            return
        sources = tuple(reading.text for _document, reading in self.reader.documents)
        titles = [shortened(headline(*each), 40) for each in self.reader.documents]
        sentence = text[slice(*sentence_at(text, self.editor.selection()[0], language))]

        def job(_progress: object) -> tuple[list[Hint], list[str]]:
            own = checker(sources, language)
            return own.hints(text, titles, unit), [
                sentence[a:b] for a, b in own.new_words(sentence)
            ]

        self._hint_job.start(
            job, lambda found: self._show_hints(*found) if self.editor.text() == text else None
        )

    def _show_hints(self, hints: list[Hint], new_words: list[str]) -> None:
        for tint, copied in (("accent_tint", True), ("warn_tint", False)):
            self.editor.mark(
                tint, [(h.start, h.end) for h in hints if (h.kind == "copied") == copied]
            )
        told = list(dict.fromkeys(hint.message for hint in hints))
        more = [ngettext("And {n} more.", "And {n} more.", len(told) - 3)] if told[3:] else []
        self.hints.setText(" ".join(told[:3] + more))
        self.hints.setToolTip(tooltip("\n".join(told[:20])))
        self.hints.setVisible(bool(hints))
        words = listed(dict.fromkeys(new_words), 12)
        self.new_words.setText(
            words and _("In this sentence, but in no source: {words}", words=words)
        )

    def may_submit(self) -> bool:
        length, rule = measure(self.body().text, self.rule.unit), self.rule
        if not length:
            self.session.told.emit(_("Write the summary first."))
            return False
        return not rule.miss(length) or messages.confirm(
            self,
            f"{counter_text(length, rule)}\n\n"
            + _("This length is out of range. If you submit it, the organizer is told."),
            _("Submit anyway"),
            cancel=_("Keep writing"),
        )

    def compare_versions(self) -> None:
        if self.draft_keeper.answer:
            text = choose_version(self, self.session, self.draft_keeper.answer, self.language)
            if text is not None:
                self.editor.replace_text(text)
