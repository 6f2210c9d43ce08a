"""Shows a summary's Markdown as formatting: emphasis, headings and lists, and nothing else."""

import re

from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument, QTextFormat

from annotator.gui.widgets.text import TextView

_FORMATTING = re.compile(
    r"^ *(?:#{1,6}|[-*+]|\d{1,2}[.)]) +\S|\*\S[^\n]*\*|(?<!\w)_\S[^\n]*_(?!\w)", re.M
)
# Escaped, these can start no link, picture, HTML, entity, quote or code, and so stay in view.
_INERT = re.compile(r"[\\\[<>&`~=]|(?<=\d)\*(?=\d)")
_NUMBERED = re.compile(r"^([ \t]*(?:[-*+] +)?)(\d+)([.)])(?=\s|$)", re.M)
_INDENT = re.compile(r"^[ \t]+(?![ \t]|[-*+] |\d+[.)] )", re.M)


def show_markdown(view: TextView, text: str, language: str) -> None:
    if not _FORMATTING.search(text):
        view.set_text(text, language)
        return
    source = _own_numbers(_INERT.sub(r"\\\g<0>", _INDENT.sub("", text))).replace("\n", "  \n")
    view.set_text("", language)
    document = view.document()
    document.setIndentWidth(view.fontMetrics().height())
    document.setMarkdown(source, QTextDocument.MarkdownFeature.MarkdownNoHTML)
    _shrink_headings(document)
    view.moveCursor(QTextCursor.MoveOperation.Start)


def _own_numbers(text: str) -> str:
    """A list counts on by itself, which would turn "5. května, 12. května" into the 5th and 6th."""
    numbers = [found[2] for found in _NUMBERED.finditer(text)]
    if numbers == [str(n + 1) for n in range(len(numbers))]:
        return text
    return _NUMBERED.sub(lambda it: f"\n{it[1] if it[1].strip() else ''}{it[2]}\\{it[3]}", text)


def _shrink_headings(document: QTextDocument) -> None:
    """Bold is enough, and leaves the room to the text."""
    everything, size = QTextCursor(document), QTextCharFormat()
    everything.select(QTextCursor.SelectionType.Document)
    size.setProperty(QTextFormat.Property.FontSizeAdjustment, 0)
    everything.mergeCharFormat(size)
