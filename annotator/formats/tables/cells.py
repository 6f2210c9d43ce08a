"""What a cell may hold besides plain text: a list, or a number as people and forms write one."""

import ast
import json
import unicodedata
import warnings
from contextlib import suppress

import regex

from annotator.formats.tables.grid import Listed

_PADDING = regex.compile(r"^[\s\p{Cf}\0]+|(?<![\s\p{Cf}\0])[\s\p{Cf}\0]+$")
_QUOTED = regex.compile(r""""(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'""")
_SEPARATOR = "|||||"
_SKIPPED = {"", "-", "–", "—", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "[]", "{}"}
_NUMBER = r"[-+−]?(?:\d{1,12}(?:[.,٫]\d{0,30})?|[.,]\d{1,30})(?:[eE][-+]?\d{1,2})?"
_LABELLED = regex.compile(
    rf"({_NUMBER})(?:\s?%|\s*(?:[-–—:=.)(\[]\s*|\s)\p{{L}}\D{{0,200}})?"
    rf"|\p{{L}}\D{{0,200}}[(\[]({_NUMBER})[)\]]"
)


def trimmed(cell: str) -> str:
    return cell.strip() if cell.isascii() and "\0" not in cell else _PADDING.sub("", cell)


def is_skipped(cell: str) -> bool:
    return len(cell) < 20 and trimmed(cell).casefold() in _SKIPPED


def items(cell: str) -> list[str]:
    """The items of a list as JSON, Python or NumPy writes it, or else the cell itself."""
    if isinstance(cell, Listed):
        return list(cell.items)
    text = cell.strip()
    if text.startswith("[") and text.endswith("]"):
        rest = _QUOTED.sub("", text[1:-1])
        if not rest.strip(", \n"):
            with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):
                return [_unquoted(found) for found in _QUOTED.findall(text)]
        elif len(rest) == len(text) - 2 and regex.fullmatch(r"[-\d.,\s]+", rest):
            return rest.replace(",", " ").split()
    if _SEPARATOR in cell:
        pieces = cell.replace("NEWLINE_CHAR", "\n").split(_SEPARATOR)
        return [piece.strip() for piece in pieces if piece.strip()]
    return [cell]


def _unquoted(literal: str) -> str:
    text: str = ast.literal_eval(literal)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def answer(cell: str) -> str:
    """Without the JSON that a form wraps around one answer: [{"rating": 4}]."""
    text = trimmed(cell)
    if text[:1] in ("[", "{") and len(text) < 300:
        with suppress(ValueError):
            value = json.loads(text)
            while isinstance(value, list | dict) and len(value) == 1:
                [value] = value.values() if isinstance(value, dict) else value
            return text if isinstance(value, list | dict) else str(value)
    return text


def number(text: str) -> float | None:
    """In any script's digits, with a decimal point or comma, and perhaps a label: 4 - Good."""
    if not (found := _LABELLED.fullmatch(unicodedata.normalize("NFKC", text))):
        return None
    return float(regex.sub("[,٫]", ".", found[1] or found[2]).replace("−", "-"))
