"""Colours and text size, in light and dark."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from annotator.gui.platform import preferences

# Each colour in light, then in dark.
_COLOURS = {
    "window": ("#f5f6f8", "#1b1e24"),
    "sidebar": ("#e9ecf1", "#14161b"),
    "base": ("#ffffff", "#23272f"),
    "stripe": ("#f8f9fb", "#272c35"),
    "line": ("#d3d9e2", "#3b424f"),
    "text": ("#1b2330", "#e6e9ef"),
    "muted": ("#586374", "#a0a9b8"),
    "faint": ("#98a1af", "#6a7382"),
    "accent": ("#2563eb", "#7aa7ff"),
    "on_accent": ("#ffffff", "#0f1729"),
    "accent_tint": ("#dfe9fd", "#283a5e"),
    "cursor_tint": ("#edf2fc", "#2a3242"),
    "good": ("#15733a", "#6fd394"),
    "good_tint": ("#d9f3e1", "#1e4030"),
    "warn": ("#9a4a06", "#f4bb62"),
    "warn_tint": ("#fdf0cd", "#4a3b1a"),
    "bad": ("#b91c1c", "#ff9191"),
    "bad_tint": ("#fde0e0", "#52282b"),
}
_PALETTE = {
    QPalette.ColorRole.Window: "window",
    QPalette.ColorRole.WindowText: "text",
    QPalette.ColorRole.Base: "base",
    QPalette.ColorRole.AlternateBase: "stripe",
    QPalette.ColorRole.Text: "text",
    QPalette.ColorRole.Button: "base",
    QPalette.ColorRole.ButtonText: "text",
    QPalette.ColorRole.PlaceholderText: "muted",
    QPalette.ColorRole.Highlight: "accent",
    QPalette.ColorRole.HighlightedText: "on_accent",
    QPalette.ColorRole.Link: "accent",
    QPalette.ColorRole.ToolTipBase: "base",
    QPalette.ColorRole.ToolTipText: "text",
}
SCHEMES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}
_SIZES = {"small": 0.9, "size": 1, "heading": 1.15, "title": 1.5}
_TEXT_SIZES = {"reading": 1.12, "quoting": 1}
ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200)


class _Theme(QObject):
    changed = Signal()
    dark = False


current = _Theme()


def code(name: str) -> str:
    return _COLOURS[name][current.dark]


def colour(name: str) -> QColor:
    return QColor(code(name))


@cache
def _base_size() -> float:
    return max(QApplication.font().pointSizeF(), 10.0)


def zoom() -> int:
    chosen = preferences.get("zoom")
    return int(chosen) if chosen in map(str, ZOOMS) else 100


def zooms_everything() -> bool:
    return preferences.get("zoom_everything") == "on"


def interface_zoom() -> int:
    """Menus and buttons keep their size unless asked, which leaves the room to the texts."""
    return zoom() if zooms_everything() else 100


def toggle_zoom_everything() -> None:
    preferences.put("zoom_everything", "off" if zooms_everything() else "on")
    apply()


def step_zoom(steps: int) -> None:
    """Zero steps go back to the usual size."""
    at = min(max(ZOOMS.index(zoom()) + steps, 0), len(ZOOMS) - 1)
    preferences.put("zoom", str(ZOOMS[at] if steps else 100))
    apply()


def set_scheme(name: str) -> None:
    preferences.put("scheme", name)
    QApplication.styleHints().setColorScheme(SCHEMES[name])
    apply()


def apply() -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    scheme = SCHEMES.get(preferences.get("scheme"), Qt.ColorScheme.Unknown)
    if scheme is Qt.ColorScheme.Unknown:
        scheme = app.styleHints().colorScheme()
    current.dark = scheme is Qt.ColorScheme.Dark
    size, texts = _base_size() * interface_zoom() / 100, _base_size() * zoom() / 100
    font = QFont(app.font())
    font.setPointSizeF(size)
    palette = QPalette(colour("base"), colour("window"))
    for role, name in _PALETTE.items():
        palette.setColor(role, colour(name))
        if name == "text":
            palette.setColor(QPalette.ColorGroup.Disabled, role, colour("faint"))
    app.setFont(font)
    app.setPalette(palette)
    sheet = Template(files("annotator.resources").joinpath("style.qss").read_text("utf-8"))
    sizes = {name: size * factor for name, factor in _SIZES.items()}
    sizes |= {name: texts * factor for name, factor in _TEXT_SIZES.items()}
    values = {name: code(name) for name in _COLOURS}
    values["folder"] = Path(str(files("annotator.resources"))).as_posix()
    app.setStyleSheet(sheet.substitute(values | {k: f"{v:.1f}pt" for k, v in sizes.items()}))
    current.changed.emit()
