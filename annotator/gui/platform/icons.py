"""Line icons, drawn in the theme's colours."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from annotator.domain.interface import N_
from annotator.domain.work import State
from annotator.gui.platform import theme

_RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0"
# Paths on a square of 24.
_PATHS = {
    "overview": "M4 4h7v9H4zM4 16h7v4H4zM14 4h6v4h-6zM14 11h6v9h-6z",
    "topics": "M4 5h16v14H4zM8 9h8M8 12h8M8 15h5",
    "translate": "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
    "summarize": "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
    "grade": "M12 3l2.7 6 6.3.7-4.7 4.3 1.3 6.5-5.6-3.3-5.6 3.3 1.3-6.5L3 9.7l6.3-.7z",
    "compare": "M3 5h7v14H3zM14 5h7v14h-7z",
    "mark": "M4 5h16M4 10h10M4 17l3-2 3 3 3-3 3 3 4-3",
    "reorder": "M12 6h8M12 12h8M12 18h8M6 4v16M3 7l3-3 3 3M3 17l3 3 3-3",
    "results": "M4 20h16M7 17v-6M12 17V5M17 17V8",
    "empty": _RING,
    "draft": _RING + "M8 12h.1M12 12h.1M16 12h.1",
    "done": _RING + "M8 12l3 3 5-6",
    "reviewed": "M2 13l4 4 9-10M11 16l1 1 10-10",
    "returned": "M9 5l-5 5 5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
    "stale": _RING + "M12 7v5l3 2",
    "forked": "M12 21v-8L6 7V3M12 13l6-6V3",
    "warning": "M12 4l9 16H3zM12 10v4M12 17v.1",
    "flag": "M6 21V4h12l-3 4.5 3 4.5H6",
}
# How each state of an answer is told: by a word, an icon and a colour.
STATES = {
    State.EMPTY: (N_("To do"), "faint"),
    State.DRAFT: (N_("Draft"), "accent"),
    State.DONE: (N_("Done"), "good"),
    State.RETURNED: (N_("Returned"), "bad"),
    State.STALE: (N_("Source changed"), "warn"),
    State.FORKED: (N_("Two versions"), "bad"),
}


def icon(name: str, colour: str = "muted") -> QIcon:
    return _drawn(name, theme.code(colour))


def pane_icon(id: str) -> QIcon:
    """A pane without a drawing of its own gets a ring."""
    return icon(id if id in _PATHS else "empty")


def state_icon(state: State) -> QIcon:
    return icon(state.value, STATES[state][1])


@cache
def _drawn(name: str, colour: str) -> QIcon:
    svg = (
        f'<svg viewBox="0 0 24 24"><path d="{_PATHS[name]}" fill="none" stroke="{colour}" '
        'stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    drawn = QIcon()
    for size in (16, 20, 32, 64):
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(svg.encode()).render(painter)
        drawn.addPixmap(pixmap)
        drawn.addPixmap(pixmap, QIcon.Mode.Selected)
    return drawn
