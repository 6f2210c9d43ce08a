"""Brings the catalogues in resources/locale up to date with the code, and compiles them.

Run it after changing a marked message or docs/volunteers.md, mend what it lists, and run it again.
"""

import ast
import io
import re
import sys
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from annotator.domain import manual
from annotator.domain.interface import LANGUAGES, STUDY

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "resources" / "locale"
TRANSLATED = [code for code in LANGUAGES if code != "en"]
HEADER = "# Model-translated. docs/languages.md says how to correct it."
_KEPT = re.compile(r"\{\w*\}|[{}]|\]\([^)]*\)")  # places, stray braces, and links' targets


def extracted() -> Catalog:
    template = Catalog()
    for file in sorted((ROOT / "annotator").rglob("*.py")):
        source, place = file.read_text("utf-8"), [(file.relative_to(ROOT).as_posix(), 0)]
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
    page = f"docs/{manual.TRANSLATED_PAGE}"
    for text in manual.passages((ROOT / page).read_text("utf-8")):
        template.add(text, locations=[(page, 0)], context=manual.CONTEXT)
    return template


def read(code: str) -> Catalog:
    path = FOLDER / f"{code}.po"
    if not path.exists():
        return Catalog(code, header_comment=HEADER, project="MultiLing Annotator", fuzzy=False)
    with path.open("rb") as stream:
        return read_po(stream)


def compiled(catalogue: Catalog) -> bytes:
    """A faulty translation is left out, so that its message shows in English."""
    sound = Catalog(catalogue.locale, fuzzy=False)
    sound.mime_headers = catalogue.mime_headers
    for message in catalogue:
        if message.id and not fault(message):
            sound[message.id] = message
    write_mo(stream := io.BytesIO(), sound)
    return stream.getvalue()


def write(code: str, catalogue: Catalog) -> None:
    with (FOLDER / f"{code}.po").open("wb") as stream:
        write_po(stream, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    (FOLDER / f"{code}.mo").write_bytes(compiled(catalogue))


def _forms(text: object) -> list[str]:
    return [str(form) for form in text] if isinstance(text, list | tuple) else [str(text or "")]


def fault(message: Message) -> str:
    originals, translations = _forms(message.id), _forms(message.string)
    if message.fuzzy or not all(translations):
        return "not translated"
    wanted = set(_KEPT.findall(originals[-1]))
    # Arabic and Hebrew have words for "one thing" and "two things" that need no number.
    spare = {"{n}"} if message.pluralizable else set()
    found = [set(_KEPT.findall(text)) for text in translations]
    if found[-1] != wanted or any(kept | spare != wanted | spare for kept in found):
        return "placeholders differ"
    return ""


def faults(catalogue: Catalog) -> list[tuple[str, str]]:
    return [(_forms(it.id)[0], fault(it)) for it in catalogue if it.id and fault(it)]


def main() -> None:
    template, lacking = extracted(), dict[tuple[str, str], list[str]]()
    for code in TRANSLATED:
        catalogue = read(code)
        catalogue.update(template, update_creation_date=False)
        write(code, catalogue)
        for found in faults(catalogue):
            lacking.setdefault(found, []).append(code)
    for (text, what), codes in lacking.items():
        print(f"{' '.join(codes)}: {what}: {text}")
    sys.exit(f"{len(lacking)} messages need mending." if lacking else 0)


if __name__ == "__main__":
    main()
