"""One text's sentences, the moves made on them, and the buttons that make and undo moves."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QPushButton, QWidget

from annotator.domain.interface import _, ngettext
from annotator.domain.tasks.arrangement import Move, moved
from annotator.gui.panes.reorder.cards import Cards, SentenceCard
from annotator.gui.widgets.parts import action, button, column, key_name, label, named, row
from annotator.project.ordering.order_verdicts import moved_ones


def with_move(moves: Sequence[Move], start: int, end: int) -> tuple[Move, ...]:
    """Moving the same sentence on continues its move, and bringing it back is no move at all."""
    if moves and moves[-1][1] == start:
        moves, start = moves[:-1], moves[-1][0]
    return (*moves, (start, end)) if start != end else tuple(moves)


class OrderEditor(QWidget):
    edited = Signal()  # by the user

    def __init__(self) -> None:
        super().__init__()
        self.sentences: Sequence[str] = ()
        self.moves: tuple[Move, ...] = ()
        self._undone: list[Move] = []
        self.cards, self.count = Cards(), label(role="strong")
        self.cards.dropped.connect(self.move_card)
        self.cards.currentRowChanged.connect(self._enable)
        self._up = self._control(
            _("Up"), _("Move the sentence up"), partial(self._step, -1), "Ctrl+Up"
        )
        self._down = self._control(
            _("Down"), _("Move the sentence down"), partial(self._step, 1), "Ctrl+Down"
        )
        self._undo = named(
            button(_("Undo"), self.undo, tip=key_name("Ctrl+Z")), _("Undo the last move")
        )
        self._redo = self._control(_("Redo"), _("Redo the move"), self.redo, "Ctrl+Y")
        self.actions()[-1].setShortcuts([QKeySequence("Ctrl+Y"), QKeySequence("Ctrl+Shift+Z")])
        foot = row(self._up, self._down, ..., self.count, ..., self._undo, self._redo, spacing=6)
        self.setLayout(column((self.cards, 1), foot))

    def _control(self, text: str, name: str, use: Callable[[], None], keys: str) -> QPushButton:
        action(self, name, use, keys)
        made = button(text, use, tip=f"{name} ({key_name(keys)})")
        made.setAccessibleName(name)
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return made

    @property
    def order(self) -> list[int]:
        return moved(len(self.sentences), self.moves)

    @property
    def texts(self) -> list[str]:
        return [self.sentences[index] for index in self.order]

    @property
    def is_changed(self) -> bool:
        """Swapping two copies of one sentence changes nothing."""
        return self.texts != list(self.sentences)

    def show_sentences(
        self, sentences: Sequence[str], moves: Sequence[Move], language: str
    ) -> None:
        self.sentences, self.moves, self._undone = sentences, tuple(moves), []
        self._show(language, 0)

    def _show(self, language: str, current: int) -> None:
        picked = moved_ones(len(self.sentences), self.moves)
        cards = [SentenceCard(n + 1, self.sentences[n], n in picked) for n in self.order]
        self.cards.show_cards(cards, language, current)
        self.count.setText(
            ngettext("{n} move", "{n} moves", len(self.moves)) if self.moves else _("No moves")
        )
        self._enable()

    def _enable(self) -> None:
        current = self.cards.currentRow()
        self._up.setEnabled(current > 0)
        self._down.setEnabled(0 <= current < len(self.sentences) - 1)
        self._undo.setEnabled(bool(self.moves))
        self._redo.setEnabled(bool(self._undone))

    def _change(self, moves: tuple[Move, ...], current: int) -> None:
        self.moves = moves
        self._show(self.cards.language, current)
        self.edited.emit()

    def move_card(self, start: int, end: int) -> None:
        if start != end and 0 <= min(start, end) <= max(start, end) < len(self.sentences):
            self._undone = []
            self._change(with_move(self.moves, start, end), end)

    def _step(self, step: int) -> None:
        self.move_card(self.cards.currentRow(), self.cards.currentRow() + step)

    def undo(self) -> None:
        if self.moves:
            self._undone.append(self.moves[-1])
            self._change(self.moves[:-1], self.moves[-1][0])

    def redo(self) -> None:
        if self._undone:
            move = self._undone.pop()
            self._change((*self.moves, move), move[1])
