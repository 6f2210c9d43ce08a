"""How long the window stands still while its file is locked, or a large one is backed up.

python -m tests.benchmarks.stalls [--megabytes 300]
"""

import argparse
import os
import tempfile
import time
from contextlib import nullcontext
from itertools import count, pairwise
from pathlib import Path

from PySide6.QtTest import QTest

from annotator.domain.catalogue import Article, ArticleText
from annotator.gui import launch
from annotator.gui.window import Window
from annotator.project.records import backups
from tests.campaign import add_topic, new_project
from tests.gui.driving import focus, open_pane, press, settle, wait_until
from tests.mishaps import locked

SECONDS = 5


def make(path, megabytes):
    with new_project(path) as project:
        add_topic(project, texts=["News\nMarch 3, 2005\n" + "A boat sank. " * 8] * 30)
        for batch in range(megabytes // 10):
            ids = [f"{batch}-{number}" for number in range(2500)]
            with project.write() as tx:
                tx.add(Article(id, "Title", None) for id in ids)
                tx.add(ArticleText(id, b"", "word " * 780) for id in ids)
    return path


def type_on(window, is_over):
    """Types 25 keys a second and confirms often. Gives the longest stall and wait for saving."""
    moments, keys, clean = [time.monotonic()], count(1), [time.monotonic()]
    due = moments[0]

    def turn():
        nonlocal due
        moments.append(now := time.monotonic())
        if not window.session.saver.waiting:
            clean.append(now)
        if now >= due:
            due = now + 0.04
            if (key := next(keys)) % 30 == 0:
                press(window, "Alt+Down")
            elif key % 12 == 0:
                press(window, "Ctrl+Return")
            else:
                QTest.keyClicks(focus(window), "a")
        return is_over(now - moments[0])

    wait_until(turn, 120)
    clean.append(moments[-1])
    return [max(b - a for a, b in pairwise(times)) for times in (moments, clean)]


def measure(window, path, case, lock=None):
    began = time.monotonic()
    window.open(path)
    opening = time.monotonic() - began
    open_pane(window, path, "Translate")

    def is_over(seconds):
        return seconds > SECONDS and (lock or backups.of_file(path))

    with locked(path, lock) if lock else nullcontext():
        stall, unsaved = type_on(window, is_over)
    settle(window)
    made = [backup.path.stat().st_ctime for backup in backups.of_file(path)]
    after = f"{made[-1] - (time.time() - time.monotonic() + began):.1f} s" if made else "-"
    print(f"{case:<16}{opening:>8.2f} s{stall * 1000:>11.0f} ms{unsaved:>15.2f} s{after:>15}")
    window.close_file()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=300)
    size = parser.parse_args().megabytes
    with tempfile.TemporaryDirectory() as name:
        os.environ.update(ANNOTATOR_DATA=name, QT_QPA_PLATFORM="offscreen")
        _app, window = launch.application(), Window()
        window.show()
        print(
            f"{'':<16}{'Opening':>10}{'Longest stall':>14}{'Longest unsaved':>17}{'Backed up':>15}"
        )
        cases = [("first file", 0, None), ("small file", 0, None), (f"{size} MB pool", size, None)]
        cases += [(f"{lock} lock", 0, lock) for lock in ("shared", "exclusive")]
        for case, megabytes, lock in cases:
            measure(window, make(Path(name, f"{case}.multiling"), megabytes), case, lock)


if __name__ == "__main__":
    main()
