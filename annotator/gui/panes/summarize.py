"""Summarize: the topic's documents beside the editor, with a live count."""

from PySide6.QtCore import QTimer

from annotator.domain.bodies import Kind
from annotator.domain.length import LengthRule
from annotator.domain.tasks.summary import Summary
from annotator.domain.wording import counted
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
from annotator.gui.workbench.item_pane import ItemPane
from annotator.gui.workbench.spelling import Spelling
from annotator.gui.workbench.versions import choose_version
from annotator.project.campaign import queues
from annotator.project.campaign.queues import QueuedItem
from annotator.project.records import work
from annotator.text.hints import Hint, summary_hints
from annotator.text.length import cut, measure

_HINT_MS = 800
_COUNTED_AT_ONCE = 6_000  # characters; a longer text is counted in a pause


def verdict(length: int, rule: LengthRule) -> str:
    miss = rule.miss(length)
    limits = f"{rule.minimum}–{rule.maximum}"
    return (
        f"{abs(miss):,} {'under' if miss < 0 else 'over'} {limits}" if miss else f"within {limits}"
    )


class SummarizePane(ItemPane):
    STALE = "The topic's documents have changed since you wrote this. Check it, then submit it."

    def __init__(self, session: Session) -> None:
        super().__init__(session, "summarize")
        self._lengths: dict[str, int] = {}
        self._hint_job = jobs.Background(self)
        self._pause = QTimer(self, singleShot=True, interval=_HINT_MS)
        self._pause.timeout.connect(self._paused)
        self.reader, self.editor = SourceReader(session), TextEditor("Your summary")
        self.reader.used.connect(lambda: self.draft_keeper.clock.tick())
        self.reader.released.connect(self.entered)
        self.editor.edited.connect(self._edited)
        self.editor.undone.connect(self.undo)
        self.editor.selectionChanged.connect(self._count_selection)
        Spelling(self.editor)
        self.heading, self.selected = ElidedLabel(role="heading"), label(role="muted")
        self.counter, self.hints = ElidedLabel(), label(role="muted", wrap=True)
        self.counter.setAccessibleName("Length")
        self.hinting = check_box(
            "Hints",
            preferences.get("hints") != "off",
            "Marks copied passages, and numbers that no document holds",
        )
        self.hinting.toggled.connect(self._switch_hints)
        self.primary.setText("Submit")
        rule = button("How it counts", self._explain_count, "quiet")
        versions = button("Versions", self.compare_versions, "quiet", key_name("F3"))
        writing = column(
            row((self.heading, 1), versions),
            self.notice,
            (self.editor, 1),
            self.hints,
            row((self.counter, 1), self.selected),
            row(self.hinting, rule, ..., self.primary),
            spacing=6,
        )
        self.lay_out(side_by_side((self.reader, 1), (panel(writing), 1)))
        action(self, "Earlier versions", self.compare_versions, "F3")

    @property
    def rule(self) -> LengthRule:
        return self.session.settings.languages[self.language]

    def advice(self) -> tuple[str, str, Offer | None]:
        text = "A topic can be summarized once it has documents and is opened for work."
        return "No topic to summarize yet", text, self.offer_pane("topics")

    def load_tasks(self) -> list[QueuedItem]:
        self.reader.forget()
        tasks = queues.items(
            self.session.project, self.session.person_id, Kind.SUMMARY, self.language
        )
        written = work.bodies(self.session.project, [task.slot for task in tasks], Summary)
        self._lengths = {id: measure(body.text, self.rule.unit) for id, body in written.items()}
        return tasks

    def line(self, task: QueuedItem, number: int) -> Line:
        state, length = task.slot.state, self._lengths.get(task.slot.id, 0)
        detail = icons.STATES[state][0]
        if state is State.DONE:
            detail = "Out of range" if self.rule.miss(length) else "Submitted"
        detail += f" · {length:,}" if length else ""
        return Line(task.slot.id, task.topic.title or task.topic.code, state, detail)

    def update_line(self, answer: Answer) -> None:
        if answer.slot.language == self.language:
            self._lengths[answer.slot.id] = measure(answer.read(Summary).text, self.rule.unit)
            super().update_line(answer)

    def show_line(self, key: str) -> None:
        self.reader.show_topic(self.tasks[key].topic.id, self.language)
        self.heading.setText(self.tasks[key].topic.label)
        super().show_line(key)
        self._count()

    def show_answer(self, task: QueuedItem, answer: Answer) -> None:
        self.editor.set_text(answer.read(Summary).text, self.language)
        self.editor.move_to_end()
        self.editor.setPlaceholderText(f"Your summary, in {self.rule}")
        self._show_hints([])
        self._pause.start()

    def body(self) -> Summary:
        return Summary(self.editor.typed())

    def basis_text(self, task: QueuedItem) -> str:
        return "\n".join(document.title for document, _ in self.reader.documents)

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
        if self.editor.document().characterCount() < _COUNTED_AT_ONCE:
            self._count()

    def _count(self) -> None:
        text, rule = self.editor.text(), self.rule
        length = measure(text, rule.unit)
        miss = rule.miss(length)
        self.counter.setText(f"{counted(length, rule.unit.noun[:-1])} · {verdict(length, rule)}")
        set_role(self.counter, "bad" if miss > 0 else "warn" if miss else "good")
        over = [(len(cut(text, rule.maximum, rule.unit)), len(text))] if miss > 0 else []
        self.editor.mark("bad_tint", over)

    def _count_selection(self) -> None:
        selection = self.editor.selected_text()
        self.selected.setText(
            f"{measure(selection, self.rule.unit):,} selected" if selection else ""
        )

    def _explain_count(self) -> None:
        messages.inform(
            self,
            f"A summary should have {self.rule}. {self.rule.unit.explanation}\n\n"
            "Text past the limit is shaded. A draft of any length is saved.",
        )

    def _switch_hints(self, on: bool) -> None:
        preferences.put("hints", "on" if on else "off")
        self._show_hints([])
        self._paused()

    def _paused(self) -> None:
        if not self.key:
            return
        self._count()
        text, language = self.editor.text(), self.language
        sources = [reading.text for _, reading in self.reader.documents]
        if self.hinting.isChecked() and text:
            self._hint_job.start(
                lambda _: summary_hints(text, sources, language),
                lambda hints: self._show_hints(hints) if self.editor.text() == text else None,
            )
        else:
            self._show_hints([])

    def _show_hints(self, hints: list[Hint]) -> None:
        self.editor.mark("warn_tint", [(hint.start, hint.end) for hint in hints])
        more = f" And {len(hints) - 2} more." if len(hints) > 2 else ""
        self.hints.setText(" ".join(hint.message for hint in hints[:2]) + more)
        self.hints.setToolTip(tooltip("\n".join(hint.message for hint in hints[:20])))
        self.hints.setVisible(bool(hints))

    def may_submit(self) -> bool:
        length, rule = measure(self.body().text, self.rule.unit), self.rule
        if not length:
            self.session.told.emit("Write the summary first.")
            return False
        return not rule.miss(length) or messages.confirm(
            self,
            f"Your summary has {counted(length, rule.unit.noun[:-1])}, which is "
            f"{verdict(length, rule)}. If you submit it, it is flagged for the organizer.",
            "Submit anyway",
            cancel="Keep writing",
        )

    def compare_versions(self) -> None:
        if self.draft_keeper.answer:
            text = choose_version(self, self.session, self.draft_keeper.answer, self.language)
            if text is not None:
                self.editor.replace_text(text)
