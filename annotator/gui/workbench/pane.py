"""What the window expects of every pane."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from annotator.gui.session.session import Place, Session

MARGIN = 14


class Pane(QWidget):
    moved = Signal()  # to a place that `remember` would note

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    def refresh(self) -> None:
        """Reads the file again. Called when the pane is in view and something has changed."""
        raise NotImplementedError

    def work_saved(self) -> None:
        """Someone's work reached the file while the pane was in view."""
        self.refresh()

    def go_to(self, place: Place) -> None:
        """Shows the item that a warning, a question or a number leads to."""

    def entered(self) -> None:
        """The pane has come into view, and may take the keyboard."""

    def left(self) -> None:
        """Another pane takes its place."""

    def remember(self) -> None:
        """Notes where the user is, for the next time that the file is opened."""
