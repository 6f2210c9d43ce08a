"""The text, dates and categories in a WikiNews article's markup."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from annotator.domain import limits

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_PUBLISHED = re.compile(
    r"\{\{\s*publish(?:ed)?\s*[|}]|\[\[\s*category\s*:\s*published\s*[|\]]", re.IGNORECASE
)
_CATEGORY = re.compile(r"\[\[\s*category\s*:([^\[\]|\n]+)[|\]]", re.IGNORECASE)
_END = re.compile(
    r"\{\{\s*have ?your ?say\s*[|}]|^==+ *(?:related (?:news|stories|articles|wikinews)|sources?"
    r"|external links?|references?|see also|sister links) *==",
    re.IGNORECASE | re.MULTILINE,
)
_HEADING = re.compile(r"^=.*", re.MULTILINE)
_MARK = re.compile(r"^[*#:;]+|[{\[]", re.MULTILINE)
_BRACKETS = [re.compile(pair) for pair in (r"(\{\{)|\}\}", r"(\{\|)|\n\s?\|\}", r"(\[)|\]")]
_HIDDEN_LINK = re.compile(r"(?:file|image|category)\s*:", re.IGNORECASE)
_OTHER_EDITION = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*:")
_LINK_PREFIX = re.compile(r"^:?(?:(?:w|wikipedia|wikt|wiktionary|commons|category):)*", re.I)
_STYLE = re.compile(r"'{5}|'{2,3}|__[A-Z]+__")
_LIST_MARKS = ("*", "#", ":", ";")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_BLOCK_TAG = re.compile(r"</?(?:br|p|div|li|dd|dt|blockquote|hr)\b[^<>]*>", re.IGNORECASE)
_VERBATIM = re.compile(r"<nowiki>([^<]*)</nowiki>", re.IGNORECASE)
_HIDDEN_ELEMENT = re.compile(
    r"<(ref|gallery|table|dynamicpagelist|imagemap|math|timeline|includeonly)\b[^<>]*(?<!/)>"
    r"(?:(?!<\1\b).)*?</\1\s*>",
    re.IGNORECASE | re.DOTALL,
)
_BOOKKEEPING = {"published", "archived", "autoarchived", "no publish"}
_DATE_TEMPLATES = {"date", "byline", "dateline"}
# Templates that show their last numbered argument, and templates that stand for a character.
_SHOWING = {"w", "wikipedia", "wikt", "nowrap", "lang", "small", "sic"}
_CHARACTERS = {"'": "'", "!": "|", "=": "=", "nbsp": "\u00a0", "ndash": "–", "mdash": "—"}


@dataclass(frozen=True)
class Story:
    body: str  # a paragraph a line
    dates: tuple[str, ...]  # as they are spelled
    categories: tuple[str, ...]


def is_published(markup: str) -> bool:
    return bool(_PUBLISHED.search(_COMMENT.sub("", markup)))


def read_story(markup: str) -> Story | None:
    """None if the markup is so tangled that parsing it could take minutes."""
    import mwparserfromhell

    markup = _COMMENT.sub("", markup)
    names = (name.replace("_", " ").strip() for name in _CATEGORY.findall(markup))
    categories = dict.fromkeys(name for name in names if name.casefold() not in _BOOKKEEPING)
    body = markup[: end.start()] if (end := _END.search(markup)) else markup
    body = _without_tags(body)
    if _is_tangled(body):
        return None
    dates: list[str] = []
    try:
        text = _text(mwparserfromhell.parse(body, skip_style_tags=True), dates)
    except (mwparserfromhell.parser.ParserError, RecursionError):
        return None
    return Story("\n".join(_paragraphs(text)), tuple(dates), tuple(filter(None, categories)))


def _without_tags(markup: str) -> str:
    """Done before parsing, since the parser's time grows with the square of the broken tags."""
    markup = _VERBATIM.sub(lambda found: "".join(f"&#{ord(it)};" for it in found[1]), markup)
    markup = _BLOCK_TAG.sub("\n\n", _HIDDEN_ELEMENT.sub("", markup))
    return _TAG.sub("", markup).replace("<", "&lt;")


def _is_tangled(markup: str) -> bool:
    """The parser reads to the end of the page again for each mark that is never closed."""
    # It also recurses at each "=" of a heading, without a limit of its own.
    if any(line.count("=") > limits.MAX_OPEN_MARKS for line in _HEADING.findall(markup)):
        return True
    if sum(map(len, _MARK.findall(markup))) > limits.MAX_PAGE_MARKS:
        return True
    for brackets in _BRACKETS:
        depth = 0
        for opening in brackets.findall(markup):
            depth = depth + 1 if opening else max(depth - 1, 0)
            if depth > limits.MAX_OPEN_MARKS:
                return True
    return False


def _paragraphs(text: str) -> Iterator[str]:
    """An empty line ends a paragraph; a single line break is a space."""
    for block in re.split(r"\n[ \t]*\n", _STYLE.sub("", text)):
        if paragraph := re.sub(r"[ \t\n]+", " ", block).strip():
            yield paragraph


def _text(code: Any, dates: list[str]) -> str:
    pieces, in_item = [], False
    for node in code.nodes:
        piece = _shown(node, dates)
        if getattr(node, "wiki_markup", None) in _LIST_MARKS:
            in_item = True
        elif in_item and "\n" in piece:  # a list item ends with its line
            piece, in_item = piece.replace("\n", "\n\n", 1), False
        pieces.append(piece)
    return "".join(pieces)


def _shown(node: Any, dates: list[str]) -> str:
    match type(node).__name__:
        case "Text":
            return str(node.value)
        case "HTMLEntity":
            return html.unescape(str(node))
        case "Heading":
            return f"\n\n{_text(node.title, dates)}\n\n"
        case "Wikilink":
            return _link(node, dates)
        case "ExternalLink":
            return _text(node.title, dates) if node.title else "" if node.brackets else str(node)
        case "Template":
            return _template(node, dates)
        case "Tag":  # a table, a rule or the mark of a list item
            return "\n\n"
    return ""


def _link(link: Any, dates: list[str]) -> str:
    target = str(link.title).strip()
    if _HIDDEN_LINK.match(target) or (_OTHER_EDITION.match(target) and not link.text):
        return ""
    return _text(link.text, dates) if link.text else _LINK_PREFIX.sub("", target)


def _template(template: Any, dates: list[str]) -> str:
    name = str(template.name).strip().casefold()
    if name not in _DATE_TEMPLATES and name not in _SHOWING:
        return _CHARACTERS.get(name, "")
    values = {str(each.name).strip(): _text(each.value, dates).strip() for each in template.params}
    if name in _DATE_TEMPLATES:
        dates.extend(filter(None, map(values.get, ("date", "1", "2"))))
        return ""
    return values.get("2") or values.get("1", "")
