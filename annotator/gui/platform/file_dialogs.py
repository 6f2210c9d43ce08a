"""Asking for files and folders. Reading and writing each start where they last ended."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from annotator.domain.folders import data_folder
from annotator.domain.interface import _
from annotator.formats.files.output import safe_name
from annotator.gui.platform import messages, preferences

PROJECTS = "MultiLing (*.multiling)"
_READING, _WRITING = "read_from", "write_to"


def write_beside(project: Path) -> None:
    if not project.resolve().is_relative_to(data_folder().resolve()):
        preferences.put(_WRITING, str(project.resolve().parent))


def documents() -> Path:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(folder) if os.path.isdir(folder) else Path.home()  # noqa: PTH112


def _start(purpose: str = _READING) -> str:
    known = (preferences.get(purpose), preferences.get(_WRITING))
    # Unlike `Path.is_dir`, it does not raise for a drive that has gone.
    return next(filter(os.path.isdir, known), str(documents()))


def _remembered(name: str, purpose: str = _READING) -> Path | None:
    if not name:
        return None
    preferences.put(purpose, str(Path(name).parent))
    return Path(name)


def pick_one(parent: QWidget, title: str, kinds: str = "") -> Path | None:
    return _remembered(QFileDialog.getOpenFileName(parent, title, _start(), kinds)[0])


def pick_many(parent: QWidget, title: str, kinds: str = "") -> list[Path]:
    names = QFileDialog.getOpenFileNames(parent, title, _start(), kinds)[0]
    return [path for name in names if (path := _remembered(name))]


def pick_folder(parent: QWidget, title: str) -> Path | None:
    return _remembered(QFileDialog.getExistingDirectory(parent, title, _start()))


def pick_target_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, _start(_WRITING))
    return Path(name) if name else None


def pick_target(parent: QWidget, title: str, stem: str, kinds: dict[str, str]) -> Path | None:
    """Where to write, with one of the suffixes in `kinds`, such as {".csv": "CSV table"}.

    If the file exists, the user has agreed to replace it.
    """
    filters = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    first = next(iter(kinds))
    suggested = str(Path(_start(_WRITING), safe_name(stem) + first))
    name, chosen = QFileDialog.getSaveFileName(parent, title, suggested, ";;".join(filters))
    path = _remembered(name, _WRITING)
    if path and path.suffix.lower() not in kinds:
        path = path.with_name(path.name + filters.get(chosen, first))
        question = _("Replace {name}?", name=path.name)
        if path.exists() and not messages.confirm(parent, question, _("Replace")):
            return None
    return path


def dropped(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
