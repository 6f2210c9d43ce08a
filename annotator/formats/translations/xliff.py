"""XLIFF: 1.2 and 2.0 in, 1.2 out."""

from collections import defaultdict
from collections.abc import Iterator

from annotator.formats.files import xml
from annotator.formats.files.reading import InputFile
from annotator.formats.files.xml import XML, Element, inline_text
from annotator.formats.translations.record import TranslationUnit, UnitFile, stated_language

_NAMESPACE = "urn:oasis:names:tc:xliff:document:1.2"
_OURS = "multiling-annotator"
_UNTRANSLATED = ("new", "needs-translation")


def read_xliff(source: InputFile, source_language: str = "") -> list[UnitFile]:
    """One UnitFile a language pair, as the file states it."""
    root = xml.parse(source, "xliff", "an XLIFF file")
    pairs: defaultdict[tuple[str, str], list[TranslationUnit]] = defaultdict(list)
    for file in root.iterfind("{*}file"):
        place = f"{source.name}, line {file.sourceline}"
        origin = file.get("source-language") or root.get("srcLang")
        target = file.get("target-language") or root.get("trgLang") or _first_language(file)
        languages = (
            stated_language(origin, place, "source language"),
            stated_language(target, place, "target language"),
        )
        ours = file.get("original") == _OURS
        for element in filter(_translatable, file.iter("{*}trans-unit", "{*}unit")):
            old = xml.local_name(element) == "trans-unit"
            units = _units_1(element, ours) if old else _units_2(element)
            pairs[languages].extend(unit for unit in units if ours or unit.source.strip())
    return [UnitFile(*languages, units) for languages, units in pairs.items()]


def write_xliff(unit_file: UnitFile) -> bytes:
    from lxml import etree

    def add(parent: Element, name: str, attributes: dict[str, str]) -> Element:
        return etree.SubElement(parent, f"{{{_NAMESPACE}}}{name}", attributes)

    root = etree.fromstring(f'<xliff xmlns="{_NAMESPACE}" version="1.2"/>')
    about = {
        "original": _OURS,
        "datatype": "plaintext",
        "source-language": unit_file.source_language,
        "target-language": unit_file.language,
    }
    body = add(add(root, "file", about), "body", {})
    for number, unit in enumerate(unit_file.units, 1):
        name = xml.writable(unit.id) or str(number)
        element = add(body, "trans-unit", {"id": name, f"{XML}space": "preserve"})
        xml.set_inline_text(add(element, "source", {}), unit.source, "id")
        state = {"state": "translated" if unit.target else "needs-translation"}
        xml.set_inline_text(add(element, "target", state), unit.target, "id")
        if unit.note:
            add(element, "note", {}).text = xml.writable(unit.note)
    return xml.xml_bytes(root)


def _first_language(file: Element) -> str | None:
    return next((target.get(f"{XML}lang") for target in file.iter("{*}target")), None)


def _inherited(element: Element, attribute: str) -> str | None:
    values = (each.get(attribute) for each in (element, *element.iterancestors()))
    return next(filter(None, values), None)


def _translatable(unit: Element) -> bool:
    return _inherited(unit, "translate") != "no"


def _text(element: "Element | None") -> str:
    if element is None:
        return ""
    text = inline_text(element)
    return text if _inherited(element, f"{XML}space") == "preserve" else text.strip(" \t\n")


def _note(unit: Element) -> str:
    notes = (*unit.iterfind("{*}note"), *unit.iterfind("{*}notes/{*}note"))
    return "\n".join(note.text or "" for note in notes)


def _sentences(element: "Element | None") -> dict[str, str]:
    marks = () if element is None else element.iterfind(".//{*}mrk[@mtype='seg']")
    return {mark.get("mid", ""): _text(mark) for mark in marks}


def _units_1(unit: Element, ours: bool) -> Iterator[TranslationUnit]:
    """Trados marks the sentences inside a unit. Our own units stay whole, to keep their ids."""
    name, target = unit.get("id", ""), unit.find("{*}target")
    sources, targets = _sentences(unit.find("{*}seg-source")), _sentences(target)
    pairs = {name: (_text(unit.find("{*}source")), _text(target))}
    if len(sources) == 1 and targets.keys() == sources.keys():
        pairs = {name: ("".join(sources.values()), "".join(targets.values()))}
    elif sources and not ours and (targets or not _text(target)):
        pairs = {f"{name}/{mid}": (text, targets.get(mid, "")) for mid, text in sources.items()}
    # Some tools fill an untranslated target with a copy of the source.
    untouched = target is not None and target.get("state") in _UNTRANSLATED
    for key, (text, translation) in pairs.items():
        yield TranslationUnit(
            text, "" if untouched and translation == text else translation, key, _note(unit)
        )


def _units_2(unit: Element) -> Iterator[TranslationUnit]:
    name, segments = unit.get("id", ""), unit.findall("{*}segment")
    for number, segment in enumerate(segments, 1):
        key = name if len(segments) == 1 else f"{name}/{segment.get('id', number)}"
        texts = _text(segment.find("{*}source")), _text(segment.find("{*}target"))
        yield TranslationUnit(*texts, key, _note(unit))
