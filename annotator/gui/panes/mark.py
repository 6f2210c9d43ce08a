"""Mark errors: the grader selects the words of a summary that are wrong, and says how."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from annotator.domain.interface import N_, _, ngettext
from annotator.domain.languages import is_right_to_left
from annotator.domain.layout import laid_out
from annotator.domain.study.marks import Label
from annotator.domain.study_texts import worded
from annotator.domain.tasks.marking import Mark, Marking, Passage
from annotator.domain.wording import shortened
from annotator.domain.work import Answer
from annotator.gui.session.session import Session
from annotator.gui.widgets.lines import Lines
from annotator.gui.widgets.parts import (
    action,
    button,
    column,
    key_name,
    label,
    mnemonic_free,
    named,
    panel,
    row,
    scrolling,
    set_role,
)
from annotator.gui.widgets.text import TextView
from annotator.gui.workbench.judging_pane import JudgingPane
from annotator.project.campaign.queues import QueuedItem
from annotator.text.evidence import sentence_at

_QUOTED = 50  # letters of a mark in the list


class _Labels(QWidget):
    """Buttons for the categories, or the severities. Those that the digits choose show them."""

    def __init__(self, title: str, choose: Callable[[str], None]) -> None:
        super().__init__()
        self.labels: Sequence[Label] = ()
        self._title, self._choose = label(title), choose
        self._buttons: list[QPushButton] = []
        self.setLayout(layout := column(self._title, spacing=2))
        self._layout = layout

    def offer(self, labels: Sequence[Label]) -> None:
        if labels != self.labels:
            for old in self._buttons:
                old.hide()
                old.deleteLater()
            self.labels = labels
            self._buttons = [
                button("", partial(self._choose, it.key), "level", it.help) for it in labels
            ]
            for made in self._buttons:
                made.setCheckable(True)
                self._layout.addWidget(made)
        self.setVisible(bool(labels))

    def show_choice(self, key: str, by_digits: bool) -> None:
        set_role(self._title, "strong" if by_digits else "")
        for number, (own, made) in enumerate(zip(self.labels, self._buttons, strict=True), 1):
            made.setChecked(own.key == key)
            digit = f"{number}  " if by_digits and number < 10 else ""
            made.setText(digit + mnemonic_free(own.name))

    def name(self, key: str) -> str:
        return next((own.name for own in self.labels if own.key == key), key)

    def press(self, digit: int) -> None:
        if digit <= len(self.labels):
            self._choose(self.labels[digit - 1].key)


class MarkPane(JudgingPane[Marking]):
    STALE = N_("This summary has changed since you marked it. Check your marks, then confirm them.")

    def __init__(self, session: Session) -> None:
        super().__init__(session, "mark", Marking)
        self._marks: list[Mark] = []
        self._current: Mark | None = None
        self._clean = self._moving = False
        self.summary, self.list = TextView(_("Summary")), Lines(_("Marked errors"))
        self.summary.cursorPositionChanged.connect(self._follow_cursor)
        self.summary.selectionChanged.connect(self._follow_cursor)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.currentRowChanged.connect(self._go_to_mark)
        self._hint = label(role="muted", wrap=True)
        self.categories = _Labels(_("Kind of error"), self.set_category)
        self.severities = _Labels(_("Severity"), self.set_severity)
        self.comment = named(QLineEdit(placeholderText=_("Comment (optional)")), _("Comment"))
        self.comment.textEdited.connect(self.draft_keeper.touch)
        self.comment.returnPressed.connect(self.entered)
        self._none = button(f"0  {_('No errors')}", self.find_none, "level")
        self._none.setCheckable(True)
        self._point = button(_("Link to the source"), self.point, "quiet", key_name("Ctrl+L"))
        self._remove = button(_("Remove the mark"), self.remove, "quiet", key_name("Del"))
        text = column(
            self.heading,
            self.notice,
            (self.summary, 3),
            self._hint,
            (self.list, 1),
            row(self._point, self._remove, ..., spacing=2),
            self.feedback,
            spacing=4,
        )
        choices = scrolling(
            panel(column(self.categories, self.severities, self._none, ..., spacing=12))
        )
        choices.setFrameShape(choices.Shape.NoFrame)
        side = column((choices, 1), self.comment, self.skip, self.primary, spacing=6)
        self.lay_out_beside_sources([self.summary], (panel(text), 10), (panel(side), 5))
        for digit in range(1, 10):
            action(self, _("Answer {n}", n=digit), partial(self._press, digit), str(digit))
        action(self, _("No errors"), self.find_none, "0")
        action(self, _("Select the sentence"), self._select_sentence, "S")
        action(self, _("Next mark"), partial(self._step_mark, 1), "Ctrl+J")
        action(self, _("Previous mark"), partial(self._step_mark, -1), "Ctrl+Shift+J")
        action(self, _("Link to the source"), self.point, "Ctrl+L")
        action(self, _("Remove the mark"), self.remove, "Del")
        action(self, _("Remove the mark"), self.remove, "Backspace")
        action(self, _("Write a comment"), self.comment.setFocus, "Ctrl+K")

    def in_brief(self, body: Marking) -> str:
        errors = ngettext("{n} error", "{n} errors", len(body.marks))
        return errors if body.marks else _("no errors") * body.clean

    def in_full(self, body: Marking) -> str:
        return "\n".join(map(self._described, body.marks)) or _("No errors") * body.clean

    def _described(self, mark: Mark) -> str:
        names = self.categories.name(mark.category), self.severities.name(mark.severity)
        quote = shortened(" ".join(mark.text.split()), _QUOTED)
        isolate = "\u2067" if is_right_to_left(self.language) else "\u2066"
        return " · ".join(filter(None, (*names, f"“{isolate}{quote}\u2069”")))

    def show_answer(self, task: QueuedItem, answer: Answer) -> None:
        settings, given = self.session.settings, answer.read(Marking)
        say = partial(worded, settings, language=self.language)
        for part, own in (
            (self.categories, settings.categories),
            (self.severities, settings.severities),
        ):
            part.offer([Label(it.key, say(it.name), say(it.help)) for it in own])
        self._marks, self._current = [], None
        self.summary.set_text(text := laid_out(task.text), self.language)
        self.summary.setPlaceholderText(_("This summary is empty."))
        self.comment.setText(given.comment)
        self._marks, self._clean = given.within(text), given.clean
        self._show_marks()

    def body(self) -> Marking:
        return Marking(tuple(self._marks), self._clean, self.comment.text())

    def _lacks_severity(self, mark: Mark | None) -> bool:
        return bool(mark and not mark.severity and self.severities.labels)

    def _show_marks(self) -> None:
        current, mild = self._current, [it.key for it in self.severities.labels[:1]]
        for style, minor in (("warn_tint", True), ("bad_tint", False)):
            own = (mark for mark in self._marks if (mark.severity in mild) == minor)
            self.summary.mark(style, [(mark.start, mark.end) for mark in own])
        self.summary.mark("underlined", [(current.start, current.end)] if current else [])
        lines = [
            (self._described(mark), "topics" if mark.source else "flag", "muted")
            for mark in self._marks
        ]
        self.list.show_lines(lines, self._marks.index(current) if current else None)
        grading = self._lacks_severity(current)
        self.categories.show_choice(current.category if current else "", not grading)
        self.severities.show_choice(current.severity if current else "", grading)
        self._none.setChecked(self._clean)
        for part in (self._point, self._remove, self.severities):
            part.setEnabled(bool(current))
        self._none.setEnabled(not self._marks)
        if grading:
            self._hint.setText(_("Now choose its severity."))
        elif current and current.source:
            quote = shortened(current.source.text, 3 * _QUOTED)
            self._hint.setText(_("In the source: “{passage}”", passage=quote))
        else:
            self._hint.setText(_("Select the words that are wrong, then choose the kind of error."))

    def _selected(self) -> tuple[int, str]:
        """Where the selection starts and what it says, without white space at its ends."""
        start, end = self.summary.selection()
        text = self.summary.text()[start:end]
        return end - len(text.lstrip()), text.strip()

    def _follow_cursor(self) -> None:
        """The mark in hand is the selected one, or else the shortest one under the cursor."""
        if self._moving:
            return
        start, text = self._selected()
        if text:
            near = [mark for mark in self._marks if (mark.start, mark.text) == (start, text)]
        else:
            near = [mark for mark in self._marks if mark.start <= start <= mark.end]
        if (found := min(near, key=lambda mark: len(mark.text), default=None)) != self._current:
            self._current = found
            self._show_marks()

    def _hold(self, mark: Mark | None) -> None:
        self._current, self._moving = mark, True
        if mark:
            self.summary.select((mark.end, mark.end))
        self._moving = False
        self._show_marks()

    def _go_to_mark(self, number: int) -> None:
        if 0 <= number < len(self._marks):
            mark = self._marks[number]
            self._hold(mark)
            for at, (document, reading) in enumerate(self.reader.documents):
                source = (
                    mark.source if mark.source and mark.source.document_id == document.id else None
                )
                if source and reading.text.startswith(source.text, source.start):
                    self.reader.show_spot(at, (source.start, source.start + len(source.text)))

    def _step_mark(self, step: int) -> None:
        if self._marks:
            at = self._marks.index(self._current) + step if self._current else min(step, 0)
            self._go_to_mark(at % len(self._marks))

    def _select_sentence(self) -> None:
        at = self.summary.selection()[0]
        self.summary.select(sentence_at(self.summary.text(), at, self.language))

    def _put(self, mark: Mark | None) -> None:
        """In place of the mark in hand."""
        others = (other for other in self._marks if other != self._current)
        self._marks = sorted([*others, *filter(None, [mark])], key=lambda it: (it.start, it.end))
        self._clean = False
        self._hold(mark)
        self.draft_keeper.touch()
        self.entered()

    def _press(self, digit: int) -> None:
        if self.may_answer:
            (self.severities if self._lacks_severity(self._current) else self.categories).press(
                digit
            )

    def set_category(self, key: str) -> None:
        start, text = self._selected()
        only = [it.key for it in self.severities.labels if len(self.severities.labels) == 1]
        if self._current:
            self._put(replace(self._current, category=key, severity="".join(only)))
        elif text:
            self._put(Mark(start, text, key, "".join(only)))
        else:
            self.session.told.emit(_("Select some words in the summary first."))
            self._show_marks()

    def set_severity(self, key: str) -> None:
        if self._current:
            self._put(replace(self._current, severity=key))

    def point(self) -> None:
        """Links the mark to the selected words of a document or, with none selected, unlinks it."""
        if not (mark := self._current) or not self.reader.documents:
            return
        view, document = self.reader.view, self.reader.documents[self.reader.at][0]
        source = Passage(document.id, view.selection()[0], view.selected_text())
        if source.text.strip() and source != mark.source:
            self._put(replace(mark, source=source))
        elif mark.source:
            self._put(replace(mark, source=None))
        else:
            self.session.told.emit(_("Select some words in the document first."))

    def remove(self) -> None:
        if self._current:
            self._put(None)

    def find_none(self) -> None:
        if self.may_answer and not self._marks:
            self._clean = True
            self._show_marks()
            self.draft_keeper.touch()
            self.finish()

    def may_submit(self) -> bool:
        if unfinished := next(filter(self._lacks_severity, self._marks), None):
            self._hold(unfinished)
            self.session.told.emit(_("Now choose its severity."))
        elif not (self._marks or self._clean):
            self.session.told.emit(_("Mark an error, or press 0 if there is none."))
        return not unfinished and bool(self._marks or self._clean)
