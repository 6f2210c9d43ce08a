"""A pane's ways of telling the user something without a dialog."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from annotator.gui.widgets.parts import button, column, label, row, set_role

Offer = tuple[str, Callable[[], object]]  # a button's text, and what it does


class Banner(QFrame):
    """A line above the work, with up to two buttons. It is hidden while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self.message = label(wrap=True)
        self._offers: tuple[Offer, ...] = ()
        self._buttons = [button("", partial(self._take, n)) for n in range(2)]
        self.setLayout(row((self.message, 1), *self._buttons, margin=8))
        self.hide()

    def _take(self, offer: int) -> None:
        self._offers[offer][1]()

    def say(self, text: str, *offers: Offer, role: str = "warning") -> None:
        """`role` is info, warning or error."""
        self._offers = offers
        self.message.setText(text)
        for n, shown in enumerate(self._buttons):
            shown.setVisible(n < len(offers))
            shown.setText(offers[n][0] if n < len(offers) else "")
        set_role(self, role)
        self.setVisible(bool(text))


class Empty(QWidget):
    """What an empty pane shows: what to do next, and the button that does it."""

    def __init__(self) -> None:
        super().__init__()
        self.title, self.advice = label(role="heading", wrap=True), label(role="muted", wrap=True)
        for text in (self.title, self.advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._offer: Offer | None = None
        self.button = button("", lambda: self._offer and self._offer[1](), "primary")
        middle = column(..., self.title, self.advice, row(..., self.button, ...), ..., spacing=12)
        self.setLayout(row(..., (middle, 2), ...))

    def say(self, title: str, advice: str, offer: Offer | None = None) -> None:
        self._offer = offer
        self.title.setText(title)
        self.advice.setText(advice)
        self.button.setText(offer[0] if offer else "")
        self.button.setVisible(offer is not None)
