"""Remakes the README's screenshots: `xvfb-run -a python -m tests.screenshots`."""

import os
import tempfile
from pathlib import Path

from annotator.domain.study.designs import Design
from annotator.gui import launch
from annotator.gui.window import Window
from annotator.gui.workbench.evidence import Evidence
from annotator.project import sample
from tests.gui.driving import focus, open_pane, press, settle, wait_until, write

FOLDER = Path(__file__).parents[1] / "docs" / "screenshots"


def take(window, name):
    focus(window)
    settle(window)
    assert window.grab().save(str(FOLDER / f"{name}.png"))


def main(folder):
    os.environ["ANNOTATOR_DATA"] = folder
    path = sample.usual()
    launch.application()
    window = Window()
    window.resize(1366, 768)
    window.show()

    # The sample campaign has too few topics for intervals.
    open_pane(window, sample.usual(design=Design.GRADING), "Results")
    take(window, "results")

    pane = open_pane(window, path, "Translate")
    pane.choose_language("ar")
    pane.open(list(pane.documents)[3])
    pane.row_editor.edit_row(3)
    pane.row_editor.editor.replace_text(pane.open_document.row.text.replace("2,500", "2,050"))
    press(window, "Return")  # only a confirmed row is checked
    pane.row_editor.edit_row(6)
    take(window, "translate")
    press(window, "Ctrl+Z")
    window.session.told.emit("")

    pane = window.workspace.show_pane("summarize")
    pane.choose_language("hi")
    press(window, "F6")
    write(window, (sample.FOLDER / "Model Summaries" / "Hindi" / "M000.B.250").read_text("utf-8"))
    press(window, "Ctrl+Home")
    wait_until(lambda: pane.findChild(Evidence).found)
    take(window, "summarize")

    pane = window.workspace.show_pane("grade")
    press(window, "F6", "F6", "Ctrl+Return", "4", "2")
    take(window, "grade")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(temporary)
