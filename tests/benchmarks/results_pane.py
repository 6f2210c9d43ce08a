"""The longest stall of the window while Results scores the 2011 corpus from cold and draws it.

Run `python -m tests.benchmarks.results_pane`. With word vectors installed, WEEM4TS is included.
"""

import gc
import multiprocessing
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QTimer

from annotator.gui import launch
from annotator.gui.window import Window
from tests.benchmarks.markdown import print_table
from tests.benchmarks.score_command import build
from tests.gui.driving import settle, wait_until


def watched(window, name, step):
    """Processor time is given too, since a busy machine stalls any program."""
    beats = []

    def beat():
        beats.append((time.perf_counter(), time.process_time()))

    timer = QTimer(interval=5)
    timer.timeout.connect(beat)
    timer.start()
    beat()
    step()
    wait_until(lambda: len(beats) > 25)
    settle(window)
    stalls = (max(b - a for a, b in pairwise(clock)) for clock in zip(*beats, strict=True))
    return [name, f"{beats[-1][0] - beats[0][0]:.1f}", *(f"{1000 * s:.0f}" for s in stalls)]


def main():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "2011.multiling")
        builder = multiprocessing.Process(target=build, args=(file,))
        builder.start()
        builder.join()
        launch.application()
        window = Window()
        window.resize(1366, 768)
        window.open(file)
        window.show()
        gc.freeze()
        settle(window)
        rows = [watched(window, "Opening", partial(window.workspace.show_pane, "Results"))]
        pane = window.workspace.pane
        for n in range(1, pane.tabs.count()):
            rows.append(
                watched(window, pane.tabs.tabText(n), partial(pane.tabs.setCurrentIndex, n))
            )
        from annotator.project.results import Selection

        rows.append(watched(window, "All summaries", partial(pane.show_summaries, Selection())))
        window.close()
    columns = ["Step", "Seconds", "Longest stall, ms", "In processor time, ms"]
    print_table("The Results pane", columns, rows)


if __name__ == "__main__":
    main()
