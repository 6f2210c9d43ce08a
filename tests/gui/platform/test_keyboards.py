"""Real key presses, by their place on the keyboard, under the layouts of the 2011 languages."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.campaign import add_system, add_topic, new_project

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("xvfb-run", "xdotool", "setxkbmap"))),
    reason="needs Xvfb and xdotool",
)

# X11 key codes: 37 Ctrl, 50 Shift, 36 Enter, 10 to 19 the digit row, 31 I, 41 F.
SCRIPT = """
import subprocess, sys
from pathlib import Path
from annotator.gui import launch
from annotator.gui.window import Window
from tests.gui.driving import look, open_pane, settle, wait_until

def keys(*codes):
    steps = [word for code in codes for word in ("keydown", str(code))]
    steps += [word for code in reversed(codes) for word in ("keyup", str(code))]
    subprocess.run(["xdotool", *steps], check=True)

def after(codes, condition):
    look(window)
    keys(*codes)
    wait_until(condition, 20)

launch.application()
window = Window()
window.show()
window.open(Path(sys.argv[1]))
for number, layout in enumerate(sys.argv[2:]):
    keys(50)  # the server gives its test keyboard a layout only once that has been used
    subprocess.run(["setxkbmap", layout], check=True)
    subprocess.run(["xdotool", "windowfocus", "--sync", str(int(window.winId()))], check=True)
    wait_until(window.isActiveWindow)
    space = window.workspace
    after([37, 12], lambda: space.entry.title == "Translate")
    row_editor = space.pane.row_editor
    row_editor.edit_row(number)
    after([13], lambda: row_editor.editor.text())
    typed = row_editor.editor.text()
    after([37, 50, 31], lambda: row_editor.editor.text() == row_editor.open_document.row.source)
    after([37, {"fr": 25, "cz": 29}.get(layout, 52)], lambda: row_editor.editor.text() == typed)
    after([37, 41], row_editor.finder.isVisible)
    after(["Escape"], row_editor.finder.isHidden)
    after([37, 36], lambda: row_editor.open_document.rows[number].status == "translated")
    after([37, 14], lambda: space.entry.title == "Grade")
    if not space.pane.may_answer:
        after([37, 36], lambda: space.pane.may_answer)
    key = space.pane.key
    after([13], lambda: space.pane.key != key)
    print(layout, ascii(typed), space.pane.queue.lines[key].text[-1])
window.close()
"""


def test_shortcuts_and_digit_keys_work_under_every_layout(tmp_path):
    with new_project(tmp_path / "p.multiling") as project:
        topic, _ = add_topic(project, texts=["".join(f"Line {n} is here.\n" for n in range(9))])
        for number in range(7):
            add_system(project, f"system{number}", topic, "en", f"Summary {number}.")
    layouts = ("ara", "il", "gr", "in", "cz", "fr")
    done = subprocess.run(
        [
            "xvfb-run",
            "-a",
            "-s",
            "-screen 0 1366x768x24 -noreset",
            sys.executable,
            "-c",
            SCRIPT,
            project.path,
            *layouts,
        ],
        env=os.environ | {"QT_QPA_PLATFORM": "xcb"},
        capture_output=True,
        text=True,
    )

    # The key of 4 types what the layout has there, and grades 4 all the same.
    typed = ("4", "4", "4", "४", "č", "'")
    assert done.stdout.splitlines() == [
        f"{layout} {text!a} 4" for layout, text in zip(layouts, typed, strict=True)
    ], done.stderr
