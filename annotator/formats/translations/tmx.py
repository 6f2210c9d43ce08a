"""TMX translation memories: 1.1 to 1.4 in, 1.4 out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from annotator import __version__
from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import base_language
from annotator.domain.wording import listed, shortened
from annotator.formats.files import xml
from annotator.formats.files.reading import InputFile
from annotator.formats.files.xml import XML, Element
from annotator.formats.tables.language_names import known_language
from annotator.formats.translations.record import TranslationUnit, UnitFile

# OmegaT writes its stand-ins for markup as text.
_OMEGAT_TAG = re.compile(r"</?[a-z]{1,3}[0-9]{1,4}/?>")
_OMEGAT_BREAK = re.compile(r" ?<br[0-9]{1,4}/> ?")


def read_tmx(source: InputFile, source_language: str = "") -> list[UnitFile]:
    """One UnitFile a language pair: from the given language where a unit has it, else from the
    file's own source language."""
    root = xml.parse(source, "tmx", "a TMX file")
    stated = next((header.get("srclang", "") for header in root.iterfind("{*}header")), "")
    tools = " ".join(header.get("creationtool", "") for header in root.iterfind("{*}header"))
    clean = _without_tags if "omegat" in tools.casefold() else str
    pairs, unknown = defaultdict(list), set()
    for unit in root.iterfind("{*}body/{*}tu"):
        written = [_variant(variant, source) for variant in unit.iterfind("{*}tuv")]
        variants = [(code, clean(text)) for it, text in written if (code := _known(it))]
        unknown |= {it for it, _ in written if not _known(it)}
        if not variants:
            continue
        pivot, text = min(variants, key=lambda it: _distance(it[0], source_language, stated))
        note = unit.findtext("{*}note") or ""
        for language, translation in variants:
            if language != pivot and text.strip():
                pairs[pivot, language].append(
                    TranslationUnit(text, translation, unit.get("tuid", ""), note)
                )
    if unknown:
        source.remarks.append(f"Left out, as no known language: {listed(sorted(unknown))}")
    return [UnitFile(*languages, units) for languages, units in pairs.items()]


def write_tmx(source_language: str, rows: Iterable[tuple[str, Mapping[str, str]]]) -> bytes:
    """A row is a unit's id and its text by language, the source language included."""
    from lxml import etree

    root = etree.Element("tmx", version="1.4")
    header = {
        "creationtool": "MultiLing Annotator",
        "creationtoolversion": __version__,
        "segtype": "sentence",
        "o-tmf": "multiling",
        "adminlang": "en",
        "srclang": source_language,
        "datatype": "plaintext",
    }
    etree.SubElement(root, "header", header)
    body = etree.SubElement(root, "body")
    for name, texts in rows:
        unit = etree.SubElement(body, "tu", {"tuid": xml.writable(name)} if name else {})
        for language in sorted(texts, key=lambda code: (code != source_language, code)):
            variant = etree.SubElement(unit, "tuv", {f"{XML}lang": language})
            xml.set_inline_text(etree.SubElement(variant, "seg"), texts[language], "x")
    return xml.xml_bytes(root)


def _variant(variant: Element, source: InputFile) -> tuple[str, str]:
    spelling = variant.get(f"{XML}lang") or variant.get("lang")  # TMX 1.1 has the latter
    if not spelling:
        raise AnnotatorError(
            f"{source.name}, line {variant.sourceline}: the language is not stated."
        )
    return shortened(spelling), "".join(map(xml.inline_text, variant.iterfind("{*}seg")))


@cache
def _known(spelling: str) -> str:
    """A tag with private parts, as in "fr-x-legal", is still French."""
    return known_language(spelling) or known_language(base_language(spelling))


def _without_tags(text: str) -> str:
    return _OMEGAT_TAG.sub("", _OMEGAT_BREAK.sub(" ", text))


def _distance(language: str, *wanted: str) -> list[tuple[bool, bool]]:
    return [
        (base_language(language) != base_language(code), language.lower() != code.lower())
        for code in wanted
    ]
