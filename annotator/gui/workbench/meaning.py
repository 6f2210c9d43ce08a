"""The question that goes with every correction of a source's words."""

from PySide6.QtWidgets import QWidget

from annotator.domain.errors import Cancelled
from annotator.gui.platform import messages

_SAME, _CHANGED = "It means the same", "The meaning has changed"
_QUESTION = (
    "Does this correction change what the source says?\n\n"
    "If it does, the topic's model summaries and grades count again once they are confirmed, and "
    "its built-in summaries once they are made again."
)


def means_the_same(parent: QWidget) -> bool:
    if not (choice := messages.choose(parent, _QUESTION, _CHANGED, _SAME)):
        raise Cancelled
    return choice == _SAME
