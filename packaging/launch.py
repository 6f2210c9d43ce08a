"""The entry point of both frozen executables."""

import os
import sys
from pathlib import Path

from annotator.cli import main

# Windows gives a windowed program no standard streams, and libraries write to them regardless.
for stream in ("stdout", "stderr"):
    if getattr(sys, stream) is None:
        setattr(sys, stream, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115

main()
