"""The entry point of both frozen executables."""

import os
import sys
from multiprocessing import freeze_support
from pathlib import Path

from annotator.cli import main

# Windows gives a windowed program no standard streams, and libraries write to them regardless.
for stream in ("stdout", "stderr"):
    if getattr(sys, stream) is None:
        setattr(sys, stream, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115

# PyInstaller points this at the bundled libraries, which can break a browser that the app starts.
if sys.platform == "linux":
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")

freeze_support()  # long scoring starts this program again for each core
main()
