"""An article as a Word document, as it would print with its tracked changes accepted."""

import re
import zipfile
from collections.abc import Iterator

from annotator.domain.errors import AnnotatorError
from annotator.formats.articles.record import ArticleImport, ArticleRecord, paragraphs
from annotator.formats.files.reading import InputFile, office_file
from annotator.formats.files.xml import PARSER_OPTIONS, Element, local_name, refuse_entities

# Deleted text, pictures, text boxes, the reading of a Japanese word, and formatting.
_NO_TEXT = {"del", "moveFrom", "drawing", "pict", "object", "Fallback", "rt", "pPr", "rPr", "sdtPr"}
_MARKS = {"br": "\n", "cr": "\n", "tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_SYMBOL_FONT = dict(
    zip(
        b"abcdefghiklmnopqrstuwxyzDFGLPQSWXY-\xa2\xa3\xa5\xac\xae\xb0\xb1\xb2\xb3\xb4\xb7\xb8\xb9\xbb"
        b"\xbc\xd2\xd3\xd4\xd6\xe2\xe3\xe4",
        "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ−′≤∞←→°±″≥×•÷≠≈…®©™√®©™",
        strict=True,
    )
)


def read_word_document(source: InputFile, job: ArticleImport) -> Iterator[ArticleRecord]:
    """Hidden text, text boxes, headers and footnotes are left out."""
    from lxml import etree

    def part(name: str) -> Element:
        return etree.fromstring(archive.read(name), etree.XMLParser(**PARSER_OPTIONS))

    data = office_file(source, "a Word document")
    try:
        with zipfile.ZipFile(data) as archive:
            links = part("_rels/.rels")
            [main] = (it for it in links if it.get("Type", "").endswith("/officeDocument"))
            [body] = part(main.get("Target", "").lstrip("/")).iterfind("{*}body")
            styles = [part(it) for it in archive.namelist() if it == "word/styles.xml"]
    except Exception as error:  # a damaged zip has no one exception
        raise AnnotatorError(f"{source.name} is not a Word document, or it is damaged.") from error
    refuse_entities(body, source)
    every = (style for root in styles for style in root.iterfind("{*}style"))
    hidden = {_attribute(style, "styleId") for style in every if _vanishes(style)}
    whole = "".join(_pieces(body, hidden, source))
    text = "".join(f"{line}\n" for line in paragraphs(whole))
    if article := job.as_given(text, source.name, source.parts[-1]):
        yield article


def _attribute(element: "Element | None", name: str) -> str:
    """Strict files have the same names in another namespace."""
    own = () if element is None else element.items()
    return next((str(value) for key, value in own if str(key).endswith(f"}}{name}")), "")


def _vanishes(element: Element) -> bool | None:
    """None if its own formatting does not say."""
    mark = element.find("{*}rPr/{*}vanish")
    return None if mark is None else _attribute(mark, "val") not in ("0", "false", "off")


def _is_hidden(run: Element, hidden: set[str]) -> bool:
    if (own := _vanishes(run)) is not None:
        return own
    around = (it.find("{*}pPr/{*}pStyle") for it in run.iterancestors("{*}p"))
    styles = (run.find("{*}rPr/{*}rStyle"), *around) if hidden else ()
    return any(it is not None and _attribute(it, "val") in hidden for it in styles)


def _pieces(element: Element, hidden: set[str], source: InputFile) -> Iterator[str]:
    for child in element:
        name = local_name(child)
        if name in _NO_TEXT or (name == "r" and _is_hidden(child, hidden)):
            continue
        if name == "t":
            yield child.text or ""
        elif name == "sym":
            yield _symbol(child, source)
        elif child.find("{*}trPr/{*}del") is None:
            yield _MARKS.get(name, "")
            yield from _pieces(child, hidden, source)
        if name == "p" and not _joins_the_next(child):
            yield "\n"


def _joins_the_next(paragraph: Element) -> bool:
    marks = paragraph.iterfind("{*}pPr/{*}rPr/*")
    return any(local_name(mark) in ("del", "moveFrom") for mark in marks)


def _symbol(element: Element, source: InputFile) -> str:
    code = _attribute(element, "char")
    number = int(code, 16) if re.fullmatch("[0-9A-Fa-f]{2,4}", code) else 0
    if _attribute(element, "font").casefold() == "symbol" and number & 0xFF in _SYMBOL_FONT:
        return _SYMBOL_FONT[number & 0xFF]
    if 0xFF < number < 0xD800:
        return chr(number)
    source.remarks.append("A sign from a picture font was left out")
    return ""
