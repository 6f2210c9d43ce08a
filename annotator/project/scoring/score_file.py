"""The CSV that `annotator score` writes."""

import csv
import io
from codecs import BOM_UTF8
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TextIO

from annotator.formats.tables.delimited import inert
from annotator.project.scoring.scores import Scored, ScoreLine, author_label
from annotator.scoring.metrics import METRICS


class ScoreWriter:
    """Writes the CSV as the scores come. Each name is quoted once: there may be a million lines."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._quoted = stream, cache(_quoted)
        self._header = ",".join(ScoreLine._fields) + "\n"
        self.summaries: set[str] = set()

    def add(self, one: Scored) -> None:
        names = (one.peer.item.language, one.topic, author_label(one.peer))
        place, end = ",".join(map(self._quoted, names)), one.against.value
        lines = [
            f"{place},{name}{end},{one.scores[name]!r},{self._quoted(signed)}\n"
            for metric, signed in one.signatures.items()
            for name in METRICS[metric].values
        ]
        self.write("".join(lines))
        self.summaries.add(one.peer.item.id)

    def write(self, lines: str = "") -> None:
        """The header waits, so that a run that is refused prints nothing."""
        self._stream.write(self._header + lines)
        self._header = ""


def _quoted(text: str) -> str:
    csv.writer(line := io.StringIO()).writerow([inert(text)])
    return line.getvalue().removesuffix("\r\n")


def is_score_file(path: Path) -> bool:
    """Whether an earlier run wrote it, so that a script may run again."""
    header = ",".join(ScoreLine._fields).encode() + b"\n"
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(len(header) + 3).removeprefix(BOM_UTF8).startswith(header)
    return False
