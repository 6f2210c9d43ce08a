"""What the app remembers on this machine: recent files, text size and the like."""

from pathlib import Path

from PySide6.QtCore import QSettings

from annotator.domain.folders import data_folder

_MOST_RECENT = 8


def _store() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def get(name: str, default: str = "") -> str:
    return str(_store().value(name, default))


def put(name: str, value: str) -> None:
    if (store := _store()).value(name) != value:  # a write waits for the disk
        store.setValue(name, value)


def recent() -> list[Path]:
    return [Path(line) for line in get("recent").split("\n") if line]


def add_recent(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent()])
    put("recent", "\n".join(map(str, list(paths)[:_MOST_RECENT])))
