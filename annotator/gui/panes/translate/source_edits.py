"""The organizer's repairs: to a source sentence, and to the links of an imported translation."""

from PySide6.QtWidgets import QWidget

from annotator.domain.errors import AnnotatorError
from annotator.domain.languages import is_unspaced
from annotator.domain.wording import shortened
from annotator.gui.panes.translate.grid import RowGrid
from annotator.gui.panes.translate.open_document import OpenDocument
from annotator.gui.platform import messages
from annotator.gui.session.session import Session
from annotator.gui.widgets.dialog import Dialog, ask_text
from annotator.gui.widgets.parts import Choice, label
from annotator.gui.widgets.text import TextView
from annotator.project.translation import links

_KEPT = "Every language keeps its translation, marked for a second look."


def _sentence_at_cursor(open_document: OpenDocument, grid: RowGrid) -> int:
    """Its position in the document."""
    if not open_document.row.sentences:
        raise AnnotatorError("This row has no source sentence.")
    left = grid.source.selection()[0]
    for sentence in open_document.row.sentences:
        left -= len(sentence.text + sentence.after)
        if left < 0:
            break
    return sentence.position


def correct_source(
    parent: QWidget, session: Session, open_document: OpenDocument, grid: RowGrid
) -> None:
    position = _sentence_at_cursor(open_document, grid)
    [sentence] = [s for s in open_document.row.sentences if s.position == position]
    prompt = f"Correct the sentence, or press Enter where it should be split. {_KEPT}"
    language = session.settings.source_language
    text = ask_text(parent, "Correct or split", prompt, "Change", sentence.text, language)
    if text is not None:
        session.do(links.rewrite_source, [sentence.id], text.split("\n"))


def join_source(
    parent: QWidget, session: Session, open_document: OpenDocument, grid: RowGrid
) -> None:
    position = _sentence_at_cursor(open_document, grid)
    pair = [
        s for row in open_document.rows for s in row.sentences if s.position - position in (0, 1)
    ]
    if len(pair) < 2:
        raise AnnotatorError("This is the last sentence, so there is none to join it with.")
    text = ("" if is_unspaced(session.settings.source_language) else " ").join(s.text for s in pair)
    if messages.confirm(parent, f"Make this one sentence?\n\n{text}\n\n{_KEPT}", "Join"):
        session.do(links.rewrite_source, [sentence.id for sentence in pair], [text])


def join_rows(
    parent: QWidget, session: Session, open_document: OpenDocument, grid: RowGrid
) -> None:
    session.do(links.join_rows, open_document.row.segment.id)


def split_row(
    parent: QWidget, session: Session, open_document: OpenDocument, grid: RowGrid
) -> None:
    text, offset = grid.editor.text(), grid.editor.selection()[0]
    offset -= len(text) - len(text.lstrip())
    places = {"0": "No source sentence"} | {
        str(number): f"Up to “{shortened(sentence.text, 50)}”"
        for number, sentence in enumerate(open_document.row.sentences, 1)
    }
    kept, halves = Choice("Source of the first row", places), TextView("The two rows")
    kept.choose("1")
    offset = max(offset, 0)
    halves.set_text(
        f"{text.strip()[:offset]}\n―\n{text.strip()[offset:].lstrip()}", grid.editor.language
    )
    dialog = Dialog(parent, "Split the row", (80, 22))
    dialog.fill(
        label("The translation is split where the cursor stands.", wrap=True),
        halves,
        label("The first row translates:"),
        kept,
        primary="Split",
        on_accept=lambda: session.do(
            links.split_row, open_document.row.segment.id, int(kept.value), offset
        ),
    )
    dialog.ask()


REPAIRS = {
    "Correct or split the source sentence…": correct_source,
    "Join the source sentence with the next…": join_source,
    "Relink: join this row with the next": join_rows,
    "Relink: split this row at the cursor…": split_row,
}
