"""The steps that `tests.benchmarks.window` times, each in a process of its own."""

import itertools
import json
import resource
import statistics
import sys
import time

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTextEdit

from annotator.cli import main
from annotator.gui.pane_list import PANES
from tests.gui.driving import focus, press, settle, wait_until

TYPED = "The ship sank in 2005, and all of its crew were saved. " * 7
CPU = []  # of the window's thread in each timed step, which a busy machine changes least
KEY_PAUSE_MS = 40  # a typist at 300 words a minute


def idle(milliseconds):
    loop = QEventLoop()
    timer = QTimer(loop, timerType=Qt.TimerType.PreciseTimer, interval=milliseconds)
    timer.timeout.connect(loop.quit)
    timer.start()
    loop.exec()
    timer.stop()


def timed(step, *arguments):
    began, used = time.perf_counter(), time.thread_time()
    step(*arguments)
    QApplication.processEvents()  # lays out and paints
    CPU.append((time.thread_time() - used) * 1000)
    return (time.perf_counter() - began) * 1000


def p99(values):
    return statistics.quantiles(values, n=100)[98]


def typing(target):
    """From when each key is due until it is painted, so that waiting for a timer counts too."""
    waits = []
    for letter in TYPED:
        due = time.perf_counter() + KEY_PAUSE_MS / 1000
        idle(KEY_PAUSE_MS)
        timed(QTest.keyClick, target, letter)
        waits.append((time.perf_counter() - due) * 1000)
    return p99(waits)


def steps(window, key, count):
    times = []
    for _ in range(count):
        times.append(timed(press, window, key))
        idle(150)
    return times


def evidence(window):
    """From the key until the closest source sentences are painted."""
    shown, asked = window.workspace.pane.reader.evidence, QEventLoop()
    shown.asked.connect(asked.quit)
    QTimer.singleShot(2000, asked, asked.quit)  # the summary may have no further sentence
    return timed(lambda: (press(window, "Ctrl+Down"), asked.exec()))


def annotating(window):
    found, space = {}, window.workspace
    working = [entry.id for entry in PANES if entry.work]
    first = []
    for id in working:
        first.append(timed(space.show_pane, id))
        settle(window)
    for title in ("Translate", "Summarize"):
        space.show_pane(title.lower())
        settle(window)
        found[f"Keystroke in {title}, p99 ms"] = typing(focus(window))
    found["Next topic in Summarize, median ms"] = statistics.median(steps(window, "Alt+Down", 9))
    space.show_pane("translate")
    rows, used = [], []
    for _ in range(12):
        space.pane.row_editor.edit_row(2)
        QTest.keyClick(focus(window), "x")
        idle(100)
        rows += steps(window, "Ctrl+Return", 1)
        used.append(CPU[-1])
    found["Confirm and next row, median ms"] = statistics.median(rows)
    found["Confirm and next row, slowest of 12, ms"] = max(rows)
    found["Confirm and next row, slowest of 12, CPU ms"] = max(used)
    found["Next document, median ms"] = statistics.median(steps(window, "Alt+Down", 12))
    space.show_pane("grade")
    press(window, "Ctrl+Return")
    settle(window)
    found["Evidence for the next sentence, slowest of 4, ms"] = max(
        evidence(window) for _ in range(4)
    )
    found["Next summary in Grade, median ms"] = statistics.median(steps(window, "4", 9))
    space.show_pane("reorder")
    found["Next ordering, median ms"] = statistics.median(steps(window, "Alt+Down", 12))
    found["Peak memory while annotating, MB"] = (
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    )
    for id in ("overview", "topics", "results"):
        first.append(timed(space.show_pane, id))
        settle(window)
    again = {entry: [] for entry in PANES if space.show_pane(entry.id) and space.shown == entry.id}
    for _ in range(3):
        window.session.announce()  # so that every pane has to read the file again
        settle(window)
        for entry, times in again.items():
            times.append((timed(space.show_pane, entry.id), CPU[-1]))
            settle(window)
    found["First visit to a pane, median ms"] = statistics.median(first)
    found["First visit to a pane, slowest, ms"] = max(first)
    return found | {
        f"Switch to {entry.title}, {unit}": statistics.median(side)
        for entry, times in again.items()
        for unit, side in zip(("ms", "CPU ms"), zip(*times, strict=True), strict=True)
    }


def longest_stall(window, step, *arguments):
    ticks, timer = [time.perf_counter()], QTimer(interval=5)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    step(*arguments)
    settle(window)
    ticks.append(time.perf_counter())
    return max(b - a for a, b in itertools.pairwise(ticks)) * 1000


def scoring(window):
    opening = longest_stall(window, window.workspace.show_pane, "results")
    tabs = window.workspace.pane.tabs
    others = [longest_stall(window, tabs.setCurrentIndex, n) for n in range(1, tabs.count())]
    return {
        "Longest stall while scoring, ms": opening,
        "Longest stall in the other tabs of Results, ms": max(others),
    }


def long_document(window):
    opening = timed(window.workspace.show_pane, "translate")
    row_editor = window.workspace.pane.row_editor
    found = {"Opening the document, ms": opening}
    found["Keystroke while the memory loads, p99 ms"] = typing(focus(window))
    settle(window)
    found["Keystroke, p99 ms"] = typing(focus(window))
    peer = QTextEdit()
    peer.resize(row_editor.editor.size())
    peer.show()
    found["Keystroke in a bare QTextEdit, p99 ms"] = typing(peer)
    peer.close()
    rows, matches = [], []
    for _ in range(50):
        QTest.keyClick(focus(window), "x")
        began = time.perf_counter()
        rows.append(timed(press, window, "Ctrl+Return"))
        wait_until(lambda: row_editor.matches.found)
        matches.append((time.perf_counter() - began) * 1000)
        idle(100)
    return found | {
        "Confirm and next row, median ms": statistics.median(rows),
        "Confirm and next row, slowest of 50, ms": max(rows),
        "Matches shown, slowest of 50, ms": max(matches),
    }


def in_place_of_the_event_loop(app):
    [window] = [widget for widget in app.topLevelWidgets() if widget.isVisible()]
    idle(3000)  # in which the window prepares its other panes
    settle(window)
    print(json.dumps(globals()[STEP](window)))
    window.workspace.show_pane("overview")
    window.close()


if __name__ == "__main__":
    STEP, sys.argv[1] = sys.argv[1], "open"
    QApplication.exec = in_place_of_the_event_loop
    main()
