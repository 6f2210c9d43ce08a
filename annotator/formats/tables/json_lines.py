"""JSON and JSON Lines, unfolded into rows."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from typing import Any

import msgspec

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.grid import Fit, Grid, Listed, check_shape
from annotator.text.decoding import unix_lines

# Objects under such a name hold a row for each key: {"systems": {"bart": {...}, "t5": {...}}}.
_BY_KEY = re.compile(r"(?i)sys|model|summ|output|candidate|annot|rater|grader|judge|rating|topics")
_ESCAPE = re.compile(r"(?i)\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)")
_HALVED = "Half of a character, such as a cut emoji, was read as \ufffd"


def read_objects(source: InputFile) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object of a JSON Lines file, with its line number."""
    with closing(source.lines()) as lines:
        for number, line in enumerate(lines, 1):
            check_shape(number, 0, source.name)
            if not line.strip():
                continue
            try:
                if not isinstance(fields := _parsed(line, source), dict):
                    raise ValueError("it is another kind of value")
            except ValueError as error:
                raise AnnotatorError(
                    f"{source.name}, line {number}: each line must be one whole JSON object "
                    f"({getattr(error, 'msg', error)})."
                ) from error
            yield number, fields


def read_json(source: InputFile, fit: Fit) -> list[Grid]:
    source.codec()
    grid, halved = source.kept("json", lambda: (_grid(source), _HALVED in source.remarks))
    source.remarks.extend([_HALVED] * halved)
    return [grid]


def _parsed(text: str, source: InputFile) -> object:
    def whole(found: re.Match[str]) -> str:
        if found[1] and _HALVED not in source.remarks:
            source.remarks.append(_HALVED)
        return "\ufffd" if found[1] else found[0]

    with suppress(msgspec.DecodeError, RecursionError):  # far faster, but only for strict JSON
        return msgspec.json.decode(text)
    try:
        return json.loads(_ESCAPE.sub(whole, text), parse_constant=lambda _: None)
    except RecursionError:
        raise ValueError("it nests too deeply") from None


def _grid(source: InputFile) -> Grid:
    unit, records = _records(source)
    keys: dict[str, None] = {}
    found = []
    for number, record in records:
        for fields in _rows(record, "", f"{source.name}, {unit} {number}"):
            keys.update(dict.fromkeys(fields))
            found.append((number, fields))
            check_shape(len(found), len(keys), source.name)
    rows = [(1, list(keys)), *((at, [row.get(key, "") for key in keys]) for at, row in found)]
    return Grid(f"{source.name}, {unit}", [row for row in rows if any(row[1])], keyed=True)


def _records(source: InputFile) -> tuple[str, Iterator[tuple[int, dict[str, Any]]]]:
    """Either suffix is put on either format, so the content decides."""
    with closing(source.lines()) as lines:
        filled = filter(None, map(str.strip, lines))
        first, second = next(filled, ""), next(filled, "")
    one_line = not second and source.suffix != ".json"
    if not first or (first[0] == "{" and (second[:1] == "{" or one_line)):
        return "line", read_objects(source)
    try:
        whole = _parsed(source.text(), source)
    except ValueError as error:
        if source.suffix != ".json":
            return "line", read_objects(source)  # to name the line at fault
        raise AnnotatorError(f"{source.name} is not valid JSON: {error}.") from error
    records = _unwrapped(whole) if isinstance(whole, dict) else whole
    if not isinstance(records, list) or not all(isinstance(each, dict) for each in records):
        raise AnnotatorError(f"{source.name} holds no table. Expected is a list of JSON objects.")
    return "record", enumerate(records, 1)


def _unwrapped(whole: dict[str, Any]) -> list[Any]:
    """The records of one object: by their ids, as columns, or the object itself."""
    parts = list(whole.values())
    if isinstance(whole.get("columns"), list) and _all(whole.get("data"), list):
        return [dict(zip(map(str, whole["columns"]), row, strict=False)) for row in whole["data"]]
    if _all(parts, dict):
        if all(key.isdecimal() for key in parts[0]):  # pandas numbers the rows of each column
            return [{name: part.get(row) for name, part in whole.items()} for row in parts[0]]
        if not any(map(_BY_KEY.match, whole)):
            return [{"id": key} | part for key, part in whole.items()]
    if len(parts) > 1 and _all(parts, list) and len(set(map(len, parts))) == 1:
        return [dict(zip(whole, row, strict=True)) for row in zip(*parts, strict=True)]
    return [whole]


def _all(values: object, kind: type) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(it, kind) for it in values)


def _rows(
    record: Mapping[str, Any], prefix: str, place: str, depth: int = 0
) -> list[dict[str, str]]:
    """A row for each innermost record, with the values of those around it, under dotted names."""
    if depth > limits.MAX_JSON_DEPTH:
        raise AnnotatorError(f"{place}: objects nest at most {limits.MAX_JSON_DEPTH} deep.")
    own: dict[str, str] = {}
    inner: list[dict[str, str]] = []
    for key, value in record.items():
        name = prefix + key
        if _all(value, dict) and all({"from_name", "value"} <= part.keys() for part in value):
            value = {str(part["from_name"]): _only(part["value"]) for part in value}  # a form
        if isinstance(value, dict) and _all([*value.values()], dict) and _BY_KEY.search(key):
            parts = [({name: label}, part) for label, part in value.items()]
        elif isinstance(value, dict) or _all(value, dict):
            parts = [({}, part) for part in ([value] if isinstance(value, dict) else value)]
        else:
            own[name] = _cell(value)
            continue
        rows = [it | row for it, part in parts for row in _rows(part, f"{name}.", place, depth + 1)]
        if len(rows) == 1:
            own |= rows[0]
        else:
            inner += rows
    check_shape(len(inner), len(own), place)
    return [own | row for row in inner] or [own]


def _only(value: object) -> object:
    return next(iter(value.values())) if isinstance(value, dict) and len(value) == 1 else value


def _cell(value: object) -> str:
    if not isinstance(value, list):
        return _scalar(value)
    # An item may be a list of its sentences.
    return Listed.of(
        ["\n".join(map(_scalar, it)) if isinstance(it, list) else _scalar(it) for it in value]
    )


def _scalar(value: object) -> str:
    if isinstance(value, str):
        return unix_lines(value)
    return "" if value is None else json.dumps(value, ensure_ascii=False)
