"""Where the app keeps things on a user's machine."""

import os
from pathlib import Path

from platformdirs import user_data_path

SUFFIX = ".multiling"  # of projects, packets and backups


def data_folder() -> Path:
    """Backups, word vectors, preferences and the log live here."""
    chosen = os.environ.get("ANNOTATOR_DATA")
    return Path(chosen) if chosen else user_data_path("multiling-annotator", appauthor=False)
