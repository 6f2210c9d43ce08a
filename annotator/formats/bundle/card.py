"""The dataset card: Markdown for people, under a header that the datasets library reads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import msgspec
from msgspec import inspect

from annotator import __version__
from annotator.domain.languages import base_language, language_name
from annotator.domain.study.scales import RATINGS
from annotator.domain.tables import Table
from annotator.domain.tasks.registry import roles_in
from annotator.domain.wording import listed
from annotator.formats.bundle.data import table_path
from annotator.formats.bundle.licences import hub_licence
from annotator.formats.bundle.manifest import VERSION
from annotator.formats.bundle.rows import TABLES, Bundle

_MARKS = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|^[-+=]")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_DTYPES: dict[type, str] = {
    inspect.StrType: "string",
    inspect.LiteralType: "string",
    inspect.IntType: "int64",
    inspect.FloatType: "float64",
    inspect.BoolType: "bool",
    inspect.DateType: "date32",
}


@dataclass(frozen=True)
class DatasetCard:
    """What the card says beyond the bundle's own records. A table without rows is left out."""

    languages: Sequence[str]
    sizes: Table
    topics: Table
    credits: Table
    people: Table
    agreement: Table
    effort: Table
    limitations: Sequence[str]
    sources_only: bool
    consent: Table


def write_card(bundle: Bundle, card: DatasetCard) -> bytes:
    import jinja2

    environment = jinja2.Environment(
        trim_blocks=True, keep_trailing_newline=True, undefined=jinja2.StrictUndefined
    )
    environment.filters.update(text=escaped, table=_markdown, language=language_name, yaml=_yaml)
    source = (files("annotator.resources") / "dataset_card.md").read_text(encoding="utf-8")
    tables = [_described(name, bundle) for name in TABLES if getattr(bundle, name)]
    text = environment.from_string(source).render(
        bundle=bundle,
        campaign=bundle.campaign,
        card=card,
        tables=tables,
        base_languages=list(dict.fromkeys(map(base_language, card.languages))),
        licence=hub_licence(bundle.campaign.licence),
        signatures=sorted({row.signature for row in bundle.scores}),
        ratings=RATINGS,
        roles=roles_in(bundle.campaign.work),
        written_in=listed(sorted(map(language_name, set(bundle.source_languages.values()))), 99),
        versions={"format": VERSION, "app": __version__},
    )
    return re.sub(r"\n{3,}", "\n\n", text).encode()


def escaped(text: str) -> str:
    """Users' text on one line, where it can start no link, table, heading or HTML."""
    line = " ".join(_CONTROLS.sub(" ", text).split())
    return _MARKS.sub(r"\\\g<0>", line).translate(_ENTITIES)


def _yaml(value: object) -> str:
    """JSON is also YAML, which refuses or folds some characters unless they are escaped."""
    text = msgspec.json.encode(value).decode()
    return re.sub("[<>\x7f-\x9f\u2028\u2029\ufffe\uffff]", lambda it: f"\\u{ord(it[0]):04x}", text)


def _markdown(table: Table) -> str:
    def shown(cell: Any) -> str:
        text = f"{cell:,}" if isinstance(cell, int) else table.shown(cell)
        return escaped(text) if isinstance(cell, str) else text

    rows = [table.columns, ["---"] * len(table.columns), *(map(shown, row) for row in table.rows)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows) + f"\n\n{table.note}"


def _described(name: str, bundle: Bundle) -> dict[str, Any]:
    shape = inspect.type_info(TABLES[name])
    assert isinstance(shape, inspect.StructType)
    return {
        "name": name,
        "path": table_path(name),
        "count": len(getattr(bundle, name)),
        "row": TABLES[name].__doc__,
        "features": [{"name": field.name, **_feature(field.type)} for field in shape.fields],
        "fields": {field.name: _description(field.type) for field in shape.fields},
    }


def _description(shape: inspect.Type) -> str:
    schema = shape.extra_json_schema if isinstance(shape, inspect.Metadata) else None
    return str((schema or {}).get("description", ""))


def _feature(shape: inspect.Type) -> dict[str, Any]:
    """Stated types spare the library a guess from the first rows, where a list may be empty."""
    match shape:
        case inspect.Metadata():
            return _feature(shape.type)
        case inspect.UnionType():
            return _feature(shape.types[0])
        case inspect.VarTupleType(item_type=inspect.StructType(fields=fields)):
            return {"list": [{"name": field.name, **_feature(field.type)} for field in fields]}
        case inspect.VarTupleType():
            return {"list": _feature(shape.item_type)["dtype"]}
    return {"dtype": _DTYPES[type(shape)]}
