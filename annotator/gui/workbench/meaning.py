"""The question that goes with every change to the sources."""

from PySide6.QtWidgets import QWidget

from annotator.domain.errors import Cancelled
from annotator.gui.platform import messages

_SAME, _CHANGED = "It means the same", "The meaning has changed"
_QUESTION = (
    "Does this change what the sources say?\n\n"
    "If it does, the topic's grades and summaries count again only once they are confirmed or, if "
    "they are built in, made again."
)


def means_the_same(parent: QWidget) -> bool:
    if not (choice := messages.choose(parent, _QUESTION, _CHANGED, _SAME)):
        raise Cancelled
    return choice == _SAME
