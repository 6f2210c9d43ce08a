"""Plain messages and questions. Their text is never read as HTML."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from annotator.domain.errors import AnnotatorError, Cancelled
from annotator.domain.interface import _

NEWS, TROUBLE = QMessageBox.Icon.Information, QMessageBox.Icon.Warning


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(parent or QApplication.activeWindow())
    box.setWindowTitle("MultiLing Annotator")
    box.setIcon(icon)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def _show(box: QMessageBox) -> None:
    if not box.buttons():  # Qt has no words of its own in Greek, Hindi or Romanian
        box.addButton(QMessageBox.StandardButton.Ok).setText(_("OK"))
    box.exec()
    box.deleteLater()


def inform(parent: QWidget | None, text: str) -> None:
    _show(_box(parent, QMessageBox.Icon.Information, text))


def complain(parent: QWidget | None, text: str) -> None:
    _show(_box(parent, QMessageBox.Icon.Warning, text))


def choose(
    parent: QWidget | None,
    text: str,
    *choices: str,
    cancel: str = "",
    icon: QMessageBox.Icon = QMessageBox.Icon.Question,
    harmless: bool = False,
) -> str | None:
    """The choice that was clicked. Enter, hit by habit, cancels unless the first is `harmless`."""
    box = _box(parent, icon, text)
    buttons = [box.addButton(choice, QMessageBox.ButtonRole.AcceptRole) for choice in choices]
    way_out = box.addButton(cancel or _("Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(buttons[0] if harmless else way_out)
    _show(box)
    clicked = box.clickedButton()
    return next((c for c, button in zip(choices, buttons, strict=True) if button is clicked), None)


def confirm(parent: QWidget | None, text: str, action: str, cancel: str = "") -> bool:
    return choose(parent, text, action, cancel=cancel) is not None


@contextmanager
def explained() -> Iterator[None]:
    """Shows a user's mistake as its message, and lets a cancelled job end quietly."""
    try:
        yield
    except Cancelled:
        pass
    except AnnotatorError as error:
        complain(None, str(error))


def guarded(action: Callable[[], object]) -> Callable[[], None]:
    """A slot that drops the signal's arguments and explains errors."""

    def slot() -> None:
        with explained():
            action()

    return slot
