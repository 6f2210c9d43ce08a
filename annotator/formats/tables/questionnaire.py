"""A questionnaire as a file: the app's own JSON, a set of rubrics, or a row a question."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from annotator.domain import limits
from annotator.domain.errors import AnnotatorError
from annotator.domain.study.questionnaire import QUALITY, Question, key_of
from annotator.domain.study.scales import MOST_POINTS, YES_NO, Scale, ScalePoint
from annotator.domain.wording import shortened
from annotator.formats.files.reading import InputFile
from annotator.formats.tables.columns import Column, header_key, headers, matched, read_table

MOST_QUESTIONS = 100
_COLUMNS = (
    Column("name", ("criterion", "aspect", "dimension", "label", "title", "question", "key")),
    Column(
        "help",
        ("criteria", "description", "definition", "instructions", "question", "text", "prompt"),
        required=False,
    ),
    Column("key", ("id",), required=False),
    Column("scale", ("range", "type", "points", "labels", "options"), required=False),
    Column("low", ("min", "minimum", "lowest"), required=False),
    Column("high", ("max", "maximum", "highest"), required=False),
    Column("optional", required=False),
)
_POINT = re.compile(
    r"(?:score|point|rating)?[ _]?(-?\d{1,6})[ _]?(label|name|description|meaning)?"
)
_RANGE = re.compile(r"(-?\d{1,7})\s*(?:-|–|\.\.|to)\s*\+?(-?\d{1,7})")
_YES_NO = {"yesno", "yesorno", "yesandno", "noyes", "boolean", "bool", "binary"}
_YES, _NO = {"yes", "y", "true", "1", "x"}, {"no", "n", "false", "0", ""}


def write_questionnaire(questions: Iterable[Question]) -> bytes:
    asked = [msgspec.to_builtins(question) for question in questions]
    listed = [{name: it for name, it in own.items() if name != "retired"} for own in asked]
    return msgspec.json.format(msgspec.json.encode({"questions": listed})) + b"\n"


def read_questionnaire(source: InputFile) -> tuple[Question, ...]:
    entries = _json_entries(source) if source.suffix == ".json" else _table_entries(source)
    if not 0 < len(entries) <= MOST_QUESTIONS:
        raise AnnotatorError(
            f"{source.name} has {len(entries):,} questions. "
            f"A questionnaire has from 1 to {MOST_QUESTIONS}."
        )
    found = []
    for place, fields in entries:
        try:
            found.append(_question(fields))
        except (AnnotatorError, msgspec.ValidationError) as error:
            raise AnnotatorError(f"{place}: {error}") from error
    return tuple(found)


def _table_entries(source: InputFile) -> list[tuple[str, Mapping[str, Any]]]:
    """Any other column may describe a point of the scale."""
    found = headers(source, _COLUMNS)
    named = matched(found, _COLUMNS, {}).values()
    points = [Column(header, required=False) for header in found if header not in named]
    rows = read_table(source, (*_COLUMNS, *points))
    return [(row.place, {name: row[name] for name in row.values}) for row in rows]


def _json_entries(source: InputFile) -> list[tuple[str, Mapping[str, Any]]]:
    try:
        held = msgspec.json.decode(source.text(limits.MAX_PAGE_BYTES))
    except (msgspec.DecodeError, RecursionError) as error:
        raise AnnotatorError(f"{source.name} is not valid JSON: {error}.") from error
    if isinstance(held, dict):
        held = held.get("questionnaire", held.get("questions", held))
    if isinstance(held, dict):  # rubrics, each under its name
        held = [
            {"name": name} | (own if isinstance(own, dict) else {"help": own})
            for name, own in held.items()
        ]
    if not isinstance(held, list):
        raise AnnotatorError(f"{source.name} holds no list of questions.")
    entries: list[tuple[str, Mapping[str, Any]]] = []
    for number, own in enumerate(held, 1):
        fields = own if isinstance(own, dict) else {"name": own}
        known = {name: fields[key] for name, key in matched([*fields], _COLUMNS, {}).items()}
        if not fields.get("retired"):
            entries.append((f"{source.name}, question {number}", fields | known))
    return entries


def _question(fields: Mapping[str, Any]) -> Question:
    name, key, help = (_text(fields, part) for part in ("name", "key", "help"))
    if not header_key(name):
        raise AnnotatorError("the question has no name.")
    limits.checked_text(name, "its name", limits.MAX_NAME_CHARACTERS)
    optional = str(fields.get("optional") or "").strip().casefold()
    if optional not in _YES | _NO:
        raise AnnotatorError(f'"optional" is yes or no, not "{shortened(optional)}".')
    return Question(key or key_of(name), name, help, _scale(fields), optional in _YES)


def _text(fields: Mapping[str, Any], name: str) -> str:
    value = fields.get(name)
    if isinstance(value, list | dict):
        raise AnnotatorError(f'"{name}" has to be a text.')
    return "" if value is None else str(value).strip()


def _scale(fields: Mapping[str, Any]) -> Scale:
    stated = fields.get("scale")
    if isinstance(stated, dict) and "low" in stated:
        return msgspec.convert(stated, Scale)
    if isinstance(stated, list):  # labels, lowest first
        return _labelled([_text({"scale": it}, "scale") for it in stated])
    if isinstance(stated, dict):  # labels, each under its value
        fields = {f"{value} label": text for value, text in stated.items()} | {"scale": ""}
    text, ends = _text(fields, "scale"), [_text(fields, end) for end in ("low", "high")]
    text, points = "-".join(ends) if any(ends) else text, _points(fields)
    if header_key(text) in _YES_NO:
        return YES_NO
    if found := _RANGE.fullmatch(text):
        scale = Scale.between(int(found[1]), int(found[2]))
    elif re.search("[;|]", text):
        scale = _labelled(re.split(r"\s*[;|]\s*", text))
    elif text:
        raise AnnotatorError(
            f'the scale "{shortened(text)}" is not clear. Write a range such as 1-5 or 0-100, '
            '"yes/no", or labels such as "Bad; Fair; Good".'
        )
    elif points and not min(points) <= 1 < max(points):
        raise AnnotatorError("the described points do not show its scale. Add one, such as 1-5.")
    else:
        scale = Scale.between(min(points), max(points)) if points else QUALITY
    if outside := points.keys() - {point.value for point in scale.points}:
        raise AnnotatorError(
            f"{min(outside)} is described, but is not a point of the scale {scale}. "
            f"Only a scale of up to {MOST_POINTS} points has descriptions."
        )
    described = (
        ScalePoint(it.value, own.get("name", it.name), own.get("meaning", ""))
        for it in scale.points
        for own in [points.get(it.value, {})]
    )
    return Scale(scale.low, scale.high, tuple(described)) if points else scale


def _labelled(names: list[str]) -> Scale:
    return Scale(1, len(names), tuple(ScalePoint(n, name) for n, name in enumerate(names, 1)))


def _points(fields: Mapping[str, Any]) -> dict[int, dict[str, str]]:
    """What fields such as "4" or "score4_description" say about each point."""
    points: dict[int, dict[str, str]] = {}
    for name in fields:
        if (found := _POINT.fullmatch(name.strip().casefold())) and (text := _text(fields, name)):
            part = "name" if found[2] in ("label", "name") else "meaning"
            points.setdefault(int(found[1]), {})[part] = text
    return points
