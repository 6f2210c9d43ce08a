"""Compare: two summaries side by side, whose authors are hidden."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from annotator.domain.interface import N_, _
from annotator.domain.study_texts import worded
from annotator.domain.tasks.comparison import VERDICTS, Preference, Winner, sides
from annotator.domain.work import Answer
from annotator.gui.session.session import Session
from annotator.gui.widgets.markdown import show_markdown
from annotator.gui.widgets.notices import Banner, Offer
from annotator.gui.widgets.parts import action, button, column, key_name, label, named, panel, row
from annotator.gui.widgets.text import TextView
from annotator.gui.workbench.judging_pane import JudgingPane
from annotator.project.campaign.queues import QueuedItem
from annotator.project.records import pairs

_BRIEFLY = {Winner.LEFT: N_("left"), Winner.TIE: N_("tie"), Winner.RIGHT: N_("right")}


class ComparePane(JudgingPane[Preference]):
    STALE = N_("One of these summaries has changed since you compared them. Compare them again.")

    def __init__(self, session: Session) -> None:
        super().__init__(session, "compare", Preference)
        self._winner: Winner | None = None
        self._undrawn = 0
        self.views = [TextView(_("Left summary")), TextView(_("Right summary"))]
        self.question, self._more = label(role="strong", wrap=True), Banner()
        self.reason = named(QLineEdit(placeholderText=_("Reason (optional)")), _("Reason"))
        self.reason.setToolTip(key_name("Ctrl+K"))
        self.reason.textEdited.connect(self.draft_keeper.touch)
        self.reason.returnPressed.connect(self.entered)
        self._buttons = {}
        for key, (winner, verdict) in enumerate(VERDICTS.items(), 1):
            choose = partial(self.choose, winner)
            self._buttons[winner] = button(f"{key}  {_(verdict)}", choose, "level")
            self._buttons[winner].setCheckable(True)
            self._buttons[winner].setStyleSheet("text-align: center")
            action(self, _(verdict), choose, str(key))
        action(self, _("Give a reason"), self.reason.setFocus, "Ctrl+K")
        action(self, _("Go to the other summary"), self._cross, "Ctrl+J")
        texts = panel(row(*((view, 1) for view in self.views)))
        verdicts = panel(row(*zip(self._buttons.values(), (2, 1, 2), strict=True)))
        for part in (texts, verdicts):  # left is left in a mirrored window too
            part.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        work = column(
            self._more,
            row(self.heading, (self.question, 1), spacing=16),
            self.notice,
            (texts, 1),
            self.feedback,
            verdicts,
            row((self.reason, 1), self.skip, self.primary),
            spacing=6,
        )
        self.lay_out_beside_sources(self.views, (panel(work), 16))

    def _draw(self) -> None:
        self.session.do(pairs.draw, self.language)

    def advice(self) -> tuple[str, str, Offer | None]:
        if self._undrawn:
            advice = "Assign draws them for your graders. To compare them yourself, draw them now."
            return "No pairs are drawn yet", advice, ("Draw the pairs", self._draw)
        return super().advice()

    def load_tasks(self) -> list[QueuedItem]:
        self._undrawn = pairs.waiting(self.session.project, self.language)
        if self._undrawn:
            self._more.say("More pairs can be drawn.", ("Draw them", self._draw), role="info")
        else:
            self._more.say("")
        return super().load_tasks()

    def title(self, number: int) -> str:
        return _("Pair {n}", n=number)

    def in_brief(self, body: Preference) -> str:
        return _(_BRIEFLY[body.winner]) if body.winner else ""

    def in_full(self, body: Preference) -> str:
        return _(VERDICTS[body.winner]) if body.winner else ""

    def show_answer(self, task: QueuedItem, answer: Answer) -> None:
        for view, text in reversed(list(zip(self.views, sides(task.text), strict=True))):
            show_markdown(view, text, self.language)
            view.setPlaceholderText(_("This summary is empty."))
        self.reader.evidence.rest()
        settings, given = self.session.settings, answer.read(Preference)
        self.question.setText(worded(settings, settings.criterion, self.language))
        self.reason.setText(given.reason)
        self._show_winner(given.winner)

    def _show_winner(self, winner: Winner | None) -> None:
        self._winner = winner
        for own, made in self._buttons.items():
            made.setChecked(own is winner)

    def body(self) -> Preference:
        return Preference(self._winner, self.reason.text())

    def choose(self, winner: Winner) -> None:
        if self.may_answer:
            self._show_winner(winner)
            self.draft_keeper.touch()
            self.finish()

    def _cross(self) -> None:
        self.views[self.views[0].hasFocus()].setFocus()

    def may_submit(self) -> bool:
        if not self._winner:
            self.session.told.emit(_("Choose with the keys 1, 2 and 3, or skip this pair."))
        return bool(self._winner)
