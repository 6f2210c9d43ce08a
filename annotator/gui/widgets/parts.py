"""Labels, buttons and layouts in the app's style. `resources/style.qss` lists the roles."""

import html
import sys
from collections.abc import Callable, Iterable
from types import EllipsisType
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from annotator.gui.platform.messages import guarded

# A widget or a layout, perhaps with its share of the spare room; `...` is spare room itself.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | EllipsisType
W = TypeVar("W", bound=QWidget)
# A click leaves the keyboard where it was, so that the next words are not typed into nothing.
_BY_TAB = Qt.FocusPolicy.TabFocus


def named(widget: W, name: str) -> W:
    """The name is what a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def _to_window_side(line: QLabel) -> None:
    """Qt would align a line by its first letter, and a Latin name would leave its place."""
    if line.isRightToLeft():
        flag = Qt.AlignmentFlag
        line.setAlignment(flag.AlignRight | flag.AlignAbsolute | flag.AlignVCenter)


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if not wrap:
        _to_window_side(made)
    made.setProperty("role", role)
    return made


def tooltip(text: str) -> str:
    """Tooltips read HTML, so users' text has to be escaped. This also makes them wrap."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def mnemonic_free(text: str) -> str:
    """Buttons, tabs and menus would swallow an ampersand in users' text."""
    return text.replace("&", "&&")


def key_name(keys: str) -> str:
    """As the keyboard has it, in any language: Ctrl is the Command key on a Mac."""
    formats = QKeySequence.SequenceFormat
    kind = formats.NativeText if sys.platform == "darwin" else formats.PortableText
    return QKeySequence(keys).toString(kind).replace("Return", "Enter")


def button(text: str, on_click: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setToolTip(tooltip(tip))
    made.setFocusPolicy(_BY_TAB)
    made.setProperty("role", role)
    made.clicked.connect(guarded(on_click))
    return made


def check_box(text: str, checked: bool = False, tip: str = "") -> QCheckBox:
    made = QCheckBox(mnemonic_free(text))
    made.setToolTip(tooltip(tip))
    made.setFocusPolicy(_BY_TAB)
    made.setChecked(checked)
    return made


def action(owner: QWidget, text: str, on_use: Callable[[], object], keys: str = "") -> QAction:
    """A command whose shortcut works while `owner` is shown. The help sheet lists it by itself."""
    made = QAction(text, owner)
    made.setMenuRole(QAction.MenuRole.NoRole)  # or a Mac moves it to another menu, by its words
    # Both Enter keys mean the same.
    spellings = dict.fromkeys([keys, keys.replace("Return", "Enter")] if keys else [])
    made.setShortcuts([QKeySequence(spelling) for spelling in spellings])
    # A held key may move about or undo, but not answer what was never seen.
    made.setAutoRepeat(keys.endswith(("Up", "Down", "+Z", "+Y")))
    made.triggered.connect(guarded(on_use))
    owner.addAction(made)
    return made


def menu_button(text: str, actions: Iterable[QAction | None], role: str = "") -> QPushButton:
    """None stands for a separator."""
    made = QPushButton(text, autoDefault=False)
    made.setProperty("role", role)
    made.setProperty("menu", True)
    made.setFocusPolicy(_BY_TAB)
    menu = QMenu(made)
    for entry in actions:
        menu.addAction(entry) if entry else menu.addSeparator()
    made.setMenu(menu)
    return made


class Choice(QComboBox):
    """A list of labelled values. `activated` tells of the user's choices only."""

    def __init__(self, name: str, options: dict[str, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.offer(options or {})

    def offer(self, options: dict[str, str], chosen: str | None = None) -> None:
        """Labels by value. The present choice stays, if it is still there."""
        chosen = self.value if chosen is None else chosen
        self.clear()
        for value, text in options.items():
            self.addItem(text, value)
        self.choose(chosen)

    def choose(self, value: str) -> None:
        self.setCurrentIndex(max(self.findData(value), 0))

    @property
    def value(self) -> str:
        return str(self.currentData() or "")


def _fill(layout: QBoxLayout, parts: Iterable[Part], margin: int, spacing: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        thing, share = part if isinstance(part, tuple) else (part, 0)
        if isinstance(thing, QWidget):
            layout.addWidget(thing, share)
        elif isinstance(thing, QLayout):
            layout.addLayout(thing, share)
        else:
            layout.addStretch(1)


def row(*parts: Part, margin: int = 0, spacing: int = 8) -> QHBoxLayout:
    _fill(layout := QHBoxLayout(), parts, margin, spacing)
    return layout


def column(*parts: Part, margin: int = 0, spacing: int = 8) -> QVBoxLayout:
    _fill(layout := QVBoxLayout(), parts, margin, spacing)
    return layout


def panel(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def side_by_side(*shares: tuple[QWidget, int], vertical: bool = False) -> QSplitter:
    made = QSplitter(childrenCollapsible=False, handleWidth=4 if vertical else 12)
    made.setContentsMargins(0, 0, made.isRightToLeft(), 0)  # mirrored, Qt overshoots by a pixel
    made.setOrientation(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    for widget, share in shares:
        made.addWidget(widget)
        made.setStretchFactor(made.count() - 1, share)
    made.setSizes([share * 1000 for _, share in shares])
    return made


def scrolling(content: QWidget) -> QScrollArea:
    made = QScrollArea(widgetResizable=True)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setWidget(content)
    return made


class ElidedLabel(QLabel):
    """One line of users' text that gives way when room is short."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        _to_window_side(self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setText(text)

    def setText(self, text: str) -> None:
        self.whole = text
        shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width())
        super().setText(shown)
        self.setToolTip(tooltip(text) if shown != text else "")

    def resizeEvent(self, event: object) -> None:
        self.setText(self.whole)
