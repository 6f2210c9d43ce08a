"""Opening the window."""

import sys
from pathlib import Path


def open_checked(file: Path) -> None:
    """A file that cannot be opened is told of in the terminal."""
    from annotator.project.records.handle import Project

    Project.open(file).close()
    show(file)


def show(file: Path | None) -> None:
    from annotator.gui.linux_check import check_qt

    check_qt()
    from annotator.gui.launch import run

    sys.exit(run(file))
