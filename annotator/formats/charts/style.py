"""matplotlib's settings for a chart: its colours, and fonts for whatever scripts it holds."""

import logging
import warnings
from functools import cache
from pathlib import Path
from typing import Any

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from annotator.formats.charts.shapes import Chart, Theme

_BASE_FONT, _LAST_FONT = "DejaVu Sans", "Last Resort High-Efficiency"

# It would report every fallback font that has no bold face.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
# A letter that no font has is drawn as a box, which says as much.
warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from font")


def style(chart: Chart, theme: Theme) -> dict[str, Any]:
    letters = {letter for letter in repr(chart) if not letter.isascii()}
    families = (_family(letter) for letter in sorted(letters))
    return {
        "text.parse_math": False,
        "text.usetex": False,
        "font.family": list(dict.fromkeys([_BASE_FONT, *families, _LAST_FONT])),
        "font.size": 9,
        "svg.hashsalt": "annotator",
        "axes.axisbelow": True,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        **dict.fromkeys(("figure.facecolor", "axes.facecolor"), theme.paper),
        **dict.fromkeys(("axes.edgecolor", "grid.color", "xtick.color", "ytick.color"), theme.grid),
        **dict.fromkeys(
            ("text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"), theme.ink
        ),
    }


@cache
def _family(letter: str) -> str:
    """An installed font that has the letter: the default one has no Devanagari or Han."""
    plain = [
        font
        for font in font_manager.fontManager.ttflist
        if (font.style, font.weight) == ("normal", 400) and font.name != _LAST_FONT
    ]
    plain.sort(key=lambda font: (font.name != _BASE_FONT, "Sans" not in font.name, font.name))
    having = (
        font.name
        for font in plain
        if Path(font.fname).is_file() and FT2Font(font.fname).get_char_index(ord(letter))
    )
    return next(having, _BASE_FONT)
