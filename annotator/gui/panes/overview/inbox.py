"""Volunteers' questions in one list, with the organizer's replies."""

import datetime
from dataclasses import replace

from PySide6.QtCore import QTimer

from annotator.domain.errors import StorageError
from annotator.domain.interface import _
from annotator.domain.wording import day, shortened
from annotator.gui.panes.overview.parts import OverviewTab, place_of
from annotator.gui.session.session import Session
from annotator.gui.widgets.lines import Lines
from annotator.gui.widgets.parts import button, column, label, panel, row, side_by_side
from annotator.gui.widgets.text import TextEditor, TextView
from annotator.gui.workbench.meaning import means_the_same
from annotator.project.campaign import questions, wishes
from annotator.project.campaign.questions import Exchange

_SAVE_MS = 600


class QuestionsTab(OverviewTab):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._is_packet = session, session.project.is_packet
        self._asked: list[tuple[Exchange, str]] = []
        self._current: Exchange | None = None
        self._typed: dict[str, str] = {}  # replies, which may be newer than the list
        self._unsaved: set[str] = set()
        self._list, self._place = Lines(_("Questions")), label(role="strong", wrap=True)
        self._about, self._question = TextView(_("What it is about")), TextView(_("Question"))
        self._asker, self._reply = label(role="muted"), TextEditor(_("Reply"))
        self._reply.setReadOnly(self._is_packet)
        self._reply.setPlaceholderText(
            _("No reply yet. It will come in a newer packet.")
            if self._is_packet
            else "Your reply is saved as you type, and goes out in their next packet."
        )
        self._open = button(_("Open the item"), self._go)
        self._grant = button("", self._grant_wish, "primary")
        self._timer = QTimer(self, singleShot=True, interval=_SAVE_MS)
        self._timer.timeout.connect(self._save)
        self._reply.edited.connect(self._edited)
        self._list.currentRowChanged.connect(self._show)
        session.sealing.connect(self._save)
        right = column(
            row((self._place, 1), self._open),
            (self._about, 1),
            row((self._asker, 1), self._grant),
            (self._question, 1),
            label(_("Reply"), "muted"),
            (self._reply, 1),
        )
        self.fill(column(side_by_side((self._list, 2), (panel(right), 3))))

    def show_questions(self, asked: list[tuple[Exchange, str]]) -> None:
        self._asked = asked
        ids = [exchange.id for exchange, _place in asked]
        at = ids.index(self._current.id) if self._current and self._current.id in ids else 0
        self._list.show_lines((self._line(exchange) for exchange, _place in asked), at)
        if self._is_packet:
            advice = _(
                "Every task has an “Ask a question” button. Your questions travel when you "
                "send your work back, and the replies come in your next packet."
            )
        else:
            advice = "Volunteers can ask about any item. Their questions arrive with their work."
        self.explain(not asked, _("No questions"), advice)
        self._show()

    def _text(self, exchange: Exchange) -> str:
        return self._typed.get(exchange.id, exchange.reply)

    def _line(self, exchange: Exchange) -> tuple[str, str, str]:
        answered = bool(self._text(exchange).strip())
        who = "" if self._is_packet else f"{exchange.asker}, "
        state = _("answered") if answered else _("waiting")
        text = f"{shortened(exchange.question, 120)}\n{who}{state}"
        return (text, "done", "good") if answered else (text, "draft", "accent")

    def _show(self) -> None:
        if not self._asked:
            return
        exchange, place = self._asked[self._list.currentRow()]
        typing = self._current and self._current.id == exchange.id and self._reply.hasFocus()
        self._current = exchange
        self._place.setText(place)
        self._open.setVisible(exchange.about is not None)
        self._about.set_text(*questions.subject(self._session.project, exchange))
        asked = (
            day(datetime.datetime.fromisoformat(exchange.time).astimezone())
            if exchange.time
            else ""
        )
        self._asker.setText(_("{name} asked on {date}", name=exchange.asker, date=asked))
        granted = questions.GRANTED in self._text(exchange)
        self._grant.setVisible(exchange.is_wish and not granted and not self._is_packet)
        self._grant.setText("Add to the glossary" if exchange.term else "Change the source so")
        self._question.set_text(exchange.question, "")
        if self._is_packet or not typing:
            reply = self._text(exchange).replace(questions.GRANTED, _(questions.GRANTED))
            self._reply.set_text(reply, "")

    def _edited(self) -> None:
        if self._current:
            self._typed[self._current.id] = self._reply.typed()
            self._unsaved.add(self._current.id)
            if not self._timer.isActive():
                self._timer.start()

    def _save(self) -> None:
        try:
            for id in sorted(self._unsaved):
                questions.reply(self._session.project, id, self._typed[id])
                self._unsaved.remove(id)
                self._list.show_lines(
                    (self._line(e) for e, _place in self._asked), self._list.currentRow()
                )
        except StorageError as error:
            self._session.told.emit(f"Your reply is not saved yet. {error}")
            self._timer.start()

    def _grant_wish(self) -> None:
        if wish := self._current:
            same = wishes.rewords(self._session.project, wish) and means_the_same(self)
            self._session.do(wishes.grant, replace(wish, reply=self._text(wish)), same)
            self._typed.pop(wish.id, None)
            self._current = None

    def _go(self) -> None:
        if self._current and self._current.about:
            self._session.go(place_of(self._current.about))
