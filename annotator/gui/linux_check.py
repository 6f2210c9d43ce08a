"""Says what Linux lacks for the window, where Qt itself would abort."""

import ctypes
import os
import sys
from pathlib import Path

from annotator.domain.errors import AnnotatorError

PACKAGES = (
    "libegl1 libgl1 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-image0 libxcb-keysyms1 libxcb-render-util0 libxcb-shape0 libxcb-xkb1 fonts-noto-core"
)


def check_qt() -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if not (platform or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise AnnotatorError(
            "There is no screen to open the window on. Run this on a desktop, or use the "
            "commands that `annotator --help` lists."
        )
    try:
        import PySide6.QtWidgets  # noqa: F401

        if platform == "xcb" or not (platform or os.environ.get("WAYLAND_DISPLAY")):
            ctypes.CDLL(str(_x11_plugin()))
    except (ImportError, OSError) as error:
        raise AnnotatorError(
            f"The window cannot start: {error}.\nOn Debian or Ubuntu, install what it needs "
            f"with:\n  sudo apt install {PACKAGES}"
        ) from error


def _x11_plugin() -> Path:
    from PySide6.QtCore import QLibraryInfo

    return Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
