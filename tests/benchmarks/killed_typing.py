"""A typist in the real window, and what of their work is there after a kill."""

import itertools
import json
import os
import time
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtTest import QTest

from annotator.domain.bodies import Kind
from annotator.domain.work import Slot, State
from annotator.gui import launch
from annotator.gui.window import Window
from annotator.project.records import work
from annotator.project.records.handle import Project
from annotator.project.recovery import unsaved_edits
from tests.gui.driving import focus, press

KEY_MS = 40
# The keys before and after a comment is typed. The last one confirms the answer.
JUDGING = {
    "Grade": (("Ctrl+K",), ("Esc", "4")),
    "Compare": (("Ctrl+K",), ("Return", "3")),
    "Mark": (("S", "1", "2", "Ctrl+K"), ("Ctrl+Return",)),
}


def type_for_ever(path, title, dice, pipe):
    """Tells the pipe of each key before it is pressed, and of each "Saved" in the status bar."""

    def tell(*event):
        os.write(pipe, json.dumps([time.monotonic(), *event]).encode() + b"\n")

    app, window = launch.application(), Window()
    window.show()
    window.open(path)
    pane = window.workspace.show_pane(title.lower())
    focus(window)

    def keys():
        while True:
            slot, text = pane.current_slot().id, ""
            before, after = JUDGING.get(title, ((), ("Ctrl+Return",)))
            if before and not pane.may_answer:
                yield press(window, "Ctrl+Return")  # the documents have been read
            for key in before:
                yield press(window, key)
            for letter in itertools.islice(_letters(dice), dice.randint(3, 45)):
                tell("key", slot, text := text + letter)
                yield QTest.keyClicks(focus(window), letter)
            for key in after[:-1]:
                yield press(window, key)
            tell("confirm", slot, text)
            yield press(window, after[-1])

    def look_at_status():
        if window.status.state.text() == "Saved":
            tell("saved", "", "")

    window.session.saver.reported.connect(
        _Relay(look_at_status, window).call, Qt.ConnectionType.QueuedConnection
    )
    timer = QTimer(window, interval=KEY_MS)
    timer.timeout.connect(keys().__next__)
    timer.start()
    tell("ready", "", "")
    app.exec()


class _Relay(QObject):
    """Runs a function on the interface thread, after the status bar has heard the same signal."""

    def __init__(self, function, parent):
        super().__init__(parent)
        self._function = function

    def call(self):
        self._function()


def _letters(dice):
    while True:
        yield dice.choice("abcdefghijklmnopqrstuvwxyz")


@dataclass
class Loss:
    seconds: float = 0  # from the first key that is missing to the kill
    confirmed: int = 0
    waits: list = field(default_factory=list)  # from confirming to "Saved"
    faults: list = field(default_factory=list)


def reopened(path):
    """Each slot's text and state, as the window finds them."""
    with Project.open(path) as project:
        unsaved_edits.save(project, unsaved_edits.kept(project))
        with project.read() as tx:
            answers = work.answers(tx, [slot for slot in tx.all(Slot) if slot.head])
    return {a.slot.id: (_typed(a), a.state) for a in answers if a.slot.kind is not Kind.NOTE}


def _typed(answer):
    """A finished judgement gives its words only if it also holds what the other keys chose."""
    body = json.loads(answer.heads[0].body)
    if answer.state is State.DONE and "text" not in body:
        marked = [mark["severity"] for mark in body.get("marks", ())]
        if not (body.get("overall") == 4 or body.get("winner") == "right" or any(marked)):
            return f"no judgement in {body}"
    return next(body[name] for name in ("text", "comment", "reason") if name in body)


def loss(path, events, killed):
    found, outcome, pending, typed = reopened(path), Loss(), [], {}
    for moment, kind, slot, text in events:
        held, _ = found.get(slot, ("", None))
        if kind == "key":
            typed[slot] = text
            if not held.startswith(text):
                outcome.seconds = max(outcome.seconds, killed - moment)
        elif kind == "confirm":
            pending.append((moment, slot, text))
        elif kind == "saved":
            for confirmed, slot, text in pending:
                outcome.confirmed += 1
                outcome.waits.append(moment - confirmed)
                if found.get(slot) != (text, State.DONE):
                    outcome.faults.append(f"confirmed {text!r}, found {found.get(slot)}")
            pending = []
    for slot, (text, state) in found.items():
        if state is State.FORKED or not typed.get(slot, "").startswith(text):
            outcome.faults.append(f"typed {typed.get(slot)!r}, found {text!r}, {state}")
    if outcome.seconds > 1:
        outcome.faults.append(f"{outcome.seconds:.2f} s of typing lost")
    return outcome
