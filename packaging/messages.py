"""Brings the catalogues in resources/locale up to date with the code, and compiles them.

Run it after changing a marked message, then fill in what it reports as missing, and run it again.
"""

import ast
import io
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from annotator.domain.interface import LANGUAGES, STUDY

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "resources" / "locale"
TRANSLATED = [code for code in LANGUAGES if code != "en"]
HEADER = "# Model-translated. docs/languages.md says how to correct it."


def extracted() -> Catalog:
    template = Catalog()
    for file in sorted((ROOT / "annotator").rglob("*.py")):
        source, place = file.read_text("utf-8"), [(file.relative_to(ROOT).as_posix(), None)]
        if "domain.interface" not in source:
            continue
        calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            texts = [a.value for a in call.args if isinstance(a, ast.Constant)]
            match getattr(call.func, "id", ""), texts:
                case "_" | "N_", [str(text)]:
                    template.add(text, locations=place)
                case "S_", [str(text)]:
                    template.add(text, locations=place, context=STUDY)
                case "pgettext", [str(context), str(text)]:
                    template.add(text, locations=place, context=context)
                case "ngettext", [str(one), str(many), *_]:
                    template.add((one, many), locations=place)
    return template


def read(code: str) -> Catalog:
    path = FOLDER / f"{code}.po"
    if not path.exists():
        return Catalog(code, header_comment=HEADER, project="MultiLing Annotator", fuzzy=False)
    with path.open("rb") as stream:
        return read_po(stream)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(stream := io.BytesIO(), catalogue)
    return stream.getvalue()


def write(code: str, catalogue: Catalog) -> None:
    with (FOLDER / f"{code}.po").open("wb") as stream:
        write_po(stream, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    (FOLDER / f"{code}.mo").write_bytes(compiled(catalogue))


def missing(catalogue: Catalog) -> list[str]:
    """The messages that have no translation, or only that of a message like them."""
    return [
        message.id[0] if message.pluralizable else message.id
        for message in catalogue
        if message.id
        and (message.fuzzy or not all(message.string if message.pluralizable else [message.string]))
    ]


def main() -> None:
    template, lacking = extracted(), {}
    for code in TRANSLATED:
        catalogue = read(code)
        catalogue.update(template, update_creation_date=False)
        write(code, catalogue)
        for message in missing(catalogue):
            lacking.setdefault(message, []).append(code)
    for message, codes in lacking.items():
        print(f"{' '.join(codes)}: {message}")
    sys.exit(f"{len(lacking)} messages lack a translation." if lacking else 0)


if __name__ == "__main__":
    main()
