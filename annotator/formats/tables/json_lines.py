"""JSON Lines: one object a line."""

import io
from collections.abc import Iterator
from typing import Any

import msgspec

from annotator.domain.errors import AnnotatorError
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.grid import Fit, Grid, check_shape
from annotator.text.decoding import unix_lines


def read_objects(source: InputFile) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line number."""
    for number, line in enumerate(io.StringIO(source.text()), 1):
        check_shape(number, 0, source.name)
        if not line.strip():
            continue
        try:
            yield number, msgspec.json.decode(line, type=dict[str, Any])
        except (msgspec.MsgspecError, RecursionError) as error:
            cause = "it nests too deeply" if isinstance(error, RecursionError) else error
            raise AnnotatorError(
                f"{source.name}, line {number}: each line must be one whole JSON object ({cause})."
            ) from error


def read_json_lines(source: InputFile, fit: Fit) -> list[Grid]:
    objects = list(read_objects(source))
    keys: dict[str, None] = {}
    for number, fields in objects:
        keys.update(dict.fromkeys(fields))
        check_shape(number, len(keys), source.name)
    rows = [(number, [_cell(fields.get(key)) for key in keys]) for number, fields in objects]
    rows.insert(0, (1, list(keys)))
    return [Grid(f"{source.name}, line", [row for row in rows if any(row[1])])]


def _cell(value: object) -> str:
    """A list gives one item a line."""
    return "\n".join(map(_scalar, value)) if isinstance(value, list) else _scalar(value)


def _scalar(value: object) -> str:
    if isinstance(value, str):
        return unix_lines(value)
    return "" if value is None else msgspec.json.encode(value).decode()
