"""XML that is read without entities or the network, and that carries any character."""

import re
from typing import TYPE_CHECKING, Any, TypeAlias

from annotator.domain.errors import AnnotatorError
from annotator.domain.wording import shortened
from annotator.formats.files.reading import InputFile

if TYPE_CHECKING:
    from lxml.etree import _Element

Element: TypeAlias = "_Element"

XML = "{http://www.w3.org/XML/1998/namespace}"
PARSER_OPTIONS: dict[str, Any] = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
    "remove_pis": True,
}
_UNWRITABLE = re.compile(r"([\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff])")
_CODE_POINT = re.compile(r"U\+(00[01][0-9A-F]|FFF[EF])")
# These hold the original file's markup, not text.
_MARKUP = {"bpt", "ept", "it", "ph", "ut", "cp"}
_BREAK_KIND = re.compile(r"(?i)\b(?:lb|pb|cb|br|tab|linebreak)\b")
_BREAK = re.compile(r"(?i)<(?:\w+:)?(?:br|cr|tab|line-break)\b|\\(?:n|t|line|par|tab)\b|\A\s+\Z")


def parse(source: InputFile, root: str | tuple[str, ...], kind: str) -> Element:
    from lxml import etree

    try:
        element = etree.fromstring(source.read(), etree.XMLParser(**PARSER_OPTIONS))
    except etree.XMLSyntaxError as error:
        raise malformed(source, error) from error
    if local_name(element) not in ((root,) if isinstance(root, str) else root):
        raise AnnotatorError(f"{source.name} is not {kind}.")
    refuse_entities(element, source)
    return element


def malformed(source: InputFile, error: SyntaxError) -> AnnotatorError:
    cause = shortened(re.sub(r", line \d+, column \d+$", "", str(error.msg)), 150)
    return AnnotatorError(f"{source.name}, line {error.lineno}, is not well-formed XML: {cause}.")


def refuse_entities(element: Element, source: InputFile) -> None:
    from lxml import etree

    for found in element.iter(etree.Entity):
        raise AnnotatorError(
            f"{source.name}, line {found.sourceline}: the entity {found.text} is not read, for "
            "safety. Replace it with its text."
        )


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def inline_text(element: Element) -> str:
    """The text of a TMX or XLIFF segment, without its markup."""
    pieces = [element.text or ""]
    for child in element:
        if local_name(child) not in _MARKUP:
            pieces.append(inline_text(child))
        elif found := _CODE_POINT.fullmatch(child.text or f"U+{child.get('hex', '').upper()}"):
            pieces.append(chr(int(found[1], 16)))
        if _is_break(child) and not (child.tail or "")[:1].isspace():
            pieces.append(" " * bool("".join(pieces)[-1:].strip()))
        pieces.append(child.tail or "")
    return "".join(pieces)


def _is_break(child: Element) -> bool:
    """Whether a placeholder stands for a line break or a tab."""
    if local_name(child) not in ("ph", "x", "ut", "it"):
        return False
    kinds = " ".join(child.get(name, "") for name in ("type", "ctype", "subType"))
    stands_for = (child.text, *map(child.get, ("equiv-text", "equiv", "disp")))
    return bool(_BREAK_KIND.search(kinds)) or any(it and _BREAK.search(it) for it in stands_for)


def set_inline_text(element: Element, text: str, number_attribute: str) -> None:
    """A character that XML cannot hold travels as a placeholder: <ph>U+0005</ph>."""
    from lxml import etree

    element.text, *rest = _UNWRITABLE.split(text)
    tag = str(element.tag).removesuffix(local_name(element)) + "ph"
    for number, (character, tail) in enumerate(zip(rest[::2], rest[1::2], strict=True), 1):
        placeholder = etree.SubElement(element, tag, {number_attribute: str(number)})
        placeholder.text, placeholder.tail = f"U+{ord(character):04X}", tail


def writable(text: str) -> str:
    """For attributes and notes, where no placeholder can stand."""
    return _UNWRITABLE.sub("\ufffd", text)


def xml_bytes(root: Element) -> bytes:
    from lxml import etree

    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
