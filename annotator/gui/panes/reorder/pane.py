"""The cards beside the running text. Nothing here knows which method made an order."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt

from annotator.domain.bodies import Kind
from annotator.domain.interface import N_, _
from annotator.domain.languages import is_unspaced
from annotator.domain.study.scales import POOR, RATINGS
from annotator.domain.tasks.arrangement import Reordering
from annotator.domain.work import Answer, State
from annotator.gui.panes.reorder.editor import OrderEditor
from annotator.gui.panes.reorder.new_set import new_set
from annotator.gui.panes.reorder.sets import manage_sets
from annotator.gui.platform import messages
from annotator.gui.session.session import Session
from annotator.gui.widgets.notices import Offer
from annotator.gui.widgets.parts import (
    action,
    button,
    column,
    key_name,
    label,
    panel,
    row,
    set_role,
    side_by_side,
)
from annotator.gui.widgets.queue import Line
from annotator.gui.widgets.scale import Scale
from annotator.gui.widgets.text import TextView, to_qt
from annotator.gui.workbench.item_pane import ItemPane
from annotator.project.campaign import queues
from annotator.project.campaign.queues import QueuedItem
from annotator.project.records import work

_TASKS = {
    Kind.VERDICT: N_(
        "Rate the order alone. Other versions have the same sentences; only the order differs."
    ),
    Kind.ARRANGEMENT: N_("These sentences are shuffled. Put them in the order that reads best."),
}


class ReorderPane(ItemPane):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "reorder")
        self._bodies: dict[str, Reordering] = {}
        self._places: dict[str, int] = {}
        self._judging = True
        self.order_editor, self.text = OrderEditor(), TextView(_("Running text"))
        self.scale, self.asked = Scale(_("Rating"), RATINGS), label(wrap=True)
        self.status = label(wrap=True)
        self.status.setAccessibleName(_("Correction"))
        self.order_editor.edited.connect(self._edited)
        self.order_editor.cards.currentRowChanged.connect(self._follow)
        self.scale.chosen.connect(self._edited)
        if not session.project.is_packet:
            self.tools.addWidget(button("Sentence sets…", self._manage, "quiet", key_name("F3")))
            action(self, "Make and remove sentence sets", self._manage, "F3")
        skip = button(_("Skip"), self.go_on, tip=key_name("Ctrl+U"))
        foot = row(skip, ..., self.primary)
        # The cards get the whole height, and the answer stands under the running text.
        side = column(
            self.notice, self.asked, (self.text, 1), self.scale, self.status, foot, spacing=6
        )
        self.lay_out(side_by_side((self.order_editor, 7), (panel(side), 4)))
        for level in RATINGS:
            name = _("Rate {n}: {name}", n=level.value, name=_(level.name))
            action(self, name, partial(self._rate, level.value), str(level.value))
        action(self, _("Skip to the next unfinished text"), self.go_on, "Ctrl+U")

    def advice(self) -> tuple[str, str, Offer | None]:
        return (
            "No sentences to order in this language",
            "Take sentences from a topic's documents or from any summary, and choose how they are "
            "ordered. Judges then rate each order and mend the poor ones.",
            ("New sentence set…", self._add),
        )

    def _add(self) -> None:
        self.choose_language(new_set(self, self.session, self.language))
        self.entered()

    def _manage(self) -> None:
        self.choose_language(manage_sets(self, self.session, self.language))
        self.entered()

    def load_tasks(self) -> list[QueuedItem]:
        """A topic's arranging comes first, while no other order has been seen."""
        project, person = self.session.project, self.session.person_id
        tasks = [t for k in self.info.work for t in queues.items(project, person, k, self.language)]
        tasks.sort(key=lambda task: task.topic.code)
        self._bodies = work.bodies(project, [task.slot for task in tasks], Reordering)
        counts: Counter[tuple[str, Kind]] = Counter()
        for task in tasks:
            counts[task.topic.id, task.slot.kind] += 1
            self._places[task.slot.id] = counts[task.topic.id, task.slot.kind]
        return tasks

    def line(self, task: QueuedItem, number: int) -> Line:
        key = task.slot.id
        place, rating = self._places[key], self._bodies.get(key, Reordering()).rating
        judging = task.slot.kind is Kind.VERDICT
        name = _("Order {n}", n=place) if judging else _("Arrange {n}", n=place)
        text = f"{name} · {rating}" if rating else name
        return Line(key, text, task.slot.state, group=task.topic.label)

    def update_line(self, answer: Answer) -> None:
        self._bodies[answer.slot.id] = answer.read(Reordering)
        super().update_line(answer)

    def show_answer(self, task: QueuedItem, answer: Answer) -> None:
        body, self._judging = answer.read(Reordering), task.slot.kind is Kind.VERDICT
        self.asked.setText(_(_TASKS[task.slot.kind]))
        self.primary.setText(_("Confirm and next") if self._judging else _("Submit this order"))
        self.scale.setVisible(self._judging)
        self.scale.set_value(body.rating)
        self.order_editor.show_sentences(task.text.split("\n"), body.moves, self.language)
        self._show_text()
        self._show_status()

    def body(self) -> Reordering:
        return Reordering(self.scale.value if self._judging else None, self.order_editor.moves)

    def entered(self) -> None:
        self.order_editor.cards.setFocus(Qt.FocusReason.OtherFocusReason)

    def undo_step(self) -> bool:
        moved, rated = bool(self.order_editor.moves), self.scale.value is not None
        if moved:
            self.order_editor.undo()
        elif rated and self.task.slot.state is not State.DONE:
            self.scale.set_value(None)
            self._edited()
        return moved or rated

    def _rate(self, value: int) -> None:
        if self.key and self._judging:
            self.scale.set_value(value)
            self._edited()

    def _edited(self) -> None:
        self.draft_keeper.touch()
        self._show_text()
        self._show_status()

    @property
    def _space(self) -> str:
        return "" if is_unspaced(self.language) else " "

    def _show_text(self) -> None:
        text = self._space.join(self.order_editor.texts)
        if (text, self.language) != (self.text.text(), self.text.language):
            self.text.set_text(text, self.language)
        self._follow()

    def _follow(self) -> None:
        """Shades the current card's sentence in the running text, and keeps it in view."""
        self.draft_keeper.clock.tick()
        texts, current = self.order_editor.texts, self.order_editor.cards.currentRow()
        whole = self._space.join(texts)
        if current < 0 or whole != self.text.text():
            return
        start = sum(len(text + self._space) for text in texts[:current])
        end = start + len(texts[current])
        self.text.mark("accent_tint", [(start, end)])
        for offset in (end, start):
            cursor = self.text.textCursor()
            cursor.setPosition(to_qt(whole, offset))
            self.text.setTextCursor(cursor)

    def _missing(self) -> str:
        if self._judging and self.scale.value is None:
            return _("Rate the order with the keys 1 to 4 first.")
        if self._judging and self.scale.value == POOR and not self.order_editor.is_changed:
            return _("Poor needs a correction: move what is out of place.")
        return ""

    def _show_status(self) -> None:
        if self.scale.value == POOR and (missing := self._missing()):
            self._say(missing, "warn")
        else:
            up, down = key_name("Ctrl+Up"), key_name("Ctrl+Down")
            self._say(
                _("Drag a sentence, or move it with {up} and {down}.", up=up, down=down), "muted"
            )

    def _say(self, text: str, role: str) -> None:
        self.status.setText(text)
        set_role(self.status, role)

    def may_submit(self) -> bool:
        if missing := self._missing():
            self._say(missing, "bad")
            return False
        if self._judging or self.order_editor.is_changed:
            return True
        question = _("You have not moved any sentence. Does the shuffled order really read best?")
        return messages.confirm(self, question, _("Submit it"), cancel=_("Go back"))
