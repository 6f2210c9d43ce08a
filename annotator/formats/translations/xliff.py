"""XLIFF: 1.2 and 2.0 in, 1.2 out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from annotator.formats.files import xml
from annotator.formats.files.reading import InputFile
from annotator.formats.files.xml import XML, Element, inline_text
from annotator.formats.translations.record import TranslationUnit, UnitFile, stated_language

_NAMESPACE = "urn:oasis:names:tc:xliff:document:1.2"
_OURS = "multiling-annotator"
# The standard's states, and those that Trados, memoQ and Phrase keep beside them.
_APPROVED = re.compile(r"final|signed-off|reviewed|approved|proofread|reviewer\dconfirmed")
_DONE = re.compile(r"translated|manuallyconfirmed|x-(?:translated|done|confirmed)|[1-9]")
_GUESSED = re.compile(r"fuzzy|mt-suggestion|leveraged-|rejected")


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
            stated_language(target, place, "target language") if target else "",
        )
        ours = file.get("original") == _OURS
        for element in filter(_translatable, file.iter("{*}trans-unit", "{*}unit")):
            old = xml.local_name(element) == "trans-unit"
            units = _units_1(element, ours) if old else _units_2(element)
            pairs[languages].extend(unit for unit in units if ours or unit.source.strip())
    return [UnitFile(*languages, units) for languages, units in pairs.items()]


def write_xliff(*unit_files: UnitFile) -> bytes:
    from lxml import etree

    root = etree.fromstring(f'<xliff xmlns="{_NAMESPACE}" version="1.2"/>')
    for file in unit_files:
        about = {
            "original": _OURS,
            "datatype": "plaintext",
            "source-language": file.source_language,
            "target-language": file.language,
        }
        body = _add(_add(root, "file", about), "body", {})
        for number, unit in enumerate(file.units, 1):
            _add_unit(body, unit, xml.writable(unit.id) or str(number))
    return xml.xml_bytes(root)


def _add(parent: Element, name: str, attributes: dict[str, str]) -> Element:
    from lxml import etree

    return etree.SubElement(parent, f"{{{_NAMESPACE}}}{name}", attributes)


def _add_unit(body: Element, unit: TranslationUnit, name: str) -> None:
    version = {"extradata": unit.version} if unit.version else {}
    element = _add(body, "trans-unit", {"id": name, f"{XML}space": "preserve", **version})
    xml.set_inline_text(_add(element, "source", {}), unit.source, "id")
    finished = "translated" if unit.done else "needs-review-translation"
    state = {"state": finished if unit.target else "needs-translation"}
    xml.set_inline_text(_add(element, "target", state), unit.target, "id")
    if unit.note:
        _add(element, "note", {}).text = xml.writable(unit.note)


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
    confirmed = {
        it.get("id", ""): it.get("conf", "draft") for it in unit.iterfind("{*}seg-defs/{*}seg")
    }
    for key, texts in pairs.items():
        mid = key.removeprefix(f"{name}/")
        states = [confirmed[mid]] if key != name and mid in confirmed else [*confirmed.values()]
        progress = _progress(states or [_state_1(unit, target)], texts[1])
        yield TranslationUnit(*texts, key, _note(unit), *progress, unit.get("extradata", ""))


def _state_1(unit: Element, target: "Element | None") -> str:
    """A tool's own state goes before the standard one, which it may leave as it found it."""
    own = [it for name, it in unit.items() if str(name).endswith(("}status", "}confirmed"))]
    if own or unit.get("approved") == "yes":
        return str(own[0]) if own else "approved"
    about = {} if target is None else dict(target.items())
    guessed = _GUESSED.search(str(about.get("state-qualifier", ""))) or unit.get("approved") == "no"
    return str(about.get("state") or ("draft" if guessed else ""))


def _progress(states: Sequence[str], target: str) -> tuple[bool, bool, bool]:
    """Whether a unit is done, confirmed and approved. Without a state, it is taken as done."""
    approved = all(_APPROVED.match(state.lower()) for state in states)
    done = all(_APPROVED.match(it) or _DONE.fullmatch(it) for it in map(str.lower, states))
    return done or not any(states) or not target, done, approved


def _units_2(unit: Element) -> Iterator[TranslationUnit]:
    name, segments = unit.get("id", ""), unit.findall("{*}segment")
    for number, segment in enumerate(segments, 1):
        key = name if len(segments) == 1 else f"{name}/{segment.get('id', number)}"
        texts = _text(segment.find("{*}source")), _text(segment.find("{*}target"))
        guessed = _GUESSED.search(segment.get("subState", ""))
        state = segment.get("state") or ("draft" if guessed else "")
        yield TranslationUnit(*texts, key, _note(unit), *_progress([state], texts[1]))
