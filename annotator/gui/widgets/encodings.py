"""Asks how a file is to be read, where its encoding is not certain."""

from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from annotator.domain.errors import Cancelled
from annotator.domain.interface import _
from annotator.gui.widgets.dialog import Dialog
from annotator.gui.widgets.parts import Choice, label
from annotator.text.decoding import UnknownEncoding

T = TypeVar("T")


def samples(choices: Mapping[str, str]) -> dict[str, str]:
    return {name: f"{name}:  {text}" for name, text in choices.items()}


def decoded(parent: QWidget, read: Callable[[str], T]) -> T:
    """`read` takes an encoding, which is "" at first."""
    try:
        return read("")
    except UnknownEncoding as doubt:
        dialog, choice = (
            Dialog(parent, _("Encoding")),
            Choice(_("Encoding"), samples(doubt.choices)),
        )
        question = _("{file} can be read in several ways. Choose the one that reads right.")
        dialog.fill(
            label(question.format(file=PurePath(doubt.name).name), wrap=True),
            choice,
            primary=_("Import"),
        )
    if not dialog.ask():
        raise Cancelled
    return read(choice.value)
